"""The moves, and what follows from them."""
