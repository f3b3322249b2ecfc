"""A rulebook that uses each thing that `Pages` offers: a ledger of lines, loaded from a file."""

import os
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from typing import Annotated

from rulekeeper import rulebooks
from rulekeeper.authoring import BadInput, Word
from rulekeeper.authoring.moves import PROSE, Ask, By, Move, MoveOn, Offer, Play, Upload
from rulekeeper.authoring.pages import Download, Opening, Pages, Screen, Shown
from rulekeeper.authoring.state import PUBLIC, Fact, Piece, seated


class Line(Piece, kind="ledger-line", audience=PUBLIC):
    text: str
    mark: str = ""


class Entered(Fact, kind="line"):
    line: str

    def headline(self, table):
        return f"Entered: {table.get(Line, self.line).text}"


def lines_in(upload, rules):
    if b"\0" in upload.content:
        raise BadInput(f"{upload.name} is not text")
    return upload.content.decode().split()


class Load(Move, name="load", label="Load a file", by=By.GM):
    file: Annotated[list[str], Ask("File", file=lines_in)]

    def apply(self, table):
        for text in self.file:
            table.log(Entered(table.put(Line(table.new_id(), text)).id))


class Mark(MoveOn[Line], name="mark", wanted=True):
    mark: Annotated[str, Ask("Mark", Word(("sound", "doubtful")))]
    why: Annotated[str, Ask("Why", PROSE)]

    @classmethod
    def offers(cls, seen, line):
        if not line.mark:
            yield Offer(f"Mark {line.text}", wanted=not seen.is_gm)

    def apply(self, table, line):
        table.put(replace(line, mark=f"{self.mark}: {self.why}"))


class Reword(MoveOn[Line], name="reword", label="Reword", edits=True):
    text: Annotated[str, Ask("Text")]
    mark: Annotated[str, Ask("Remark", PROSE)] = ""

    @classmethod
    def fill_form(cls, form, seen, line):
        form.start_from(line)

    def apply(self, table, line):
        table.put(replace(line, text=self.text, mark=self.mark))


def _desk(visit):
    if "save" in visit.form:
        return Download("sum à.txt", visit.form["amounts"].encode)
    upload = visit.uploads.get("file")
    amounts = " ".join(visit.form[name] for name in ("amounts", "more") if name in visit.form)
    context = {
        "amounts": amounts,
        "total": sum(map(int, amounts.split())),
        "upload": upload,
        "lines": visit.read(lines_in, upload) if upload else [],
        "codes": [visit.personal_code(seat.id) for seat in seated(visit.seen)],
    }
    return Shown("ledger/desk.html", context)


PLAY = Play(parts=[__name__], picture=lambda seen: seen.all(Line))
PAGES = Pages(
    package=__name__,
    accent="cobalt",
    table="ledger/table.html",
    views=SimpleNamespace(lines=PLAY.picture),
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
