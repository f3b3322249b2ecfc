"""A table of Consensus Fantasy, at which seats and arguments go by name."""

import json
from datetime import UTC, datetime, timedelta

from rulekeeper.host.game import Game
from rulekeeper.table.values import plain


class Matrix:
    """The first seat is called GM, even when it gives that up."""

    def __init__(self, *players, gm=True, begin=True, sides=None, game=None, **style):
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        self.game = game or Game.create("Friday", "consensus", seed=1)
        self.game.clock = lambda: self.now
        self.seats = {"GM": self.game.gm}
        if not gm:
            self.move("GM", "gm", name="GM")
        if style:
            self.move("GM", "style", **style)
        for side, members in (sides or {}).items():
            self.move("GM", "add-side", name=side)
            self.seats |= {name: self.game.join(name, group=self.actor(side).id) for name in members}
        self.seats |= {name: self.game.join(name) for name in players}
        if begin:
            self.move("GM", "next-round")

    def move(self, name, move, which="", /, **values):
        return self.game.move(self.seats[name], move, which, **values)

    def on(self, text, name, move, /, **values):
        """A move on the argument with this text, or on the one that is still to be made by this actor."""
        return self.move(name, move, self.card(text).id, **values)

    def argue(self, name, text, strength="", **values):
        self.move(name, "argue", text=text, **values)
        if strength:
            self.on(text, "GM", "rate", strength=strength)

    def roll(self, text, faces, name="GM"):
        (lot,) = [lot for lot in self.picture().lots if self.card(text) in lot.arguments]
        return self.move(name, "enter", lot.test, rolls=faces)

    def wait(self, **time):
        self.now += timedelta(**time)
        self.game.tick()

    def view(self, name="GM"):
        return self.game.view(self.seats[name] if name else None)

    def picture(self, name="GM"):
        return self.view(name).picture

    def cards(self, name="GM"):
        return [card for lot in self.picture(name).lots for card in lot.arguments]

    def card(self, text, name="GM"):
        return next(card for card in self.cards(name) if (card.text or card.who) == text)

    def actor(self, actor, name="GM"):
        return next(each for each in self.picture(name).actors if each.name == actor)

    def story(self):
        return [fact.text for fact in self.picture().story]

    def moves(self, name):
        return {offer.move for offer in self.view(name).offers}

    def wanted(self, name):
        return {offer.move for offer in self.view(name).offers if offer.wanted}

    def entries(self, name="GM"):
        return list(self.game.entries(self.game.sight(self.seats[name] if name else None)))

    def entry(self, words, name="GM"):
        return next(entry for entry in reversed(self.entries(name)) if words in entry.text)

    def knows(self, name, word):
        return word in json.dumps([plain(self.view(name)), *map(plain, self.entries(name))])
