"""The work behind `fools sheet` and `--sheet`."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from rulekeeper.authoring import BadInput, HouseRules, within
from rulekeeper.authoring.commands import print_json, warn
from rulekeeper.authoring.files import FILE_LIMIT, read_bytes
from rulekeeper.authoring.words import counted, listed, printable

from ..files.export import write_markdown, write_roster
from ..files.reading import Roster, read_sheets
from ..files.review import review
from ..rules.characters.pools import named_pool
from ..rules.characters.sheet import Sheet

_WRITERS = {".md": write_markdown, ".txt": write_markdown, ".csv": write_roster}
_RANGE = re.compile(r"([0-9]+) *\.\. *([0-9]+)")


def check_file(file: str, character: str | None, export: str | None, rules: HouseRules, *, as_json: bool) -> bool:
    """Report on the sheets, and say whether all are legal."""
    with within(file):
        roster = _read(file, rules)
        readings = roster.characters if character is None else [roster.find(character)]
    reviews = [review(reading, rules) for reading in readings]
    if export is not None:
        with within(export):
            _export(Path(export), [each.sheet for each in reviews], rules)
    if as_json:
        print_json({"characters": [each.as_json() for each in reviews], "notes": list(map(str, roster.remarks))})
    else:
        from .report import show_roster, show_sheet

        if len(reviews) == 1:
            show_sheet(reviews[0])
        else:
            show_roster(reviews)
        for remark in roster.remarks:
            warn(str(remark))
    return all(each.legal for each in reviews)


def pool_from_file(file: str, character: str | None, typed: str, rules: HouseRules) -> int | str:
    """The pool's size, or range. How it adds up goes to standard error, which leaves `--json` clean."""
    with within(file):
        roster = _read(file, rules)
        if character is None and len(roster.characters) > 1:
            raise BadInput(f"it holds {len(roster.characters):,} characters: pick one with --character NAME")
        reading = roster.characters[0] if character is None else roster.find(character)
    for remark in (*roster.remarks, *reading.remarks):
        if remark.blocking or not remark.place:
            warn(f"{file}: {remark}")
    if typed.count("..") > 1:
        raise BadInput("a pool from a sheet takes one range, with no step: 'Dexterity + 0..5'")
    ends = dict.fromkeys(_RANGE.sub(end, typed) for end in (r"\1", r"\2"))
    pools = sorted((named_pool(reading.sheet, end, rules) for end in ends), key=lambda pool: pool.total)
    click.echo(f"{reading.sheet.name}: {', to '.join(pool.describe() for pool in pools)}", err=True)
    return f"{pools[0].total}..{pools[1].total}" if pools[1:] else pools[0].total


def _read(file: str, rules: HouseRules) -> Roster:
    if file == "-":
        return read_sheets("", sys.stdin.buffer.read(FILE_LIMIT + 1), rules)
    return read_sheets(file, read_bytes(file), rules)


def _export(path: Path, sheets: Sequence[Sheet], rules: HouseRules) -> None:
    if not (write := _WRITERS.get(path.suffix.lower())):
        raise BadInput(f"an export's name must end in {listed(_WRITERS, 'or')}")
    content = write(sheets, rules)
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        raise BadInput("it is there already, and an export never writes over a file") from None
    except OSError as error:
        raise BadInput(f"cannot be written: {(error.strerror or str(error)).lower()}") from None
    click.echo(printable(f"Wrote {counted(len(sheets), 'sheet')} to {path}."), err=True)
