"""What an expression means, how it is thrown, and its odds."""
