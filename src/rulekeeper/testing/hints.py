"""What a rulebook tells random play about its moves."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rulekeeper.host.game import Game
from rulekeeper.host.view import Offered
from rulekeeper.table.open_tests import Prompt


@dataclass(frozen=True)
class Attempt:
    """A move about to be made. `values` holds every field, as the move will receive it."""

    game: Game
    seat: str
    offer: Offered
    values: Mapping[str, Any]


@dataclass(frozen=True)
class Secret:
    """What a seat that has no part in a move must not learn from it: these fields or, with none, that it was made."""

    fields: Collection[str] = ()
    lasting: bool = True
    """Whether it holds until a move that `reveals`. A sealed vote, or a hidden number that sways play, does not."""


@dataclass(frozen=True, kw_only=True)
class Hints:
    values: Mapping[str, Sequence[object]] = field(default_factory=dict)
    """Values to try, under `move.field` or `field`, where random words or numbers would be refused."""
    weights: Mapping[str, float] = field(default_factory=dict)
    """How much likelier than usual each move is; 0 leaves it out."""
    secret: Callable[[Attempt], Secret | None] = lambda _: None
    reveals: Collection[str] = ()
    """The moves that may tell a lasting secret."""
    check: Callable[[Game], object] = lambda _: None
    """Asserts whatever must hold after every move: above all, that someone can move the game on."""


COMMON_VALUES = {"roll-dice.expression": ("2d6+1", "4d6kh3 # strength", "d4!ro1 >= 3", "3dF", "2d10cs>=7df1")}
COMMON_REVEALS = ("reveal", "show-counter")


def common_secret(attempt: Attempt) -> Secret | None:
    """The secrets of the moves that every table has."""
    values = attempt.values
    match attempt.offer.move:
        case "note" if values["to"] == "gm":
            return Secret()
        case "whisper":
            return Secret()
        case "add-counter" | "roll-dice" if values["seen_by"] != "everyone":
            return Secret()
        case "ask" | "test" | "report" if values.get("seen_by") == "parties" or values.get("hide") == "everything":
            return Secret()
        case "ask" if values["hide"] == "both":
            return Secret(attempt.game.table.rulebook.test(attempt.offer.subject).terms(), lasting=False)
        case "show-hand":
            prompt = attempt.game.table.get(Prompt, attempt.offer.subject)
            return Secret(["hand"], lasting=False) if prompt.waiting_for[1:] and not prompt.sealed else None
        case _:
            return None
