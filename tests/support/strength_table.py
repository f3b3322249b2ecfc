"""The strength table of Consensus Fantasy, face by face, to hold the ladder's arithmetic to."""

from icepool import Die

STRENGTHS = ("very-strong", "strong", "average", "weak", "very-weak")
FACES = {"piecepack": ("N", 2, 3, 4, 5, "A"), "d6": range(1, 7), "d100": range(1, 101)}
BEST = {"piecepack": {"A"}, "d6": {6}, "d100": range(1, 16)}
WORST = {"piecepack": {"N"}, "d6": {1}, "d100": range(86, 101)}
_GOOD = {
    "piecepack": ({2, 3, 4, 5, "A"}, {3, 4, 5, "A"}, {4, 5, "A"}, {5, "A"}, {"A"}),
    "d6": [range(least, 7) for least in (2, 3, 4, 5, 6)],
    "d100": [range(1, most + 1) for most in (85, 70, 50, 30, 15)],
}


def succeeds(die, strength, face):
    return face in _GOOD[die][STRENGTHS.index(strength)]


def one_roll(die, strength):
    """An icepool die that shows whether the roll succeeds."""
    return Die([succeeds(die, strength, face) for face in FACES[die]])


def chances(die):
    """An icepool die as our odds, in which 0 is `none`."""
    return {result or "none": die.probability(result) for result in die}
