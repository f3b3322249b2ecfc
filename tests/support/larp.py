"""An evening of House of Fools, with seats called by their names."""

import json

from rulekeeper.host.game import Game
from rulekeeper.rulebooks.fools.files.export import write_markdown
from rulekeeper.table.seats import seated
from rulekeeper.table.values import plain
from tests.support.sheets import EXAMPLES

INES = (EXAMPLES / "ines.md").read_text("utf-8")
TOBIAS = (EXAMPLES / "tobias.txt").read_text("utf-8")
ROSTER = (EXAMPLES / "roster.csv").read_text("utf-8")


def written(sheet):
    return write_markdown([sheet]).decode()


class Evening:
    def __init__(self, players=("Ann", "Bo", "Cy"), seed=1, game=None):
        self.game = game or Game.create("Friday", "fools", seed=seed)
        for name in () if game else players:
            self.game.join(name)
        self.seats = {seat.name: seat.id for seat in seated(self.game.table)}

    def move(self, name, move, which="", /, **values):
        return self.game.move(self.seats[name], move, which, **values)

    def view(self, name):
        return self.game.view(self.seats[name])

    def picture(self, name):
        return self.view(name).picture

    def moves(self, name):
        return {offer.move for offer in self.view(name).offers}

    def wanted(self, name):
        return {offer.move for offer in self.view(name).offers if offer.wanted}

    def offer(self, name, move):
        (offer,) = (offer for offer in self.view(name).offers if offer.move == move)
        return offer

    def prompt(self, name):
        (prompt,) = self.view(name).prompts
        return prompt

    def story(self, name):
        return [entry.text for entry in self.view(name).entries if entry.kind != "seat" and not entry.voided]

    def entry(self, text):
        return next(entry for entry in reversed(self.view("GM").entries) if text in entry.text and not entry.about)

    def counter(self, name, counter):
        return self.picture(name).you.counters[counter].value

    def fight(self, name):
        (fight,) = self.picture(name).fights
        return fight

    def acted(self, name):
        return {fighter.name: fighter.did for fighter in self.fight(name).fighters if fighter.did}

    def bytes_for(self, name):
        return json.dumps(plain(self.view(name)), ensure_ascii=False)

    def woken_by(self, name, move, which="", /, **values):
        heard = []
        self.game.listeners.append(heard.append)
        self.move(name, move, which, **values)
        self.game.listeners.pop()
        return {seat.name for seat in seated(self.game.table) if self.game.sight(seat.id).sees(heard[0].concerned)}
