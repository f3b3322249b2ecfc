"""The table's own name and house rules."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rulekeeper.table.fields import Field
from rulekeeper.table.forms import field_for
from rulekeeper.table.offers import Moves, Offer
from rulekeeper.table.seats import Settings
from rulekeeper.table.sight import Sight
from rulekeeper.table.turn import Turn

moves = Moves()
MENU = "Table"


def adopt(turn: Turn, given: Mapping[str, object]) -> None:
    """Change house rules. Tests that are already open keep those that they were asked under."""
    switches = {switch.name: switch for switch in turn.rulebook.switches}
    read = turn.rulebook.house_rules(given)
    changed = {switches[name]: value for name, value in read.items() if value != switches[name].setting(turn.rules)}
    if changed:
        rules = {**turn.rules, **{switch.name: switch.kind.plain(value) for switch, value in changed.items()}}
        turn.put(replace(turn.get(Settings), rules=rules))
        lines = [f"{switch.name} = {switch.kind.write(value)}" for switch, value in changed.items()]
        turn.say("house-rules", "House rules, from here on", lines=lines)


@moves.for_gm("house-rules")
def _offer_house_rules(sight: Sight) -> Iterator[Offer]:
    seldom = sight.rulebook.other_switches
    fields = [
        field_for(switch.name, switch.kind, switch.setting(sight.rules), switch.help, folded=switch in seldom)
        for switch in sight.rulebook.switches
    ]
    if fields:
        help = "Changes touch only tests that are asked for afterwards."
        yield Offer(
            "House rules", lambda turn, **given: adopt(turn, given), fields, menu=MENU, help=help, undoable=True
        )


@moves.for_gm("rename-table")
def _offer_rename(sight: Sight) -> Iterator[Offer]:
    fields = [Field("name", "text", "Name", default=sight.get(Settings).name)]
    yield Offer("Rename the table", _rename, fields, menu=MENU, undoable=True)


def _rename(turn: Turn, name: str) -> None:
    turn.put(replace(turn.get(Settings), name=name))
    turn.say("table", f"The table is now called {name}")
