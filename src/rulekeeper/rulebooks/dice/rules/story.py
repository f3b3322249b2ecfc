"""What became of each die in a roll, and that in words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulekeeper.authoring import Answer, faces

from .expression import Expression, Handful

STRUCK = r"\([-+0-9]+\)"
"""How a story writes a throw that does not count, for a terminal to strike out."""


class ThrownFace(NamedTuple):
    face: int
    stands: bool
    """False if it was thrown again."""


class ThrownDie(NamedTuple):
    throws: Sequence[ThrownFace]
    value: int
    kept: bool = True


class ThrownHandful(NamedTuple):
    handful: Handful
    dice: Sequence[ThrownDie]

    @property
    def values(self) -> list[int]:
        return [die.value for die in self.dice if die.kept]

    @property
    def score(self) -> int:
        return sum(map(self.handful.score, self.values))


def thrown(expression: Expression, answers: Sequence[Answer]) -> list[ThrownHandful]:
    """The answers must be those of a finished roll. Of equal dice, the later is dropped."""
    left, found = map(int, faces(answers)), []
    for handful in expression.handfuls:
        dice = [_next_die(handful, left) for _ in range(handful.size)]
        ranks = sorted((handful.rank(die.value), place) for place, die in enumerate(dice))
        for _, place in ranks[handful.kept :]:
            dice[place] = dice[place]._replace(kept=False)
        found.append(ThrownHandful(handful, dice))
    return found


def _next_die(handful: Handful, left: Iterator[int]) -> ThrownDie:
    throws: list[ThrownFace] = []
    standing: list[int] = []
    for face in left:
        throws.append(ThrownFace(face, not handful.throws_again(face, retried=bool(throws) and not throws[-1].stands)))
        if throws[-1].stands:
            standing.append(face)
            if not handful.explodes_on(face, len(standing) - 1):
                break
    return ThrownDie(throws, sum(standing))


def story(expression: Expression, answers: Sequence[Answer]) -> list[str]:
    """A handful that is more than a plain sum has a line of its own. The others' dice go straight into the sum."""
    lines: list[str] = []
    addends: list[int] = []
    for each in thrown(expression, answers):
        if each.handful.plain:
            addends += map(each.handful.score, each.values)
        else:
            lines.append(_told(each))
            addends.append(each.score)
    addends += filter(None, [expression.bonus])
    total = sum(addends)
    if addends[1:]:
        lines.append(f"{' + '.join(map(str, addends)).replace('+ -', '- ')} = {total}.")
    elif not lines or expression.handfuls[0].sign < 0:
        lines.append(f"It comes to {total}.")
    if target := expression.target:
        lines.append(f"It needs {target}, so {total} {'succeeds' if target.holds(total) else 'fails'}.")
    return lines


def _told(each: ThrownHandful) -> str:
    handful, amount = each.handful, each.score * each.handful.sign
    shown = f"{handful.written}: {', '.join(map(_shown, each.dice)) or 'no dice'}"
    if handful.kept < handful.size:
        shown += f", keeping the {'lowest' if handful.keeps_lowest else 'highest'}"
        shown += f" {handful.kept}" if handful.kept > 1 else ""
    if not handful.success:
        return f"{shown}. That makes {amount}."
    hits = f"{sum(map(handful.success.holds, each.values))} showing {handful.success}"
    if not handful.failure:
        return f"{shown}. That is {hits}."
    misses = f"{sum(map(handful.failure.holds, each.values))} showing {handful.failure}"
    return f"{shown}. That is {hits}, less {misses}, which makes {amount}."


def _shown(die: ThrownDie) -> str:
    """`6+2` for one that exploded, `(1) 4` for one that was thrown again, and `(3)` for one that is dropped."""
    set_aside = [f"({throw.face})" for throw in die.throws if not throw.stands]
    standing = "+".join(str(throw.face) for throw in die.throws if throw.stands).replace("+-", "-")
    return " ".join([*set_aside, standing if die.kept else f"({standing})"])
