"""`rulekeeper RULEBOOK TEST`: settle a test, and tell its story."""

from typing import Any

import click

from rulekeeper.analysis.axes import read_axes
from rulekeeper.cli.groups import rulebook_group, terminal_of
from rulekeeper.cli.terms import TermsCommand, TermsOf
from rulekeeper.console.options import (
    check_dice_flags,
    example,
    house_rule_options,
    house_rules,
    json_option,
    seed_option,
)
from rulekeeper.console.output import print_json, say
from rulekeeper.console.prompts import Prompts, at_terminal
from rulekeeper.engine.drivers import Outcome, finish, resolve
from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.run import Run
from rulekeeper.engine.test import Test


def play_group(rulebook: Rulebook) -> click.Group:
    examples = [TermsOf(test).example(f"{rulebook.name} {test.name}") for test in rulebook.tests]
    return rulebook_group(rulebook, play_command, terminal_of(rulebook).commands, example(*examples))


def play_command(rulebook: Rulebook, kind: type[Test[Any]], path: str = "") -> click.Command:
    """`path` is what goes between `rulekeeper` and its terms, if not its rulebook's name and its own."""
    terms, terminal = TermsOf(kind), terminal_of(rulebook)

    @click.command(
        kind.name,
        cls=TermsCommand,
        params=[*terms.params(), *terminal.test_options],
        help=terms.help,
        short_help=terms.summary,
        epilog=example(terms.example(path or f"{rulebook.name} {kind.name}")),
    )
    @seed_option
    @click.option("--rolls", metavar="A,B,...", help="Real results, in the order thrown.")
    @click.option("--ask", is_flag=True, help="Prompt for each real result as it is needed.")
    @house_rule_options
    @json_option
    def command(seed: int | None, rolls: str | None, ask: bool, as_json: bool, **values: Any) -> None:
        rules = house_rules(rulebook, values["rule"], values["rules_file"])
        typed = terms.typed(values)
        if any(".." in str(each) for each in typed.values()) and read_axes(kind, typed, rules, compare=()):
            begin = "rulekeeper odds" if path else f"rulekeeper odds {rulebook.name} {kind.name}"
            raise BadInput(f"a range works only in odds: begin with `{begin}`")
        test = kind.build(terminal.terms(typed, values, rules), rules)
        outcome = _settle(test, seed, rolls, ask)
        if as_json:
            print_json(_as_json(rulebook, outcome))
        else:
            _tell(outcome, terminal.struck)

    return command


def _settle(test: Test[Any], seed: int | None, rolls: str | None, ask: bool) -> Outcome[Any]:
    check_dice_flags(seed, rolls, ask)
    prompts = Prompts(test)
    if ask:
        run = Run(test.start())
        return Outcome(test, finish(run, prompts.throw, prompts.choose), tuple(run.answers))
    # Given rolls were thrown already, so there is nothing left to decide.
    return resolve(test, rolls=rolls, seed=seed, choose=prompts.choose if rolls is None and at_terminal() else None)


def _tell(outcome: Outcome[Any], struck: str) -> None:
    test = outcome.test
    say(f"{test.title}: {test.describe()}")
    for line in outcome.story:
        say(line, indent=2, struck=struck)
    say(f"Result: {test.label(outcome.result)}", bold=True)


def _as_json(rulebook: Rulebook, outcome: Outcome[Any]) -> dict[str, object]:
    test = outcome.test
    return {
        "result": outcome.result,
        "rolls": outcome.rolls,
        "choices": [answer.value for answer in outcome.answers if not answer.die],
        "label": test.label(outcome.result),
        "story": outcome.story,
        "rulebook": rulebook.name,
        "test": test.name,
        "terms": test.plain_terms,
        "rules": test.plain_rulings,
    }
