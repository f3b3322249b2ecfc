"""A die with any number of sides, and the Fate die."""

from functools import cache

from rulekeeper.authoring import D6, D100, Die

_FATE_SIGNS = {"+": "1", "+1": "1", "plus": "1", "-": "-1", "minus": "-1", "blank": "0"}


class _Numbered(Die[int]):
    @property
    def spelling(self) -> str:
        return f"1 to {len(self.faces)}"

    def _find(self, typed: str) -> int | None:
        if typed == "0" and len(self.faces) == 10:  # That is how most d10s show their ten.
            return 10
        return int(typed) if typed.isdecimal() and len(typed) <= 4 and 0 < int(typed) <= len(self.faces) else None


class _Fate(Die[int]):
    @property
    def spelling(self) -> str:
        return "-1, 0 or 1 (or -, 0, +), with commas between"

    def _find(self, typed: str) -> int | None:
        typed = typed.replace("−", "-")
        return super()._find(_FATE_SIGNS.get(typed, typed))


FATE: Die[int] = _Fate("dF", "a Fate die", (-1, 0, 1))


@cache
def die_with(sides: int) -> Die[int]:
    """The dice that other games have too are the same dice, so a table's throws of them are counted together."""
    shared = {6: D6, 100: D100}
    return shared.get(sides) or _Numbered(f"d{sides}", f"a d{sides} die", tuple(range(1, sides + 1)))
