"""The table: seats, moves, events, views and offers. Knows no rulebook, and does no I/O."""
