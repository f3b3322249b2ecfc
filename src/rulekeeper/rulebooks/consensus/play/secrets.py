"""What an actor keeps to itself: its brief, its channel, its draft and its secret arguments."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rulekeeper.rulebooks.consensus.play.arguing import drafted, own_argument, own_turns, spend_draft
from rulekeeper.rulebooks.consensus.play.cases import call_for, lines_of, make, within_reason
from rulekeeper.rulebooks.consensus.play.floor import Floor
from rulekeeper.rulebooks.consensus.play.flow import move_on
from rulekeeper.rulebooks.consensus.play.pieces import (
    GM_NOTES,
    Brief,
    Channel,
    Draft,
    Ending,
    History,
    Lodged,
    Sort,
    privy_to,
)
from rulekeeper.rulebooks.consensus.play.telling import gist, tell
from rulekeeper.table.audience import PUBLIC, Audience
from rulekeeper.features.counters import Counter
from rulekeeper.table.fields import Field, named_choices, prose
from rulekeeper.table.old_moves import Moves, Offer
from rulekeeper.table.pieces import Pieces
from rulekeeper.table.seats import Group
from rulekeeper.table.visible import VisibleState
from rulekeeper.table.transaction import Transaction

moves = Moves()
MENU = "Secrets"
OPENED = "opened"
"""The kind of an entry that tells a secret after the end."""
_MESSAGES_SHOWN = 4


def _only(floor: Floor, actor: Group) -> str:
    return f"Only {actor.name}{' and the GM' if floor.has_gm else ''} will see it."


def _brief_title(pieces: Pieces, brief: Brief) -> str:
    return "The GM's notes" if brief.id == GM_NOTES else f"The brief for {pieces.get(Group, brief.id).name}"


def give_brief(turn: Transaction, brief: Brief) -> None:
    if brief != (turn.find(Brief, brief.id) or Brief(brief.id)):
        turn.put(brief, privy_to(brief.id))
        turn.say("brief", _brief_title(turn, brief), privy_to(brief.id), lines=_brief_lines(brief))


def _brief_lines(brief: Brief) -> list[str]:
    return [brief.text, *(f"Objective: {objective}" for objective in brief.objectives)]


@moves.add("brief")
def _offer_brief(sight: VisibleState) -> Iterator[Offer]:
    """With no GM, players set their own aims."""
    floor = sight.once(Floor)
    for actor in floor.actors:
        if sight.is_gm if floor.has_gm else floor.speaks_for(sight, actor.id):
            brief = sight.find(Brief, actor.id) or Brief(actor.id)
            objectives = "\n".join(brief.objectives)
            fields = [
                prose("text", "Private brief", default=brief.text, required=False),
                prose("objectives", "Objectives", default=objectives, required=False, help="One to a line."),
            ]
            do = partial(_brief, actor.id)
            help = _only(floor, actor)
            yield Offer(f"Brief {actor.name}", do, fields, subject=actor.id, menu=MENU, help=help, undoable=True)


def _brief(actor: str, turn: Transaction, text: str, objectives: str) -> None:
    give_brief(turn, Brief(actor, text, lines_of(objectives)))


def _teams(floor: Floor, sight: VisibleState) -> list[Group]:
    return [
        actor for actor in floor.actors if (actor.joinable or actor.seats[1:]) and floor.speaks_for(sight, actor.id)
    ]


@moves.add("tell-side")
def _offer_tell(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    message = prose("text", "Message")
    for side in [] if floor.solo else _teams(floor, sight):
        do = partial(_tell, sides=[side.id])
        yield Offer(f"Tell {side.name}", do, [message], subject=side.id, menu=MENU, help=_only(floor, side))
    if sight.is_gm and floor.has_gm and (sides := [actor for actor in floor.actors if actor.joinable]):
        fields = [Field("sides", "several", "To", choices=named_choices(sides)), message]
        yield Offer("Tell a side", _tell, fields, menu=MENU, help="No side will know which others were told.")


def _tell(turn: Transaction, sides: Sequence[str], text: str) -> None:
    for side in sides:
        turn.begin_changeset()
        message = turn.say("whisper", text, privy_to(side), data={"side": side})
        turn.begin_changeset()  # Apart from the message, which later ones must not keep from being voided.
        earlier = channel.latest if (channel := turn.find(Channel, side)) else ()
        turn.put(Channel(side, (*earlier, message.id)[-_MESSAGES_SHOWN:]), privy_to(side))


@moves.add("draft")
def _offer_draft(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    for side in [] if floor.round.over or floor.solo else _teams(floor, sight):
        do, fields = partial(_draft, side.id), own_argument(floor, sight, side.id)
        yield Offer("Share the draft", do, fields, subject=side.id, menu=MENU, help=_only(floor, side))


def _draft(side: str, turn: Transaction, text: str, reasons: str, **choices: str) -> None:
    """Each version goes to the side's channel, so that nothing is lost when two write at once."""
    turn.put(Draft(side, text, reasons, turn.seat.name, **choices), privy_to(side))
    turn.say("draft", f"{turn.seat.name} drafts: {text}", privy_to(side), lines=lines_of(reasons))


@moves.add("lodge")
def _offer_lodge(sight: VisibleState) -> Iterator[Offer]:
    floor = sight.once(Floor)
    for actor in own_turns(floor, sight):
        yield Offer(
            "Lodge a secret argument",
            partial(_lodge, actor),
            [*drafted(sight, actor.id), prose("trigger", "What will set it off?")],
            subject=actor.id,
            step=str(floor.round.number),
            menu=MENU,
            help=f"It is your argument for this round, and the others learn only that. {_only(floor, actor)}",
        )


def _lodge(actor: Group, turn: Transaction, text: str, reasons: str, trigger: str) -> None:
    within_reason(len(lines_of(reasons)))
    spend_draft(turn, actor.id)
    case = call_for(turn, actor.id, result=Ending.LODGED.value)
    lodged = turn.put(Lodged(case.id, actor.id, text, reasons, trigger), privy_to(actor.id))
    tell(turn, "lodged", f"{actor.name} lodges a secret argument", case)
    _say_lodged(turn, lodged, "lodged", privy_to(actor.id))
    move_on(turn)


def _say_lodged(turn: Transaction, lodged: Lodged, kind: str, audience: Audience) -> None:
    text = f"A secret argument from {turn.get(Group, lodged.actor).name}: {lodged.text}"
    lines = [f"Set off by: {lodged.trigger}", *(f"For: {reason}" for reason in lines_of(lodged.reasons))]
    turn.say(kind, text, audience, lines=lines)


@moves.add("spring")
def _offer_spring(sight: VisibleState) -> Iterator[Offer]:
    """The GM says when a trigger has come about. With no GM, only the arguer knows of it."""
    floor = sight.once(Floor)
    for lodged in sight.all(Lodged) if floor.under_way else ():
        if sight.is_gm if floor.has_gm else floor.speaks_for(sight, lodged.actor):
            label, help = f"Set it off: {gist(lodged.text)}", "Everyone will see it, and it is judged and rolled."
            yield Offer(label, partial(_spring, lodged), subject=lodged.id, menu=MENU, help=help)


def _spring(lodged: Lodged, turn: Transaction) -> None:
    turn.drop(lodged)
    make(turn, call_for(turn, lodged.actor, Sort.SECRET, cause=lodged.trigger), lodged.text, lodged.reasons)
    move_on(turn)


@moves.for_gm("open-secrets")
def _offer_open(sight: VisibleState) -> Iterator[Offer]:
    game = sight.once(Floor).round
    if game.over and not game.opened:
        help = "Everyone will see the briefs, your notes, hidden tracks and unsprung arguments. Channels stay private."
        yield Offer("Open the secrets", _open, menu=MENU, help=help)


def _open(turn: Transaction) -> None:
    turn.put(replace(Floor(turn).round, opened=True))
    turn.say("secrets", "The secrets are opened")
    for brief in turn.all(Brief):
        turn.put(brief, PUBLIC)
        turn.say(OPENED, _brief_title(turn, brief), lines=_brief_lines(brief))
    for lodged in turn.all(Lodged):
        _say_lodged(turn, turn.put(lodged, PUBLIC), OPENED, PUBLIC)
    for counter in turn.all(Counter):
        if turn.audience_of(counter) != PUBLIC:
            turn.say(OPENED, f"{turn.put(counter, PUBLIC).title} ends at {counter.value:,}")
        if history := turn.find(History, counter.id):
            turn.put(history, PUBLIC)
