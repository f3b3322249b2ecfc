"""What holds in every scene. The counts here are made from the facts alone, the slow and obvious way."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

from hypothesis import given, settings

from rulekeeper.rulebooks.syscards.rules.act import Commitment, Result
from rulekeeper.rulebooks.syscards.rules.announcing import announce
from rulekeeper.rulebooks.syscards.rules.facts import (
    ActRefused,
    Announced,
    PowerChanged,
    Resolved,
    RoundOpened,
)
from rulekeeper.rulebooks.syscards.rules.record import play_scene
from rulekeeper.rulebooks.syscards.rules.scene import Announcements
from rulekeeper.rulebooks.syscards.rules.story import Story
from tests.support.scenes import scripts


def often(examples):
    return settings(derandomize=True, deadline=None, max_examples=examples, database=None)


def moment(beat, velocity):
    return (beat - Fraction(1, 2)) / velocity


def accepted(record, entity):
    return [fate for fate in record.acts.values() if fate.commitment and fate.act.by == entity.name]


def takes_focus(fate, round, time):
    act, own = fate.act, (fate.due, moment(fate.commitment.beat, fate.commitment.velocity))
    if fate.result in (Result.PREVENTED, Result.CANCELLED) and round > fate.resolved.round:
        return False
    if fate.due - act.prepare <= round < fate.due or (round, time) == own:
        return True
    last_round = fate.due
    if act.continuous and fate.result is Result.DONE:
        if not fate.stopped or (round, time) < (fate.stopped.round, fate.stopped.time):
            return (round, time) > own
        last_round = fate.stopped.round
    return fate.result.attempted and last_round < round <= last_round + act.cool


def holds_power(fate, round, ended):
    if round < fate.due - fate.act.prepare:
        return False
    if fate.act.continuous and fate.result is Result.DONE and round > fate.due:
        return round <= (fate.stopped.round if fate.stopped else round) and fate.act.id not in ended
    return round <= fate.resolved.round


@often(400)
@given(scripts())
def test_no_entity_exceeds_its_focus(script):
    record = play_scene(script, seed=1)
    for entity in script.opening.cast.entities:
        fates = accepted(record, entity)
        for round in range(1, len(script.rounds) + 1):
            times = {moment(beat, entity.velocity) for beat in range(1, entity.velocity + 1)}
            times |= {moment(fate.commitment.beat, fate.commitment.velocity) for fate in fates if fate.due == round}
            assert max(sum(takes_focus(fate, round, time) for fate in fates) for time in times) <= entity.focus


@often(400)
@given(scripts())
def test_no_entity_exceeds_its_power(script):
    record = play_scene(script, seed=1)
    powers, by_round = {}, []
    for fact in record.facts:
        match fact:
            case RoundOpened():
                by_round.append(powers := dict(powers))
            case Announced(commitment):
                powers[commitment.act.id] = commitment.power
            case PowerChanged(id, power):
                powers[id] = power
    for round, (announcements, powers) in enumerate(zip(script.rounds, by_round, strict=True), 1):
        for entity in script.opening.cast.entities:
            fates = [fate for fate in accepted(record, entity) if holds_power(fate, round, announcements.end)]
            held = [powers[fate.act.id] for fate in fates]
            assert sum(held) <= entity.power
            assert all(power >= 0 for power in held)


@often(400)
@given(scripts())
def test_every_act_gets_exactly_one_result_and_a_place_in_the_story(script):
    facts = play_scene(script, seed=1).facts
    results = Counter(fact.act for fact in facts if isinstance(fact, Resolved))
    results.update(fact.act.id for fact in facts if isinstance(fact, ActRefused))
    assert results == {act.id: 1 for round in script.rounds for act in round.acts}
    for chapter, round in zip(Story().chapters(facts), script.rounds, strict=True):
        text = " ".join(line.text for line in chapter.lines)
        assert "None" not in text
        assert all(f"{act.by}'s {act.id}" in text for act in round.acts)


def fits(scene, ending, extra):
    """The rule as written: at each Action Time of this and later Rounds, supposing that all goes as announced."""
    entity = scene.cast[extra.act.by]
    acts = [*(each for each in scene.acts if each.act.by == entity.name), extra]

    def counts(each, round, time):
        if each.act.id in ending:
            stops = (scene.round, moment(1, each.velocity))
            return (round, time) < stops or scene.round < round <= scene.round + each.act.cool
        own = (each.due, moment(each.beat, each.velocity))
        if round < each.due or (round, time) == own:
            return True
        return (round, time) > own if each.act.continuous else each.due < round <= each.due + each.act.cool

    for round in range(scene.round, scene.round + 6):
        cooling = sum(each.by == entity.name and round <= each.last_round for each in scene.cooling)
        times = {moment(beat, entity.velocity) for beat in range(1, entity.velocity + 1)}
        times |= {moment(each.beat, each.velocity) for each in acts if each.due == round}
        if any(cooling + sum(counts(each, round, time) for each in acts) > entity.focus for time in times):
            return False
    return True


@often(150)
@given(scripts())
def test_an_act_takes_the_earliest_beat_with_room_and_is_refused_only_if_there_is_none(script):
    for played, announcements in enumerate(script.rounds):
        scene = play_scene(replace(script, rounds=script.rounds[:played]), seed=1).closing
        acts = tuple(act._replace(against=None, helps=None, power=None) for act in announcements.acts)
        scene = scene._replace(forfeits=())
        for heard, act in enumerate(acts):
            before, after = (
                announce(scene, Announcements(announcements.end, acts=acts[:n])) for n in (heard, heard + 1)
            )
            velocity = scene.cast[act.by].velocity_using(act.using)
            beats = [act.beat] if act.beat else range(1, velocity + 1)
            tries = (Commitment(act, scene.round + act.prepare, beat, velocity, 0, False) for beat in beats)
            expected = next((each.beat for each in tries if fits(before.scene, before.stopping, each)), None)
            assert next((each.beat for each in after.scene.acts if each.act is act), None) == expected


@often(60)
@given(scripts())
def test_a_scene_played_straight_through_goes_as_its_steps_do_with_the_same_throws(script):
    straight = play_scene(script, seed=1)
    stepped = play_scene(script, rolls=straight.rolls)
    assert (stepped.facts, stepped.closing) == (straight.facts, straight.closing)
