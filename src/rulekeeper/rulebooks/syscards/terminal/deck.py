"""The work behind `syscards deck`."""

import click

from rulekeeper.authoring import within
from rulekeeper.authoring.commands import warn
from rulekeeper.authoring.files import read_bytes
from rulekeeper.authoring.words import counted, listed, printable

from ..files.deck import WRITERS, read_deck


def check_deck(file: str, format: str | None) -> None:
    with within(file):
        deck = read_deck(read_bytes(file))
    for remark in deck.remarks:
        warn(remark)
    if format:
        click.echo(WRITERS[format](deck.stacks), nl=False)
        return
    for stack in deck.stacks:
        owned = f", with {listed(card.name for card in stack.owned)}" if stack.owned else ""
        click.echo(printable(stack.card.name + owned))
    click.echo(f"{counted(sum(len(stack.cards) for stack in deck.stacks), 'card')}, and no fault.")
