"""The table's own name and house rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from rulekeeper.table.forms import Ask, Extras, Form
from rulekeeper.table.move import By, Move
from rulekeeper.table.seats import Settings
from rulekeeper.table.term_fields import field_for, label_for
from rulekeeper.table.transaction import Transaction
from rulekeeper.table.visible import VisibleState

MENU = "Table"


def adopt_rules(table: Transaction, given: Mapping[str, object]) -> None:
    """Change house rules. Tests that are already open keep those that they were asked under."""
    switches = {switch.name: switch for switch in table.rulebook.switches}
    read = table.rulebook.house_rules(given)
    changed = {switches[name]: value for name, value in read.items() if value != switches[name].setting(table.rules)}
    if changed:
        rules = {**table.rules, **{switch.name: switch.kind.plain(value) for switch, value in changed.items()}}
        table.put(replace(table.get(Settings), rules=rules))
        lines = [f"{label_for(switch.name)}: {switch.kind.write(value)}" for switch, value in changed.items()]
        table.say("house-rules", "House rules, from here on", lines=lines)


def _has_switches(seen: VisibleState) -> bool:
    return bool(seen.rulebook.switches)


class SetHouseRules(Move, name="house-rules", label="Set house rules", by=By.GM, when=_has_switches, edits=True):
    """Changes touch only tests that are asked for afterwards."""

    switches: Extras

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        for switch in seen.rulebook.switches:
            seldom = switch in seen.rulebook.other_switches
            form.add(field_for(switch.name, switch.kind, switch.setting(seen.rules), switch.help, folded=seldom))

    def apply(self, table: Transaction) -> None:
        adopt_rules(table, self.switches)


class RenameTable(Move, name="rename-table", label="Rename the table", by=By.GM, edits=True):
    name: Annotated[str, Ask("Name")]

    @classmethod
    def fill_form(cls, form: Form, seen: VisibleState) -> None:
        form.start_from(seen.get(Settings))

    def apply(self, table: Transaction) -> None:
        table.put(replace(table.get(Settings), name=self.name))
        table.say("table", f"The table is now called {self.name}")
