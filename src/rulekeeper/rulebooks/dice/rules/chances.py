"""An expression's exact odds, without walking every throw.

The ways to get each total are the coefficients of a polynomial, and adding dice multiplies polynomials. Each is packed
into one long integer, a slot to a coefficient, so that Python's own multiplication does the work.
"""

from collections.abc import Mapping
from functools import partial
from io import BytesIO
from itertools import groupby
from math import comb

from rulekeeper.authoring import Odds, TooLarge

from .expression import MOST_EXPLOSIONS, Expression, Handful, Result

STEP_LIMIT = 5_000_000_000
"""A few seconds."""

_WORD = 30
"""The bits that Python multiplies in one step."""
_KARATSUBA = 70
"""The length, in such words, from which it multiplies by Karatsuba's method."""
_STEPS_A_VALUE = 1000
"""For each value of a die, and each total, which take a few lines of Python."""


def odds_of_totals(expression: Expression) -> Odds[Result]:
    if (steps := steps_for(expression)) > STEP_LIMIT:
        raise TooLarge(
            f"too large for exact odds: {expression.written} would take about {int(float(f'{steps:.1e}')):,} steps, "
            f"and the limit is {STEP_LIMIT:,}: use fewer dice, or fewer sides"
        )
    dice, out_of = [(handful, _ways_by_value(handful)) for handful in expression.handfuls], 1
    for handful, values in dice:
        out_of *= sum(values.values()) ** handful.size
    slot, packed = out_of.bit_length() // 8 + 1, 1
    for handful, values in dice:
        packed *= (_all_kept if handful.kept == handful.size else _some_kept)(handful, values, 8 * slot)
    totals = expression.totals
    highest_first = iter(partial(BytesIO(packed.to_bytes(slot * len(totals))).read, slot), b"")
    return Odds(dict(zip(totals, [*map(int.from_bytes, highest_first)][::-1], strict=True)), out_of)


def _ways_by_value(handful: Handful) -> Mapping[int, int]:
    """For one of its dice."""
    faces = handful.die.faces
    throw = dict.fromkeys(faces, 1)
    if handful.again:
        standing = [face for face in faces if not handful.throws_again(face, retried=False)]
        throw = dict.fromkeys(faces, len(faces) - len(standing)) if handful.only_once else {}
        throw |= {face: throw[face] + len(faces) if handful.only_once else 1 for face in standing}
    if not handful.explodes or (highest := faces[-1]) not in throw:
        return throw
    values, out_of = dict[int, int](), sum(throw.values())
    for explosions in range(MOST_EXPLOSIONS + 1):
        ways_here = throw[highest] ** explosions * out_of ** (MOST_EXPLOSIONS - explosions)
        for face, ways in throw.items():
            if not handful.explodes_on(face, explosions):
                value = explosions * highest + face
                values[value] = values.get(value, 0) + ways_here * ways
    return values


def _all_kept(handful: Handful, values: Mapping[int, int], bits: int) -> int:
    least, one = handful.scores[0], 0
    for value, ways in values.items():
        one += ways << bits * (handful.score(value) - least)
    packed: int = one**handful.size
    return packed


def _some_kept(handful: Handful, values: Mapping[int, int], bits: int) -> int:
    """Take each value in turn as that of the last die kept. Some dice beat it, and at most those dropped are worse."""
    size, dropped, least = handful.size, handful.size - handful.kept, handful.scores[0]
    packed, better, worse = 0, 0, sum(values.values())
    for score, alike in groupby(sorted(values, key=handful.rank), handful.score):
        ways, shift = sum(values[value] for value in alike), bits * (score - least)
        worse -= ways
        too_many = worse ** (dropped + 1)
        ways_of_rest, with_this_last = (worse + ways) ** dropped, 0
        for rest in range(dropped + 1, size + 1):  # How many dice do not beat it. This is Horner's rule in `better`.
            ways_of_rest = (worse + ways) * ways_of_rest - comb(rest - 1, dropped) * too_many
            too_many *= ways
            with_this_last = with_this_last * better + (comb(size, rest) * ways_of_rest << shift * (rest - dropped))
        packed += with_this_last
        better += ways << shift
    return packed


def steps_for(expression: Expression) -> float:
    """About how much work its odds are, found without doing any."""
    slot = 1.0
    for each in expression.handfuls:
        slot += (len(each.die.faces) ** each.size).bit_length() * (1 + each.only_once) * _most_throws(each) / _WORD
    steps, so_far = 0.0, 1.0
    for each in expression.handfuls:
        values, one = len(each.die.faces) * _most_throws(each), slot * len(each.scores)
        length = one * each.kept
        steps += values * (_STEPS_A_VALUE + one) + _product(so_far, length)
        if each.kept < each.size:
            runs = 5 if each.success else values
            steps += runs * (each.kept * (_STEPS_A_VALUE + length) + _product(length - one, one) * (each.kept - 2) / 2)
        elif each.size > 1:
            steps += _product(length / 2, length / 2)
        so_far += length
    return steps + so_far / slot * (_STEPS_A_VALUE + 3 * slot * slot)


def _most_throws(handful: Handful) -> int:
    return 1 + MOST_EXPLOSIONS * handful.explodes


def _product(one: float, other: float) -> float:
    """The steps in multiplying integers of these lengths."""
    short, long = (one, other) if one < other else (other, one)
    steps: float = long * (short if short < _KARATSUBA else _KARATSUBA * (short / _KARATSUBA) ** 0.585)
    return steps
