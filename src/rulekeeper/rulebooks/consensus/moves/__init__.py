"""What can be done in a matrix game, and what follows by itself."""
