"""SysCards in the browser."""

from rulekeeper.rulebooks.pages import Opening, Pages
from rulekeeper.rulebooks.syscards.pages.cards import SCREENS
from rulekeeper.rulebooks.syscards.pages.odds import SCENE

PAGES = Pages(
    package=__name__,
    accent="cobalt",
    icon="cards",
    picture="syscards/scene.html",
    screens=SCREENS,
    opening=Opening("scene file", "load-scene"),
    questions=[SCENE],
)
