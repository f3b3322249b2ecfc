"""SysCards in the browser."""

from rulekeeper.authoring.pages import Opening, Pages, Screen, by_link_only

from ..state.pieces import Numbers
from . import cards, views
from .odds import SCENE

PAGES = Pages(
    package=__name__,
    accent="cobalt",
    icon="cards",
    table="syscards/table.html",
    views=views,
    gist=views.gist,
    own_counters=lambda seen: {numbers.health for numbers in seen.all(Numbers)},
    screens=(
        Screen("cards", "Cards", cards.show_deck),
        Screen("card", "Card", cards.show_card, by_link_only),
        Screen("import-cards", "Import a deck", cards.show_import, by_link_only),
        Screen("export-cards", "Export the deck", cards.export, by_link_only),
        Screen("print-cards", "Print cards", cards.show_print, by_link_only),
        Screen("entity", "Entity", views.show_entity, by_link_only),
    ),
    opening=Opening("scene", "load-scene"),
    questions=[SCENE],
)
