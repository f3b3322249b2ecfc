"""Groups whose commands are built only when they are wanted."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import click

from rulekeeper import rulebooks
from rulekeeper.cli.commands import COMMANDS
from rulekeeper.console.output import warn
from rulekeeper.console.terminal import Terminal
from rulekeeper.engine.errors import BadInput, RulekeeperError
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.words import fold, match

Makers = Mapping[str, Callable[[], click.Command]]
UNOFFICIAL = "rulekeeper is unofficial: no game's authors made it or endorse it."


class LazyGroup(click.Group):
    """Its commands match however they are capitalised or hyphenated, and a near miss is told the likely one."""

    def __init__(self, name: str, makers: Makers, **settings: Any) -> None:
        super().__init__(name, **settings)
        self.makers = makers

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.makers)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if (name := fold(cmd_name)) in COMMANDS and name not in self.makers:
            raise BadInput(f"{name} goes before the rulebook: see `rulekeeper {name} --help`")
        return self.makers[match(cmd_name, self.makers, "command")]()


class RulebooksGroup(LazyGroup):
    """Also has a command for each rulebook. Other packages are looked through only for an unknown name."""

    def __init__(self, name: str, makers: Makers, each: Callable[[Rulebook], click.Command], **settings: Any) -> None:
        super().__init__(name, makers, **settings)
        self.each = each

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*rulebooks.names(), *self.makers]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if (name := fold(cmd_name)) not in (*self.makers, *rulebooks.BUILT_IN):
            if name not in rulebooks.names() and (owner := _owner(name)):
                raise BadInput(f"{name} needs its rulebook in front: `{ctx.command_path} {owner} {name}`")
            name = match(cmd_name, self.list_commands(ctx), "command" if self.makers else "rulebook")
        return self.makers[name]() if name in self.makers else self.each(rulebooks.find(name))

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Rulebooks"):
            formatter.write_dl([(name, book.title) for name, book in installed().items()])
        if self.makers:
            with formatter.section("Commands"):
                formatter.write_dl([(name, make().get_short_help_str(200)) for name, make in self.makers.items()])


def installed() -> dict[str, Rulebook]:
    """Every rulebook that loads. Another package's broken one costs a warning, and not the whole list."""
    found = {}
    for name in rulebooks.names():
        try:
            found[name] = rulebooks.find(name)
        except RulekeeperError as error:
            warn(str(error))
    return found


def _owner(command: str) -> str | None:
    """The built-in rulebook that has this command."""
    for book in map(rulebooks.find, rulebooks.BUILT_IN):
        if command in [*(test.name for test in book.tests), *(own.name for own in terminal_of(book).commands)]:
            return book.name
    return None


def terminal_of(rulebook: Rulebook) -> Terminal:
    return rulebook.part("terminal") or Terminal()


def rulebook_group(
    rulebook: Rulebook, for_test: Callable[..., click.Command], own: Iterable[click.Command], epilog: str
) -> click.Group:
    """A command for each of a rulebook's tests, and then its own."""
    makers = {test.name: partial(for_test, rulebook, test) for test in rulebook.tests}
    makers |= {str(command.name): partial(lambda made: made, command) for command in own}
    about = f"{rulebook.title}. {rulebook.blurb}\n\n{rulebook.credit}\n\n{UNOFFICIAL}"
    return LazyGroup(rulebook.name, makers, help=about, epilog=epilog)
