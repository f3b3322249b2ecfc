"""Naming a table and a seat on the command line."""

from contextlib import closing
from pathlib import Path

import click

from rulekeeper.host import storage
from rulekeeper.host.folder import Folder
from rulekeeper.host.game import Game, rulebook_of
from rulekeeper.host.record import Record
from rulekeeper.table.visible import VisibleState

data_option = click.option("--data", metavar="DIR", help="The data folder, if it is not the usual one.")


def file_of(table: str, data: str | None) -> Path:
    """`table` is the path of a file, or the id or name of a table in the folder."""
    try:
        if Path(table).is_file():
            return Path(table)
    except (OSError, ValueError):  # Not every name could be a file's.
        pass
    return Folder(data).find(table)


def reading(table: str, data: str | None) -> closing[Record]:
    return closing(storage.for_reading(file_of(table, data)))


def visible_state_of(record: Record, seat: str | None) -> tuple[Game, VisibleState]:
    """The game, to look at only, and what the seat of this name may know of it: with no name, what is public."""
    game = Game(record, rulebook_of(record))
    return game, game.sight(None if seat is None else game.seat_named(seat))
