from dataclasses import replace
from itertools import chain

import pytest

from rulekeeper.host.game import Game
from rulekeeper.host.plays import COMMON_MOVES as COMMON
from rulekeeper.host.samples import play_sample
from rulekeeper.rulebooks.fools.play import PLAY
from rulekeeper.rulebooks.fools.state.combat import Fight, FightAction, Fighter, Opposition, fighters
from rulekeeper.rulebooks.fools.state.scenes import Proposal
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.open_tests import OpenTest
from rulekeeper.testing import check_table
from rulekeeper.testing.hints import Hints, Secret
from tests.support.larp import INES, ROSTER, TOBIAS, written
from tests.support.sheets import mage

NAMED = ROSTER.replace("Alex", "Ann").replace("Robin", "Bo").replace("Kit", "Cy")
OPEN_TO_ALL = ("new-night", "end-night")
BY_HAND = {
    "test": ["til-win", "attack"],
    "pool": [4],
    "attribute": ["Dexterity 3"],
    "skill": ["Brawl 1"],
    "marked": [0, 1],
    "difficulty": [1],
    "target": ["Ann", "Bo", "Rat 1"],
    "dodge": [None],
    "damage": [3],
    "rolls": ["win", "win, win, loss"],
}


def secret(attempt):
    """Every move here is a secret from an outsider, unless it touches something that was made public."""
    table = attempt.game.table
    own = ("fight", "action", "opposition", "ritual", "proposal", "botch", "wound-claim")
    kinds = ("prompt", *(f"fools.{kind}" for kind in own))
    placed = [each for kind in kinds for each in table.every(kind)]
    public = any(each.audience == PUBLIC or getattr(each.piece, "seen_by", "") == "everyone" for each in placed)
    if public or attempt.offer.move in OPEN_TO_ALL or attempt.values.get("seen_by") == "everyone":
        return None
    return Secret(lasting=False)


def nothing_is_stuck(game):
    table = game.table
    thrown_for = {test.about[1] for test in table.all(OpenTest) if test.about[1:]}
    unthrown = [each for each in table.all(Opposition) if each.successes is None]
    assert all(each.id in thrown_for for each in unthrown)
    assert all(
        (each.id,) in {test.about for test in table.all(OpenTest)} for each in table.all(Proposal) if each.opposed
    )
    for action in table.all(FightAction):
        opposed = any(each.against == action.actor.id for each in unthrown)
        assert action.id in thrown_for if action.begun else action.dodgeable or opposed
    lined_up = [fighter for fight in table.all(Fight) for fighter in fighters(table, fight)]
    assert len(lined_up) == len(table.all(Fighter)) == sum(len(fight.order) for fight in table.all(Fight))


def hints(seen_by):
    return Hints(
        values={
            "sheet": [INES, TOBIAS, written(mage()), written(mage(Arete=4))],
            "roster": [NAMED, NAMED.replace("Staff: 4", "Staff: 5"), INES],
            **dict.fromkeys(("as_read", "edited_from"), ("", "", INES)),
            "extras": ["2x Rat", "Dog", ""],
            "start-ritual.target": [3, 30],
            "seen_by": seen_by,
            **{f"by-hand.{name}": values for name, values in BY_HAND.items()},
            "finish-by-hand.rolls": ["win", "loss", "win, loss", "win, loss, loss"],
            "results": [""],
        },
        weights={
            **{move: 0.1 for move in COMMON if move not in ("throw", "choose", "enter", "void", "overrule")},
            **dict.fromkeys(("new-night", "end-night", "end-fight", "leave-fight", "start-fight", "start-ritual"), 0.4),
            **dict.fromkeys(("act", "pass", "oppose", "stand", "take-back", "amend", "refuse-change", "withdraw"), 3),
            **dict.fromkeys(("save-sheet", "dodge", "add-to-ritual", "end-ritual"), 3),
            "answer-for": 12,
            "oppose-proposal": 8,
            **dict.fromkeys(("ask", "test", "by-hand", "finish-by-hand", "add-to-fight", "propose"), 2),
        },
        secret=secret,
        check=nothing_is_stuck,
    )


def set_up(game):
    """The moves that need most to go before them are on offer from the start."""
    _, ann, bo, *_ = (seat.id for seat in game.view(game.gm).seats)
    game.move(game.gm, "new-night")
    for _ in range(2):
        game.move(ann, "by-hand", test="attack", target=bo, pool=4, damage=1, rolls="win, win")
    game.move(game.gm, "import-roster", roster=NAMED)
    game.move(game.gm, "save-sheet", who=ann, sheet=INES)
    game.move(ann, "save-sheet", sheet=TOBIAS)
    game.move(ann, "start-ritual", target=30)
    game.move(bo, "start-fight", who=["Ann", "Cy"], extras="Rat x3")
    for rat, target in (("Rat 1", ann), ("Rat 2", "Cy"), ("Rat 3", "Bo")):
        game.move(bo, "attack", rat, target=target)


def among_friends(game):
    """A proposal, a call, a botch, a ritual and two tests are waiting."""
    _, ann, bo, cy, _ = (seat.id for seat in game.view(game.gm).seats)
    game.move(ann, "propose", partner=bo, pool=4)
    game.move(cy, "call-gm", place="The yard")
    game.move(cy, "by-hand", pool=1, rolls="press, loss")
    game.move(cy, "start-ritual", target=30)
    game.move(game.gm, "ask", "til-win", who=[ann, bo], pool=4, seen_by="parties")


@pytest.fixture(scope="module")
def played():
    kinds = [["parties"], ["parties"], ["parties", "everyone"]]
    return [
        check_table("fools", seed=seed, moves=110, hints=hints(each), set_up=set_up) for seed, each in enumerate(kinds)
    ]


def sought(move):
    """Short games that lean on one move, so that reaching a rare one does not hang on a lucky seed."""
    usual = hints(["parties"])
    keen = replace(usual, weights={**usual.weights, move: 1000})
    moments = (set_up, among_friends)
    return (check_table("fools", seed=seed, moves=10, hints=keen, set_up=at) for seed in range(4) for at in moments)


@pytest.mark.parametrize("move", sorted(PLAY.moves.keys() - {*OPEN_TO_ALL}))
def test_random_play_reaches_every_move_and_keeps_it_from_an_outsider(played, move):
    assert any(game.secrets[move] for game in chain(played, sought(move)))


@pytest.mark.parametrize("move", OPEN_TO_ALL)
def test_random_play_reaches_the_moves_that_everyone_sees(played, move):
    assert any(game.accepted[move] for game in chain(played, sought(move)))


def test_the_sample_stops_at_an_attack_to_dodge_with_legal_mages():
    game = Game.create("Sample", "fools")
    play_sample(game, PLAY.sample)
    picture = game.view(game.gm).picture
    assert [threat.target for threat in picture.fights[0].threats] == ["Mara Voss"]
    assert not any(each.awaits_approval for each in picture.roster)
