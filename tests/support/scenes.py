"""Writing SysCards scenes briefly, and making random ones."""

from fractions import Fraction
from pathlib import Path

import tomli_w
from hypothesis import strategies as st

from rulekeeper.rulebooks.syscards.files.scene import read_scene
from rulekeeper.rulebooks.syscards.rules.act import Act
from rulekeeper.rulebooks.syscards.rules.entity import Ability, Entity, SceneCast
from rulekeeper.rulebooks.syscards.rules.record import play_scene
from rulekeeper.rulebooks.syscards.rules.scene import Announcements, NewPower, Scene
from rulekeeper.rulebooks.syscards.rules.script import Script

EXAMPLES = sorted((Path(__file__).parents[2] / "examples" / "scenes").glob("*.toml"))


def act(id, by, **keys):
    return {"id": id, "by": by, **keys}


def stand(id, by, **keys):
    return act(id, by, continuous=True, **keys)


def scene_file(*rounds, top=None, **entities):
    """A Round is a list of Acts or a whole table. Whoever acts and is not among `entities` has the defaults."""
    tables = [round if isinstance(round, dict) else {"act": round} for round in rounds]
    cast = {each["by"]: {} for table in tables for each in table.get("act", ())} | entities
    file = {**(top or {}), "entity": [{"name": name, **keys} for name, keys in cast.items()], "round": tables}
    return tomli_w.dumps(file).encode()


def script(*rounds, rules=None, **entities):
    return read_scene(scene_file(*rounds, **entities)).under(rules or {})


class Played:
    """A scene played with just these rolls, so that a throw too many or too few fails the test."""

    def __init__(self, *rounds, rolls=(), **settings):
        self.record = play_scene(script(*rounds, **settings), rolls=rolls)
        self.json = self.record.as_json()
        self.order = self.json["order"]
        self.results = self.each("result")
        self.stops = {id: (stop["round"], stop["why"]) for id, stop in self.each("stopped").items() if stop}

    def each(self, key):
        return {id: fate.get(key) for id, fate in self.json["acts"].items()}

    def facts(self, kind):
        return [fact for fact in self.record.facts if isinstance(fact, kind)]


@st.composite
def scripts(draw, most_rounds=6, most_acts=5):
    """Small and crowded, so that the rules keep meeting one another."""
    random = draw(st.randoms(use_true_random=True))

    def sometimes(chance, *values, otherwise=None):
        return random.choice(values) if values and random.random() < chance else otherwise

    entities = [
        Entity(
            name,
            power=Fraction(random.choice([0, 10, 30, 30])),
            velocity=random.choice([1, 1, 1, 2, 3]),
            focus=random.randint(1, 4),
            efficiency=random.choice([0, 0, 20]),
            abilities=(Ability("skill", random.choice([1, 2, 3, 10])),),
        )
        for name in "ABC"
    ]
    ids, rounds = [], []
    for _ in range(random.randint(1, most_rounds)):
        earlier = ids[-6:]
        new = [f"act{len(ids) + number}" for number in range(random.randint(0, most_acts))]
        ids += new
        acts = []
        for id in new:
            entity, using = random.choice(entities), sometimes(0.2, "skill")
            other = sometimes(0.6, *(each for each in earlier + new if each != id))
            acts.append(
                Act(
                    id,
                    entity.name,
                    using=using,
                    beat=sometimes(0.3, random.randint(1, entity.velocity_using(using))),
                    at=sometimes(0.3, *"ABC"),
                    rate=sometimes(0.4, 20, 60),
                    value=sometimes(0.1, Fraction(15)),
                    power=sometimes(0.5, Fraction(5), Fraction(10), Fraction(25)),
                    prepare=sometimes(0.2, 1, 2, otherwise=0),
                    cool=sometimes(0.2, 1, 2, otherwise=0),
                    continuous=random.random() < 0.4,
                    needs=sometimes(0.3, ("wand",), otherwise=()),
                    disrupts=sometimes(0.1, "wand"),
                    breaks=random.random() < 0.8,
                    decisive=random.random() < 0.2,
                    rounds_to_win=sometimes(0.3, 2),
                    **{sometimes(0.25, "helps", otherwise="against"): other},
                )
            )

        def some(chance, ids=earlier):
            return tuple(id for id in ids if random.random() < chance)

        powers = tuple(NewPower(id, Fraction(random.choice([0, 10, 30]))) for id in some(0.2))
        rounds.append(Announcements(some(0.2), powers, tuple(acts), some(0.05, earlier + new), some(0.05)))
    return Script("", Scene(SceneCast(tuple(entities))), tuple(rounds))
