"""House of Fools in the browser."""

from rulekeeper.authoring.pages import Pages, Screen, Shown, by_link_only

from ..moves.by_hand import HandRoutine
from ..state.characters import own_character
from . import characters, editor, views


def _plain(name: str, title: str) -> Screen:
    """One that is all in its template, which gets the `id` in its address."""
    return Screen(
        name, title, lambda visit: Shown(f"fools/{name}.html", {"id": visit.form.get("id", "")}), by_link_only
    )


PAGES = Pages(
    package=__name__,
    accent="violet",
    icon="scissors",
    table="fools/table.html",
    views=views,
    prompt="fools/prompt.html",
    entry="fools/entry.html",
    gist=views.gist,
    offline="fools/offline.html",
    routine=HandRoutine.of,
    screens=(
        Screen("sheet", "Character sheet", characters.show_sheet, lambda seen: own_character(seen) is not None),
        Screen("roster", "Roster", characters.show_roster, lambda seen: seen.is_gm),
        Screen("pocket-card", "Pocket card", lambda _: Shown("fools/pocket-card.html")),
        Screen("build", "Build a mage", editor.show_builder, by_link_only),
        Screen("import", "Paste or upload", editor.show_import, by_link_only),
        Screen("print", "Sheets to print", characters.show_print, by_link_only),
        Screen("export", "Export", characters.export, by_link_only),
        _plain("propose", "Agree a test"),
        _plain("fight", "A fight"),
        _plain("action", "An NPC's action"),
    ),
    unlisted=("test",),
)
