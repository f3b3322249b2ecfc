"""A test with no GM at hand: one player proposes its terms, and another agrees or opposes, and is the second hand."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring.hooks import SeatChanged, Undone, on, on_result, open_test
from rulekeeper.authoring.moves import Ask, Form, MoveOn, Offer, Purpose, SeenBy
from rulekeeper.authoring.state import Role, Seat, Settled, Transaction, VisibleState, seated

from ..rules.chops import POOL
from ..state.characters import Character, character_of, health_of
from ..state.facts import Wounded
from ..state.scenes import Proposal
from ..state.terms import TIL_WIN, ChopTerms
from .pools import DIFFICULTY, ChopFields, Privacy, ask_pool, habit, hands
from .tests import able_character

MENU = "Tests"


class Propose(
    MoveOn[Character], name="propose", label="Agree a test with someone", subjects=able_character, listed=True
):
    """They agree the terms, and are the second hand in your chops."""

    partner: Annotated[Seat, Ask("With")]
    chopping: ChopFields
    purpose: Purpose = ""
    seen_by: Privacy = SeenBy.PARTIES

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, own: Character) -> None:
        form.set("partner", among=[seat for seat in seated(seen, Role.PLAYER, Role.GM) if seat.id != own.id])
        ask_pool(form, seen, own.sheet, "chops", usual=habit(seen, own.id, "propose"))

    def apply(self, table: Transaction, own: Character) -> None:
        # The kind of test is folded out of sight, so it is not kept.
        self.chopping.remember(table, own, "propose", partner=self.partner.id, test=TIL_WIN)
        terms = self.chopping.terms(table, own)
        table.put(Proposal(table.action, own.as_party(), self.partner.party, terms, self.purpose, self.seen_by))


class ProposalAnswer(MoveOn[Proposal]):
    @classmethod
    def offers(cls, seen: VisibleState, proposal: Proposal) -> Iterator[Offer]:
        if not proposal.opposed and seen.is_(proposal.waiting_for.reader):
            yield Offer(step=proposal.amendments)


class Agree(ProposalAnswer, name="agree", label="Agree", wanted=True):
    def apply(self, table: Transaction, proposal: Proposal) -> None:
        _begin(table, _accept(table, proposal), proposal.terms, asker=proposal.thrower.id)


def _accept(table: Transaction, proposal: Proposal) -> Proposal:
    """Until now the partner was only a seat: proposing a test to someone does not tell you whom they play."""
    table.begin_action(proposal.id)
    proposal = replace(proposal, partner=character_of(table, proposal.partner.id).as_party())
    test = proposal.terms.build(table.rules)
    text = f"{proposal.thrower.name} and {proposal.partner.name} agree on {proposal.title}"
    table.say("agreement", text, proposal.test_audience, lines=[f"{test.title}, {test.describe()}."])
    return proposal


def _begin(table: Transaction, proposal: Proposal, terms: ChopTerms, asker: str = "") -> None:
    table.drop(proposal)
    test, parties, purpose = (
        terms.build(table.rules),
        [proposal.thrower, proposal.partner],
        terms.purpose(proposal.purpose),
    )
    open_test(table, test, parties, purpose, proposal.test_audience, action=proposal.id, asker=asker)


class OpposeProposal(ProposalAnswer, name="oppose-proposal", label="Oppose it"):
    """You throw first, and each success adds 1 to their difficulty."""

    chopping: ChopFields

    @classmethod
    def offers(cls, seen: VisibleState, proposal: Proposal) -> Iterator[Offer]:
        partner = proposal.partner
        if proposal.terms.test == TIL_WIN and proposal.waiting_for == partner and health_of(seen, partner.id).can_act:
            yield from super().offers(seen, proposal)

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, proposal: Proposal) -> None:
        own = character_of(seen, proposal.partner.id)
        ask_pool(form, seen, own.sheet, "test", "difficulty", usual=habit(seen, own.id, "oppose"))

    def apply(self, table: Transaction, proposal: Proposal) -> None:
        proposal = table.put(replace(_accept(table, proposal), opposed=True))
        own, drawn = character_of(table, proposal.partner.id), self.chopping.drawn
        self.chopping.remember(table, own, "oppose")
        terms = self.chopping.opposing(table, own)
        open_test(
            table,
            terms.build(table.rules),
            hands(proposal.partner, proposal.thrower, drawn=drawn),
            terms.purpose(f"opposes {proposal.thrower.name}"),
            proposal.test_audience,
            then=_after_opposing,
            about=[proposal.id],
            action=proposal.id,
            draw=drawn,
            asker=own.id,
        )


@on_result("fools.proposal-opposed")
def _after_opposing(table: Transaction, settled: Settled) -> None:
    """Having seen the opposition's successes, the thrower cannot call the test off."""
    if proposal := table.find(Proposal, settled.asked.about[0]):
        if settled.result is None:
            table.put(replace(proposal, opposed=False))
        else:
            _begin(table, proposal, proposal.terms.opposed_by(settled.count))


class AmendProposal(ProposalAnswer, name="amend", label="Suggest other terms"):
    pool: Annotated[int, Ask("Pool", POOL)]
    difficulty: Annotated[int, Ask("Difficulty", DIFFICULTY)] = 1

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, proposal: Proposal) -> None:
        form.start_from(proposal.terms)
        if proposal.terms.test != TIL_WIN:
            form.omit("difficulty")

    def apply(self, table: Transaction, proposal: Proposal) -> None:
        table.begin_action(proposal.id)
        terms = replace(proposal.terms, pool=self.pool, difficulty=self.difficulty)
        table.put(replace(proposal, terms=terms, amendments=proposal.amendments + 1))


class Decline(MoveOn[Proposal], name="decline", label="Decline a proposed test"):
    @classmethod
    def offers(cls, seen: VisibleState, proposal: Proposal) -> Iterator[Offer]:
        if not proposal.opposed:
            yield Offer("Decline" if seen.is_(proposal.waiting_for.reader) else "Call it off")

    def apply(self, table: Transaction, proposal: Proposal) -> None:
        text = f"{proposal.thrower.name} and {proposal.partner.name} do not agree on {proposal.title}"
        table.say("agreement", text, proposal.known_to())
        table.drop(proposal)


@on(SeatChanged, Wounded, Undone)
def _call_off_what_cannot_be_thrown(table: Transaction, _: object) -> None:
    for proposal in table.all(Proposal):
        seats = [table.get(Seat, party.id) for party in (proposal.thrower, proposal.partner)]
        if not (all(seat.plays for seat in seats) and health_of(table, proposal.thrower.id).can_act):
            table.say("agreement", f"Called off: {proposal.title}", proposal.known_to())
            table.drop(proposal)
