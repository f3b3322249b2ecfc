"""The moves of every table, whatever its rulebook."""
