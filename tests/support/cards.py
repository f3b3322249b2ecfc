"""SysCards cards at a table: the example deck, and what random play needs to know of their moves."""

from pathlib import Path

from rulekeeper import rulebooks
from rulekeeper.rulebooks.syscards.state.cards import TableCard, pile_of
from rulekeeper.rulebooks.syscards.state.pieces import LiveEntity
from rulekeeper.testing.hints import Secret
from tests.support.tables import sit_down

DECKS = Path(__file__).parents[2] / "examples" / "decks"
SALTMARSH = (DECKS / "saltmarsh-gate.toml").read_text(encoding="utf-8")

_AMOUNTS = ["0", "20", "2.5", "10/3", ""]
_PARTS = ["Head", "Body"]
VALUES = {
    **{f"{move}-card.power": _AMOUNTS for move in ("add", "edit")},
    **{f"{move}-{part}.name": _PARTS for move in ("set", "remove") for part in ("zone", "attribute")},
    **{f"set-{part}.replacing": ["", *_PARTS] for part in ("zone", "attribute")},
    # Left to itself, random play would retype what is on the card, which may have been told already.
    **{
        f"edit-card.{key}": [f"marker{at}0{each}x" for each in range(5000)]
        for at, key in enumerate(("name", "type", "info"))
    },
    "set-zone.resistance": _AMOUNTS,
    "import-deck.deck": [
        "Name,Owner,Velocity,Zone 1,Body\nOgre,,1,Head,9\nClub,Ogre,2",
        '[[card]]\nname = "Ogre"\npower = 80',
        "Name,Power\nOgre,lots",
    ],
}
REVEALS = ("show-card", "play-cards", "set-card-owner")


def secret(attempt):
    """A move on cards is a secret unless one that it touches is shown."""
    table, move = attempt.game.table, attempt.offer.move
    if move == "add-card":
        return Secret()
    if move == "import-deck":
        return (
            None
            if any(each.shown and each.card.name in ("Ogre", "Club") for each in table.all(TableCard))
            else Secret()
        )
    if move in REVEALS or "card" not in attempt.values:
        return None
    cards = pile_of(attempt.game.sight(attempt.game.gm), table.get(TableCard, attempt.values["card"])).cards
    in_scene = move == "give-card" and {each.card for each in table.all(LiveEntity)} & {each.id for each in cards}
    return None if in_scene or any(each.shown for each in cards) else Secret()


def with_deck():
    """The example deck, with Isaura given to Ann."""
    table = sit_down(rulebooks.find("syscards"))
    table.move(table.gm, "import-deck", deck=SALTMARSH)
    table.move(table.gm, "give-card", card="Isaura Vane", player="Ann")
    return table


def cards_for(table, seat):
    """By name, each card that a seat can see, with the names of those that it owns."""
    return {top.card.name: [each.card.name for each in top.owned] for top in table.game.view(seat).picture.cards}


def card_called(table, name):
    return next(each.card for each in table.game.table.all(TableCard) if each.card.name == name)
