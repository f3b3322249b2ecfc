"""What players and GMs can do, and what follows by itself."""
