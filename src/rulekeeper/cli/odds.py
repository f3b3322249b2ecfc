"""`rulekeeper odds RULEBOOK TEST`: exact odds, for one test or for several side by side."""

import re
import sys
from collections.abc import Iterator, Sequence
from typing import Any

import click

from rulekeeper import rulebooks
from rulekeeper.analysis.survey import Survey, survey
from rulekeeper.cli.groups import RulebooksGroup, rulebook_group, terminal_of
from rulekeeper.cli.terms import TermsCommand, TermsOf
from rulekeeper.console.options import example, house_rule_options, house_rules, json_option
from rulekeeper.console.output import print_json
from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.terms import Word
from rulekeeper.engine.test import Test
from rulekeeper.engine.words import fold

_RANGES = "Any number may be a range: 1..10, or in steps, 0..100..10."
_DICE = r"(?i)\s*([^a-z]|d\s*([^a-z]|f|$))"
"""How an expression begins, even a faulty one."""


def _odds_group(rulebook: Rulebook) -> click.Group:
    examples = [TermsOf(test).example(f"odds {rulebook.name} {test.name}") for test in rulebook.tests]
    return rulebook_group(rulebook, _odds_command, terminal_of(rulebook).odds_commands, example(*examples))


def _odds_command(rulebook: Rulebook, kind: type[Test[Any]], path: str = "") -> click.Command:
    terms, terminal = TermsOf(kind), terminal_of(rulebook)
    plain = terms.example(path or f"odds {rulebook.name} {kind.name}")

    @click.command(
        kind.name,
        cls=TermsCommand,
        params=[*terms.params(), *terminal.test_options],
        help=f"{terms.help}\n\nIn odds nobody is asked, and a choice takes its default. {_RANGES}",
        short_help=terms.summary,
        epilog=example(plain, *[f"{plain} --compare {each}" for each in _comparisons(kind)][:1]),
    )
    @click.option("--compare", multiple=True, metavar="NAME=A,B", help="Set values of a term or rule side by side.")
    @house_rule_options
    @click.option("--chart", "chart_file", metavar="FILE", help="Also draw the odds, to an SVG file.")
    @click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
    @json_option
    def command(compare: Sequence[str], chart_file: str | None, as_csv: bool, as_json: bool, **values: Any) -> None:
        if as_csv and as_json:
            raise BadInput("give --csv or --json, not both")
        if chart_file is not None and not chart_file.lower().endswith(".svg"):
            raise BadInput(f"{chart_file}: a chart is drawn as SVG, so its name must end in .svg")
        rules = house_rules(rulebook, values["rule"], values["rules_file"])
        compared = {fold(each.partition("=")[0]) for each in compare}
        typed = terms.typed(values, excused=[name for name in kind.terms() if fold(name) in compared])
        found = survey(kind, terminal.terms(typed, values, rules), rules, compare, _with_progress)
        if chart_file is not None:
            _save_chart(found, chart_file)
        if as_json:
            print_json(found.as_json(rulebook.name))
        elif as_csv:
            _print_csv(found)
        else:
            from rulekeeper.cli.odds_tables import show

            show(found)

    return command


def _comparisons(kind: type[Test[Any]]) -> list[str]:
    words = {switch.name: switch.kind.words for switch in kind.switches() if isinstance(switch.kind, Word)}
    return [f"{name}={','.join(words[name][:2])}" for name in words]


def _with_progress(tests: Sequence[Test[Any]]) -> Iterator[Test[Any]]:
    if sum(test.heavy for test in tests) < 2 or not sys.stderr.isatty():
        yield from tests
        return
    with click.progressbar(tests, label="Working out the odds", file=sys.stderr) as bar:
        yield from bar


def _print_csv(found: Survey) -> None:
    from rulekeeper.analysis.measures import rows
    from rulekeeper.files.spreadsheets import write_csv

    click.echo(write_csv(rows(found)), nl=False)


def _save_chart(found: Survey, path: str) -> None:
    from pathlib import Path

    from rulekeeper.analysis.chart import chart

    drawn = chart(found, standalone=True)
    try:
        Path(path).write_text(f"{drawn}\n", encoding="utf-8")
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {(error.strerror or str(error)).lower()}") from None
    click.echo(f"The chart is in {click.format_filename(path)}.", err=True)


class _OddsGroup(RulebooksGroup):
    """Plain dice need no rulebook or test in front of them."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        # Another package's rulebook may be called `d20`, and is followed by a test.
        if not re.match(_DICE, args[0]) or (args[1:] and args[1][:1] != "-" and fold(args[0]) in rulebooks.names()):
            return super().resolve_command(ctx, args)
        dice = rulebooks.find(rulebooks.PLAIN_DICE)
        return dice.name, _odds_command(dice, dice.tests[0], "odds"), args


odds = _OddsGroup(
    "odds",
    {},
    _odds_group,
    help="Give the exact odds of any test, or of any dice.\n\n"
    f"Put `odds` in front of the command that would play it, or of the dice. {_RANGES}",
    epilog=example(
        'odds "2d6+1 >= 8"',
        "odds fools til-win --pool 6 --difficulty 2",
        "odds fools til-win --pool 1..10 --difficulty 1..5",
        "odds consensus argue strong --compare die=d6,d100",
    ),
)
