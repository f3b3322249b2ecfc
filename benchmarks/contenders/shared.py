"""What the peers share: the parts of a rule that need no dice library."""

GOOD_FACES = (5, 4, 3, 2, 1)
"""On a d6, from very strong to very weak."""


def degree(pool):
    return max(1, (pool + 1) // 3)


def percentile_band(face, percent):
    return "best" if face <= 15 else "worst" if face > 85 else "yes" if face <= percent else "no"


def verdict(first, second):
    if first == "best":
        return {"best": "yes-and", "worst": "yes-but"}.get(second, "yes")
    if first == "worst":
        return {"best": "no-but", "worst": "no-and"}.get(second, "no")
    return first


def by_place(by_strength, of_each):
    """Share each strength's chance of winning among its arguments."""
    shares = [chance / of_each for _, chance in sorted(by_strength.items())]
    return dict(enumerate(shares * of_each, 1))
