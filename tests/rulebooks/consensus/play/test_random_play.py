from dataclasses import replace
from itertools import chain

import pytest

from rulekeeper.host.plays import COMMON_MOVES as COMMON
from rulekeeper.rulebooks.consensus.play import PLAY
from rulekeeper.rulebooks.consensus.state.pieces import Brief, OpenArgument, Vote
from rulekeeper.rulebooks.consensus.state.turn_order import TurnOrder
from rulekeeper.table.offers import offers
from rulekeeper.table.open_tests import OpenTest
from rulekeeper.table.seats import Role, seated
from rulekeeper.testing import check_table
from rulekeeper.testing.hints import Hints, Secret
from tests.support.pictures import picture, upload

SCENARIO = 'title = "Two towns"\n[[actor]]\nname = "North"\nbrief = "Hide it."\n[[actor]]\nname = "South"\n'
PATIENT = {"ask": 0.05, "report": 0.05, "retract": 0.3, "withdraw": 0.3, "gm": 0.3, "style": 0.1, "end-game": 0.3}
SELDOM = dict.fromkeys(
    ["add-actor", "add-side", "add-track", "edit-actor", "briefing", "cast", "retire-actor", "add-counter"], 0.15
)
KEEN = {"foresee": 4, "compete": 6, "skip": 3, "roll-all": 2, "open-secrets": 10, "spring": 2, "resume-clock": 3}
CHATTER = {"note": 0.03, "whisper": 0.03, "reason": 0.4}


def secret(attempt):
    match attempt.offer.move:
        case "tell-side" | "write-to-side":
            return Secret()
        case "draft" | "prepare-inject":
            return Secret(lasting=False)
        case "brief" if not attempt.game.sight(None).find(Brief, attempt.offer.subject):
            return Secret(lasting=False)
        case "add-track" if attempt.values.get("secret"):
            return Secret(["name"], lasting=False)
        case "lodge":
            return Secret(["text", "reasons", "trigger"], lasting=False)
        case "vote":
            case = attempt.game.table.get(OpenArgument, attempt.offer.subject)
            awaited = {voter.id for voter in TurnOrder(attempt.game.table).voters(case)} - {*case.voted}
            return Secret(["chance", "strength"], lasting=False) if len(awaited) > 1 else None


def nothing_is_stuck(game):
    order = TurnOrder(game.table)
    assert {case.test for case in order.arguments if case.test} == {
        asked.id for asked in game.table.all(OpenTest) if asked.then
    }
    assert len(game.table.all(Vote)) == sum(len(case.voted) for case in order.arguments)
    if order.round.under_way and not order.finished:
        seats = seated(game.table, Role.GM, Role.PLAYER)
        waiting = (offer.wanted for seat in seats for offer in offers(game.play, game.sight(seat.id)))
        assert any(waiting), "the round is not finished, and waits for nobody"


HINTS = Hints(
    values={
        "skip.who": [["Outsider"], ["Ann"]],
        "load-scenario.file": [SCENARIO, "title = "],
        "edit-scenario.file": [SCENARIO.replace("Two towns", "Two cities")],
        "edit-scenario.was": [SCENARIO],
        "edit-scenario.rows": ["1 2"],
        "picture": [upload(picture()), None],
        "vote.chance": [0, 30, 50, 90],
        "house-rules.ladder": ["likely 70, even 50", "very-strong 85, strong 70, average 50, weak 30, very-weak 15"],
    },
    weights={**PATIENT, **SELDOM, **KEEN, **CHATTER},
    secret=secret,
    reveals=["open-secrets"],
    check=nothing_is_stuck,
)


def with_a_gm(game):
    game.move(game.gm, "set-role", seat="Outsider", role="observer")


def with_no_gm(game):
    with_a_gm(game)
    game.move(game.gm, "gm")


def in_teams(game):
    game.move(game.gm, "load-scenario", file=SCENARIO)
    for seat, side in (("Ann", "North"), ("Bo", "North"), ("Cy", "South")):
        game.move(game.gm, "cast", seat=seat, actors=[side])
    game.move(game.gm, "style", judging="poll", polls_by="side", minutes=6)


def in_turn(game):
    game.move(game.gm, "style", judging="weigh", order="in-turn", rounds=1, minutes=2)


def alone(game):
    for seat in ("Ann", "Bo", "Cy", "Outsider"):
        game.move(game.gm, "set-role", seat=seat, role="observer")
    game.move(game.gm, "gm")


def in_the_lobby(game):
    game.move(game.gm, "load-scenario", file=SCENARIO)
    game.move(game.gm, "add-side", name="West")


def in_the_thick_of_it(game):
    """A fight and trouble to assign, a secret to set off, rivals, a sealed vote and a paused clock."""
    gm, ann, bo, cy, _ = (seat.id for seat in seated(game.table))
    game.move(gm, "next-round")
    game.move(gm, "start-clock")
    game.move(gm, "pause-clock")
    game.move(gm, "event", text="Ambush", strength="later")
    for brings in ("conflict", "trouble"):
        game.move(gm, "foresee", brings)
    game.move(gm, "rate", strength="always")
    game.move(cy, "lodge", text="A trap", trigger="Dusk")
    game.move(ann, "argue", text="Rain")
    game.move(bo, "argue", text="Sun")
    game.move(gm, "compete", arguments=["Ann: Rain", "Bo: Sun"])
    game.move(gm, "event", text="Plague", strength="later")
    game.move(gm, "judge-by", game.table.all(OpenArgument)[-1].id, way="poll")
    game.move(ann, "vote", chance=30)


def with_arguments_to_judge(game):
    in_teams(game)
    game.move(game.gm, "style", judging="weigh")
    game.move(game.gm, "next-round")
    for text in ("Rain", "Sun"):
        game.move(game.gm, "argue", text=text)
    game.move(game.gm, "weigh", game.table.all(OpenArgument)[0].id)
    game.move(game.gm, "start-clock")


def as_a_round_opens(game):
    in_teams(game)
    game.move(game.gm, "next-round")


def after_the_end(game):
    as_a_round_opens(game)
    game.move(game.gm, "brief", "North", objectives="Hold the pass")
    game.move(game.gm, "add-handout", name="Flood")
    game.move(game.gm, "add-marker", name="Fleet")
    game.move(game.gm, "prepare-inject", name="Riot", deck=True)
    game.move(game.gm, "end-game")


TABLES = [with_a_gm, with_no_gm, in_teams, in_turn, alone]
MOMENTS = [as_a_round_opens, in_the_thick_of_it, with_arguments_to_judge, in_the_lobby, after_the_end]


@pytest.fixture(scope="module")
def played():
    return [check_table("consensus", seed=seed, moves=65, hints=HINTS, set_up=each) for seed, each in enumerate(TABLES)]


def sought(move):
    """Short games that lean on one move, so that reaching a rare one does not hang on a lucky seed."""
    hints = replace(HINTS, weights={**HINTS.weights, move: 1000})
    return (check_table("consensus", seed=seed, moves=8, hints=hints, set_up=at) for seed in range(3) for at in MOMENTS)


@pytest.mark.parametrize("move", sorted(PLAY.moves.keys() - COMMON))
def test_random_play_reaches_every_move(played, move):
    assert any(game.accepted[move] for game in chain(played, sought(move)))


@pytest.mark.parametrize(
    "move", ["tell-side", "write-to-side", "draft", "prepare-inject", "brief", "add-track", "lodge", "vote"]
)
def test_random_play_keeps_every_kind_of_secret(played, move):
    assert any(game.secrets[move] for game in chain(played, sought(move)))
