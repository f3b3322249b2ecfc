"""Mage characters: the sheet, the check of a starting character, health, and pools from trait names."""
