"""What a seat sees of the evening."""
