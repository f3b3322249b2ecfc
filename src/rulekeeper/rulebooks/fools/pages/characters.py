"""The screens of one character and of the GM's roster, and what is printed or saved from them."""

from rulekeeper.authoring import Number
from rulekeeper.authoring.moves import Refused
from rulekeeper.authoring.pages import Download, Shown, Visit
from rulekeeper.authoring.state import Settings
from rulekeeper.authoring.words import fold, match

from ..files.export import write_markdown, write_roster
from ..state.characters import Character, character_of, is_at_table, own_character, player_of
from ..view.table import character_view, roster

_PRINT_RUN = 20
_WRITERS = {"md": write_markdown, "csv": write_roster}


def whose(visit: Visit) -> Character | None:
    """A player's own character; for a GM, the one named by `who`, if any."""
    if not visit.seen.plays:
        raise Refused("only players and GMs have characters")
    if (own := own_character(visit.seen)) or not (id := visit.form.get("who", "")):
        return own
    if not is_at_table(visit.seen, id):
        raise Refused("that character has been handed out or retired: find it on the roster")
    return character_of(visit.seen, id)


def _written(visit: Visit) -> list[Character]:
    one = whose(visit)
    if not (written := [each for each in ([one] if one else visit.seen.all(Character)) if each.has_sheet]):
        raise Refused("there is no sheet yet")
    return written


def show_sheet(visit: Visit) -> Shown:
    if (character := whose(visit)) is None:
        return show_roster(visit)
    context = {"character": character_view(visit.seen, character), "standing": character.standing}
    return Shown("fools/sheet.html", {**context, "player": player_of(visit.seen, character)}, character.name)


def show_roster(visit: Visit) -> Shown:
    if not visit.seen.is_gm:
        raise Refused("only a GM sees the roster")
    lines, sought = roster(visit.seen), fold(find := visit.form.get("find", ""))
    found = [each for each in lines if sought in fold(f"{each.name} {each.player}")] if sought else lines
    return Shown("fools/roster.html", {"found": found, "find": find, "size": len(lines)}, "Roster")


def show_print(visit: Visit) -> Shown:
    """A run at a time, since a whole roster would keep the table waiting. Those that have players come first."""
    seen = visit.seen
    written = sorted(_written(visit), key=lambda each: not player_of(seen, each))
    start = Number(0, len(written) - 1).read(visit.form.get("from", 0), "the first sheet")
    run = written[start : start + _PRINT_RUN]
    sheets = [(character_view(seen, each), player_of(seen, each)) for each in run]
    slips = [(player, code) for each, player in sheets if player and (code := visit.personal_code(each.id))]
    return Shown("fools/print.html", {"sheets": sheets, "slips": slips, "start": start, "size": len(written)})


def export(visit: Visit) -> Download:
    written, rules = _written(visit), visit.seen.rules
    suffix = match(visit.form.get("format", "md"), _WRITERS, "format")
    name = f"{visit.seen.get(Settings).name} roster" if written[1:] else written[0].name
    return Download(f"{name}.{suffix}", lambda: _WRITERS[suffix]((each.sheet for each in written if each.sheet), rules))
