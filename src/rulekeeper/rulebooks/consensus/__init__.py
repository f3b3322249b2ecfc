"""Consensus Fantasy, a matrix game: players argue what happens next, and the dice say whether it does."""

from rulekeeper.authoring import Rulebook

from .rules.argument import Argument
from .rules.competition import Competition
from .rules.conflict import Conflict
from .rules.poll import Poll
from .rules.verdict import Verdict
from .rules.weighing import Weighing

__all__ = ["Argument", "Competition", "Conflict", "Poll", "Verdict", "Weighing"]

RULEBOOK = Rulebook(
    name="consensus",
    title="Consensus Fantasy",
    blurb="A matrix game: argue what happens next, and roll for it.",
    credit=(
        "By Chris Engle and Ron Hale-Evans, ludism.org/ppwiki/ConsensusFantasy, CC BY-SA 4.0. "
        "Matrix Games were invented by Chris Engle."
    ),
    tests=(Argument, Competition, Conflict, Weighing, Poll),
    play="rulekeeper.rulebooks.consensus.play:PLAY",
    pages="rulekeeper.rulebooks.consensus.pages:PAGES",
)
