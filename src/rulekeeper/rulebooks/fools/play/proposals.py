"""A test with no GM at hand: one player proposes its terms, and another agrees or opposes, and is the second hand."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from rulekeeper.rulebooks.fools.play.characters import Character, character_of, own_character
from rulekeeper.rulebooks.fools.play.rolling import own_test_fields
from rulekeeper.rulebooks.fools.play.terms import (
    CHOPS,
    DIFFICULTY,
    DRAWN,
    TIL_LOSE,
    TIL_WIN,
    Terms,
    habit,
    health_of,
    pool_fields,
    read_terms,
    remember,
    with_defaults,
)
from rulekeeper.rulebooks.fools.rules.chops import POOL_LIMIT
from rulekeeper.table.audience import Audience, with_gm
from rulekeeper.table.fields import Field, named_choices
from rulekeeper.table.lifecycle import open_test
from rulekeeper.table.old_moves import Moves, Offer, audience_named
from rulekeeper.table.open_tests import Settled
from rulekeeper.table.pieces import Piece
from rulekeeper.table.seats import Party, Role, Seat, seated
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

moves = Moves()
MENU = "Proposed tests"
SEQUEL = "fools.proposal-opposed"


class Proposal(Piece, kind="fools.proposal"):
    thrower: Party
    partner: Party
    terms: Terms
    purpose: str
    seen_by: str
    amendments: int = 0
    opposed: bool = False
    """The partner has accepted the terms, and is throwing against them first."""

    @property
    def waiting_for(self) -> Party:
        """Whoever did not name the terms last."""
        return self.thrower if self.amendments % 2 else self.partner

    @property
    def title(self) -> str:
        return self.terms.purpose(self.purpose) or "a test"

    @property
    def test_audience(self) -> Audience:
        """Until it is agreed, even a public test is between the two."""
        return with_gm(*audience_named(self.seen_by), self.thrower.reader, self.partner.reader)


@moves.add("propose")
def _offer_propose(sight: VisibleState) -> Iterator[Offer]:
    if (own := own_character(sight)) and health_of(sight, own).can_act:
        others = {seat.id: seat for seat in seated(sight, Role.PLAYER, Role.GM) if seat.id != own.id}
        choices = named_choices(others.values())
        fields = [Field("partner", "choice", "With", choices=choices), *own_test_fields(sight, own)]
        fields = with_defaults(fields, habit(sight, own, "propose"))
        help = "They agree the terms, and are the second hand in your chops."
        do = partial(_propose, own, others)
        yield Offer("Agree a test with someone", do, fields, subject=own.id, menu="Your character", help=help)


def _propose(
    own: Character,
    others: Mapping[str, Seat],
    turn: Transaction,
    *,
    partner: str,
    purpose: str,
    seen_by: str,
    **values: Any,
) -> None:
    other = others[partner].party
    usual = {name: value for name, value in values.items() if name != "test"}  # Its field is folded out of sight.
    remember(turn, own, "propose", {**usual, "partner": partner})
    proposal = Proposal(turn.new_id(), own.party, other, read_terms(turn, own, **values), purpose, seen_by)
    turn.put(proposal, with_gm(own.reader, other.reader))


def undecided(sight: VisibleState) -> list[Proposal]:
    return [each for each in sight.all(Proposal) if not each.opposed]


def _to_answer(sight: VisibleState) -> list[Proposal]:
    return [each for each in undecided(sight) if sight.plays and sight.is_(each.waiting_for.reader)]


@moves.add("agree")
def _offer_agree(sight: VisibleState) -> Iterator[Offer]:
    for each in _to_answer(sight):
        yield Offer("Agree", partial(_agree, each), subject=each.id, step=str(each.amendments), wanted=True, menu=MENU)


def _agree(proposal: Proposal, turn: Transaction) -> None:
    _announce(proposal, turn)
    _begin(proposal, turn, proposal.terms, asker=proposal.thrower.id)


def _announce(proposal: Proposal, turn: Transaction) -> None:
    test = proposal.terms.build(turn.rules)
    text = f"{proposal.thrower.name} and {proposal.partner.name} agree on {proposal.title}"
    turn.say("agreement", text, proposal.test_audience, lines=[f"{test.title}, {test.describe()}."])


def _begin(proposal: Proposal, turn: Transaction, terms: Terms, asker: str) -> None:
    turn.drop(proposal)
    parties, purpose = [proposal.thrower, proposal.partner], terms.purpose(proposal.purpose)
    open_test(turn, terms.build(turn.rules), parties, purpose, proposal.test_audience, asker=asker)


@moves.add("oppose-proposal")
def _offer_oppose(sight: VisibleState) -> Iterator[Offer]:
    help = "You throw first, and each success adds 1 to their difficulty."
    for each in _to_answer(sight):
        if each.terms.test == TIL_WIN and each.partner.id == each.waiting_for.id == sight.seat.id:
            own = character_of(sight, sight.seat)
            if health_of(sight, own).can_act:
                fields = with_defaults([*pool_fields(own.sheet, sight.rules), CHOPS], habit(sight, own, "oppose"))
                do, step = partial(_oppose, each, own), str(each.amendments)
                yield Offer("Oppose it", do, fields, subject=each.id, step=step, menu=MENU, help=help)


def _oppose(proposal: Proposal, own: Character, turn: Transaction, **values: Any) -> None:
    remember(turn, own, "oppose", values)
    drawn = values.pop("chops") == DRAWN
    terms = read_terms(turn, own, test=TIL_LOSE, **values)
    turn.put(replace(proposal, opposed=True))
    _announce(proposal, turn)
    test, purpose = terms.build(turn.rules), terms.purpose(f"opposes {proposal.thrower.name}")
    parties, audience = [own.party] if drawn else [own.party, proposal.thrower], proposal.test_audience
    open_test(turn, test, parties, purpose, audience, then=SEQUEL, about=[proposal.id], draw=drawn, asker=own.id)


def after_opposing(turn: Transaction, settled: Settled) -> None:
    """Having seen the opposition's successes, the thrower cannot call the test off."""
    if proposal := turn.find(Proposal, settled.asked.about[0]):
        if settled.result is None:
            turn.put(replace(proposal, opposed=False))
        else:
            _begin(proposal, turn, proposal.terms.opposed_by(settled.result), asker="")


@moves.add("amend")
def _offer_amend(sight: VisibleState) -> Iterator[Offer]:
    for each in _to_answer(sight):
        fields = [Field("pool", "number", "Pool", default=each.terms.pool, least=0, most=POOL_LIMIT)]
        if each.terms.test == TIL_WIN:
            fields.append(replace(DIFFICULTY, default=each.terms.difficulty))
        step = str(each.amendments)
        yield Offer("Suggest other terms", partial(_amend, each), fields, subject=each.id, step=step, menu=MENU)


def _amend(proposal: Proposal, turn: Transaction, pool: int, difficulty: int = 1) -> None:
    terms = replace(proposal.terms, pool=pool, difficulty=difficulty)
    turn.put(replace(proposal, terms=terms, amendments=proposal.amendments + 1))


@moves.add("decline")
def _offer_decline(sight: VisibleState) -> Iterator[Offer]:
    for each in undecided(sight) if sight.plays else ():
        label = "Decline" if sight.is_(each.waiting_for.reader) else "Call it off"
        yield Offer(label, partial(_decline, each), subject=each.id, menu=MENU, undoable=True)


def _decline(proposal: Proposal, turn: Transaction) -> None:
    text = f"{proposal.thrower.name} and {proposal.partner.name} do not agree on {proposal.title}"
    turn.say("agreement", text, turn.audience_of(proposal))
    turn.drop(proposal)


def call_off_proposals(turn: Transaction, seat: Seat) -> None:
    for proposal in turn.all(Proposal):
        if seat.id in (proposal.thrower.id, proposal.partner.id):
            turn.say("agreement", f"Called off: {proposal.title}", turn.audience_of(proposal))
            turn.drop(proposal)
