"""The shapes of a bot's view. Their field names are public."""

from collections.abc import Mapping, Sequence

from rulekeeper.authoring.state import Value

from ..rules.characters.health import HealthLevel
from ..rules.characters.sheet import Sheet
from ..state.characters import Gauge, Standing
from ..state.scenes import Botch, CallForGM, Share, WoundClaim
from ..state.terms import ChopTerms


class CharacterView(Value):
    """For its player or a GM."""

    id: str
    name: str
    sheet: Sheet | None
    approved: bool
    proposed: Sheet | None
    problems: Sequence[str]
    health: HealthLevel
    counters: Mapping[str, Gauge]
    experience: int


class RosterLine(Value):
    id: str
    name: str
    standing: Standing
    player: str
    has_sheet: bool
    awaits_approval: bool
    health: HealthLevel


class PoolView(Value):
    test: str
    """The id of its prompt."""
    chops: Sequence[str]
    """Each is win, tie or loss, or empty if it is still to be thrown."""
    half: int | None
    """How many come before the half-way mark, if the test has one."""


class FighterView(Value):
    id: str
    """The subject of its offers."""
    character: str
    name: str
    yours: bool
    wounds: int
    health: HealthLevel
    did: str
    """What it has spent this round's action on; empty if it has not acted."""
    up: bool
    """It is the first in the order with an action left."""
    hindered: int
    """What will be added to its next difficulty."""
    difficulty: int | None
    """Its next difficulty, if the GM has set that outright."""


class Threat(Value):
    """An attack whose target has yet to say whether they dodge."""

    id: str
    attacker: str
    target: str
    weapon: str
    pool: int
    damage: int


class FightView(Value):
    id: str
    name: str
    round: int
    fighters: Sequence[FighterView]
    threats: Sequence[Threat]


class ProposalView(Value):
    id: str
    thrower: str
    partner: str
    waiting_for: str
    purpose: str
    title: str
    terms: ChopTerms
    described: str
    odds: str


class RitualView(Value):
    id: str
    name: str
    successes: int
    target: int
    shares: Sequence[Share]


class EveningView(Value):
    you: CharacterView | None
    health_levels: Sequence[HealthLevel]
    pools: Sequence[PoolView]
    proposals: Sequence[ProposalView]
    botches: Sequence[Botch]
    fights: Sequence[FightView]
    rituals: Sequence[RitualView]
    calls: Sequence[CallForGM]
    roster: Sequence[RosterLine]
    wounds: Sequence[WoundClaim]
    """Those that await a yes."""
    here: Sequence[str]
    """The seats that are here tonight. A player is told only of their own."""
