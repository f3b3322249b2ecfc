"""`rulekeeper table list` and `show`."""

from collections.abc import Iterable, Iterator
from datetime import datetime

import click
from rich.table import Table

from rulekeeper.cli.table_options import data_option, reading, visible_state_of
from rulekeeper.console.options import example, json_option
from rulekeeper.console.output import console, print_json, say
from rulekeeper.engine.words import counted, printable
from rulekeeper.host.folder import Folder
from rulekeeper.host.story import asides, details, spoken
from rulekeeper.host.view import View, build_view
from rulekeeper.table.entries import Entry
from rulekeeper.table.seats import Role
from rulekeeper.table.values import plain


@click.command("list", epilog=example("table list"))
@data_option
@json_option
def list_tables(data: str | None, as_json: bool) -> None:
    """List the tables, the last played first."""
    folder = Folder(data)
    listings = folder.listings()
    if as_json:
        print_json({"folder": str(folder.path), "tables": [plain(listing) for listing in listings]})
        return
    if not listings:
        say(f"There are no tables in {folder.path} yet. Open one with: rulekeeper serve")
        return
    rows = Table(box=None, pad_edge=False)
    rows.add_column("Name", overflow="fold")
    rows.add_column("Rulebook", no_wrap=True)
    rows.add_column("Seats", justify="right", no_wrap=True)
    rows.add_column("Last played", no_wrap=True)
    rows.add_column("Id", overflow="fold", min_width=10)
    for each in listings:
        name = (each.name or "?") + " (archived)" * each.archived
        rows.add_row(*map(printable, [name, each.rulebook, str(len(each.seats) or ""), _when(each.played), each.id]))
    _print(rows)
    say("")
    for each in listings:
        if each.problem:
            say(f"Cannot be played: {each.problem}.")
    say(f"{counted(len(listings), 'table')} in {folder.path}")


@click.command(epilog=example('table show "Friday night"', 'table show "Friday night" --seat Ann --last 50'))
@click.argument("table")
@click.option("--seat", metavar="NAME", help="Show what this seat may see, and not only what is public.")
@click.option("--last", type=click.IntRange(0, 10_000), default=10, metavar="N", help="How many entries. [default: 10]")
@data_option
@json_option
def show(table: str, seat: str | None, last: int, data: str | None, as_json: bool) -> None:
    """Show a table's seats, open tests and latest entries."""
    with reading(table, data) as record, record.held_still():
        game, seen = visible_state_of(record, seat)
        view = build_view(game.play, seen, game.page(seen, size=last))
    if as_json:
        print_json(plain(view))
        return
    say(view.name, bold=True)
    say(f"{seen.rulebook.title}, as {view.seat.name if seat else 'everyone'} may see it.")
    say("")
    _print_beside(_standing(view, seen.rulebook.gm))
    day = None
    for entry in view.entries:
        if (at := entry.at.astimezone()).date() != day:
            day = at.date()
            say("")
            say(f"{at:%A} {at.day} {at:%B %Y}", bold=True)
        _print_beside([(f"{at:%H:%M}", "\n".join(_lines(entry)))])


def _standing(view: View, gm: str) -> Iterator[tuple[str, str]]:
    roles = {Role.GM: f" ({gm})", Role.OBSERVER: " (observer)"}
    seats = [seat.name + (roles.get(seat.role, "") if seat.name != gm else "") for seat in view.seats]
    yield "Seats", ", ".join(seats) + ("" if view.joining else "; closed to newcomers")
    yield "House rules", "\n".join(f"{name} = {value}" for name, value in view.rules.items())
    yield "Counters", "\n".join(f"{counter.title}: {counter.value:,}" for counter in view.counters)
    yield "Open tests", "\n".join(f"{prompt.who}: {prompt.purpose or prompt.title}" for prompt in view.prompts)


def _lines(entry: Entry) -> Iterator[str]:
    text = f"{entry.by}: {entry.text}" if spoken(entry) else entry.text
    yield f"{text} ({said})" if (said := asides(entry)) else text
    yield from details(entry)
    if entry.corrected:
        yield f"Corrected to: {entry.corrected}"
    if entry.voided:
        yield f"Void: {entry.voided}"


def _print_beside(rows: Iterable[tuple[str, str]]) -> None:
    """Each text wrapped beside its label. One that is empty is left out."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(no_wrap=True, style="dim")
    grid.add_column(overflow="fold")
    for label, text in rows:
        if text:
            grid.add_row(label, printable(text))
    _print(grid)


def _print(table: Table) -> None:
    """Without the spaces with which Rich pads each line."""
    screen = console()
    with screen.capture() as drawn:
        screen.print(table)
    for line in drawn.get().splitlines():
        click.echo(line.rstrip())


def _when(time: datetime | None) -> str:
    return f"{time.astimezone():%Y-%m-%d %H:%M}" if time else ""
