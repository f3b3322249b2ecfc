"""A rulebook that uses each thing that `Pages` offers: a ledger of lines, loaded from a file."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from rulekeeper import rulebooks
from rulekeeper.engine.errors import BadInput
from rulekeeper.rulebooks.pages import Download, Opening, Pages, Screen, Shown
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.fields import Field, Upload, prose, word_choices
from rulekeeper.table.offers import Moves, Offer
from rulekeeper.table.pieces import Piece
from rulekeeper.table.play import Play

moves = Moves()


@dataclass(frozen=True)
class Line(Piece, kind="ledger-line"):
    text: str
    mark: str = ""


def _lines_in(upload):
    if b"\0" in upload.content:
        raise BadInput(f"{upload.name} is not text")
    return upload.content.decode().split()


def _load(turn, file):
    for text in _lines_in(file):
        line = turn.put(Line(turn.new_id(), text), PUBLIC)
        turn.say("line", f"Entered: {text}", data={"line": line.id})


@moves.for_gm("load")
def _offer_load(sight):
    yield Offer("Load a file", _load, [Field("file", "file", "File")], menu="Ledger")


@moves.add("mark")
def _offer_mark(sight):
    fields = [Field("mark", "choice", "Mark", choices=word_choices(["sound", "doubtful"])), prose("why", "Why")]
    for line in sight.all(Line):
        if not line.mark:
            yield Offer(
                f"Mark {line.text}",
                lambda turn, mark, why, line=line: turn.put(replace(line, mark=f"{mark}: {why}")),
                fields,
                subject=line.id,
                wanted=not sight.is_gm,
            )


def _desk(visit):
    if "save" in visit.form:
        return Download("sum à.txt", "text/plain", visit.form["amounts"].encode())
    upload = visit.uploads.get("file")
    amounts = " ".join(visit.form[name] for name in ("amounts", "more") if name in visit.form)
    context = {
        "amounts": amounts,
        "total": sum(map(int, amounts.split())),
        "upload": upload,
        "lines": _lines_in(upload) if upload else [],
        "codes": [visit.personal_code(seat.id) for seat in visit.view.seats],
    }
    return Shown("ledger/desk.html", context)


PLAY = Play(moves=moves, picture=lambda sight: sight.all(Line))
PAGES = Pages(
    package=__name__,
    accent="cobalt",
    picture="ledger/picture.html",
    entry="ledger/entry.html",
    screens=[Screen("desk", "The desk", _desk)],
    opening=Opening("ledger", "load", shipped=lambda: {"Fruit": Upload("fruit.txt", b"apples pears")}),
)
RULEBOOK = replace(
    rulebooks.find("consensus"), name="ledger", title="Ledger", play=f"{__name__}:PLAY", pages=f"{__name__}:PAGES"
)


def install(folder):
    """Gives the PYTHONPATH of a process in which it is installed."""
    (info := folder / "ledger-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: ledger\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[rulekeeper.rulebooks]\nledger = {__name__}:RULEBOOK\n")
    return os.pathsep.join([str(folder), str(Path(__file__).parents[3])])
