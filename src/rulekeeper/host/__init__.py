"""Hosting tables: the SQLite record, games in progress, and export."""
