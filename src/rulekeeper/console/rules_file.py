"""A house-rules file: TOML, with a section for each rulebook."""

from collections.abc import Mapping
from typing import Any

from rulekeeper.console.text_files import read_file
from rulekeeper.engine.errors import BadInput, within
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.words import fold, match, quoted
from rulekeeper.files.toml import parse_toml
from rulekeeper.files.values import read_switches


def read_rules_file(path: str, books: Mapping[str, Rulebook]) -> dict[str, dict[str, Any]]:
    """The house rules of each rulebook that has a section. All are checked, since one may hold another's rule."""
    rules: dict[str, dict[str, Any]] = {}
    with within(path):
        for heading, section in parse_toml(read_file(path)).items():
            if not isinstance(section, dict):
                raise BadInput(_outside(heading, books))
            if (name := match(heading, books, "section")) in rules:
                raise BadInput(f"there are two sections for {name}")
            with within(f"[{name}]"):
                rules[name] = _section(name, section, books)
    return rules


def _section(name: str, section: Mapping[str, object], books: Mapping[str, Rulebook]) -> dict[str, Any]:
    for key in section:
        if (owners := _owners(key, books)) and name not in owners:
            raise BadInput(f"{quoted(key)} is a rule of {owners[0]}: put it under [{owners[0]}]")
    return read_switches(books[name].switches, section)


def _outside(key: str, books: Mapping[str, Rulebook]) -> str:
    if fold(key) in books:
        return f"{quoted(key)} must be a section: put [{fold(key)}] on a line, and its rules below"
    owners = _owners(key, books)
    home = f"[{owners[0]}]" if owners else f"its rulebook's name, as in [{next(iter(books))}]"
    return f"{quoted(key)} is outside any section: put it under {home}"


def _owners(key: str, books: Mapping[str, Rulebook]) -> list[str]:
    return [name for name, book in books.items() if any(fold(switch.name) == fold(key) for switch in book.switches)]
