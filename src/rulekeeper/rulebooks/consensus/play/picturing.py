"""Drawing up the picture from what a seat may know."""

from dataclasses import replace
from fractions import Fraction

from rulekeeper.engine.words import percent
from rulekeeper.rulebooks.consensus.play.clock import paused_at
from rulekeeper.rulebooks.consensus.play.floor import Floor
from rulekeeper.rulebooks.consensus.play.flow import chances, clashing, test_for
from rulekeeper.rulebooks.consensus.play.picture import Ballot, Card, Lot, Part, Phase, Picture, Secret, Stage, Track
from rulekeeper.rulebooks.consensus.play.pieces import (
    GM_NOTES,
    Actor,
    Brief,
    Case,
    Channel,
    Draft,
    Ending,
    Fallout,
    History,
    Lodged,
    Project,
    Sort,
    Trouble,
    Vote,
    latest_facts,
    vote_id,
    worded,
)
from rulekeeper.rulebooks.consensus.play.telling import SORTS, cause_line, gist, judgement
from rulekeeper.rulebooks.consensus.rules.ladder import in_words
from rulekeeper.rulebooks.consensus.rules.style import Way
from rulekeeper.table.audience import PUBLIC
from rulekeeper.features.counters import Counter
from rulekeeper.table.seats import Deadline
from rulekeeper.table.visible import VisibleState


def picture(sight: VisibleState) -> Picture:
    floor = sight.once(Floor)
    deadline, notes = sight.find(Deadline), sight.find(Brief, GM_NOTES)
    return Picture(
        round=floor.round.number,
        phase=_phase(floor),
        style=floor.style,
        opened=floor.round.opened,
        has_gm=floor.has_gm,
        solo=floor.solo,
        chair=floor.chair.name if floor.chair else "",
        due=deadline.due if deadline else None,
        paused_at=paused_at(sight),
        briefing=floor.setup.briefing,
        gm_notes=notes.text if notes else "",
        actors=_actors(floor, sight),
        lots=_lots(floor, sight),
        fallout=sight.all(Fallout),
        projects=sight.all(Project),
        secrets=[Secret(each.id, floor.party(each.actor).name, each.text, each.trigger) for each in sight.all(Lodged)],
        tracks=[_track(sight, counter) for counter in sight.all(Counter)],
        story=[replace(fact, text=worded(sight, fact)) for fact in latest_facts(sight)],
    )


def _phase(floor: Floor) -> Phase:
    if not floor.under_way:
        return "over" if floor.round.over else "setting-up"
    if floor.up or not (floor.cases or floor.round.called):
        return "arguing"
    if any(case.test for case in floor.cases):
        return "rolling"
    return "judging" if floor.unsettled else "settled"


def _actors(floor: Floor, sight: VisibleState) -> list[Part]:
    up, unheard = ({actor.id for actor in actors} for actors in (floor.up, floor.unheard))
    troubles = sight.all(Trouble)
    return [
        Part(
            id=actor.id,
            name=actor.name,
            about=sight.get(Actor, actor.id).about,
            side=actor.joinable,
            own=floor.speaks_for(sight, actor.id),
            players=[seat.name for seat in floor.players_of(actor.id)],
            up=actor.id in up,
            heard=floor.under_way and actor.id not in unheard,
            brief=sight.find(Brief, actor.id),
            draft=sight.find(Draft, actor.id),
            channel=channel.latest if (channel := sight.find(Channel, actor.id)) else (),
            troubles=[trouble.text for trouble in troubles if trouble.actor == actor.id],
        )
        for actor in floor.actors
    ]


def _lots(floor: Floor, sight: VisibleState) -> list[Lot]:
    grouped: dict[str, list[Case]] = {}
    for case in floor.cases:
        if case.result != Ending.WITHDRAWN:
            grouped.setdefault(case.rivals or case.id, []).append(case)
    odds = {case.id: Fraction(case.chance) for case in floor.cases if case.chance}
    for lot in floor.ready:
        if not clashing(lot):
            odds.update(zip((case.id for case in lot), chances(test_for(floor, lot)), strict=False))
    return [
        Lot(
            id,
            "conflict" if cases[0].sort is Sort.SIDE else "competition" if cases[1:] else "",
            max(case.test for case in cases),
            [_card(floor, sight, case, odds.get(case.id)) for case in cases],
        )
        for id, cases in grouped.items()
    ]


def _card(floor: Floor, sight: VisibleState, case: Case, chance: Fraction | None) -> Card:
    project, trouble = sight.find(Project, case.towards), sight.find(Trouble, case.towards)
    judged = floor.judged(case) or not case.open
    return Card(
        id=case.id,
        actor=case.actor,
        who=case.who,
        own=floor.speaks_for(sight, case.actor),
        sort=case.sort,
        title=SORTS[case.sort],
        stage=_stage(floor, case),
        text=worded(sight, case),
        cause=cause_line(case.sort, case.cause),
        reasons=case.reasons,
        towards=project.name if project else f"ending “{gist(trouble.text)}”" if trouble else "",
        brings=case.brings,
        way=case.way,
        judge=floor.judge(case.actor, case.rater).name if case.open else "",
        strength=case.strength if judged else "",
        judged=judgement(case) if judged else "",
        ballot=_ballot(floor, sight, case),
        odds="" if chance is None else percent(chance),
        die=case.die,
        faces=case.faces,
        result=case.result,
    )


def _stage(floor: Floor, case: Case) -> Stage:
    if not case.open:
        return "ended" if case.result else "rolling"
    if not case.text:
        return "arguing"
    return "judged" if floor.judged(case) else "voting" if floor.voting(case) else "judging"


def _ballot(floor: Floor, sight: VisibleState, case: Case) -> Ballot | None:
    if case.votes:
        return Ballot.shown(case.votes)
    if _stage(floor, case) != "voting":
        return None
    own = [vote.value for voter in case.voted if (vote := sight.find(Vote, vote_id(case, voter)))]
    return Ballot(
        cast=len(case.voted),
        awaited=[voter.name for voter in floor.voters(case) if voter.id not in case.voted],
        own=[f"{value}%" if case.way is Way.POLL else in_words(value) for value in own],
        spread=(),
        median=None,
    )


def _track(sight: VisibleState, counter: Counter) -> Track:
    history = sight.find(History, counter.id)
    return Track(
        id=counter.id,
        name=counter.title,
        value=counter.value,
        least=counter.least,
        most=counter.most,
        secret=sight.audience_of(counter) != PUBLIC,
        history=(*(history.values if history else ()), counter.value),
    )
