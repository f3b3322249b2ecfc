"""Fitting people's text to a terminal's columns, in which some characters are two wide."""

from collections.abc import Iterator

from rich.cells import cell_len, chop_cells, set_cell_size

from rulekeeper.authoring.words import printable

WIDEST = 100
NARROWEST = 60


def width() -> int:
    """In a pipe, 80."""
    from shutil import get_terminal_size

    return max(NARROWEST, min(get_terminal_size().columns, WIDEST))


def fit(text: str, columns: int) -> str:
    """Padded or cut to just this width."""
    text = printable(text)
    return set_cell_size(text, columns) if cell_len(text) <= columns else set_cell_size(text, columns - 1) + "…"


def wrapped(text: str, columns: int) -> Iterator[str]:
    line, used = "", 0
    for word in printable(text).split():
        for piece in chop_cells(word, columns) if cell_len(word) > columns else [word]:
            size = cell_len(piece)
            if line and used + 1 + size > columns:
                yield line
                line = ""
            line, used = (f"{line} {piece}", used + 1 + size) if line else (piece, size)
    yield line


def hanging(head: str, text: str, columns: int) -> Iterator[str]:
    """The text wrapped beside its head."""
    for number, line in enumerate(wrapped(text, columns - cell_len(head))):
        yield (" " * cell_len(head) if number else head) + line
