import importlib
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from rulekeeper.testing import Hints, Secret, check_table, check_test
from tests.support.browser import check_access
from tests.support.fourth_rulebook import AUCTION


@pytest.fixture
def auction(monkeypatch):
    monkeypatch.syspath_prepend(AUCTION)
    return importlib.import_module("sealed_bids")


def test_it_is_under_200_lines():
    files = [path for path in AUCTION.rglob("*") if path.suffix in (".py", ".html", ".toml")]
    assert sum(len(path.read_text("utf-8").splitlines()) for path in files) < 200


def test_it_passes_the_generic_suites(auction):
    check_test(auction.Crate)
    hints = Hints(secret=lambda attempt: Secret() if attempt.offer.move == "bid" else None, reveals=["sell"])
    played = check_table(auction.RULEBOOK, hints=hints)
    assert played.accepted["sell"] and played.secrets["bid"]


def test_mypy_passes_it_and_fails_a_handler_that_disagrees_with_its_fields(tmp_path):
    pytest.importorskip("mypy")
    faulty = tmp_path / "faulty.py"
    faulty.write_text(
        """
from typing import Annotated
from rulekeeper.authoring.moves import Ask, Move, MoveOn
from rulekeeper.authoring.state import Prompt, Seat, Transaction

class Call(Move, name="call"):
    place: Annotated[int, Ask("Where")]

    def apply(self, table: Transaction) -> None:
        table.say("call", self.place)
        table.say("call", self.reason)

class Greet(MoveOn[Seat], name="greet"):
    def apply(self, table: Transaction, seat: Prompt) -> None: ...
"""
    )
    command = [sys.executable, "-m", "mypy", "--strict", AUCTION / "sealed_bids", faulty]
    found = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    errors = [line.rpartition("[")[2] for line in found.splitlines() if ": error:" in line]
    assert errors == ["arg-type]", "attr-defined]", "override]"], found


def test_a_round_is_played_on_its_own_page(site):
    table = site.table("bids")
    gm, ann, bo = table.gm(), table.join("Ann"), table.join("Bo")
    gm.get_by_role("button", name="Begin round 1").click()
    for page, coins in ((ann, "4"), (bo, "3")):
        page.get_by_label("Your bid").fill(coins)
        page.get_by_role("button", name="Seal your bid").click()
    expect(gm.get_by_text("Bo bids 3")).to_be_visible()
    assert "Ann bids" not in table.received("Bo")
    gm.get_by_role("button", name="Sell to the highest bid").click()
    ann.get_by_text("Thrown by hand").click()
    check_access(ann)
    ann.get_by_role("button", name="6", exact=True).click()
    expect(bo.locator(".counter", has_text="Ann's coins")).to_contain_text("12")
