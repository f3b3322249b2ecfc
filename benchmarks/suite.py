"""Every row of the report. A new module of rows takes one line here."""

from importlib import import_module

from benchmarks.rows import Row

_MODULES = [
    "odds",
    "scenes",
    "rosters",
    "tables",
    "syscards",
    "evenings",
]


def rows() -> dict[str, Row]:
    return {row.name: row for module in _MODULES for row in import_module(f"benchmarks.{module}").ROWS}
