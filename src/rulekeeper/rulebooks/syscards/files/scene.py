"""From a scene file to its script."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from rulekeeper.engine.errors import BadInput, within
from rulekeeper.engine.words import fold, hint, quoted
from rulekeeper.files.text import read_bytes
from rulekeeper.files.toml import parse_toml
from rulekeeper.rulebooks.syscards.files.schema import ActTable, EntityTable, RoundTable, SceneFile
from rulekeeper.rulebooks.syscards.rules.act import Act
from rulekeeper.rulebooks.syscards.rules.entity import Ability, Cast, Entity
from rulekeeper.rulebooks.syscards.rules.scene import Announcements, NewPower, Scene
from rulekeeper.rulebooks.syscards.rules.script import Script


def load_scene(path: str | Path) -> Script:
    with within(str(path)):
        return read_scene(read_bytes(path))


def read_scene(content: bytes) -> Script:
    file = SceneFile.load(parse_toml(content))
    if not file.entity and not file.round:
        raise BadInput("there is no scene here: begin with an [[entity]] that has a name")
    cast = Cast(tuple(map(_entity, file.entity)))
    reader = _Reader(cast, file.round)
    rounds = tuple(reader.round(number, table) for number, table in enumerate(file.round, 1))
    return Script(file.title, Scene(cast, round_seconds=file.round_seconds), rounds)


def _entity(table: EntityTable) -> Entity:
    return Entity(**{**vars(table), "abilities": tuple(Ability(*each) for each in table.abilities.items())})


class _Names:
    """Finds a name as it was declared, however it is spelt where it is used."""

    def __init__(self, what: str, names: Iterable[str]) -> None:
        self._what = what
        self._exact = dict.fromkeys(names)
        self._folded = {fold(name): name for name in reversed(self._exact)}

    def find(self, name: str, key: str) -> str:
        if name in self._exact:
            return name
        if fold(name) not in self._folded:
            raise BadInput(f"{key}: unknown {self._what} {quoted(name)}{hint(name, self._exact)}")
        return self._folded[fold(name)]


class _Reader:
    def __init__(self, cast: Cast, rounds: Sequence[RoundTable]) -> None:
        self._cast = cast
        self._announced = _rounds_by_id(rounds)
        self._ids = _Names("act", self._announced)
        self._entities = _Names("Entity", (entity.name for entity in cast.entities))
        self._abilities = {
            entity.name: _Names("ability", (each.name for each in entity.abilities)) for entity in cast.entities
        }

    def round(self, number: int, table: RoundTable) -> Announcements:
        acts = tuple(self._act(number, place, each) for place, each in enumerate(table.act, 1))
        with within(f"round {number}"):
            return Announcements(
                end=tuple(self._ids.find(id, "end") for id in table.end),
                power=tuple(NewPower(self._ids.find(id, "power"), power) for id, power in table.power.items()),
                acts=acts,
                cancel=tuple(self._ids.find(id, "cancel") for id in table.cancel),
                interrupt=tuple(self._ids.find(id, "interrupt") for id in table.interrupt),
            )

    def _act(self, round: int, place: int, table: ActTable) -> Act:
        with within(f"round {round}: act {place} ({quoted(table.id)})"):
            keys = dict(vars(table))
            keys["by"] = self._entities.find(table.by, "by")
            sources = {
                "at": self._entities,
                "using": self._abilities[keys["by"]],
                "against": self._ids,
                "helps": self._ids,
            }
            keys |= {key: names.find(keys[key], key) for key, names in sources.items() if keys[key] is not None}
            act = Act(**keys)
            if fault := act.fault(self._cast):
                raise BadInput(fault)
            if act.names and (later := self._announced[act.names]) > round:
                raise BadInput(f"{quoted(act.names)} is not announced until round {later}, so it cannot be named yet")
            return act


def _rounds_by_id(rounds: Sequence[RoundTable]) -> Mapping[str, int]:
    announced: dict[str, int] = {}
    for number, round in enumerate(rounds, 1):
        for act in round.act:
            if act.id in announced:
                raise BadInput(f"round {number}: the id {quoted(act.id)} is repeated from round {announced[act.id]}")
            announced[act.id] = number
    return announced
