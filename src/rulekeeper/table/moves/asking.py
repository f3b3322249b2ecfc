"""Starting a test: the GM asks, a player makes one, or someone reports one that was thrown elsewhere."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.steps import Done
from rulekeeper.engine.test import Test
from rulekeeper.table.audience import GM, GM_ONLY, PUBLIC, Audience
from rulekeeper.table.conduct import lay_out, open_test, resume, settle
from rulekeeper.table.fields import Choice, Field, named_choices
from rulekeeper.table.forms import read_result, report_fields, term_fields
from rulekeeper.table.moves.answering import enter_faces
from rulekeeper.table.offers import Moves, Offer
from rulekeeper.table.seats import Party
from rulekeeper.table.sight import Sight
from rulekeeper.table.turn import Turn

moves = Moves()
PURPOSE = Field("purpose", "text", "What for", required=False)
_HIDES = [
    Choice("nothing", "Nothing"),
    Choice("terms", "The terms", "They see what they throw, but not what it means."),
    Choice("throw", "The throw", "They know the terms, and never see how it falls."),
    Choice("both", "Terms and throw", "They know only that they were asked."),
    Choice("everything", "That there is a test", "It is thrown now, and only you will see it."),
]


def seen_by_field(sight: Sight) -> Field:
    """To be read by `audience_named`."""
    choices = [Choice("everyone", "Everyone"), Choice("parties", f"Only those in it and the {sight.rulebook.gm}")]
    return Field("seen_by", "choice", "Seen by", default=choices[sight.play.private_tests].value, choices=choices)


def audience_named(seen_by: str) -> Audience:
    """Opening a test adds its parties."""
    return PUBLIC if seen_by == "everyone" else GM_ONLY


def own_parties(sight: Sight) -> list[Party]:
    """Those for whom this seat throws."""
    return [party for party in sight.play.parties(sight) if sight.is_(party.reader)]


def _others_field(parties: Sequence[Party]) -> Field:
    help = "The other sides, or a second hand for chops."
    return Field("others", "several", "With", required=False, choices=named_choices(parties), help=help, folded=True)


def _who_field(parties: Sequence[Party]) -> Field:
    return Field("who", "choice", "Who", default=parties[0].id, choices=named_choices(parties), folded=not parties[1:])


@moves.for_gm("ask")
def _offer_ask(sight: Sight) -> Iterator[Offer]:
    parties = sight.play.parties(sight)
    for test in sight.rulebook.tests:
        fields = [
            Field("who", "several", "Who", choices=named_choices(parties), help="Each makes a test of their own."),
            *term_fields(test, sight.rules),
            PURPOSE,
            seen_by_field(sight),
            _others_field(parties),
            Field("hide", "choice", "Hide from them", default="nothing", choices=_HIDES, folded=True),
            Field("draw", "flag", "Throw it for them now", folded=True),
        ]
        do = partial(_ask, test, {party.id: party for party in parties})
        yield Offer(test.title, do, fields, subject=test.name, menu="Ask for a test")


def _ask(
    kind: type[Test[Any]],
    parties: Mapping[str, Party],
    turn: Turn,
    *,
    who: Sequence[str],
    purpose: str,
    seen_by: str,
    others: Sequence[str],
    hide: str,
    draw: bool,
    **terms: object,
) -> None:
    test = kind.build(terms, turn.rules)
    for first in who:
        sides = [parties[id] for id in dict.fromkeys([first, *others])]
        if hide == "everything":
            open_test(turn, test, [replace(side, reader=GM) for side in sides], purpose, GM_ONLY, draw=True)
        else:
            open_test(
                turn,
                test,
                sides,
                purpose,
                audience_named(seen_by),
                hide_terms=hide in ("terms", "both"),
                hide_throw=hide in ("throw", "both"),
                draw=draw,
            )


@moves.add("test")
def _offer_test(sight: Sight) -> Iterator[Offer]:
    if not (sight.plays and sight.play.unasked and not sight.is_gm and (own := own_parties(sight))):
        return
    parties = sight.play.parties(sight)
    for test in sight.rulebook.tests:
        fields = [_who_field(own), *term_fields(test, sight.rules), PURPOSE, seen_by_field(sight)]
        fields.append(_others_field([party for party in parties if party not in own]))
        do = partial(_test, test, {party.id: party for party in parties})
        yield Offer(test.title, do, fields, subject=test.name, menu="Make a test")


def _test(
    kind: type[Test[Any]],
    parties: Mapping[str, Party],
    turn: Turn,
    *,
    who: str,
    purpose: str,
    seen_by: str,
    others: Sequence[str],
    **terms: object,
) -> None:
    sides = [parties[id] for id in (who, *others)]
    open_test(turn, kind.build(terms, turn.rules), sides, purpose, audience_named(seen_by), asker=turn.seat.id)


@moves.add("report")
def _offer_report(sight: Sight) -> Iterator[Offer]:
    if not (sight.is_gm or (sight.plays and sight.play.unasked)):
        return
    if not (parties := sight.play.parties(sight) if sight.is_gm else own_parties(sight)):
        return
    for test in sight.rulebook.tests:
        fields = [
            _who_field(parties),
            *term_fields(test, sight.rules),
            PURPOSE,
            *report_fields(test),
            seen_by_field(sight),
        ]
        do = partial(_report, test, {party.id: party for party in parties})
        yield Offer(test.title, do, fields, subject=test.name, menu="Record a test thrown elsewhere")


def _report(
    kind: type[Test[Any]],
    parties: Mapping[str, Party],
    turn: Turn,
    *,
    who: str,
    purpose: str,
    rolls: str,
    result: str,
    seen_by: str,
    **terms: object,
) -> None:
    asked = lay_out(turn, kind.build(terms, turn.rules), [parties[who]], purpose, audience_named(seen_by))
    test, run = resume(turn, asked)
    turn.put(asked, GM_ONLY)  # So that it can be voided or overruled like any other.
    if not rolls:
        if not result:
            raise BadInput("give what was thrown, or just the result")
        settle(turn, asked, read_result(test, result), reported=True)
        return
    enter_faces(run, rolls, whole=True)
    assert isinstance(run.step, Done)
    if result and read_result(test, result) != run.step.result:
        raise BadInput(f"those throws give {test.label(run.step.result)}, not {test.label(read_result(test, result))}")
    settle(turn, replace(asked, answers=tuple(run.answers)), run.step.result, reported=True)
