from collections import Counter
from dataclasses import dataclass, replace

import pytest

from rulekeeper import rulebooks
from rulekeeper.table.audience import GM_ONLY, PUBLIC
from rulekeeper.table.fields import prose
from rulekeeper.table.moves import COMMON
from rulekeeper.table.offers import Offer
from rulekeeper.table.pieces import Piece
from rulekeeper.table.play import Play
from rulekeeper.table.refusals import Refused
from rulekeeper.testing import check_table
from rulekeeper.testing.hints import Hints, Secret
from tests.support.tables import bare


@pytest.mark.parametrize("name", rulebooks.names())
def test_every_registered_rulebook_survives_random_play(name):
    assert check_table(name, seed=99, moves=150).accepted.total() > 75


def test_random_play_reaches_every_common_move_and_secret():
    games = [
        check_table(bare(name), seed=seed) for seed, name in enumerate(["fools", "fools", "consensus", "syscards"])
    ]
    assert set(sum((game.accepted for game in games), Counter())) == set(COMMON)
    secrets = sum((game.secrets for game in games), Counter())
    assert set(secrets) == {"note", "whisper", "add-counter", "ask", "test", "report", "show-hand"}


@dataclass(frozen=True)
class Scrap(Piece, kind="tests.scrap"):
    held: object


def tells(turn, text):
    turn.say("plot", text)


def counts(turn, text):
    turn.put(Scrap(turn.new_id(), text), GM_ONLY)
    turn.say("plot", f"{len(turn.all(Scrap))} plots")


def wakes(turn, text):
    turn.put(Scrap("only", text), PUBLIC)


def refuses(turn):
    raise Refused("no")


def forgets(turn, text):
    turn.put(Scrap("only", (1, 2)), PUBLIC)


def keeps(turn, text):
    turn.say("plot", text, GM_ONLY)


def play_with(monkeypatch, do, secret):
    offer = Offer("Plot", do, [] if do is refuses else [prose("text", "Text")], wanted=True)
    picture = (lambda sight: sight.all(Scrap)) if do is forgets else None
    play = Play(moves={"plot": lambda sight: [offer]}, picture=picture)
    monkeypatch.setattr(rulebooks, "faulty_play", play, raising=False)
    rulebook = replace(bare("fools"), play="rulekeeper.rulebooks:faulty_play")
    return check_table(rulebook, moves=20, hints=Hints(secret=lambda _: secret))


@pytest.mark.parametrize(
    ("do", "secret", "finding"),
    [
        (tells, Secret(["text"]), "a secret shows"),
        (counts, Secret(), "a secret shows"),
        (wakes, Secret(), "woken"),
        (refuses, None, "was offered, but"),
        (forgets, None, "reopening changes"),
    ],
)
def test_random_play_finds_each_kind_of_fault(monkeypatch, do, secret, finding):
    with pytest.raises(AssertionError, match=finding):
        play_with(monkeypatch, do, secret)


def test_random_play_passes_a_secret_that_is_kept(monkeypatch):
    assert play_with(monkeypatch, keeps, Secret(["text"])).secrets["plot"]
