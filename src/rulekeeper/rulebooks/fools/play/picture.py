"""What a seat sees of the evening. The field names are public."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rulekeeper.engine.answers import faces
from rulekeeper.rulebooks.fools.play.botches import Botch
from rulekeeper.rulebooks.fools.play.calls import Call
from rulekeeper.rulebooks.fools.play.characters import (
    Character,
    Standing,
    everyone,
    on_the_roster,
    own_character,
    player_of,
)
from rulekeeper.rulebooks.fools.play.fights import Action, Fight, Fighter, Opposition, fighters, next_up, within
from rulekeeper.rulebooks.fools.play.gauges import Gauge, gauges
from rulekeeper.rulebooks.fools.play.proposals import Proposal, undecided
from rulekeeper.rulebooks.fools.play.rituals import Ritual, Share
from rulekeeper.rulebooks.fools.play.sheets import problems
from rulekeeper.rulebooks.fools.play.terms import TIL_WIN, Terms, health_of
from rulekeeper.rulebooks.fools.rules.characters.health import HealthLevel, health, health_levels
from rulekeeper.rulebooks.fools.rules.characters.sheet import Sheet
from rulekeeper.rulebooks.fools.rules.til_win import ThrowTilYouWin
from rulekeeper.table.open_tests import Prompt
from rulekeeper.table.prompts import quick_odds
from rulekeeper.table.visible import VisibleState


@dataclass(frozen=True, kw_only=True)
class Portrait:
    """A character, for its player or a GM."""

    id: str
    name: str
    sheet: Sheet | None
    approved: bool
    proposed: Sheet | None
    problems: Sequence[str]
    health: HealthLevel
    counters: Mapping[str, Gauge]


@dataclass(frozen=True, kw_only=True)
class Listed:
    """A line of the GM's roster."""

    id: str
    name: str
    standing: Standing
    player: str
    has_sheet: bool
    awaits_approval: bool
    health: HealthLevel


@dataclass(frozen=True, kw_only=True)
class Row:
    """An open test's pool."""

    test: str
    """The id of its prompt."""
    chops: Sequence[str]
    """Each is win, tie or loss, or empty if it is still to be thrown."""
    half: int | None
    """How many come before the half-way mark, if the test has one."""


@dataclass(frozen=True, kw_only=True)
class Combatant:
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


@dataclass(frozen=True, kw_only=True)
class Threat:
    """An attack whose target has yet to say whether they dodge."""

    id: str
    attacker: str
    target: str
    weapon: str


@dataclass(frozen=True, kw_only=True)
class Scene:
    id: str
    name: str
    round: int
    fighters: Sequence[Combatant]
    threats: Sequence[Threat]


@dataclass(frozen=True, kw_only=True)
class Proposed:
    id: str
    thrower: str
    partner: str
    waiting_for: str
    purpose: str
    title: str
    terms: Terms
    described: str
    odds: str


@dataclass(frozen=True, kw_only=True)
class Working:
    id: str
    name: str
    successes: int
    target: int
    shares: Sequence[Share]


@dataclass(frozen=True, kw_only=True)
class Picture:
    you: Portrait | None
    health_levels: Sequence[HealthLevel]
    pools: Sequence[Row]
    proposals: Sequence[Proposed]
    botches: Sequence[Botch]
    fights: Sequence[Scene]
    rituals: Sequence[Working]
    calls: Sequence[Call]
    roster: Sequence[Listed]


def picture(sight: VisibleState) -> Picture:
    own = own_character(sight)
    return Picture(
        you=portrait(sight, own) if own else None,
        health_levels=health_levels(sight.rules),
        pools=list(_rows(sight)),
        proposals=[_proposed(sight, proposal) for proposal in undecided(sight)],
        botches=sight.all(Botch),
        fights=[_scene(sight, fight) for fight in sight.all(Fight)],
        rituals=[_working(ritual) for ritual in sight.all(Ritual)],
        calls=sight.all(Call),
        roster=[_listed(sight, each) for each in on_the_roster(everyone(sight))] if sight.is_gm else [],
    )


def portrait(sight: VisibleState, character: Character) -> Portrait:
    return Portrait(
        id=character.id,
        name=character.name,
        sheet=character.sheet,
        approved=character.approved,
        proposed=character.proposed,
        problems=problems(character, sight.rules),
        health=health_of(sight, character),
        counters=gauges(sight, character),
    )


def _listed(sight: VisibleState, character: Character) -> Listed:
    return Listed(
        id=character.id,
        name=character.name,
        standing=character.standing,
        player=player_of(sight, character),
        has_sheet=character.sheet is not None,
        awaits_approval=character.awaits_approval,
        health=health_of(sight, character),
    )


def _rows(sight: VisibleState) -> Iterator[Row]:
    for prompt in sight.all(Prompt):
        if pool := prompt.terms.get("pool"):
            thrown = [str(face) for face in faces(prompt.answers)]
            half = ThrowTilYouWin(pool).half if prompt.test == TIL_WIN else None
            yield Row(test=prompt.id, chops=[*thrown, *[""] * (pool - len(thrown))], half=half)


def _proposed(sight: VisibleState, proposal: Proposal) -> Proposed:
    test = proposal.terms.build(sight.rules)
    return Proposed(
        id=proposal.id,
        thrower=proposal.thrower.name,
        partner=proposal.partner.name,
        waiting_for=proposal.waiting_for.name,
        purpose=proposal.title,
        title=test.title,
        terms=proposal.terms,
        described=test.describe(),
        odds=quick_odds(test),
    )


def _scene(sight: VisibleState, fight: Fight) -> Scene:
    up, hindrances = next_up(sight, fight), [each for each in within(sight, Opposition, fight.id) if not each.action]

    def combatant(fighter: Fighter) -> Combatant:
        return Combatant(
            id=fighter.id,
            character=fighter.party.id,
            name=fighter.party.name,
            yours=sight.is_(fighter.party.reader),
            wounds=fighter.wounds,
            health=health(fighter.wounds, sight.rules),
            did=fighter.did if fighter.acted_in >= fight.round else "",
            up=fighter == up,
            hindered=sum(each.successes or 0 for each in hindrances if each.against == fighter.party.id),
            difficulty=fighter.difficulty,
        )

    threats = [
        Threat(id=action.id, attacker=action.actor.name, target=action.target.name, weapon=action.weapon)
        for action in within(sight, Action, fight.id)
        if action.dodgeable and action.target
    ]
    everyone_in_it = [combatant(fighter) for fighter in fighters(sight, fight)]
    return Scene(id=fight.id, name=fight.name, round=fight.round, fighters=everyone_in_it, threats=threats)


def _working(ritual: Ritual) -> Working:
    shares = list(ritual.shares.values())
    return Working(id=ritual.id, name=ritual.name, successes=ritual.successes, target=ritual.target, shares=shares)
