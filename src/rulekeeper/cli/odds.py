"""`rulekeeper odds RULEBOOK TEST`: exact odds, for one test or for several side by side."""

from typing import Any

import click

from rulekeeper.cli.groups import RulebooksGroup, rulebook_group, terminal_of
from rulekeeper.cli.terms import TermsCommand, TermsOf, settings
from rulekeeper.console.options import example, house_rule_options, house_rules, json_option
from rulekeeper.console.output import print_json, say
from rulekeeper.engine import walk
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.test import Test


def _odds_group(rulebook: Rulebook) -> click.Group:
    examples = [f"odds {rulebook.name} {TermsOf(test).example()}" for test in rulebook.tests]
    return rulebook_group(rulebook, _odds_command, terminal_of(rulebook).odds_commands, example(*examples))


def _odds_command(rulebook: Rulebook, kind: type[Test[Any]]) -> click.Command:
    terms, terminal = TermsOf(kind), terminal_of(rulebook)

    @click.command(kind.name, cls=TermsCommand, params=[*terms.params(), *terminal.test_options], help=terms.help())
    @house_rule_options
    @json_option
    def command(as_json: bool, **values: Any) -> None:
        rules = house_rules(rulebook, values["rule"], values["rules_file"])
        test = kind.build(terminal.terms(terms.typed(values), values, rules), rules)
        chances = walk.odds(test)
        if as_json:
            print_json({"odds": {str(result): chance for result, chance in chances.items()}, **settings(test)})
        else:
            say(walk.summary(test, chances))

    return command


odds = RulebooksGroup("odds", {}, _odds_group, help="Exact odds for any test.")
