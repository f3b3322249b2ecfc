"""Drawing a sheet with its account, or a roster's summary."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from rulekeeper.authoring.commands import console
from rulekeeper.authoring.words import counted

from ..files.review import Review
from ..rules.characters.check import Check
from ..rules.characters.sheet import NATURE_FIELDS, Sheet

_COLUMN_WIDTH = 26


def show_sheet(review: Review) -> None:
    out, sheet = console(), review.sheet
    out.print(Text.assemble((sheet.name, "bold"), f"  {'hedge' if sheet.hedge else 'dynamic'} mage"))
    about = [(field.title(), getattr(sheet, field)) for field in NATURE_FIELDS]
    about += [(detail.label, detail.text) for detail in sheet.details]
    if line := " · ".join(f"{label}: {text}" for label, text in about if text):
        out.print(line)
    across = min(3, max(1, out.width // _COLUMN_WIDTH))
    blocks = list(_blocks(sheet, "●○".encode(out.encoding, "replace") != b"??"))
    for start in range(0, len(blocks), across):
        row = Table.grid(padding=(0, 2))
        for _ in range(across):
            row.add_column(width=min(out.width, 96) // across - 2)
        row.add_row(*blocks[start : start + across])
        out.print("", row)
    out.print("", _account(review.check), "")
    spent = f"{review.check.spent} of {counted(review.check.allowed, 'freebie')} spent"
    spent += f" ({review.check.from_flaws} from flaws)." if review.check.from_flaws else "."
    verdict = ("A legal starting character", "bold green") if review.legal else ("Not legal", "bold red")
    out.print(Text.assemble(verdict, f": {spent}"))
    if review.problems or review.notes:
        out.print(_findings(review.problems, review.notes))


def show_roster(reviews: Sequence[Review]) -> None:
    out = console()
    table = _table("Character", "Tradition", "Freebies", "Verdict")
    for each in reviews:
        verdict = Text("legal", "green") if each.legal else Text(counted(len(each.problems), "problem"), "red")
        if each.notes:
            verdict.append(f", {counted(len(each.notes), 'note')}", "default")
        tradition = each.sheet.tradition or ("hedge mage" if each.sheet.hedge else "")
        table.add_row(each.sheet.name, tradition, f"{each.check.spent} of {each.check.allowed}", verdict)
    out.print(table)
    for each in reviews:
        if each.problems:
            out.print("", Text(each.sheet.name, "bold"), _findings(each.problems, ()), sep="\n")
    legal = sum(each.legal for each in reviews)
    out.print(f"\n{legal:,} of {counted(len(reviews), 'character')} legal. For one in full, add --character NAME.")


def _blocks(sheet: Sheet, round_dots: bool) -> Iterator[RenderableType]:
    blocks = {
        heading: [(trait.label, trait.drawn if round_dots else str(trait.dots)) for trait in traits]
        for heading, traits in groupby(sheet.traits, lambda trait: trait.heading)
    }
    counts = {"Quintessence": sheet.starting_quintessence, "Paradox": sheet.paradox, "Experience": sheet.experience}
    blocks["Advantages"] += [(label, str(count)) for label, count in counts.items() if count]
    blocks["Weapons"] = [(weapon.name, f"damage {weapon.damage}") for weapon in sheet.weapons]
    for heading, lines in blocks.items():
        if lines:
            block = Table.grid(expand=True, padding=(0, 1))
            block.add_column(overflow="fold")
            block.add_column(justify="right", no_wrap=True)
            block.add_row(Text(heading, "bold"))
            for line in lines:
                block.add_row(*line)
            yield block


def _account(check: Check) -> Table:
    table = _table("Spent on", "Free dots", "Bought", "Freebies")
    for column in table.columns[1:]:
        column.justify = "right"
    for line in check.spending:
        if line.free or line.bought:
            free = f"{line.used} of {line.free}" if line.free else ""
            table.add_row(line.title, free, str(line.bought or ""), str(line.freebies or ""))
    return table


def _findings(problems: Sequence[str], notes: Sequence[str]) -> Table:
    findings = Table.grid(padding=(0, 1))
    findings.add_column(no_wrap=True)
    findings.add_column(overflow="fold")
    for problem in problems:
        findings.add_row(Text("  Problem", "red"), problem)
    for note in notes:
        findings.add_row(Text("  Note", "yellow"), note)
    return findings


def _table(*headers: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for header in headers:
        table.add_column(header, overflow="fold")
    return table
