"""The server: the JSON API and the pages. Neither holds a rule."""
