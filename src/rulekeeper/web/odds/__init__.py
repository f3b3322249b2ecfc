"""The odds page, and the screen that asks whether a table's dice are fair. Both are worked out in another process."""
