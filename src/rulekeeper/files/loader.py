"""Checking a data file against its schema, with each fault in plain words and at its place."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Annotated, ClassVar, Self

from pydantic import BaseModel, ConfigDict, PlainValidator, ValidationError, ValidationInfo

from rulekeeper.engine.errors import BadInput, within
from rulekeeper.engine.terms import Kind, Text
from rulekeeper.engine.words import NAME_LIMIT, fold, quoted
from rulekeeper.files.values import keyed, read_value

NAME = Text(NAME_LIMIT)


class Schema(BaseModel):
    """The keys of one table. Annotate each with `one`, `several`, `by_name` or `tables`. A blank is a key left out."""

    model_config = ConfigDict(frozen=True)

    misplaced: ClassVar[Mapping[str, str]] = {}
    """Where each key of an outer table belongs. In TOML a key is the last heading's, however the file is set out."""

    @classmethod
    def refuse_misplaced(cls, table: object) -> None:
        if isinstance(table, Mapping) and (stray := next((key for key in cls.misplaced if key in table), None)):
            raise BadInput(f"'{stray}' belongs to {cls.misplaced[stray]}")

    @classmethod
    def load(cls, table: object) -> Self:
        cls.refuse_misplaced(table)
        values = keyed(table, cls.__pydantic_fields__)
        try:
            return cls.model_validate({key: value for key, value in values.items() if not _is_blank(value)})
        except ValidationError as invalid:
            error = invalid.errors(include_url=False)[0]
        if error["type"] == "missing":
            (key,) = error["loc"]
            raise BadInput(f"it needs a {key}" if key in ("name", "title") else f"it needs the key '{key}'")
        raise BadInput(str(error["ctx"]["error"]))


def one(kind: Kind, called: str = "") -> PlainValidator:
    """A complaint names the key, unless the value is `called` something else."""
    read = partial(read_value, kind)
    remembered = lru_cache(256, typed=True)(read)  # A long file says the same few things over and over.
    return PlainValidator(
        lambda value, info: (remembered if isinstance(value, str | int) else read)(
            value, called or str(info.field_name)
        )
    )


Name = Annotated[str, one(NAME)]
Prose = Annotated[str, one(Text())]


def several(kind: Kind, limit: int) -> PlainValidator:
    """A list, for which a lone item will do."""

    def read(value: object, info: ValidationInfo) -> tuple[object, ...]:
        name = str(info.field_name)
        return tuple(read_value(kind, item, name) for item in _items(value, limit, f"values of {name}"))

    return PlainValidator(read)


def by_name(names: Kind, kind: Kind) -> PlainValidator:
    """A table whose keys are its writer's own."""

    def read(table: object, info: ValidationInfo) -> dict[str, object]:
        if not isinstance(table, Mapping):
            raise BadInput(f'{info.field_name} must be a table such as {{ "name" = 3 }}, not {quoted(table)}')
        with within(str(info.field_name)):
            return {read_value(names, key, "a name"): read_value(kind, table[key], quoted(key)) for key in table}

    return PlainValidator(read)


def tables(schema: type[Schema], limit: int, plural: str, *, distinct: bool = False) -> PlainValidator:
    """A list of tables, for which a lone one will do. `distinct` ones may not share a name."""

    def read(value: object, info: ValidationInfo) -> tuple[Schema, ...]:
        found: dict[object, Schema] = {}
        for number, table in enumerate(_items(value, limit, plural), 1):
            try:
                item = schema.load(table)
                if found.setdefault(fold(vars(item)["name"]) if distinct else number, item) is not item:
                    raise BadInput(f"an earlier {info.field_name} has the same name")
            except BadInput as fault:
                raise BadInput(f"{place_of(table, f'{info.field_name} {number}')}: {fault}") from None
        return tuple(found.values())

    return PlainValidator(read)


def place_of(table: object, numbered: str) -> str:
    """`card 3 ('Ogre')`."""
    keys = table.items() if isinstance(table, Mapping) else ()
    name = next((value for key, value in keys if key.lower() in ("name", "id") and not _is_blank(value)), None)
    return numbered if name is None else f"{numbered} ({quoted(name)})"


def _items(value: object, limit: int, plural: str) -> list[object]:
    items = value if isinstance(value, list) else [value]
    if len(items) > limit:
        raise BadInput(f"{len(items):,} {plural} are too many: the limit is {limit:,}")
    return items


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())
