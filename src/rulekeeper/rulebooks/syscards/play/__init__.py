"""SysCards at a live table."""
