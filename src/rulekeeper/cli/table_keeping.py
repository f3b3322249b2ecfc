"""`rulekeeper table export`, `import` and `verify`."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from rulekeeper.cli.table_options import data_option, file_of, reading, visible_state_of
from rulekeeper.console.options import example, json_option
from rulekeeper.console.output import print_json, say
from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.words import counted, match, quoted
from rulekeeper.host import storage
from rulekeeper.host.access import CodeKind
from rulekeeper.host.export import Format, export
from rulekeeper.host.faults import storing
from rulekeeper.host.folder import Folder, name_of
from rulekeeper.host.importing import import_path
from rulekeeper.host.keys import Keys
from rulekeeper.host.record import Record
from rulekeeper.host.verify import verify
from rulekeeper.table.values import plain

_FORMATS: dict[str, Format] = {"md": "md", "markdown": "md", "jsonl": "jsonl"}


@click.command(
    "export",
    epilog=example(
        'table export "Friday night" --output friday.jsonl', 'table export "Friday night" --seat Ann --output ann.md'
    ),
)
@click.argument("table")
@click.option("--output", "-o", metavar="FILE", help="Write to this file, and not to standard output.")
@click.option("--format", "typed", metavar="md|jsonl", help="By default as the file's name ends, or else md.")
@click.option("--seat", metavar="NAME", help="Only what this seat may see.")
@click.option("--public", is_flag=True, help="Only what everyone may see.")
@data_option
def export_table(
    table: str, output: str | None, typed: str | None, seat: str | None, public: bool, data: str | None
) -> None:
    """Export a table as Markdown or JSON Lines.

    Markdown reads as the story of the game. Without --seat or --public an export holds every secret, and in JSON Lines
    it can be imported.
    """
    if public and seat is not None:
        raise BadInput("give --seat or --public, not both")
    if output and storage.is_table_file(Path(output)):
        raise BadInput(f"{quoted(output)} names a table's own file: end the export's name with .md or .jsonl")
    if output and Path(output).exists() and not Path(output).is_file():
        raise BadInput(f"{quoted(output)} is not a file: give a file's name, or leave out --output")
    ending = Path(output or "").suffix.lower()
    format = _FORMATS[match(typed or ("jsonl" if ending in (".jsonl", ".json") else "md"), _FORMATS, "format")]
    with reading(table, data) as record:
        parts = export(record, format, visible_state_of(record, seat)[1] if public or seat is not None else None)
        if not output:
            for part in parts:
                click.echo(part.encode(), nl=False)
            return
        with storage.drafting(Path(output)) as draft, draft.open("w", encoding="utf-8", newline="") as file:
            file.writelines(parts)
        whose = f"what {seat or 'everyone'} may see" if public or seat else "every secret"
        say(f"Exported {name_of(record)} to {output}. It holds {whose}.")


@click.command("import", epilog=example("table import friday.jsonl"))
@click.argument("file")
@data_option
@json_option
def import_file(file: str, data: str | None, as_json: bool) -> None:
    """Make a new table from an export or a backup.

    FILE is a whole export in JSON Lines, or a table's own file. The new table is the same game, with new codes and
    links. No table is overwritten.
    """
    folder = Folder(data)
    id = import_path(folder, Path(file))
    with closing(storage.for_reading(folder.file(id))) as record:
        game, seen = visible_state_of(record, None)
        name, keys = name_of(record), Keys(record)
        join_code, personal_code = keys.code(CodeKind.JOIN), keys.code(CodeKind.PERSONAL, game.gm)
    if as_json:
        print_json({"table": id, "name": name, "join_code": join_code, "personal_code": personal_code})
        return
    say(f"Imported {name} as the table {id}.", bold=True)
    say(f"The {seen.rulebook.gm} comes in with the code {personal_code}, and newcomers with {join_code}.")
    say("Each player needs a new link, from the table's page of seats.")


@click.command("verify", epilog=example('table verify "Friday night"', "table verify friday.jsonl"))
@click.argument("table")
@data_option
@json_option
def verify_table(table: str, data: str | None, as_json: bool) -> None:
    """Check a table, and work out each result again from its faces.

    TABLE may also be a whole export in JSON Lines. The exit status is 1 if anything does not agree.
    """
    with _table_or_export(file_of(table, data)) as record:
        name, found = name_of(record), verify(record)
    if as_json:
        print_json({"name": name, "sound": not found.problems, **plain(found)})
    else:
        say(
            f"{name} has {counted(len(found.problems), 'problem')}." if found.problems else f"{name} is sound.",
            bold=True,
        )
        for problem in found.problems:
            say(f"{problem[:1].upper()}{problem[1:]}.", indent=2)
        read = counted(found.entries, "entry", "entries")
        say(f"{read} read, and {counted(found.recomputed, 'result')} worked out again from the faces.")
        if found.on_trust:
            say(f"{counted(found.on_trust, 'result')} taken on trust, as overruled or reported with no faces.")
    click.get_current_context().exit(1 if found.problems else 0)


@contextmanager
def _table_or_export(path: Path) -> Iterator[Record]:
    with ExitStack() as held:
        if not storage.is_table_file(path):
            with storing("a temporary folder"):
                scratch = Folder(held.enter_context(TemporaryDirectory()))
            path = scratch.file(import_path(scratch, path))
        yield held.enter_context(closing(storage.for_reading(path)))
