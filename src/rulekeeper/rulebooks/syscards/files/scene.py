"""From a scene file to its script."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from rulekeeper.engine.errors import BadInput, within
from rulekeeper.engine.words import fold, hint, quoted
from rulekeeper.files.text import read_bytes
from rulekeeper.files.toml import parse_toml
from rulekeeper.rulebooks.syscards.files.schema import ActTable, EntityTable, RoundTable, SceneFile
from rulekeeper.rulebooks.syscards.rules.act import Act
from rulekeeper.rulebooks.syscards.rules.entity import ENTITY_LIMIT, Ability, Cast, Entity
from rulekeeper.rulebooks.syscards.rules.scene import Announcements, NewPower, Scene
from rulekeeper.rulebooks.syscards.rules.script import ROUND_LIMIT, Script


def load_scene(path: str | Path) -> Script:
    with within(str(path)):
        return read_scene(read_bytes(path))


def read_scene(content: bytes) -> Script:
    file = _checked(parse_toml(content))
    if not file.entity and not file.round:
        raise BadInput("there is no scene here: begin with an [[entity]] that has a name")
    cast = _cast(file.entity)
    reader = _Reader(cast, file.round)
    rounds = tuple(reader.round(number, table) for number, table in enumerate(file.round, 1))
    return Script(file.title, Scene(cast, round_seconds=file.round_seconds), rounds)


def _checked(tables: dict[str, Any]) -> SceneFile:
    limits = {"entity": (ENTITY_LIMIT, "Entities"), "round": (ROUND_LIMIT, "Rounds")}
    for key, items in tables.items():
        limit, noun = limits.get(fold(key), (0, ""))
        if noun and isinstance(items, list) and len(items) > limit:
            raise BadInput(f"{len(items):,} {noun} are too many: the limit is {limit:,}")
    try:
        return SceneFile.model_validate(tables)
    except ValidationError as invalid:
        error = invalid.errors(include_url=False)[0]
    place, keys = _place(tables, error["loc"])
    if error["type"] == "missing":
        message = f"it needs the key '{keys[0]}'"
    elif error["type"] == "value_error":
        message = str(error["ctx"]["error"])
        if len(keys) > 1 and isinstance(keys[1], str):
            message = message.replace(str(keys[0]), f"{keys[0]}: {quoted(keys[1])}", 1)
    else:
        message = f'{keys[0]} must be a table such as {{ "name" = 3 }}, not {quoted(error["input"])}'
    raise BadInput(f"{', '.join(place)}: {message}" if place else message)


def _place(table: Any, path: Sequence[int | str]) -> tuple[list[str], Sequence[int | str]]:
    """The tables that a path leads through, as a person would find them, and the keys that are left."""
    place = []
    while len(path) > 1 and path[0] in ("entity", "round", "act"):
        key, index, path = path[0], int(path[1]), path[2:]
        items = next(value for name, value in table.items() if fold(name) == key)
        table = items[index] if isinstance(items, list) else items
        name = table.get("name" if key == "entity" else "id") if isinstance(table, dict) and key != "round" else None
        place.append(f"{key} {quoted(name) if isinstance(name, str) and name.strip() else index + 1}")
    return place, path


def _cast(tables: Sequence[EntityTable]) -> Cast:
    entities: dict[str, Entity] = {}
    for number, table in enumerate(tables, 1):
        if fold(table.name) in entities:
            raise BadInput(f"entity {number}: the name {quoted(table.name)} is repeated")
        abilities = tuple(Ability(*each) for each in table.abilities.items())
        entities[fold(table.name)] = Entity(**{**vars(table), "abilities": abilities})
    return Cast(tuple(entities.values()))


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
        acts = tuple(self._act(number, each) for each in table.act)
        with within(f"round {number}"):
            return Announcements(
                end=tuple(self._ids.find(id, "end") for id in table.end),
                power=tuple(NewPower(self._ids.find(id, "power"), power) for id, power in table.power.items()),
                acts=acts,
                cancel=tuple(self._ids.find(id, "cancel") for id in table.cancel),
                interrupt=tuple(self._ids.find(id, "interrupt") for id in table.interrupt),
            )

    def _act(self, round: int, table: ActTable) -> Act:
        with within(f"round {round}, act {quoted(table.id)}"):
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
