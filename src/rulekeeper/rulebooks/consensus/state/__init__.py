"""What is at a matrix game's table, and what is written in its record."""
