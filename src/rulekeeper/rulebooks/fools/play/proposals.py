"""A test with no GM at hand: one player proposes its terms, and another agrees and is the second hand."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from rulekeeper.rulebooks.fools.play.characters import Character, own_character
from rulekeeper.rulebooks.fools.play.rolling import own_test_fields
from rulekeeper.rulebooks.fools.play.terms import (
    DIFFICULTY,
    TIL_WIN,
    Terms,
    habit,
    health_of,
    read_terms,
    remember,
    with_defaults,
)
from rulekeeper.rulebooks.fools.rules.chops import POOL_LIMIT
from rulekeeper.table.audience import with_gm
from rulekeeper.table.conduct import open_test
from rulekeeper.table.fields import Choice, Field
from rulekeeper.table.moves.asking import audience_named
from rulekeeper.table.offers import Moves, Offer
from rulekeeper.table.pieces import Piece
from rulekeeper.table.seats import Party, Role, Seat, seated
from rulekeeper.table.sight import Sight
from rulekeeper.table.turn import Turn

moves = Moves()
MENU = "Proposed tests"


@dataclass(frozen=True)
class Proposal(Piece, kind="fools.proposal"):
    thrower: Party
    partner: Party
    terms: Terms
    purpose: str
    seen_by: str
    amendments: int = 0

    @property
    def waiting_for(self) -> Party:
        """Whoever did not name the terms last."""
        return self.thrower if self.amendments % 2 else self.partner

    @property
    def title(self) -> str:
        return self.terms.purpose(self.purpose) or "a test"


@moves.add("propose")
def _offer_propose(sight: Sight) -> Iterator[Offer]:
    if (own := own_character(sight)) and health_of(sight, own).can_act:
        others = {seat.id: seat for seat in seated(sight, Role.PLAYER, Role.GM) if seat.id != own.id}
        choices = [Choice(seat.id, seat.name) for seat in others.values()]
        fields = [Field("partner", "choice", "With", choices=choices), *own_test_fields(sight, own)]
        fields = with_defaults(fields, habit(sight, own, "propose"))
        help = "They agree the terms, and are the second hand in your chops."
        do = partial(_propose, own, others)
        yield Offer("Agree a test with someone", do, fields, subject=own.id, menu="Your character", help=help)


def _propose(
    own: Character, others: Mapping[str, Seat], turn: Turn, *, partner: str, purpose: str, seen_by: str, **values: Any
) -> None:
    other = others[partner].party
    remember(turn, own, "propose", {**values, "partner": partner})
    proposal = Proposal(turn.new_id(), own.party, other, read_terms(turn, own, **values), purpose, seen_by)
    turn.put(proposal, with_gm(own.reader, other.reader))


def _to_answer(sight: Sight) -> list[Proposal]:
    return [each for each in sight.all(Proposal) if sight.plays and sight.is_(each.waiting_for.reader)]


@moves.add("agree")
def _offer_agree(sight: Sight) -> Iterator[Offer]:
    for each in _to_answer(sight):
        yield Offer("Agree", partial(_agree, each), subject=each.id, step=str(each.amendments), wanted=True, menu=MENU)


def _agree(proposal: Proposal, turn: Turn) -> None:
    turn.drop(proposal)
    test, parties = proposal.terms.build(turn.rules), [proposal.thrower, proposal.partner]
    audience = with_gm(*audience_named(proposal.seen_by), *(party.reader for party in parties))
    text = f"{proposal.thrower.name} and {proposal.partner.name} agree on {proposal.title}"
    turn.say("agreement", text, audience, lines=[f"{test.title}, {test.describe()}."])
    open_test(turn, test, parties, proposal.terms.purpose(proposal.purpose), audience, asker=proposal.thrower.id)


@moves.add("amend")
def _offer_amend(sight: Sight) -> Iterator[Offer]:
    for each in _to_answer(sight):
        fields = [Field("pool", "number", "Pool", default=each.terms.pool, least=0, most=POOL_LIMIT)]
        if each.terms.test == TIL_WIN:
            fields.append(replace(DIFFICULTY, default=each.terms.difficulty))
        step = str(each.amendments)
        yield Offer("Suggest other terms", partial(_amend, each), fields, subject=each.id, step=step, menu=MENU)


def _amend(proposal: Proposal, turn: Turn, pool: int, difficulty: int = 1) -> None:
    terms = replace(proposal.terms, pool=pool, difficulty=difficulty)
    turn.put(replace(proposal, terms=terms, amendments=proposal.amendments + 1))


@moves.add("decline")
def _offer_decline(sight: Sight) -> Iterator[Offer]:
    for each in sight.all(Proposal) if sight.plays else ():
        label = "Decline" if sight.is_(each.waiting_for.reader) else "Call it off"
        yield Offer(label, partial(_decline, each), subject=each.id, menu=MENU, undoable=True)


def _decline(proposal: Proposal, turn: Turn) -> None:
    text = f"{proposal.thrower.name} and {proposal.partner.name} do not agree on {proposal.title}"
    turn.say("agreement", text, turn.audience_of(proposal))
    turn.drop(proposal)
