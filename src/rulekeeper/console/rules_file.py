"""A house-rules file: TOML, with a section for each rulebook."""

from collections.abc import Sequence
from typing import Any

import click

from rulekeeper.console.options import RULEBOOK_NAMES
from rulekeeper.engine.errors import BadInput, within
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.words import fold, match, quoted
from rulekeeper.files.text import read_bytes
from rulekeeper.files.toml import parse_toml


def read_rules_file(path: str, books: Sequence[Rulebook]) -> dict[str, dict[str, Any]]:
    """The house rules of each of these rulebooks that has a section. Any other section must be another rulebook's."""
    by_name = {book.name: book for book in books}
    rules: dict[str, dict[str, Any]] = {}
    with within(path):
        for heading, section in parse_toml(read_bytes(path)).items():
            if not isinstance(section, dict):
                raise BadInput(_misplaced(heading, books))
            name = fold(heading) if fold(heading) in by_name else match(heading, _names(books), "section")
            if name in rules:
                raise BadInput(f"there are two sections for {name}")
            if name in by_name:
                with within(f"[{name}]"):
                    rules[name] = by_name[name].house_rules(section)
    return rules


def _misplaced(key: str, books: Sequence[Rulebook]) -> str:
    if fold(key) in _names(books):
        return f"{quoted(key)} must be a section: put [{fold(key)}] on a line, and its rules below"
    owners = [book.name for book in books if any(fold(switch.name) == fold(key) for switch in book.switches)]
    home = f"[{owners[0]}]" if owners else f"its rulebook's name, as in [{books[0].name}]"
    return f"{quoted(key)} is outside any section: put it under {home}"


def _names(books: Sequence[Rulebook]) -> list[str]:
    """Every rulebook's name. Rulebooks import this package, so the command line hands in the way to list them."""
    context = click.get_current_context(silent=True)
    installed = context.meta.get(RULEBOOK_NAMES) if context else None
    return list(installed()) if installed else [book.name for book in books]
