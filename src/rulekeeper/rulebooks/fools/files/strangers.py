"""Telling a sheet for another game, or in another language, from a mage's sheet with mistakes in it."""

import re
from collections.abc import Sequence

from rulekeeper.authoring import BadInput
from rulekeeper.authoring.words import listed, quoted

from ..rules.characters.catalogue import Catalogue
from ..rules.characters.sheet import TraitKind
from .entries import Placed, Rated, Unread

_GAMES = {
    "Vampire": "clan|generation|disciplines|blood pool|humanity|sire|self-control|blood potency",
    "Werewolf": "tribe|auspice|breed|rage|gnosis|gifts|renown",
    "Changeling": "kith|seeming|glamour|banality|realms|legacies",
    "Wraith": "pathos|corpus|arcanoi|fetters|passions|angst",
    "Mage: the Awakening, or a sister of it": "gnosis|arcana|mana|resolve|composure|presence",
    "Dungeons & Dragons, or a game like it": "constitution|wisdom|armor class|hit points|alignment|saving throws",
}
_OURS = re.compile(r"aret[eé]|tradition\W{0,9}[:|,;\t]|sorcery|numina|hedge")
_FEWEST_SIGNS, _FEWEST_STRANGE = 3, 6


def refuse_a_stranger(text: str, sheets: Sequence[Sequence[Placed]], known: Catalogue) -> None:
    """One message does more good than a problem for every line."""
    text = text.lower()
    if not _OURS.search(text):
        signs = {game: _labels(words, text, known) for game, words in _GAMES.items()}
        if len(found := signs[game := max(signs, key=lambda each: len(signs[each]))]) >= _FEWEST_SIGNS:
            raise BadInput(
                f"this looks like a sheet for {game}, since it has {listed(found[:_FEWEST_SIGNS])}. Only Mage: the "
                "Ascension is read: make the character anew, or add a line for its Tradition if it is a mage"
            )
    longest = max(sheets, key=len, default=())
    traits = [entry for _, entry in longest if isinstance(entry, Rated)]
    strange = [entry.name for _, entry in longest if isinstance(entry, Unread) and entry.dots]
    strange += [entry.trait.name for entry in traits if not entry.listed and entry.trait.kind.rolled]
    attributes = sum(entry.listed and entry.trait.kind is TraitKind.ATTRIBUTE for entry in traits)
    few = 2 * attributes < len(known.names(TraitKind.ATTRIBUTE))
    if few and len(strange) >= max(_FEWEST_STRANGE, sum(entry.listed for entry in traits)):
        raise BadInput(
            f"this seems to be in another language, or for another game: most of its traits are unknown, such as "
            f"{listed(map(quoted, strange[:3]))}. Give them their English names, or list these in the house rules"
        )


def _labels(words: str, text: str, known: Catalogue) -> Sequence[str]:
    found = dict.fromkeys(re.findall(rf"\b({words})(?= ?(?:[^\w\s.]|[0-9\n\t]| ))", text))
    return [word.title() for word in found if not known.trait(word)]
