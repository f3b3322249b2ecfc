"""The flags that mean the same on every command. Each serves as a decorator on a command or its function."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from rulekeeper.engine.errors import BadInput, within
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.words import fold, quoted

C = TypeVar("C", bound=Callable[..., Any])

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
seed_option = click.option("--seed", type=int, metavar="N", help="Draw the same faces every time.")


def house_rule_options(command: C) -> C:
    """Adds `rule` and `rules_file`, to hand to `house_rules`."""
    click.option("--rules", "rules_file", metavar="FILE", help="House rules from a TOML file.")(command)
    click.option("--rule", multiple=True, metavar="NAME=VALUE", help="One house rule; may be repeated.")(command)
    return command


def example(*lines: str) -> str:
    """An epilog that Click leaves unwrapped."""
    return "\b\nExample:\n" + "\n".join(f"  rulekeeper {line}" for line in lines)


def house_rules(rulebook: Rulebook, rule: Sequence[str], rules_file: str | None) -> dict[str, Any]:
    """The file's section for this rulebook, with each `--rule` laid over it."""
    rules: dict[str, Any] = {}
    if rules_file is not None:
        from rulekeeper.files.text import read_bytes
        from rulekeeper.files.toml import parse_toml

        with within(rules_file):
            sections = {fold(name): section for name, section in parse_toml(read_bytes(rules_file)).items()}
            rules = rulebook.house_rules(sections.get(rulebook.name, {}))
    for setting in rule:
        name, equals, value = setting.partition("=")
        if not equals:
            raise BadInput(f"--rule takes name=value, not {quoted(setting)}")
        rules |= rulebook.house_rules({name: value})
    return rules
