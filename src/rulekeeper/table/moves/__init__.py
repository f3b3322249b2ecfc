"""The moves of every table, whatever its rulebook."""

from rulekeeper.table.moves import answering, asking, counting, house_rules, mistakes, notes, seating
from rulekeeper.table.offers import Move

COMMON: dict[str, Move] = {
    **answering.moves,
    **asking.moves,
    **notes.moves,
    **counting.moves,
    **mistakes.moves,
    **seating.moves,
    **house_rules.moves,
}
