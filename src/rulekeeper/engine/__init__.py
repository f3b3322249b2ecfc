"""Dice, steps, drivers, odds and house rules. Knows no game, and needs only the standard library."""
