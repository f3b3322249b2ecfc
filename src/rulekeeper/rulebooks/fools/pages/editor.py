"""Building, editing or importing a sheet. Nothing is saved until it has been seen, with all that it would change."""

from collections.abc import Mapping
from hashlib import sha256

from rulekeeper.authoring import BadInput, Number
from rulekeeper.authoring.moves import Upload
from rulekeeper.authoring.pages import Shown, Visit

from ..files.export import write_markdown
from ..moves.roster import roster_arrivals
from ..moves.sheets import minds_sheets, revision, sheet_to_change
from ..moves.uploads import read_upload
from ..rules.characters.catalogue import catalogue
from ..rules.characters.check import check
from ..rules.characters.sheet import Sheet
from ..state.characters import Character, Standing
from ..state.sheets import FiledSheet, SheetCollection
from .builder import Builder
from .characters import whose
from .unused import loose_lines, with_line

Context = dict[str, object]


def show_builder(visit: Visit) -> Shown:
    """Its form carries the sheet that it began from, so that saving changes only what was changed in it."""
    character, carried = whose(visit), visit.form.get("start")
    try:
        start = FiledSheet(carried).sheet if carried else None
    except ValueError:
        raise BadInput("the form did not arrive whole: open it again") from None
    if carried is None and character:
        start = sheet_to_change(visit.seen, character)
    context, sheet = _building(visit, character, start)
    if sheet:
        context |= _review(visit, character, sheet, edited_from=start)
    context |= {"character": character, "start": FiledSheet.of(start).json if start else ""}
    return Shown("fools/build.html", context, f"Edit {start.name}" if start else "")


def show_import(visit: Visit) -> Shown:
    """It reads a file that was just chosen, or else what is pasted, or else the file from the last preview."""
    character, text = whose(visit), visit.form.get("text", "")
    pasted = Upload("", text.encode(errors="replace")) if text.strip() else None
    upload = visit.uploads.get("chosen") or pasted or visit.uploads.get("file")
    context: Context = {"character": character, "pasted": text * (upload is pasted), "upload": upload}
    context |= {"digest": _digest(upload) if upload else "", "casting": _casting(visit)}
    try:
        context |= _preview(visit, character, upload) if upload else {}
    except BadInput as error:
        context["fault"] = str(error)
    return Shown("fools/import.html", context)


def _preview(visit: Visit, character: Character | None, upload: Upload) -> Context:
    file = visit.read(read_upload, upload)
    if file.characters[1:] and not character:
        arrivals = roster_arrivals(visit.seen, [each.sheet for each in file.characters], **_casting(visit))
        summary = SheetCollection(visit.seen.rules).summary(arrivals)
        return {"file": file, "arrivals": arrivals, "summary": summary}
    # What was picked in another file says nothing of this one.
    form = visit.form if visit.form.get("read") == _digest(upload) else {}
    if not (picked := form.get("pick", "") if file.characters[1:] else "0"):
        return {"file": file}
    read = file.characters[Number(0, len(file.characters) - 1).read(picked, "the character")]
    known, sheet = catalogue(visit.seen.rules), read.sheet
    loose = list(loose_lines(read, known, form))
    for each in loose:
        sheet = with_line(sheet, each, known)
    context: Context = {"file": file, "read": read, "loose": loose, "known": known}
    building, ready = _building(visit, character, sheet) if "step" in form else ({}, sheet)
    as_read = None if ready == read.sheet else read.sheet
    return context | building | (_review(visit, character, ready, as_read=as_read) if ready else {})


def _digest(upload: Upload) -> str:
    return sha256(upload.content).hexdigest()[:12]


def _casting(visit: Visit) -> Mapping[str, bool]:
    """What a GM builds is always a new character."""
    return {"npcs": bool(visit.form.get("npcs")), "all_new": bool(visit.form.get("all_new")) or "start" in visit.form}


def _building(visit: Visit, character: Character | None, start: Sheet | None) -> tuple[Context, Sheet | None]:
    """The sheet is None until it is ready to be reviewed."""
    grown = character is not None and (character.approved or character.standing is Standing.NPC)
    builder = Builder(start, visit.form, visit.seen.rules, grown=grown)
    tally = builder.tally()
    ready = visit.form.get("step") == "review" and not tally.blocked
    context = {"builder": builder, "tally": tally, "casting": _casting(visit), "restored": "restored" in visit.form}
    return context, tally.sheet if ready else None


def _review(visit: Visit, character: Character | None, sheet: Sheet, **origin: Sheet | None) -> Context:
    """What the last step shows, and the values that it sends. `origin` is `edited_from` or `as_read`."""
    seen, sheets = visit.seen, {"sheet" if character else "roster": sheet, **origin}
    values: Context = {name: write_markdown([each], seen.rules).decode() for name, each in sheets.items() if each}
    if character:
        arrival, values["who"] = revision(seen, character, sheet, origin.get("edited_from")), character.id
    else:
        (arrival,) = roster_arrivals(seen, [sheet], **_casting(visit))
        values |= _casting(visit)
    waits = character and character.approved and not minds_sheets(seen)
    return {"arrival": arrival, "values": values, "checked": check(arrival.item, seen.rules), "waits": waits}
