import click

from benchmarks import report, suite
from benchmarks.measure import Disagreement, measure

ROWS = suite.rows()


@click.command(epilog=f"\b\nNames:\n{chr(10).join(f'  {name:20} {row.work}' for name, row in ROWS.items())}")
@click.argument("names", nargs=-1, type=click.Choice(list(ROWS)), metavar="[NAME]...")
@click.option("--samples", type=click.IntRange(min=1), help="How many to take of each contender, for every row.")
def main(names: tuple[str, ...], samples: int | None) -> None:
    """Measure the named rows, or all, and print a Markdown table. The exit status is 1 if a target is missed."""
    click.echo(f"{report.machine()}\nEach figure is the best of several samples, each in a fresh process.\n")
    click.echo(report.HEADING)
    all_met = True
    for row in (ROWS[name] for name in names or ROWS):
        try:
            measured = measure(row, samples or row.samples)
        except Disagreement as error:
            raise click.ClickException(str(error)) from None
        click.echo(report.line(measured))
        all_met &= measured.met
    raise SystemExit(not all_met)


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
