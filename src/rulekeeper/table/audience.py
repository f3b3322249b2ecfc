"""Who may know a thing. An audience is a set of readers; a seat is several readers at once."""

Reader = str
Audience = frozenset[Reader]

EVERYONE: Reader = "everyone"
GM: Reader = "gm"
"""Whoever is a GM at the time of reading."""

PUBLIC: Audience = frozenset({EVERYONE})
GM_ONLY: Audience = frozenset({GM})
SEALED: Audience = frozenset()


def seat_reader(seat: str) -> Reader:
    """The seat, for as long as it plays."""
    return f"seat:{seat}"


def author_reader(seat: str) -> Reader:
    """The seat, even if it only watches: an observer reads their own notes, and no other secret."""
    return f"author:{seat}"


def group_reader(group: str) -> Reader:
    """Whoever is in the group at the time of reading."""
    return f"group:{group}"


def with_gm(*readers: Reader) -> Audience:
    return PUBLIC if EVERYONE in readers else frozenset({GM, *readers})


def is_within(audience: Audience, other: Audience) -> bool:
    """Whether everyone in the one is sure to be in the other."""
    return EVERYONE in other or audience <= other
