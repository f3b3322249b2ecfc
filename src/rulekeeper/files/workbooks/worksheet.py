"""A worksheet, whatever format it came in."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, time

from rulekeeper.engine.errors import BadInput

COLUMN_LIMIT = 16_384
# A tiny file can put one cell in a far corner, and every blank on the way has to be stepped over.
_CELL_LIMIT = 3_000_000
# A text is stored once, however many cells show it. This has room for the largest deck, with every card's text full.
_TEXT_LIMIT = 10_000_000


@dataclass(frozen=True)
class Worksheet:
    """Rows and columns count from 0."""

    title: str
    hidden: bool = False
    rows: Sequence[Sequence[str]] = ()
    hidden_rows: Collection[int] = ()
    hidden_columns: Collection[int] = ()


class Budget:
    """How much one workbook may come to once its cells are spelt out."""

    def __init__(self) -> None:
        self._cells = self._letters = 0

    def spend(self, cells: int, letters: int = 0) -> None:
        self._cells, self._letters = self._cells + cells, self._letters + letters
        if self._cells > _CELL_LIMIT:
            raise BadInput(f"the workbook has too many cells: the limit is {_CELL_LIMIT:,}")
        if self._letters > _TEXT_LIMIT:
            raise BadInput(f"the workbook has too much text: the limit is {_TEXT_LIMIT:,} characters")

    def row(self, cells: list[str], times: int = 1) -> list[str]:
        self.spend((len(cells) + 2) * times, sum(map(len, cells)) * times)
        return cells


def shown(value: object, *, percent: bool = False) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case int() | float():
            # Fifteen digits are all that a spreadsheet keeps: any beyond are noise from binary fractions.
            return f"{value * 100:.15g}%" if percent else f"{value:.15g}"
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case _:
            return str(value).replace("_x000D_", "").replace("\r\n", "\n")
