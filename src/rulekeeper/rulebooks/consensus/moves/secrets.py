"""What an actor keeps to itself: its brief, its draft and its secret arguments."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from rulekeeper.authoring.features import groups, reports, rounds
from rulekeeper.authoring.moves import PROSE, Ask, Form, MoveOn, Offer
from rulekeeper.authoring.state import PUBLIC, Group, Piece, Pieces, Transaction, VisibleState

from ..state.facts import Lodged
from ..state.pieces import GM_NOTES, Actor, Assessment, Brief, Draft, Ending, SecretArgument, Sort, privy_to
from ..state.turn_order import order_of
from ..state.wording import gist, lines_of
from .arguing import Pleading, fill_pleading, has_turn
from .arguments import checked_reasons, fact_of, make, take_turn
from .fields import Claim
from .flow import move_on

MENU = "Secrets"


def _told(pieces: Pieces, secret: Brief | SecretArgument) -> tuple[str, Sequence[str]]:
    """A headline, and the lines beneath it."""
    if isinstance(secret, SecretArgument):
        lines = [f"Set off by: {secret.trigger}", *(f"For: {reason}" for reason in lines_of(secret.reasons))]
        return f"A secret argument from {pieces.get(Group, secret.actor).name}: {secret.text}", lines
    headline = "The GM's notes" if secret.id == GM_NOTES else f"The brief for {pieces.get(Group, secret.id).name}"
    return headline, [secret.text, *(f"Objective: {objective}" for objective in secret.objectives)]


def give_brief(table: Transaction, brief: Brief) -> None:
    if brief != (table.find(Brief, brief.id) or Brief(brief.id)):
        headline, lines = _told(table, table.put(brief, privy_to(brief.id)))
        table.say("brief", headline, privy_to(brief.id), lines=lines)


def _keeps_secrets_of(seen: VisibleState, actor: str) -> bool:
    """The GM does. With no GM, players keep their own."""
    return seen.is_gm if order_of(seen).has_gm else order_of(seen).speaks_for(seen, actor)


class GiveBrief(MoveOn[Actor], name="brief", label="Brief a side", edits=True):
    text: Annotated[str, Ask("Private brief", PROSE)] = ""
    objectives: Annotated[str, Ask("Objectives", PROSE, help="One to a line.")] = ""

    @classmethod
    def offers(cls, seen: VisibleState, actor: Actor) -> Iterator[Offer]:
        if _keeps_secrets_of(seen, actor.id):
            group = seen.get(Group, actor.id)
            yield Offer(f"Brief {group.name}", help=groups.who_reads(seen, group))

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, actor: Actor) -> None:
        if brief := seen.find(Brief, actor.id):
            form.start_from({"text": brief.text, "objectives": "\n".join(brief.objectives)})

    def apply(self, table: Transaction, actor: Actor) -> None:
        give_brief(table, Brief(actor.id, self.text, lines_of(self.objectives)))


class ShareDraft(MoveOn[Group], name="draft", label="Share the draft", subjects=groups.teams_of):
    pleading: Pleading

    @classmethod
    def offers(cls, seen: VisibleState, side: Group) -> Iterator[Offer]:
        if seen.find(Actor, side.id) and not rounds.round_of(seen).over:
            yield Offer(help=groups.who_reads(seen, side))

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, side: Group) -> None:
        fill_pleading(form, seen, side.id)

    def apply(self, table: Transaction, side: Group) -> None:
        """Each version goes to the side's record, so that nothing is lost when two write at once."""
        claim, by = self.pleading.claim, table.seat.name
        table.put(Draft(side.id, claim.text, claim.reasons, by, self.pleading.towards, self.pleading.rater))
        table.say("draft", f"{by} drafts: {claim.text}", privy_to(side.id), lines=lines_of(claim.reasons))


class Lodge(MoveOn[Actor], name="lodge", label="Lodge a secret argument"):
    claim: Claim
    trigger: Annotated[str, Ask("What will set it off?", PROSE)]

    @classmethod
    def offers(cls, seen: VisibleState, actor: Actor) -> Iterator[Offer]:
        if has_turn(seen, actor.id):
            readers = groups.who_reads(seen, seen.get(Group, actor.id))
            help = f"It is your argument for this round, and the others learn only that. {readers}"
            yield Offer(step=rounds.round_of(seen).number, help=help)

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState, actor: Actor) -> None:
        form.start_from(seen.find(Draft, actor.id))

    def apply(self, table: Transaction, actor: Actor) -> None:
        checked_reasons(self.claim)
        argument = table.put(replace(take_turn(table, actor.id), result=Ending.LODGED.value))
        table.drop(table.find(Draft, actor.id))
        table.log(fact_of(Lodged, argument))
        secret = SecretArgument(argument.id, actor.id, self.claim.text, self.claim.reasons, self.trigger)
        headline, lines = _told(table, table.put(secret, privy_to(actor.id)))
        table.say("lodged", headline, privy_to(actor.id), lines=lines)
        move_on(table)


class Spring(MoveOn[SecretArgument], name="spring", label="Set off a secret argument", when=rounds.under_way):
    """Everyone will see it, and it is judged and rolled."""

    @classmethod
    def offers(cls, seen: VisibleState, secret: SecretArgument) -> Iterator[Offer]:
        if _keeps_secrets_of(seen, secret.actor):
            yield Offer(f"Set it off: {gist(secret.text)}")

    def apply(self, table: Transaction, secret: SecretArgument) -> None:
        argument = take_turn(table, secret.actor, Sort.SECRET, secret.trigger)
        table.drop(secret)
        make(table, argument, Claim(text=secret.text, reasons=secret.reasons))
        move_on(table)


class OpenBriefs(reports.OpenSecrets):
    """Everyone will see the briefs, your notes, hidden tracks and unsprung arguments. Channels stay private."""

    def apply(self, table: Transaction) -> None:
        super().apply(table)
        for assessment in table.all(Assessment):
            table.put(assessment, PUBLIC)

    def secrets(self, table: Pieces) -> Iterator[tuple[Piece, str, Sequence[str]]]:
        for brief in table.all(Brief):
            yield brief, *_told(table, brief)
        for argument in table.all(SecretArgument):
            yield argument, *_told(table, argument)
