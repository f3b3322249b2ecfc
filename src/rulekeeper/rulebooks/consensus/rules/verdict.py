"""How one argument comes out."""

from enum import StrEnum


class Verdict(StrEnum):
    YES_AND = "yes-and"
    YES = "yes"
    YES_BUT = "yes-but"
    NO_BUT = "no-but"
    NO = "no"
    NO_AND = "no-and"

    @classmethod
    def plain(cls, succeeded: bool) -> "Verdict":
        return cls.YES if succeeded else cls.NO

    @property
    def succeeded(self) -> bool:
        """Whether the argument happens."""
        return self in (Verdict.YES_AND, Verdict.YES, Verdict.YES_BUT)

    @property
    def twisted(self) -> bool:
        """Whether it gives the GM an unexpected event."""
        return self not in PLAIN

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]


PLAIN = (Verdict.YES, Verdict.NO)

_MEANINGS = {
    Verdict.YES_AND: "it happens, and something more",
    Verdict.YES: "it happens",
    Verdict.YES_BUT: "it happens, but with a drawback",
    Verdict.NO_BUT: "it does not happen, but there is an upside",
    Verdict.NO: "it does not happen",
    Verdict.NO_AND: "it does not happen, and something worse does",
}
