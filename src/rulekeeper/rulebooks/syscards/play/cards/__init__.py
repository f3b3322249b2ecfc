"""Cards at the table: making them, handing them out, and bringing them into a scene."""
