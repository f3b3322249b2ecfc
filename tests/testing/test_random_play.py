from collections import Counter
from dataclasses import replace
from types import ModuleType
from typing import Annotated

import pytest

from rulekeeper import rulebooks
from rulekeeper.authoring.hooks import Undone, on
from rulekeeper.authoring.moves import PROSE, Ask, Move, Play, Refused
from rulekeeper.authoring.state import GM_ONLY, PUBLIC, Piece
from rulekeeper.host.plays import COMMON_MOVES
from rulekeeper.testing import Hints, Secret, check_table
from tests.support.tables import bare


@pytest.mark.parametrize("name", rulebooks.names())
def test_every_registered_rulebook_survives_random_play(name):
    assert check_table(name, seed=99, moves=60).accepted.total() > 30


def test_random_play_reaches_every_common_move_and_secret():
    hints = Hints(weights={"remove-seat": 0.3, "rename-table": 1, "show-counter": 3, "mend": 3})
    names = ["fools", "fools", "consensus", "syscards"]
    games = [check_table(bare(name), seed=seed, moves=130, hints=hints) for seed, name in enumerate(names)]
    assert set(sum((game.accepted for game in games), Counter())) >= COMMON_MOVES - {"ask-to-mend", "answer-mend"}
    secrets = sum((game.secrets for game in games), Counter())
    assert set(secrets) == {"note", "whisper", "add-counter", "ask", "test", "report", "show-hand", "roll-dice"}


class Scrap(Piece, kind="tests.scrap"):
    held: object


def tells(table, text):
    table.say("plot", text)


def counts(table, text):
    table.put(Scrap(table.new_id(), text), GM_ONLY)
    table.say("plot", f"{len(table.all(Scrap))} plots")


def wakes(table, text):
    table.put(Scrap("only", text), PUBLIC)


def refuses(table, text):
    raise Refused("no")


def lingers(table, text):
    table.put(Scrap(table.new_id(), text), PUBLIC)


def forgets(table, text):
    table.put(Scrap("only", (1, 2)), PUBLIC)


def keeps(table, text):
    table.say("plot", text, GM_ONLY)


def play_with(monkeypatch, do, secret):
    class Plot(Move, name="plot", label="Plot", wanted=True):
        if do is not refuses:
            text: Annotated[str, Ask("Text", PROSE)]

        def apply(self, table):
            do(table, getattr(self, "text", ""))

    part = ModuleType(__name__)
    vars(part).update(Plot=Plot, Scrap=Scrap)
    if do is lingers:
        part.hook = on(Undone)(lambda table, _: table.put(Scrap("left over", ""), PUBLIC))
    play = Play(parts=[part], picture=(lambda seen: seen.all(Scrap)) if do in (forgets, lingers) else None)
    monkeypatch.setattr(rulebooks, "faulty_play", play, raising=False)
    rulebook = replace(bare("fools"), play="rulekeeper.rulebooks:faulty_play")
    return check_table(rulebook, moves=30, hints=Hints(secret=lambda _: secret))


@pytest.mark.parametrize(
    ("do", "secret", "finding"),
    [
        (tells, Secret(["text"]), "a secret word is out"),
        (counts, Secret(), "a secret shows"),
        (wakes, Secret(), "woken"),
        (refuses, None, "was offered, but"),
        (forgets, None, "reopening changes"),
        (lingers, None, "leaves a view changed"),
    ],
)
def test_random_play_finds_each_kind_of_fault(monkeypatch, do, secret, finding):
    with pytest.raises(AssertionError, match=finding):
        play_with(monkeypatch, do, secret)


def test_random_play_passes_a_secret_that_is_kept(monkeypatch):
    assert play_with(monkeypatch, keeps, Secret(["text"])).secrets["plot"]
