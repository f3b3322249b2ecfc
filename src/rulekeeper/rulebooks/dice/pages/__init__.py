"""The tray of dice to tap, and a roll in the record. Every table uses these two."""

from rulekeeper.authoring.pages import Pages

from . import views

PAGES = Pages(
    package=__name__,
    table="dice/table.html",
    views=views,
    entry="dice/entry.html",
    gist=views.gist,
    forms={"roll-dice": "dice/tray.html"},
    unlisted=("ask", "report"),
)
