from rulekeeper.rulebooks.consensus.play.pieces import Wording
from rulekeeper.rulebooks.consensus.play.telling import reworded
from rulekeeper.table.amendments import Corrected
from rulekeeper.table.audience import PUBLIC
from rulekeeper.table.transaction import on

moves = {}


@on(Corrected)
def _correct(turn, event):
    if words := reworded(event.entry):
        turn.put(Wording(event.entry.data["argument"], words), PUBLIC)
