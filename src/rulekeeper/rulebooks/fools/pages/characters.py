"""The screens of one character, and of the GM's roster."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.engine.terms import Number
from rulekeeper.engine.words import fold, match
from rulekeeper.rulebooks.fools.files.export import write_markdown, write_roster
from rulekeeper.rulebooks.fools.files.review import review_upload
from rulekeeper.rulebooks.fools.pages.builder import Builder
from rulekeeper.rulebooks.fools.pages.layout import blocks
from rulekeeper.rulebooks.fools.play.characters import (
    Character,
    find_character,
    on_the_roster,
    own_character,
    player_of,
)
from rulekeeper.rulebooks.fools.play.picture import portrait
from rulekeeper.rulebooks.fools.rules.characters import switches
from rulekeeper.rulebooks.fools.rules.characters.changes import changes
from rulekeeper.rulebooks.fools.rules.characters.sheet import Sheet
from rulekeeper.rulebooks.pages import Download, Shown, Visit
from rulekeeper.table.fields import Upload
from rulekeeper.table.refusals import Refused

_PRINT_RUN = 50
_FORMATS = {"md": (write_markdown, "text/markdown; charset=utf-8"), "csv": (write_roster, "text/csv; charset=utf-8")}


def _whose(visit: Visit) -> Character | None:
    """A player's own character; for a GM, the one named by `who`, if any."""
    if not visit.sight.is_gm:
        if own := own_character(visit.sight):
            return own
        raise Refused("only players and GMs have characters")
    if not (id := visit.form.get("who")):
        return None
    if character := find_character(visit.sight, id):
        return character
    raise Refused("that character has been handed out or retired: find it on the roster")


def _written(visit: Visit) -> Sequence[tuple[Character, Sheet]]:
    one = _whose(visit)
    written = [(each, each.sheet) for each in ([one] if one else visit.sight.all(Character)) if each.sheet]
    if not written:
        raise Refused("there is no sheet yet")
    return written


def show_sheet(visit: Visit) -> Shown:
    if (character := _whose(visit)) is None:
        return show_roster(visit)
    sheet, proposed = character.sheet, character.proposed
    context = {
        "character": portrait(visit.sight, character),
        "player": player_of(visit.sight, character),
        "blocks": blocks(sheet, visit.sight.rules) if sheet else [],
        "changes": changes(sheet, proposed) if sheet and proposed else [],
    }
    return Shown("fools/sheet.html", context)


def show_roster(visit: Visit) -> Shown:
    if not visit.sight.is_gm:
        raise Refused("only a GM sees the roster")
    sought = fold(visit.form.get("find", ""))
    found = [each for each in visit.view.picture.roster if sought in fold(f"{each.name} {each.player}")]
    return Shown("fools/roster.html", {"found": found, "find": visit.form.get("find", "")})


def show_builder(visit: Visit) -> Shown:
    character, rules = _whose(visit), visit.sight.rules
    start = character.proposed or character.sheet if character else None
    grown = character is not None and character.approved
    builder = Builder(start, visit.form, rules, grown=grown)
    tally = builder.tally()
    context = {"builder": builder, "tally": tally, "essences": builder.known[switches.ESSENCES], "saving": None}
    context["character"] = character
    if visit.form.get("step") == "review" and not tally.problems:
        context["saving"] = _saving(visit, character, tally.sheet)
    return Shown("fools/builder.html", context)


def _brought(form: Mapping[str, str], uploads: Mapping[str, Upload]) -> Upload | None:
    """A file that was just chosen, or else what is pasted, or else the file from the last preview."""
    text = form.get("text", "")
    pasted = Upload("", text.encode(errors="replace")) if text.strip() else None
    return uploads.get("chosen") or pasted or uploads.get("file")


def read_ahead(form: Mapping[str, str], uploads: Mapping[str, Upload], rules: HouseRules) -> None:
    if upload := _brought(form, uploads):
        with suppress(BadInput):  # The preview says what is wrong.
            review_upload(upload.name, upload.content, rules)


def show_import(visit: Visit) -> Shown:
    """A preview of what was pasted or uploaded. Nothing is saved until its own button is pressed."""
    character, upload = _whose(visit), _brought(visit.form, visit.uploads)
    context: dict[str, object] = {"character": character, "pasted": visit.form.get("text", ""), "upload": upload}
    context |= {"fault": "", "saving": None, "reviews": [], "names": []}
    if upload is None:
        return Shown("fools/import.html", context)
    try:
        roster, reviews = review_upload(upload.name, upload.content, visit.sight.rules)
    except BadInput as error:
        return Shown("fools/import.html", {**context, "fault": str(error)})
    names, picked = [each.sheet.name for each in roster.characters], visit.form.get("pick")
    reviews = [reviews[names.index(picked)]] if character and picked in names else reviews
    context |= {"names": names, "picked": picked}
    saving = None if reviews[1:] else _saving(visit, character, reviews[0].sheet)
    return Shown("fools/import.html", {**context, "reviews": reviews, "remarks": roster.remarks, "saving": saving})


def _saving(visit: Visit, character: Character | None, sheet: Sheet) -> dict[str, object]:
    """What the last step shows and sends."""
    rules = visit.sight.rules
    namesakes = (each for each in on_the_roster(visit.sight.all(Character)) if fold(each.name) == fold(sheet.name))
    old = character or next(namesakes, None)
    return {
        "sheet": sheet,
        "blocks": blocks(sheet, rules),
        "text": write_markdown([sheet], rules).decode(),
        "character": old,
        "changes": changes(old.sheet, sheet) if old and old.sheet else [],
    }


def show_print(visit: Visit) -> Shown:
    """A run at a time, since a whole roster would keep the table waiting."""
    sight, written = visit.sight, _written(visit)
    start = Number(0, len(written) - 1).read(visit.form.get("from", 0), "the first sheet")
    sheets = [
        (portrait(sight, each), blocks(sheet, sight.rules), player_of(sight, each), visit.personal_code(each.id))
        for each, sheet in written[start : start + _PRINT_RUN]
    ]
    following = start + _PRINT_RUN if written[start + _PRINT_RUN :] else None
    return Shown("fools/print.html", {"sheets": sheets, "following": following})


def export(visit: Visit) -> Download:
    sheets, suffix = [sheet for _, sheet in _written(visit)], match(visit.form.get("format", "md"), _FORMATS, "format")
    write, media_type = _FORMATS[suffix]
    name = sheets[0].name if len(sheets) == 1 else f"{visit.view.name} roster"
    return Download(f"{name}.{suffix}", lambda: write(sheets, visit.sight.rules))
