"""Filling in an offer's fields at random."""

from collections import deque
from random import Random
from typing import Any

from rulekeeper.host.game import News
from rulekeeper.host.view import Offered
from rulekeeper.table.entries import Entry
from rulekeeper.table.fields import Field
from rulekeeper.testing.hints import COMMON_VALUES, Hints

OUTSIDER = "Outsider"
"""The name of a player who is never picked for anything, and so has a right to no secret."""


class Filler:
    def __init__(self, random: Random, hints: Hints) -> None:
        self.random = random
        self.hints = hints
        self._entries: deque[Entry] = deque(maxlen=8)

    def hear(self, news: News) -> None:
        self._entries.extend(said.entry for said in news.said)

    def fill(self, offer: Offered) -> dict[str, Any]:
        """Most fields that have a default keep it, as they do in real play."""
        touched = {field.name: self.value(offer.move, field) for field in offer.fields if self._touches(field)}
        # A twin game may have another default.
        return {each.name: each.default for each in offer.fields if each.kind == "choice" and each.required} | touched

    def _touches(self, field: Field) -> bool:
        needed = field.required and not field.keeps and field.default is None and field.kind != "flag"
        return (
            needed
            or field.name in ("entry", "along", "reason")
            or _names_outsider(field)
            or self.random.random() < (0.15 if field.folded else 0.4)
        )

    def value(self, move: str, field: Field) -> Any:
        pick = self.random.choice
        values = {**COMMON_VALUES, **self.hints.values}
        if hinted := values.get(f"{move}.{field.name}") or values.get(field.name):
            return pick(hinted)
        choices = [choice.value for choice in field.choices if OUTSIDER not in choice.label]
        match field.kind:
            case "choice":
                return pick(choices) if choices else ""
            case "several":
                return self.random.sample(choices, min(len(choices), self.random.randint(1, 3)))
            case "number" if field.name == "along":
                return pick([0, field.most, field.most])
            case "number":
                low = max(field.least, -2 if field.default is None else field.default - 3)
                return min(field.most, low + self.random.randint(0, 6))
            case "flag":
                return self.random.random() < 0.5
            case "roll":
                return pick(choices) if choices else str(self.random.randint(1, 100))
            case _:
                return self._text(field)

    def _text(self, field: Field) -> str:
        tests = [entry for entry in self._entries if entry.test]
        if field.name == "entry" and self._entries:
            secrets = [entry for entry in self._entries if entry.seen_by]
            return self.random.choice([*self._entries, *tests, *secrets]).id
        if field.name == "result" and tests and (test := self.random.choice(tests).test):
            return str(test.result)
        if field.default and self.random.random() < 0.8:
            return str(field.default)
        return f"Zoë <b>*marker{self.random.randrange(10**9)}x"


def _names_outsider(field: Field) -> bool:
    defaults = field.default if isinstance(field.default, list | tuple) else [field.default]
    return any(OUTSIDER in choice.label and choice.value in defaults for choice in field.choices)
