import pytest
from icepool import Die

from rulekeeper import BadInput, odds, resolve
from rulekeeper.rulebooks.consensus import Argument, Verdict
from tests.support.strength_table import BEST, FACES, STRENGTHS, WORST, chances, succeeds


@pytest.mark.parametrize("die", FACES)
@pytest.mark.parametrize("strength", STRENGTHS)
def test_every_face_reads_as_in_the_book(strength, die):
    for face in FACES[die]:
        plain_second_roll = [50 if die == "d100" else 3] if face in BEST[die] or face in WORST[die] else []
        result = resolve(Argument(strength, die), rolls=[face, *plain_second_roll]).result
        assert result == ("yes" if succeeds(die, strength, face) else "no"), face


@pytest.mark.parametrize(
    ("die", "best", "worst"), [("piecepack", "A", "N"), ("d6", 6, 1), ("d100", 15, 86), ("d100", 1, 100)]
)
def test_two_extreme_faces_make_a_twist_and_there_is_no_third_roll(die, best, worst):
    pairs = [(best, best), (best, worst), (worst, best), (worst, worst)]
    results = [resolve(Argument("average", die), rolls=pair).result for pair in pairs]
    assert results == ["yes-and", "yes-but", "no-but", "no-and"]


def test_the_piecepack_die_is_the_default():
    assert resolve(Argument("strong"), rolls="6, 1").rolls == ("A", "N")


@pytest.mark.parametrize(("strength", "result"), [("always", "yes"), ("never", "no")])
def test_always_and_never_need_no_roll(strength, result):
    assert resolve(Argument(strength), rolls=[]).result == result


def test_a_verdict_knows_whether_it_happens_and_whether_it_is_a_twist():
    assert [verdict for verdict in Verdict if verdict.succeeded] == ["yes-and", "yes", "yes-but"]
    assert [verdict for verdict in Verdict if verdict.twisted] == ["yes-and", "yes-but", "no-but", "no-and"]


def test_a_missing_second_roll_is_named():
    with pytest.raises(BadInput, match="the second roll, after a best face"):
        resolve(Argument("weak"), rolls="A")


def test_a_misspelt_strength_gets_the_likely_word():
    with pytest.raises(BadInput, match="did you mean 'average'"):
        Argument("avrage")


def test_the_story_of_a_twist_gives_the_gm_an_unexpected_event():
    assert resolve(Argument("Very Weak", "d100"), rolls="00, 15").story == (
        "Rated very weak, it needs 15 or less.",
        "Rolled 100, a worst face, which calls for a second roll.",
        "Then 15, a best face: it does not happen, but there is an upside.",
        "The twist gives the GM an unexpected event, to say what it means.",
    )


def test_the_story_says_when_the_first_roll_stands():
    story = resolve(Argument("strong", "d6"), rolls="6, 2").story
    assert story[0] == "Rated strong, it needs 3 or more."
    assert story[-1] == "Then 2, neither best nor worst, so the first roll stands: it happens."


@pytest.mark.parametrize("die", FACES)
@pytest.mark.parametrize("strength", STRENGTHS)
def test_odds_equal_icepools(strength, die):
    def again(on_best, on_worst, stands):
        return Die(
            [on_best if face in BEST[die] else on_worst if face in WORST[die] else stands for face in FACES[die]]
        )

    def first(face):
        if face in BEST[die]:
            return again("yes-and", "yes-but", "yes")
        if face in WORST[die]:
            return again("no-but", "no-and", "no")
        return "yes" if succeeds(die, strength, face) else "no"

    assert odds(Argument(strength, die)) == chances(Die([first(face) for face in FACES[die]]))
