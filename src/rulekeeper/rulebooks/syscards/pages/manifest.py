"""All that SysCards adds to the pages."""

from rulekeeper.rulebooks.pages import Opening, Pages
from rulekeeper.rulebooks.syscards.pages.cards import SCREENS
from rulekeeper.rulebooks.syscards.pages.odds import SCENE

PAGES = Pages(
    package="rulekeeper.rulebooks.syscards.pages",
    accent="cobalt",
    icon="cards",
    picture="syscards/scene.html",
    screens=SCREENS,
    opening=Opening("scene file", "load-scene"),
    questions=[SCENE],
)
