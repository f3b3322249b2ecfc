import pickle
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

import pytest
from hypothesis import given, settings

from rulekeeper import odds
from rulekeeper.engine.dice import D100
from rulekeeper.engine.draws import seeded
from rulekeeper.engine.steps import Done, Roll
from rulekeeper.engine.walk import walk
from rulekeeper.rulebooks.syscards import Challenge
from rulekeeper.rulebooks.syscards.files.scene import read_scene
from rulekeeper.rulebooks.syscards.rules.act import Act
from rulekeeper.rulebooks.syscards.rules.chances import scene_odds
from rulekeeper.rulebooks.syscards.rules.facts import Resolved
from rulekeeper.rulebooks.syscards.rules.record import play_scene
from rulekeeper.rulebooks.syscards.rules.throws import GroupChallenge
from tests.support.scenes import EXAMPLES, act, script, scripts, stand


@dataclass(frozen=True)
class BruteRanking:
    """A Challenge's throws one by one. `level` holds the tied groups still to be placed, with their throws so far."""

    call: GroupChallenge
    placed: tuple
    level: tuple
    totals: tuple = ()

    def step(self):
        if not self.level:
            return Done(self.placed)
        sides, thrown = self.level[0]
        if len(sides) == 1:
            return BruteRanking(self.call, self.placed + sides, self.level[1:]).step()
        given = self.call.acts[sides[len(self.totals)]].challenge[thrown:]
        return self.after(given[0]).step() if given else Roll(D100, self.after)

    def after(self, face):
        sides, thrown = self.level[0]
        totals = (*self.totals, face + self.call.bonuses[sides[len(self.totals)]])
        if len(totals) < len(sides):
            return BruteRanking(self.call, self.placed, self.level, totals)
        thrown = min(thrown + 1, max(len(each.challenge) for each in self.call.acts))
        tied = [
            tuple(side for side, each in zip(sides, totals, strict=True) if each == total)
            for total in sorted(set(totals))
        ]
        return BruteRanking(self.call, self.placed, (*((each, thrown) for each in reversed(tied)), *self.level[1:]))


def group(bonuses, given=()):
    throws = [*given, *[()] * (len(bonuses) - len(given))]
    return GroupChallenge(tuple(Act(str(n), "A", challenge=each) for n, each in enumerate(throws)), bonuses)


def duel(n):
    return [act(f"a{n}", f"A{n}", against=f"b{n}", rate=51), act(f"b{n}", f"B{n}", against=f"a{n}", rate=21)]


def agrees(scene, plays):
    exact = scene_odds(scene)
    seen = Counter()
    for seed in range(plays):
        for id, fate in play_scene(scene, seed=seed).acts.items():
            seen.update([(id, fate.result), *([(id, fate.stopped.why)] if fate.stopped else [])])
    chances = {(id, key): p for part in (exact.acts, exact.stops) for id in part for key, p in part[id].items()}
    assert not exact.sampled
    assert seen.keys() <= chances.keys()
    for key, chance in chances.items():
        assert abs(seen[key] - chance * plays) <= 4.5 * sqrt(plays * chance * (1 - chance)) + (0 < chance < 1), key


@pytest.mark.parametrize(
    "challenge",
    [
        group((0, 15)),
        group((0, 0), [(40, 40)]),
        group((0, 90, 5), [(95,), (), (90, 3)]),
        group((0, 0), [(1, 2), (1, 1)]),
    ],
)
def test_the_chances_of_a_challenges_orders_equal_the_walk(challenge):
    chances, sides = challenge.closed_form(), tuple(range(len(challenge.acts)))
    assert chances == walk(BruteRanking(challenge, (), ((sides, 0),))).results
    draw = seeded(1)
    thrown = Counter(challenge.settle(lambda *_: draw(D100), []) for _ in range(2000))
    assert {order: count / 2000 for order, count in thrown.items() if count > 80} == pytest.approx(
        {order: float(chance) for order, chance in chances.items() if thrown[order] > 80}, abs=0.04
    )
    assert thrown.keys() <= chances.keys()


@pytest.mark.parametrize("bonuses", [(0, 10, 30), (0, 0, 5, 99), (1, 2, 3, 4, 150)])
def test_first_place_in_a_scene_has_the_odds_of_a_single_challenge(bonuses):
    first = Counter()
    for order, chance in group(bonuses).closed_form().items():
        first[order[0] + 1] += chance
    assert first == dict(odds(Challenge(bonuses)))


def test_given_throws_are_taken_as_given():
    chances = scene_odds(script([stand("a", "Ann", rate=20), act("b", "Bo", rate=20, throw=19)], {"end": ["a"]}))
    assert chances.as_json()["acts"] == {"a": {"done": "81/100", "failed": "19/100"}, "b": {"failed": "1"}}
    assert chances.stops == {"a": {"ended": Fraction(81, 100)}}


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_odds_of_each_example_agree_with_seeded_play(path):
    agrees(read_scene(path.read_bytes()), 300)


@settings(derandomize=True, deadline=None, max_examples=20, database=None)
@given(scripts(most_rounds=4, most_acts=4))
def test_the_odds_of_random_scenes_agree_with_seeded_play(scene):
    agrees(scene, 100)


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(scripts(most_rounds=3, most_acts=3))
def test_odds_worked_out_thread_by_thread_equal_a_walk_of_the_whole_and_sum_to_one(scene):
    whole = Counter()
    for fact, chance in walk(scene.start()).facts.items():
        if isinstance(fact, Resolved):
            whole[fact.act, fact.result] += chance
    acts = scene_odds(scene).acts
    assert whole == {(id, result): p for id in acts for result, p in acts[id].items() if result != "refused"}
    assert all(sum(chances.values()) == 1 for chances in acts.values())


def test_fifty_duels_side_by_side_and_a_hundred_in_a_row_are_exact():
    in_a_row = [[each | {"by": each["by"][0]} for each in duel(n)] for n in range(100)]
    for scene in (script([each for n in range(50) for each in duel(n)]), script(*in_a_row)):
        chances = scene_odds(scene)
        assert (chances.sampled, chances.acts["b49"]["done"]) == ((), Fraction(3, 5))


def test_only_what_is_too_large_is_sampled_within_its_margin_and_with_progress():
    brawl = [act("boss", "Boss"), *(act(f"m{n}", f"M{n}", against="boss") for n in range(7))]
    told = []
    chances = scene_odds(script(brawl + duel(0)), samples=400, seed=1, progress=lambda *step: told.append(step))
    assert chances.sampled == tuple(each["id"] for each in brawl)
    assert chances.acts["b0"]["done"] == Fraction(3, 5)
    assert abs(chances.acts["boss"]["done"] - Fraction(1, 8)) < chances.margin == pytest.approx(0.049)
    assert told == [(taken, 400) for taken in range(1, 401)]
    assert pickle.loads(pickle.dumps(chances)) == chances


def test_a_scene_that_can_go_too_many_ways_is_sampled_and_a_seed_repeats_it():
    scene = script([stand(f"s{n}", "Ann", rate=50) for n in range(30)], Ann={"focus": 30})
    first, second = (scene_odds(scene, samples=20, seed=1, exact_work=2000) for _ in range(2))
    assert (first, first.why_sampled, len(first.sampled)) == (second, "it can go too many ways", 30)
