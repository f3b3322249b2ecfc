"""Who may know a thing. An audience is a set of readers; a seat is several readers at once."""

Reader = str
Audience = frozenset[Reader]

EVERYONE: Reader = "everyone"
GM: Reader = "gm"
"""Whoever is a GM at the time of reading."""

PUBLIC: Audience = frozenset({EVERYONE})
GM_ONLY: Audience = frozenset({GM})


def seat_reader(seat: str) -> Reader:
    return f"seat:{seat}"


def group_reader(group: str) -> Reader:
    """Whoever is in the group at the time of reading: a side, or the player of a character."""
    return f"group:{group}"


def with_gm(*readers: Reader) -> Audience:
    return PUBLIC if EVERYONE in readers else frozenset({GM, *readers})
