"""Tables with only the moves that every table has."""

import json
from dataclasses import dataclass, replace

from rulekeeper import rulebooks
from rulekeeper.host.game import Game
from rulekeeper.table.values import plain


def bare(rulebook):
    return replace(rulebooks.find(rulebook), play="")


@dataclass
class Sitting:
    game: Game
    gm: str
    ann: str
    bo: str

    def move(self, seat, move, which="", /, **values):
        return self.game.move(seat, move, which, **values)

    def ask(self, test="til-win", who=("Ann",), **values):
        return self.move(self.gm, "ask", test, who=list(who), **values)

    def moves(self, seat):
        return {offer.move for offer in self.game.view(seat).offers}

    def wanted(self, seat):
        return {offer.move for offer in self.game.view(seat).offers if offer.wanted}

    def offer(self, seat, move, acting_for=""):
        return next(offer for offer in self.game.view(seat, acting_for).offers if offer.move == move)

    def prompt(self, seat):
        (prompt,) = self.game.view(seat).prompts
        return prompt

    def last(self, seat):
        return self.game.view(seat).entries[-1]

    def entry(self, seat, id):
        return next(entry for entry in self.game.view(seat).entries if entry.id == id)

    def bytes_for(self, seat, acting_for=""):
        return json.dumps(plain(self.game.view(seat, acting_for)))


def sit_down(rulebook="fools", seed=1):
    game = Game.create("Friday", bare(rulebook) if isinstance(rulebook, str) else rulebook, seed=seed)
    return Sitting(game, game.gm, game.join("Ann"), game.join("Bo"))
