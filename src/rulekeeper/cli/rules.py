"""`rulekeeper rules`: the switches that house rules may change."""

from collections.abc import Sequence

import click

from rulekeeper import rulebooks
from rulekeeper.cli.groups import UNOFFICIAL, installed
from rulekeeper.console.options import example, house_rule_options, house_rules_of_each, json_option
from rulekeeper.console.output import print_json, say
from rulekeeper.engine.house_rules import HouseRules, Origin, Switch
from rulekeeper.engine.rulebook import Rulebook
from rulekeeper.engine.terms import Word

_WHOSE = {Origin.BOOK: "the book's rule", Origin.CUSTOM: "the game's custom", Origin.RULING: "our ruling"}


@click.command(epilog=example("rules", "rules fools --rule overcome_difficulty=exceed"))
@click.argument("rulebook", required=False)
@house_rule_options
@json_option
def rules(rulebook: str | None, rule: Sequence[str], rules_file: str | None, as_json: bool) -> None:
    """List the rules that a table may change.

    Each comes with its values, its default, and whether that is the book's or ours. With --rule or --rules, this
    checks your house rules and shows what they change.
    """
    books = list(installed().values()) if rulebook is None else [rulebooks.find(rulebook)]
    in_force = house_rules_of_each(books, rule, rules_file)
    if as_json:
        print_json({"rulebooks": {book.name: _as_json(book, in_force[book.name]) for book in books}})
        return
    for book in books:
        say(f"{book.title} [{book.name}]", bold=True)
        say(book.credit)
        say("")
        for switch in book.switches:
            _show(switch, in_force[book.name])
        say("" if book.switches else "It has no switches.\n")
    say("Change one with --rule NAME=VALUE, or several with --rules FILE.")
    say(UNOFFICIAL)


def _show(switch: Switch, in_force: HouseRules) -> None:
    setting, whose = switch.setting(in_force), _WHOSE[switch.origin]
    if setting != switch.default:
        whose = f"your house rule; {whose} is {switch.kind.write(switch.default) or 'none'}"
    say(f"{switch.name} = {switch.kind.write(setting) or 'none'}  ({whose})", indent=2, bold=True)
    say(f"{switch.help} Takes {switch.kind.spelling}.", indent=6)


def _as_json(book: Rulebook, in_force: HouseRules) -> dict[str, object]:
    switches = {
        switch.name: {
            "value": switch.kind.plain(switch.setting(in_force)),
            "default": switch.kind.plain(switch.default),
            "values": switch.kind.words if isinstance(switch.kind, Word) else None,
            "takes": switch.kind.spelling,
            "origin": switch.origin,
            "help": switch.help,
        }
        for switch in book.switches
    }
    return {"title": book.title, "credit": book.credit, "switches": switches}
