"""The parsers that we wrote: how each is called, and real input for it."""

import io
from collections.abc import Callable, Sequence
from contextlib import closing, redirect_stderr
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from rulekeeper import odds, resolve, rulebooks
from rulekeeper.analysis.axes import read_axes
from rulekeeper.console.rules_file import read_rules_file
from rulekeeper.engine.counted_names import read_counted_names
from rulekeeper.engine.durations import Duration
from rulekeeper.files.pictures import read_picture
from rulekeeper.files.spreadsheets import read_rows
from rulekeeper.files.text import FILE_LIMIT
from rulekeeper.host import storage
from rulekeeper.host.export import export
from rulekeeper.host.folder import Folder
from rulekeeper.host.game import Game
from rulekeeper.host.importing import import_path, import_table
from rulekeeper.host.samples import play_sample, sample_of
from rulekeeper.rulebooks.consensus import Competition
from rulekeeper.rulebooks.consensus.files.scenario_file import as_file, read_scenario, shipped
from rulekeeper.rulebooks.dice import DiceRoll
from rulekeeper.rulebooks.fools import ThrowTilYouLose, ThrowTilYouWin
from rulekeeper.rulebooks.fools.files.export import write_markdown, write_roster
from rulekeeper.rulebooks.fools.files.reading import read_sheets
from rulekeeper.rulebooks.fools.files.review import review
from rulekeeper.rulebooks.fools.rules.characters.pools import named_pool
from rulekeeper.rulebooks.syscards import Challenge, DestinyCheck
from rulekeeper.rulebooks.syscards.files.deck import read_deck
from rulekeeper.rulebooks.syscards.files.deck_rows import write_rows
from rulekeeper.rulebooks.syscards.files.deck_toml import write_toml
from rulekeeper.rulebooks.syscards.files.scene import read_scene
from rulekeeper.rulebooks.syscards.rules.record import play_scene
from rulekeeper.web.pages.markdown import markdown
from tests.support.packages import with_shared_strings
from tests.support.pictures import picture
from tests.support.workbooks import workbook

EXAMPLES = Path(__file__).parents[2] / "examples"
_SAVED = Path(__file__).parents[1] / "files" / "saved"
_DEADLINE = Duration(timedelta(), timedelta(days=60))
_TYPED = 2**17
"""The most that a command line, or a page's address, can carry."""


@dataclass(frozen=True)
class Target:
    read: Callable[[bytes], object]
    """Reads the input, and does with it what its first user would."""
    samples: Callable[[], Sequence[bytes]]
    """Each is read without complaint."""
    largest: int = FILE_LIMIT


def _files(*patterns):
    return lambda: [path.read_bytes() for pattern in patterns for path in sorted(EXAMPLES.glob(pattern))]


def _as_workbooks(pattern):
    return lambda: [
        with_shared_strings(workbook(One=[row.cells for row in read_rows(each)])) for each in _files(pattern)()
    ]


def _typed(read, *samples):
    """Bytes that are not UTF-8 reach a program from its command line as lone surrogates."""
    return Target(
        lambda given: read(given.decode(errors="surrogateescape")), lambda: [*map(str.encode, samples)], _TYPED
    )


def _sheets(name):
    def read(content):
        characters = read_sheets(name, content).characters
        sheets = [each.sheet for each in characters[:3]]
        return [review(each).as_json() for each in characters], write_markdown(sheets), write_roster(sheets)

    return read


@cache
def _sheet():
    return read_sheets("", (EXAMPLES / "sheets/ines.md").read_bytes()).characters[0].sheet


def _rolls(test):
    return lambda typed: resolve(test, rolls=typed).story


def _ranges(typed):
    pool, *compare = typed.split("\n")
    return read_axes(ThrowTilYouWin, {"pool": pool}, {}, compare)


def _dice(typed):
    """As a table does: it has no time for heavy odds."""
    test = DiceRoll(typed)
    assert DiceRoll(test.expression) == test
    outcome = resolve(test, seed=1)
    assert test.heavy or outcome.result in odds(test)
    return outcome.story


def _switch(typed):
    rulebook, name, value = [*typed.split(" ", 2), "", ""][:3]
    return rulebooks.find(rulebook).house_rules({name: value})


def _switches():
    books = map(rulebooks.find, rulebooks.BUILT_IN)
    return [(book.name, each.name, each.kind.write(each.default)) for book in books for each in book.switches]


def _house_rules(content):
    with TemporaryDirectory() as folder, redirect_stderr(io.StringIO()):
        (path := Path(folder, "rules.toml")).write_bytes(content)
        return read_rules_file(str(path), {name: rulebooks.find(name) for name in rulebooks.BUILT_IN})


def _house_rules_files():
    each_alone = [f'[{book}]\n{name} = "{value}"\n'.encode() for book, name, value in _switches()]
    return [*_files("house-rules.toml")() * 5, *each_alone]


def _deck(content):
    stacks = read_deck(content).stacks
    return write_rows(stacks), write_toml(stacks)


@cache
def _tables():
    """Each rulebook's sample table: its export, and its own file."""
    exports, files = [], []
    for name in rulebooks.BUILT_IN:
        with TemporaryDirectory() as folder, closing(Game.create("Friday", name, seed=1)) as game:
            play_sample(game, sample_of(rulebooks.find(name)))
            exports.append("".join(export(game.record, "jsonl")).encode())
            storage.save_as(game.record, path := Path(folder, "table.sqlite"))
            files.append(path.read_bytes())
    return exports, files


def _import_export(content):
    with TemporaryDirectory() as data:
        return _read_back(folder := Folder(data), import_table(folder, io.BytesIO(content)))


def _import_file(content):
    with TemporaryDirectory() as data:
        (path := Path(data, "table.sqlite")).write_bytes(content)
        return _read_back(folder := Folder(data), import_path(folder, path))


def _read_back(folder, table):
    with closing(storage.for_reading(folder.file(table))) as record:
        return folder.listings(), "".join(export(record, "md"))


TARGETS = {
    "sheet": Target(_sheets(""), _files("sheets/*")),
    "roster-csv": Target(_sheets("roster.csv"), _files("sheets/*.csv")),
    "roster-xlsx": Target(_sheets("roster.xlsx"), _as_workbooks("sheets/*.csv")),
    "workbook": Target(read_rows, lambda: [path.read_bytes() for path in sorted(_SAVED.iterdir())]),
    "pool": _typed(lambda typed: resolve(ThrowTilYouLose(pool=typed), seed=1).story, "6", "3 + -1", "Dex 3 + Law (1)"),
    "duration": _typed(lambda typed: _DEADLINE.read(typed, "it"), "1.5 hours", "2 days and 1h30", "half an hour"),
    "counted-names": _typed(lambda typed: read_counted_names(typed, 99), "Guard dog, 3x Thug; Cultist (2)"),
    "named-pool": _typed(lambda typed: named_pool(_sheet(), typed).describe(), "Dexterity + Firearms - 1", "Arete+2"),
    "condition": _typed(
        lambda typed: odds(DestinyCheck(typed)), "below 40%", "1-30: asleep; between 40 and 60: awake; >= 80: alert"
    ),
    "dice": _typed(_dice, "2d6 + 1 >= 8 # climb", "4d6kh3-d%", "4dFro-1!", "6d10cs>=7df1", "199d6rr<3!dl9+d1000"),
    "dice-range": _typed(
        lambda typed: read_axes(DiceRoll, {"expression": typed}, {}, ()), "1..10d6 >= -2..8..2 # 1..2", "2d6 | d12"
    ),
    "dice-thrown": _typed(_rolls(DiceRoll("2dF+d10!+d%")), "+, -1, 0 3 30 + 7"),
    "chops": _typed(_rolls(ThrowTilYouLose(pool=5)), "win, loss, t, l", "rock/paper scissors / rock"),
    "piecepack": _typed(_rolls(Competition(["strong", "weak"])), "A, N"),
    "percentile": _typed(_rolls(Challenge([20, 35])), "30+7, 00", "5; 00 + 0"),
    "range": _typed(_ranges, "1..10", "0..100..10\ndifficulty=1..5", "3\nat_half=press,quit"),
    "switch": _typed(_switch, *map(" ".join, _switches())),
    "house-rules": Target(_house_rules, _house_rules_files),
    "scene": Target(lambda content: play_scene(read_scene(content), seed=1).as_json(), _files("scenes/*")),
    "scenario": Target(
        lambda content: as_file(read_scenario(content)),
        lambda: [as_file(each)[1] for each in shipped().values()],
    ),
    "picture": Target(read_picture, lambda: [picture(format=each) for each in ("PNG", "JPEG", "WEBP", "GIF", "BMP")]),
    "markdown": _typed(markdown, "**We** win\n- soon, at https://example.org\n> [so](http://a.b) `it` *is*"),
    "deck-toml": Target(_deck, _files("decks/*.toml")),
    "deck-csv": Target(_deck, _files("decks/*.csv")),
    "deck-xlsx": Target(_deck, _as_workbooks("decks/*.csv")),
    "export": Target(_import_export, lambda: _tables()[0]),
    "table-file": Target(_import_file, lambda: _tables()[1]),
}
