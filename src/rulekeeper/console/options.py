"""The flags that mean the same on every command. Each serves as a decorator on a command or its function."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.words import listed, match, quoted

C = TypeVar("C", bound=Callable[..., Any])

INSTALLED = "rulekeeper.installed"
"""Where, in Click's `Context.meta`, the command line leaves a function that gives every rulebook by name.

Rulebooks import this package, so it cannot look for them itself.
"""

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
seed_option = click.option("--seed", type=int, metavar="N", help="Draw the same faces every time.")


def house_rule_options(command: C) -> C:
    """Adds `rule` and `rules_file`, to hand to `house_rules`."""
    click.option("--rules", "rules_file", metavar="FILE", help="House rules from a TOML file.")(command)
    click.option("--rule", multiple=True, metavar="NAME=VALUE", help="One house rule; may be repeated.")(command)
    return command


def check_dice_flags(seed: int | None, rolls: str | None, ask: bool) -> None:
    sources = {"--seed": seed is not None, "--rolls": rolls is not None, "--ask": ask}
    if len(given := [flag for flag in sources if sources[flag]]) > 1:
        raise BadInput(f"the dice can come from one place only, not {listed(given)}")


def example(*lines: str) -> str:
    """An epilog that Click leaves unwrapped."""
    return "\b\nExample:\n" + "\n".join(f"  rulekeeper {line}" for line in lines)


def house_rules(rulebook: Rulebook, rule: Sequence[str], rules_file: str | None) -> dict[str, Any]:
    """The file's section for this rulebook, with each `--rule` laid over it."""
    return house_rules_of_each([rulebook], rule, rules_file)[rulebook.name]


def house_rules_of_each(
    books: Sequence[Rulebook], rule: Sequence[str], rules_file: str | None
) -> dict[str, dict[str, Any]]:
    """House rules by rulebook. A `--rule` goes to each that has a switch of its name."""
    rules: dict[str, dict[str, Any]] = {book.name: {} for book in books}
    if rules_file is not None:
        from rulekeeper.console.rules_file import read_rules_file

        context = click.get_current_context(silent=True)
        installed = context.meta.get(INSTALLED, dict)() if context else {}
        rules |= read_rules_file(rules_file, installed | {book.name: book for book in books})
    for setting in rule:
        typed, equals, value = setting.partition("=")
        if not equals:
            raise BadInput(f"--rule takes name=value, not {quoted(setting)}")
        name = match(typed, [switch.name for book in books for switch in book.switches], "house rule")
        for book in books:
            if any(switch.name == name for switch in book.switches):
                rules[book.name] |= book.house_rules({name: value})
    return rules
