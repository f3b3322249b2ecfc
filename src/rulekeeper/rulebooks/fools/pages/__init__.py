"""House of Fools in the browser."""

from rulekeeper.rulebooks.fools.pages import characters
from rulekeeper.rulebooks.fools.pages.pocket_card import show_pocket_card
from rulekeeper.rulebooks.fools.play.characters import own_character
from rulekeeper.rulebooks.pages import Pages, Screen, Shown
from rulekeeper.table.visible import VisibleState


def _has_character(sight: VisibleState) -> bool:
    return own_character(sight) is not None


def _by_link_only(sight: VisibleState) -> bool:
    return False


PAGES = Pages(
    package=__name__,
    accent="violet",
    icon="scissors",
    picture="fools/picture.html",
    prompt="fools/prompt.html",
    entry="fools/entry.html",
    screens=(
        Screen("sheet", "Character sheet", characters.show_sheet, _has_character),
        Screen("roster", "Roster", characters.show_roster, lambda sight: sight.is_gm),
        Screen("propose", "Agree a test", lambda _: Shown("fools/propose.html"), _by_link_only),
        Screen("build", "Build a mage", characters.show_builder, _by_link_only),
        Screen("import", "Paste or upload", characters.show_import, _by_link_only, warm=characters.read_ahead),
        Screen("print", "Sheets to print", characters.show_print, _by_link_only),
        Screen("export", "Export", characters.export, _by_link_only),
        Screen("pocket-card", "Pocket card", show_pocket_card),
    ),
)
