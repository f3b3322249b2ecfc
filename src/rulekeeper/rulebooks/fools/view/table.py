"""Making the view. A page asks for one part at a time, so that each is drawn again only when it changes."""

from rulekeeper.authoring import faces
from rulekeeper.authoring.hooks import quick_odds
from rulekeeper.authoring.state import Prompt, VisibleState

from ..rules.characters.health import health_levels
from ..rules.til_win import ThrowTilYouWin
from ..state.attendance import here_tonight
from ..state.characters import (
    Character,
    experience_of,
    gauges,
    health_of,
    on_the_roster,
    own_character,
    player_of,
    problems,
)
from ..state.combat import Fight, FightAction, Fighter, Opposition, fighters, health_in_fight, within, yet_to_act
from ..state.scenes import Botch, CallForGM, Proposal, Ritual, WoundClaim
from ..state.terms import TIL_WIN
from .shapes import (
    CharacterView,
    EveningView,
    FighterView,
    FightView,
    PoolView,
    ProposalView,
    RitualView,
    RosterLine,
    Threat,
)


def whole_view(seen: VisibleState) -> EveningView:
    own = own_character(seen)
    return EveningView(
        you=character_view(seen, own) if own else None,
        health_levels=health_levels(seen.rules),
        pools=list(filter(None, map(pool_view, seen.all(Prompt)))),
        proposals=proposals(seen),
        botches=seen.all(Botch),
        fights=[fight_view(seen, fight) for fight in seen.all(Fight)],
        rituals=[
            RitualView(each.id, each.name, each.successes, each.target, [*each.shares.values()])
            for each in rituals(seen)
        ],
        calls=seen.all(CallForGM),
        roster=roster(seen) if seen.is_gm else [],
        wounds=seen.all(WoundClaim),
        here=[seat.id for seat in here_tonight(seen)],
    )


def character_view(seen: VisibleState, who: Character) -> CharacterView:
    in_play = health_of(seen, who.id), gauges(seen, who), experience_of(seen, who)
    return CharacterView(who.id, who.name, who.sheet, who.approved, who.proposed, problems(seen, who), *in_play)


def roster(seen: VisibleState) -> list[RosterLine]:
    return [
        RosterLine(
            each.id,
            each.name,
            each.standing,
            player_of(seen, each),
            each.has_sheet,
            each.awaits_approval,
            health_of(seen, each.id),
        )
        for each in on_the_roster(seen)
    ]


def pool_view(prompt: Prompt) -> PoolView | None:
    if not (pool := prompt.terms.get("pool")):
        return None
    thrown = [str(face) for face in faces(prompt.answers)]
    half = ThrowTilYouWin(pool).half if prompt.test == TIL_WIN else None
    return PoolView(prompt.id, [*thrown, *[""] * (pool - len(thrown))], half)


def proposals(seen: VisibleState) -> list[ProposalView]:
    def view(proposal: Proposal) -> ProposalView:
        test, names = (
            proposal.terms.build(seen.rules),
            (proposal.thrower.name, proposal.partner.name, proposal.waiting_for.name),
        )
        return ProposalView(
            proposal.id, *names, proposal.title, test.title, proposal.terms, test.describe(), quick_odds(test)
        )

    return [view(each) for each in seen.all(Proposal) if not each.opposed]


def rituals(seen: VisibleState) -> list[Ritual]:
    return [each for each in seen.all(Ritual) if not each.complete]


def fight_view(seen: VisibleState, fight: Fight) -> FightView:
    up, levels = next(yet_to_act(seen, fight), None), len(health_levels(seen.rules))
    hindrances = [each for each in within(seen, Opposition, fight.id) if not each.action]

    def view(fighter: Fighter) -> FighterView:
        did = f"{fighter.did} {fighter.did_to.name}" if fighter.did and fighter.did_to else fighter.did or "has acted"
        return FighterView(
            id=fighter.id,
            character=fighter.party.id,
            name=fighter.party.name,
            yours=seen.is_(fighter.party.reader),
            wounds=min(fighter.wounds, levels),
            health=health_in_fight(seen, fighter),
            did=did if fighter.acted_in >= fight.round else "",
            up=fighter == up,
            hindered=sum(each.successes or 0 for each in hindrances if each.against == fighter.party.id),
            difficulty=fighter.difficulty,
        )

    threats = [
        Threat(each.id, each.actor.name, each.target.name, each.weapon, each.terms.pool, each.damage)
        for each in within(seen, FightAction, fight.id)
        if each.dodgeable and each.target
    ]
    return FightView(fight.id, fight.name, fight.round, list(map(view, fighters(seen, fight))), threats)
