"""A SysCards table with a Master, Ann and Bo, ready for a fight."""

from dataclasses import dataclass
from datetime import UTC, datetime

from rulekeeper.host.game import Game
from tests.support.tables import Sitting


@dataclass
class Fight(Sitting):
    def master(self, move, which="", /, **values):
        return self.move(self.gm, move, which, **values)

    def npc(self, by, name, **values):
        self.master("draft", by=[by] if isinstance(by, str) else by, name=name, **values)

    def start(self, *rolls):
        """Start the Round, and enter these real throws as they are called."""
        entries = self.master("start-round")
        for roll in rolls:
            entries += self.master("enter", rolls=roll)
        return entries

    def picture(self, seat=None):
        return self.game.view(seat or self.gm).picture

    def entity(self, name, seat=None):
        return next(entity for entity in self.picture(seat).entities if entity.name == name)

    def act(self, name, seat=None):
        """The latest of that name."""
        return [act for entity in self.picture(seat).entities for act in entity.acts if act.name == name][-1]

    def drafts(self, seat=None):
        entities = self.picture(seat).entities
        return [f"{entity.name}: {act.name}" for entity in entities for act in entity.acts if act.state == "draft"]

    def told(self, seat):
        entries = self.game.entries(self.game.sight(seat))
        return "\n".join(line for entry in entries for line in (entry.text, *entry.lines))


def empty_table(seed=1):
    game = Game.create("Friday", "syscards", seed=seed)
    game.clock = lambda: datetime(2030, 1, 1, tzinfo=UTC)
    return Fight(game, game.gm, game.join("Ann"), game.join("Bo"))


def fight(seed=1, drawn="nobody", **ogre):
    """Ann's Knight and Bo's Archer against an Ogre, in Action Mode."""
    table = empty_table(seed)
    table.master("add-entity", name="Knight", power=40, efficiency=10, seat="Ann")
    table.master("add-entity", name="Archer", power=20, velocity=2, seat="Bo")
    table.master("add-entity", name="Ogre", **{"power": 60, **ogre})
    table.master("mode")
    table.master("dice", drawn=drawn)
    return table
