"""The pieces of a fight. Each fighter and each action is one, so that undoing one action disturbs no other."""

from collections.abc import Iterator
from typing import Annotated, TypeVar

from rulekeeper.authoring.state import Merge, Party, Piece, Pieces, VisibleState, house_rules

from ..rules.characters.health import HealthLevel, health
from .terms import ChopTerms

FIGHTER_LIMIT = 60


class Fight(Piece, kind="fools.fight", limit=(200, "fights")):
    name: str
    seen_by: str
    run_by_gm: bool
    """Otherwise anyone in it may set its order, bring others in and end it."""
    order: Annotated[tuple[str, ...], Merge.ITEMS] = ()
    """The characters' ids."""
    round: Annotated[int, Merge.LATEST] = 1
    left_spent: Annotated[tuple[str, ...], Merge.ITEMS] = ()
    """The ids and names of those who acted in this round and then left. Coming back gives them no second action."""


class Fighter(Piece, kind="fools.fighter", limit=(2000, "fighters")):
    """What those in a fight can see of one another."""

    fight: str
    party: Party
    wounds: Annotated[int, Merge.LATEST] = 0
    acted_in: Annotated[int, Merge.LATEST] = 0
    """The last round whose action is spent."""
    did: Annotated[str, Merge.LATEST] = ""
    difficulty: int | None = None
    """What the GM has set outright for its next pass-or-fail test."""
    did_to: Annotated[Party | None, Merge.LATEST] = None
    number: Annotated[int, Merge.LATEST] = 1
    """Tells it from its namesakes."""
    has_sheet: Annotated[bool, Merge.LATEST] = False

    def as_party(self) -> Party:
        return self.party


class FightAction(Piece, kind="fools.action", limit=(2000, "open actions in fights")):
    """One that is declared and not yet over. It has the id of its action in the record. An attack has a target."""

    fight: str
    round: int
    actor: Party
    purpose: str
    terms: ChopTerms
    drawn: bool
    target: Party | None = None
    weapon: str = ""
    damage: int = 0
    dodgeable: bool = False
    """The target has yet to say whether they dodge."""
    begun: bool = False
    """Its test has been asked for."""
    partner: Party | None = None
    """The second hand, where there is no target."""

    @property
    def title(self) -> str:
        return f"attacks {self.target.name}" if self.target else self.purpose


class Opposition(Piece, kind="fools.opposition", limit=(2000, "dodges and hindrances")):
    """A dodge of one action, or else a hindrance to a character's next test that has a difficulty."""

    fight: str
    round: int
    by: Party
    against: str
    action: str = ""
    successes: int | None = None
    """None until it is thrown."""


InFight = TypeVar("InFight", FightAction, Opposition)


def fighter_id(fight: str, character: str) -> str:
    return f"{fight}-{character}"


def find_fighter(pieces: Pieces, fight: str, character: str) -> Fighter | None:
    return pieces.find(Fighter, fighter_id(fight, character))


def fighters(pieces: Pieces, fight: Fight) -> Iterator[Fighter]:
    return filter(None, (find_fighter(pieces, fight.id, id) for id in fight.order))


def within(pieces: Pieces, cls: type[InFight], fight: str) -> list[InFight]:
    return [piece for piece in pieces.all(cls) if piece.fight == fight]


def fights_of(pieces: Pieces, character: str) -> list[Fight]:
    return [fight for fight in pieces.all(Fight) if character in fight.order]


def health_in_fight(pieces: Pieces, fighter: Fighter) -> HealthLevel:
    return health(fighter.wounds, house_rules(pieces))


def has_action(pieces: Pieces, fighter: Fighter) -> bool:
    """Book: a round allows each character a single action."""
    return fighter.acted_in < pieces.get(Fight, fighter.fight).round and health_in_fight(pieces, fighter).can_act


def yet_to_act(pieces: Pieces, fight: Fight) -> Iterator[Fighter]:
    return (fighter for fighter in fighters(pieces, fight) if has_action(pieces, fighter))


def is_in(seen: VisibleState, fight: Fight) -> bool:
    return any(seen.is_(fighter.party.reader) for fighter in fighters(seen, fight))


def runs(seen: VisibleState, fight: Fight) -> bool:
    return seen.is_gm or (not fight.run_by_gm and is_in(seen, fight))
