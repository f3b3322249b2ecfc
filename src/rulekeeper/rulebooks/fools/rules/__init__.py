"""The rules of House of Fools."""
