"""A whole game, stored as text that shows each seat's view at each step.

play = Playthrough("fools", "Ann", "Bo")
play.move("GM", "ask", "til-win", who=["Ann"], pool=4)
play.check(__file__)
"""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

from rulekeeper.host.game import Game
from rulekeeper.host.plays import COMMON_MOVES as COMMON
from rulekeeper.table.values import plain
from tests.support.stored import assert_stored

ID = re.compile(r"\b(?=[a-z]*[2-7])[a-z2-7]{16}\b")


class Playthrough:
    def __init__(self, rulebook, *players, seed=1):
        self.now = datetime(2030, 1, 1, 20, tzinfo=UTC)
        self.game = Game.create("Playthrough", rulebook, seed=seed)
        self.game.clock = lambda: self.now
        self.seats = {"GM": self.game.gm} | {name: self.game.join(name) for name in players}
        self._seen = dict.fromkeys(self.seats, ())
        self._lines = []
        self._step("The table opens. Each step lists what leaves (-) and enters (+) each seat's view.")

    def move(self, name, move, which="", /, **values):
        entries = self.game.move(self.seats[name], move, which, **values)
        shown = " ".join(f"{key}={value!r:.80}" for key, value in values.items())
        self._step(" ".join(filter(None, [f"{name}: {move}", which, shown])))
        return entries

    def wait(self, **time):
        self.now += timedelta(**time)
        self.game.tick()
        self._step(f"Time passes: {timedelta(**time)}")

    def view(self, name):
        return self.game.view(self.seats[name])

    def check(self, test_file, name="playthrough.txt"):
        numbers = {}
        text = ID.sub(lambda id: f"#{numbers.setdefault(id[0], len(numbers) + 1)}", "\n".join(self._lines))
        assert_stored(Path(test_file).with_name(name), text)

    def _step(self, title):
        changes = {}
        for name, seat in self.seats.items():
            before, now = self._seen[name], list(self._describe(seat))
            self._seen[name] = now
            lines = [f"- {line}" for line in before if line not in now] + [
                f"+ {line}" for line in now if line not in before
            ]
            for line in lines:
                changes.setdefault(line, {})[name] = None
        blocks = {}
        for line, names in changes.items():
            blocks.setdefault(", ".join(names), []).append(line)
        self._lines.append(f"## {title}")
        for names, lines in blocks.items():
            self._lines += [f"  {names}", *(f"    {line}" for line in sorted(lines, key=lambda line: line[0] == "+"))]
        self._lines.append("")

    def _describe(self, seat):
        view = self.game.view(seat)
        for entry in self.game.entries(self.game.sight(seat)):
            yield " | ".join([f"entry {entry.id}{' (void)' * bool(entry.voided)}: {entry.text}", *entry.lines])
        for prompt in view.prompts:
            waiting = " and ".join(party.name for party in prompt.waiting_for)
            name = prompt.purpose or prompt.title
            yield f"test: {name} ({prompt.described}), waiting for {waiting}: {prompt.question}"
        for counter in view.counters:
            yield f"counter: {counter.title} {counter.value}"
        for offer in view.offers:
            if offer.wanted or offer.move not in COMMON:
                yield f"{'wanted' if offer.wanted else 'offer'}: {offer.move}: {offer.label}"
        yield from _flatten("picture", plain(view)["picture"])


def _flatten(path, value):
    """A line for each object, holding its plain values. Empty ones are left out."""
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    leaves = []
    for key, item in items:
        if isinstance(item, dict) or (isinstance(item, list) and any(isinstance(each, dict | list) for each in item)):
            yield from _flatten(f"{path}.{key}", item)
        elif item or type(item) is int:
            leaves.append(f"{key}={item!r}")
    if leaves:
        yield f"{path}: {' '.join(leaves)}"
