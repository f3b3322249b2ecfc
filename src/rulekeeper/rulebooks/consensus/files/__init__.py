"""Scenarios in, and reports out."""
