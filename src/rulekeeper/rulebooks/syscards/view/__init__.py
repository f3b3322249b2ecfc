"""What a seat sees. These field names are public. Power and seconds are exact, so they are text."""
