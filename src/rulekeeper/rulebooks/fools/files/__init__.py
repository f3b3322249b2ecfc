"""Character sheets as files: `reading` takes them as players keep them, and `export` writes our own."""
