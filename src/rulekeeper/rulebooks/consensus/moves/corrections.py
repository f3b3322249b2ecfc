"""A correction to an argument's words, or to a reason's, reaches every place where they stand."""

from itertools import takewhile

from rulekeeper.authoring.features import rounds
from rulekeeper.authoring.hooks import Corrected, on, reword
from rulekeeper.authoring.state import Transaction

from ..state.facts import Argued, Happened, Reasoned, step_in
from ..state.pieces import Wording


@on(Corrected)
def _carry_over(table: Transaction, corrected: Corrected) -> None:
    match step := step_in(corrected.entry):
        case Reasoned():
            table.put(Wording(step.id, step.text))
        case Argued() | Happened():
            table.put(Wording(step.argument, step.text))
            nearby = (
                table.seen.entries(after=corrected.entry.id),
                table.seen.entries(before=corrected.entry.id, newest_first=True),
            )
            for entry in (
                each for way in nearby for each in takewhile(lambda each: not each.fact(rounds.RoundBegan), way)
            ):
                if isinstance(other := step_in(entry), Argued | Happened) and other.argument == step.argument:
                    reword(table, entry, other.text, step.text)
