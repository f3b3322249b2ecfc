"""What House of Fools adds to the command line. Sheets are loaded only by the commands that are given one."""

from collections.abc import Mapping, Sequence

import click

from rulekeeper.authoring import BadInput, HouseRules
from rulekeeper.authoring.commands import Terminal, Terms, example, house_rule_options, house_rules, json_option
from rulekeeper.authoring.words import addends, quoted

from .. import RULEBOOK


@click.command(epilog=example("fools sheet examples/sheets/ines.md", "fools sheet examples/sheets/roster.csv"))
@click.argument("file")
@click.option("--character", metavar="NAME", help="Only this one of a roster.")
@click.option("--export", metavar="FILE", help="Also write a tidy copy to a new .md, .txt or .csv file.")
@house_rule_options
@json_option
def sheet(
    file: str, character: str | None, export: str | None, rule: Sequence[str], rules_file: str | None, as_json: bool
) -> None:
    """Check a starting character, or a whole roster.

    FILE is text, Markdown, CSV, TSV, xlsx, xls or ods; - reads standard input. The exit status is 1 if a sheet is not
    legal.
    """
    from .sheets import check_file

    if not check_file(file, character, export, house_rules(RULEBOOK, rule, rules_file), as_json=as_json):
        raise click.exceptions.Exit(1)


def _read_terms(terms: Terms, options: Mapping[str, str | None], rules: HouseRules) -> Terms:
    pool, file = terms.get("pool"), options["sheet"]
    if file is None:
        if options["character"] is not None:
            raise BadInput("--character picks from a roster: give that with --sheet FILE")
        if isinstance(pool, str) and any(map(str.isalpha, pool.replace(" to ", ""))) and not addends(pool):
            raise BadInput(f"pool must be a number or a sum, not {quoted(pool)}: to name traits, add --sheet FILE")
        return terms
    if pool is None:
        return terms
    from .sheets import pool_from_file

    return {**terms, "pool": pool_from_file(file, options["character"], str(pool), rules)}


TERMINAL = Terminal(
    commands=(sheet,),
    test_options=(
        click.Option(["--sheet"], metavar="FILE", help='A sheet, so that the pool may be "Dexterity + Firearms".'),
        click.Option(["--character"], metavar="NAME", help="Whose sheet, if the file is a roster."),
    ),
    read_terms=_read_terms,
)
