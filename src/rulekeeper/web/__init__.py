"""The server: the JSON API and the pages. Neither holds a rule."""

RULE = "rule."
"""Begins the name of a house rule in the address of an odds page."""
