"""A move's form. Its fields are declared once, as annotations, and filled in for each offer only when it is opened."""

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import MISSING, dataclass, fields, replace
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, TypedDict, Union, Unpack, dataclass_transform, get_args, get_origin, get_type_hints

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.terms import Kind, Number, Pool, Text, Word
from rulekeeper.engine.words import hint, quoted
from rulekeeper.table.fields import Choice, Field, Named, Upload, pick
from rulekeeper.table.merging import merge_items
from rulekeeper.table.refusals import Clashed
from rulekeeper.table.uploads import FileReader, read_upload
from rulekeeper.table.values import Value
from rulekeeper.table.visible import VisibleState

PROSE = Text()
"""The kind of a text that may run to several lines."""
WAS = "_was"
"""Among the values of an edit: the defaults that its sender was shown, by name and each as JSON."""
Among = Iterable[Named | Choice]


class FieldOptions(TypedDict, total=False):
    help: str
    folded: bool
    """Seldom wanted: a page tucks it away."""
    required: bool
    """Unless this says otherwise, a field is required if its declared default is not "", () or None."""
    keeps: bool
    """For bots: left out, it keeps what is there, though the offer cannot say what that is."""
    among: Among | Callable[[VisibleState], Among]
    """What may be picked: anything with an id and a name, or `pick`s of them. The move is given the thing itself."""
    default: object
    file: FileReader[object]
    """Reads an upload into what the move is given. A server runs it in another process."""


class Ask:
    """Marks a field of a move: `place: Annotated[str, Ask("Where you are")]`.

    The annotation says what is asked for: a `str`, `int`, `bool`, enum, `Upload`, one of `among`, or a tuple of those.
    A `kind`, such as `Number(1, 20)` or `PROSE`, checks what is typed and turns it into its value.
    """

    def __init__(self, label: str, kind: Kind | None = None, **options: Unpack[FieldOptions]) -> None:
        self.label, self.kind, self.options = label, kind, options


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Fields(Value):
    """Fields that several moves share. A move that has one of these has its fields, in that place."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__(kw_only=True)


class Extras(dict[str, object]):
    """The values of the fields that were given to `Form.add`, whose names are not known beforehand."""


@dataclass(frozen=True)
class _Declared:
    hint: Any
    """What it holds; for several, what each is."""
    several: bool
    label: str
    kind: Kind | None
    options: FieldOptions
    fallback: object = None
    """The default that stands if the offer's is no longer among the choices."""


class Form:
    """`step` is that of its offer, and `given` holds the values that have come, if any have."""

    def __init__(self, cls: type[Fields], seen: VisibleState, step: str, given: Mapping[str, object]) -> None:
        self.step = step
        self._cls = cls
        self._seen = seen
        self._given = given
        self._declared = dict(_declarations(cls))
        self._added: list[Field] = []

    def set(self, name: str, label: str = "", kind: Kind | None = None, **options: Unpack[FieldOptions]) -> None:
        old = self._asked(name)
        fallback = old.options.get("default") if "default" in options else old.fallback
        options = {**old.options, **options}
        self._declared[name] = _Declared(old.hint, old.several, label or old.label, kind or old.kind, options, fallback)

    def start_from(self, *sources: object) -> None:
        """Take defaults from the attributes or keys that have the fields' names."""
        for source in filter(None, sources):
            for name in self._declared:
                value = source.get(name, MISSING) if isinstance(source, Mapping) else getattr(source, name, MISSING)
                if value is not MISSING and self._declared[name]:
                    self.set(name, default=value)

    def omit(self, *names: str) -> None:
        """The move is given their declared defaults."""
        for name in names:
            del self._declared[name]

    def put_first(self, *names: str) -> None:
        """For fields that should come before those of a base class."""
        self._declared = {name: self._declared[name] for name in (*names, *self._declared)}

    def add(self, *extras: Field) -> None:
        self._added += extras

    def chosen(self, name: str) -> str:
        """The id that has been picked in a field, for others that depend on it; nothing if none has."""
        with suppress(BadInput):
            return str(self._field(name).read(self._given.get(name)))
        return ""

    def all_chosen(self, name: str) -> tuple[str, ...]:
        """The same, for a field of several."""
        with suppress(BadInput):
            return tuple(self._field(name).read(self._given.get(name)))
        return ()

    @property
    def fields(self) -> list[Field]:
        return [
            each for name in self._declared for each in ([self._field(name)] if self._declared[name] else self._added)
        ]

    def read(self) -> dict[str, Any]:
        """The arguments for the move's class."""
        asked, was = {field.name: field for field in self.fields}, _shown(self._given.get(WAS, {}))
        for name in self._given:
            if name not in asked and name != WAS:
                raise BadInput(f"this move has no field {quoted(name)}{hint(name, asked)}")
        values = {name: field.read(_edited(field, self._given.get(name), was)) for name, field in asked.items()}
        extras = Extras({field.name: values.pop(field.name) for field in self._added})
        return _arguments(self._cls, {name: self._typed(asked[name], values[name]) for name in values}, extras)

    def _asked(self, name: str) -> _Declared:
        declared = self._declared[name]
        assert declared, f"{name} is no field"
        return declared

    def _field(self, name: str) -> Field:
        declared = self._asked(name)
        plain: dict[str, Any] = {key: value for key, value in declared.options.items() if key not in ("among", "file")}
        field = Field(name, **{**_shape(declared, _choices(declared, self._seen)), **plain, "label": declared.label})
        for default in (field.default, declared.fallback):
            with suppress(BadInput):
                return replace(field, default=_as_default(field, declared.kind, default))
        return replace(field, default=None)

    def _blank(self, name: str) -> object:
        """What the move's class gives a field, whatever the offer's default."""
        declared = _declarations(self._cls)[name]
        return declared and declared.options["default"]

    def _typed(self, field: Field, value: Any) -> object:
        declared = self._asked(field.name)
        if field.kind in ("choice", "several") and declared.hint is not str:
            things = {choice.value: choice.thing for choice in field.choices}
            return tuple(things[each] for each in value) if declared.several else things.get(value)
        if value and (reader := declared.options.get("file")):
            return read_upload(reader, value, self._seen.rules)
        if field.kind == "text" and declared.kind and not isinstance(declared.kind, Text):
            return declared.kind.read(value, f"'{field.label}'") if value else self._blank(field.name)
        return value


def can_be_filled(cls: type[Fields], seen: VisibleState) -> bool:
    """False if it needs a choice, and there is nothing to choose from."""
    needed = (each.options for each in _declarations(cls).values() if each and each.options["required"])
    return all(any(True for _ in among(seen)) for options in needed if callable(among := options.get("among")))


def _choices(declared: _Declared, seen: VisibleState) -> list[Choice] | None:
    if (among := declared.options.get("among")) is not None:
        things = among(seen) if callable(among) else among
        return [each if isinstance(each, Choice) else pick(each) for each in things]
    if isinstance(declared.hint, type) and issubclass(declared.hint, Enum):
        return [pick(each) for each in declared.hint]
    return (
        [Choice(word, word.replace("-", " ")) for word in declared.kind.words]
        if isinstance(declared.kind, Word)
        else None
    )


def _shape(declared: _Declared, choices: list[Choice] | None) -> dict[str, Any]:
    kind = declared.kind
    if declared.hint is int:
        limits = {"least": kind.least, "most": kind.most} if isinstance(kind, Number) else {}
        return {"kind": "number", "choices": choices or (), "sums": isinstance(kind, Pool), **limits}
    if isinstance(kind, Throws):
        return {"kind": "roll", "choices": choices or ()}
    if choices is not None:
        return {"kind": "several" if declared.several else "choice", "choices": choices}
    if declared.hint is bool:
        return {"kind": "flag"}
    if declared.hint is Upload or "file" in declared.options:
        return {"kind": "file"}
    return {"kind": "text", **({"limit": kind.limit} if isinstance(kind, Text) else {})}


class Throws(Text):
    """The kind of a field for real results. Its `among` lists the faces, if they are few."""


def _as_default(field: Field, kind: Kind | None, value: Any) -> object:
    """In the form in which a bot would send it. Raises `BadInput` for a choice that is not there."""
    if field.kind == "several":
        values = {choice.value for choice in field.choices}
        return [each for each in map(_value_of, value) if each in values] if value else None
    if field.kind == "choice" and value in (None, ""):
        return field.choices[0].value if field.required and len(field.choices) == 1 else None
    if field.kind == "choice":
        return field.read(_value_of(value))
    if value in (None, ""):
        return None
    return kind.write(value) if kind and field.kind == "text" else value


def _value_of(thing: Any) -> str:
    return str(thing.value if isinstance(thing, Enum) else getattr(thing, "id", thing))


def _shown(was: Any) -> Mapping[str, object]:
    try:
        return {name: json.loads(default) for name, default in was.items()}
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise BadInput("the form did not arrive whole: open it again") from None


def _edited(field: Field, value: object, was: Mapping[str, object]) -> object:
    """An edit says only what it changes: a field that was left as it was shown takes what is there now."""
    if value is None or field.name not in was:
        return value
    blank = replace(field, required=False, default=None)
    shown, sent, now = (_comparable(blank, each) for each in (was[field.name], value, field.default))
    if sent == shown:
        return None
    if field.kind == "several":
        return merge_items(shown, now, sent)
    if now not in (shown, sent):
        label = next((each.label for each in field.choices if each.value == now), now)
        raise Clashed(field.label, "empty" if label in (None, "") else quoted(label))
    return value


def _comparable(field: Field, value: Any) -> Any:
    if field.kind == "several":
        return tuple(map(str, value if isinstance(value, list | tuple) else [value] * bool(value)))
    with suppress(BadInput):
        return field.read(value)
    return value


def _arguments(cls: type, values: Mapping[str, object], extras: Extras) -> dict[str, Any]:
    arguments: dict[str, Any] = {}
    for name, hinted in _hints(cls).items():
        if hinted is Extras:
            arguments[name] = extras
        elif _is_group(hinted):
            arguments[name] = hinted(**_arguments(hinted, values, extras))
        elif name in values:
            arguments[name] = values[name]
    return arguments


def _is_group(hinted: object) -> bool:
    return isinstance(hinted, type) and issubclass(hinted, Fields)


def _find_hints(cls: type) -> Mapping[str, Any]:
    hints = get_type_hints(cls, include_extras=True)
    return {each.name: hints[each.name] for each in fields(cls)}


def _declare(cls: type) -> Mapping[str, _Declared | None]:
    """In the order of the form. None stands where the extras go."""
    declared: dict[str, _Declared | None] = {}
    defaults = {each.name: each.default for each in fields(cls)}
    for name, hinted in _hints(cls).items():
        if hinted is Extras:
            declared[name] = None
        elif _is_group(hinted):
            declared |= _declarations(hinted)
        elif get_origin(hinted) is Annotated:
            held, ask = get_args(hinted)
            several = get_origin(held) is tuple and not ask.kind
            if several or get_origin(held) in (Union, UnionType):
                held = next(each for each in get_args(held) if each is not NoneType)
            default = None if defaults[name] is MISSING else defaults[name]
            options: FieldOptions = {"required": defaults[name] not in ("", (), None), "default": default}
            declared[name] = _Declared(held, several, ask.label, ask.kind, {**options, **ask.options})
    return declared


_hints: Callable[[type], Mapping[str, Any]] = cache(_find_hints)
_declarations: Callable[[type], Mapping[str, _Declared | None]] = cache(_declare)
