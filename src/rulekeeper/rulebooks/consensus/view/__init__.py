"""A matrix game as a seat sees it: for bots, for the pages and for the report."""
