"""Reading the sheets in an upload. A server does it in another process, so what comes back is kept small."""

from contextlib import nullcontext
from dataclasses import replace

from rulekeeper.authoring import HouseRules, within
from rulekeeper.authoring.moves import Upload
from rulekeeper.authoring.state import Value

from ..files.draft import UnusedLine
from ..files.reading import read_sheets
from ..files.review import review
from ..rules.characters.sheet import Sheet, Trait
from ..state.sheets import FiledSheet


class SheetRead(Value):
    filed: FiledSheet
    remarks: tuple[str, ...]
    problems: tuple[str, ...]
    unused: tuple[UnusedLine, ...]

    @property
    def sheet(self) -> Sheet:
        return self.filed.sheet


class SheetFile(Value):
    characters: tuple[SheetRead, ...]
    remarks: tuple[str, ...]
    """About the file as a whole."""


def read_upload(upload: Upload, rules: HouseRules) -> SheetFile:
    with within(upload.name) if upload.name else nullcontext():
        roster = read_sheets(upload.name, upload.content, rules)
    shared: dict[Trait, Trait] = {}
    characters = []
    for reading in roster.characters:
        sheet = replace(reading.sheet, traits=tuple(shared.setdefault(each, each) for each in reading.sheet.traits))
        remarks, problems = tuple(map(str, reading.remarks)), review(reading, rules).problems
        characters.append(SheetRead(FiledSheet.of(sheet), remarks, problems, reading.unused))
    return SheetFile(tuple(characters), tuple(map(str, roster.remarks)))
