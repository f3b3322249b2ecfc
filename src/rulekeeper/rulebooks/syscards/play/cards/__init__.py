"""Cards at the table: making them, dealing them, and bringing them into a scene."""

from rulekeeper.rulebooks.syscards.play.cards import casting, dealing, editing, importing
from rulekeeper.table.old_moves import Moves

moves = Moves({**casting.moves, **editing.moves, **dealing.moves, **importing.moves})
