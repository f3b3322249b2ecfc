"""`rulekeeper table fairness`."""

from dataclasses import asdict

import click

from rulekeeper.analysis.fairness import Conclusion, DieReport
from rulekeeper.cli.odds_tables import draw
from rulekeeper.cli.table_options import data_option, reading, visible_state_of
from rulekeeper.console.options import example, json_option
from rulekeeper.console.output import print_json, say
from rulekeeper.host.fairness import fairness_at


@click.command(
    short_help="Say whether the dice are fair.",
    epilog=example('table fairness "Friday night"', 'table fairness "Friday night" --seat Ann'),
)
@click.argument("table")
@click.option("--seat", metavar="NAME", help="Count what this seat may see, and not only what is public.")
@data_option
@json_option
def fairness(table: str, seat: str | None, data: str | None, as_json: bool) -> None:
    """Say whether the dice are fair: what was seen, against what was expected.

    By die and by seat, with drawn and typed throws apart. It allows for ordinary luck.
    """
    with reading(table, data) as record:
        game, seen = visible_state_of(record, seat)
        found = fairness_at(game, seen)
    if as_json:
        print_json(asdict(found))
        return
    say(found.words, bold=True)
    say(f"This counts the throws that {seen.seat.name if seat else 'everyone'} may see.")
    for report in found.dice:
        _show(report)


def _show(report: DieReport) -> None:
    say(f"\n{report.title}", bold=True)
    say(f"{report.everyone.who}: {report.everyone.words}")
    draw(report.grid)
    for seat in report.seats:
        if seat.verdict is Conclusion.UNUSUAL:
            say(f"\n{seat.who}: {seat.words}")
