"""Cards at the table: making them, handing them out, and bringing them into a scene."""

from rulekeeper.rulebooks.syscards.play.cards import dealing, editing, importing
from rulekeeper.table.offers import Moves

moves = Moves({**editing.moves, **dealing.moves, **importing.moves})
