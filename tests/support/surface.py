"""Everything that programs and stored tables may rely on, one fact to a line."""

import dataclasses
import inspect
from contextlib import closing
from enum import Enum
from importlib import import_module
from typing import get_args, get_type_hints

import click

from rulekeeper import rulebooks
from rulekeeper.cli.root import root
from rulekeeper.host import Game, View
from rulekeeper.host.hosting import Host
from rulekeeper.host.plays import COMMON_MOVES as COMMON
from rulekeeper.table.pieces import KINDS
from rulekeeper.web.app import create_app

BOOKS = [rulebooks.find(name) for name in rulebooks.BUILT_IN]
MODULES = ["", ".authoring", ".host", ".testing", ".rulebooks", *(f".rulebooks.{book.name}" for book in BOOKS)]
ON_A_GAME = [
    "create",
    "open",
    "close",
    "gm",
    "join",
    "seat_named",
    "view",
    "sight",
    "entries",
    "move",
    "command",
    "next_deadline",
    "tick",
]


def python():
    for module in (import_module(f"rulekeeper{name}") for name in MODULES):
        for name in module.__all__:
            if (thing := getattr(module, name)) is not Game:
                yield from _arguments(f"{module.__name__}.{name}", thing)
    for name in ON_A_GAME:
        yield from _arguments(f"rulekeeper.host.Game.{name}", getattr(Game, name))


def _arguments(name, thing):
    yield name
    if inspect.isclass(thing) and issubclass(thing, Enum):
        yield from (f"{name}.{member.name} = {member.value}" for member in thing)
    elif inspect.isroutine(thing) or (inspect.isclass(thing) and dataclasses.is_dataclass(thing)):
        for place, each in enumerate(inspect.signature(thing).parameters.values(), 1):
            where = "by name" if each.kind in (each.KEYWORD_ONLY, each.VAR_KEYWORD) else f"in place {place}"
            yield f"{name} takes {each.name} {where}{'' if each.default is each.empty else ', or not'}"


def commands(command=root, path="rulekeeper"):
    yield path
    for param in command.params:
        yield from (f"{path} {flag if flag.startswith('-') else flag.upper()}" for flag in param.opts)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            if name in rulebooks.BUILT_IN or name not in rulebooks.names():
                yield from commands(command.get_command(context, name), f"{path} {name}")


def routes(folder):
    with closing(Host(folder)) as host:
        described = create_app(host).openapi()
    for path, methods in described["paths"].items():
        for method, route in methods.items():
            yield f"{method.upper()} {path}"
            yield from (f"{method.upper()} {path} takes {each['name']}" for each in route.get("parameters", ()))
    for name, schema in described["components"]["schemas"].items():
        yield from (f"{name} has {key}" for key in schema.get("properties", ()))


def moves():
    yield from (f"every table: {name}" for name in COMMON)
    for book in BOOKS:
        yield from (f"{book.name}: {name}" for name in book.part("play").moves)
        yield from (f"{book.name} house rule: {switch.name}" for switch in book.switches)


def views():
    yield from _keys("view", View)
    for book in BOOKS:
        yield from _keys(f"{book.name} picture", get_type_hints(book.part("play").picture)["return"])


def stored():
    for book in BOOKS:
        play = book.part("play")
        yield from (f"{book.name} sequel: {name}" for name in play.sequels)
        yield from (f"{book.name} alarm: {name}" for name in play.alarms)
        for test in (*book.tests, *book.other_tests):
            yield from (f"{book.name} {test.name} term: {term}" for term in test.terms())
    for kind, piece in KINDS.items():
        if piece.__module__.startswith("rulekeeper."):
            yield from _keys(kind, piece)


def _keys(path, kind, within=()):
    if dataclasses.is_dataclass(kind) and kind not in within:
        hints = get_type_hints(kind)
        for field in dataclasses.fields(kind):
            yield f"{path}.{field.name}"
            yield from _keys(f"{path}.{field.name}", hints[field.name], (*within, kind))
    for part in get_args(kind):
        yield from _keys(path, part, within)
