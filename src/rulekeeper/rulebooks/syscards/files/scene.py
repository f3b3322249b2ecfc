"""From a scene file to its script."""

from collections.abc import Iterable, Sequence

from rulekeeper.authoring import BadInput, within
from rulekeeper.authoring.files import parse_toml
from rulekeeper.authoring.words import fold, hint, quoted

from ..rules.act import Act
from ..rules.entity import Ability, Entity, SceneCast
from ..rules.scene import Announcements, NewPower, Scene
from ..rules.script import Script
from .schema import ActTable, EntityTable, RoundTable, SceneFile

_LISTS = ("end", "cancel", "interrupt")


def read_scene(content: bytes) -> Script:
    file = SceneFile.load(parse_toml(content))
    if not file.entity and not file.round:
        raise BadInput("there is no scene here: begin with an [[entity]] that has a name")
    cast = SceneCast(tuple(map(_entity, file.entity)))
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
    def __init__(self, cast: SceneCast, rounds: Sequence[RoundTable]) -> None:
        self._cast = cast
        self._announced: dict[str, int] = {}
        for number, id in ((number, act.id) for number, round in enumerate(rounds, 1) for act in round.act):
            if id in self._announced:
                raise BadInput(f"round {number}: the id {quoted(id)} is repeated from round {self._announced[id]}")
            self._announced[id] = number
        self._ids = _Names("act", self._announced)
        self._entities = _Names("Entity", (entity.name for entity in cast.entities))
        self._abilities = {one.name: _Names("ability", (each.name for each in one.abilities)) for one in cast.entities}

    def round(self, number: int, table: RoundTable) -> Announcements:
        acts = []
        for place, each in enumerate(table.act, 1):
            try:
                acts.append(self._act(number, each))
            except BadInput as fault:  # Wording every Act's place beforehand would slow a long scene.
                raise BadInput(f"round {number}: act {place} ({quoted(each.id)}): {fault}") from None
        with within(f"round {number}"):
            end, cancel, interrupt = ([self._ids.find(id, key) for id in getattr(table, key)] for key in _LISTS)
            power = [NewPower(self._ids.find(id, "power"), power) for id, power in table.power.items()]
        return Announcements(tuple(end), tuple(power), tuple(acts), tuple(cancel), tuple(interrupt))

    def _act(self, round: int, table: ActTable) -> Act:
        keys = {key: getattr(table, key) for key in table.model_fields_set}
        keys["by"] = by = self._entities.find(table.by, "by")
        sources = {"at": self._entities, "using": self._abilities[by], "against": self._ids, "helps": self._ids}
        keys |= {key: names.find(keys[key], key) for key, names in sources.items() if key in keys}
        if fault := (act := Act(**keys)).fault(self._cast):
            raise BadInput(fault)
        if act.names and (later := self._announced[act.names]) > round:
            raise BadInput(f"{quoted(act.names)} is not announced until round {later}, so it cannot be named yet")
        return act
