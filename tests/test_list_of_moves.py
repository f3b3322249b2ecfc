"""docs/reference/moves.md is made from the moves' declarations."""

import re
import sys
from enum import Enum
from itertools import groupby

from rulekeeper import rulebooks
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.terms import Number, Word
from rulekeeper.host.plays import play_of
from rulekeeper.table.forms import _declarations
from rulekeeper.table.move import MoveOn, subject_class
from tests.support.examples import ROOT
from tests.support.stored import assert_stored

OPENING = """\
# Moves and their fields

This page is made from the moves' declarations: `RULEKEEPER_UPDATE=1 scripts/test tests/test_list_of_moves.py`.

A move is open only while a view [offers](api.md#views-and-offers) it. The offer has each field's kind, choices and
default as they are just then, and may leave a field out. [Bots](bots.md#each-game) has what is particular to each game.

| Column | Says |
|---|---|
| By | The widest set of seats that is ever offered it. A `participant` is a player or a GM. The `chair` is a GM, or whoever has the GM's duties in a game with none. |
| On | What its offer's `subject` is the id of |
| Fields | Each one's name, and what it asks. `terms…` and the like stand for a field for each. |
"""  # noqa: E501
HEAD = "| Move | By | On | Does | Fields |\n|---|---|---|---|---|"


def field(name, declared):
    if not declared:
        return f"`{name}…`"
    kind, hint = declared.kind, declared.hint
    if hint is bool:
        takes = "yes or no"
    elif isinstance(kind, Word):
        takes = ", ".join(f"`{word}`" for word in kind.words)
    elif isinstance(hint, type) and issubclass(hint, Enum) and "among" not in declared.options:
        takes = ", ".join(f"`{each.value}`" for each in hint)
    else:
        takes = f"{kind.least:,} to {kind.most:,}" if isinstance(kind, Number) and kind.most < 10**6 else ""
    return f"`{name}` {declared.label}".strip() + f" ({takes})" * bool(takes)


def words(class_name):
    return re.sub(r"(?<=.)(?=[A-Z])", " ", re.sub(r"^(Live|Open)", "", class_name)).lower()


def row(move):
    spec = move.spec
    assert spec.label, f"{move.__name__} needs a label, even if each of its offers has its own"
    subject = words(subject_class(move).__name__) if issubclass(move, MoveOn) else ""
    label = spec.label.format(f"*{subject}*")
    fields = "<br>".join(field(*each) for each in _declarations(move).items())
    cells = [f"`{spec.name}`", spec.by.value, subject, f"{label[0].upper()}{label[1:]}. {spec.help}".strip(), fields]
    return f"| {' | '.join(cells)} |"


def menu(move):
    return getattr(sys.modules[move.__module__], "MENU", "") or "Play"


def section(title, moves):
    order = list(dict.fromkeys(map(menu, moves)))
    yield f"## {title}"
    for heading, group in groupby(sorted(moves, key=lambda move: order.index(menu(move))), menu):
        yield f"### {heading}"
        yield "\n".join([HEAD, *map(row, group)])


def moves_of(rulebook):
    return [move for moves in play_of(rulebook).moves.values() for move in moves]


def test_the_list_of_moves_is_as_they_are_declared():
    common = moves_of(Rulebook(name="none", title="None", blurb="", credit="", tests=()))
    parts = [OPENING.strip(), *section("Every table", common)]
    for rulebook in map(rulebooks.find, rulebooks.BUILT_IN):
        if own := [move for move in moves_of(rulebook) if move not in common]:
            parts += section(rulebook.title, own)
    assert_stored(ROOT / "docs/reference/moves.md", "\n\n".join(parts) + "\n")
