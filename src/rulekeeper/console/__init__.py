"""What commands share: their common flags, and how they print. Rich is imported only to draw."""
