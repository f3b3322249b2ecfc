import pytest

from rulekeeper.engine.dice import CHOP, D6, D100, PIECEPACK
from rulekeeper.engine.draws import secure, seeded

# Worked out from SHA-256 alone, apart from the engine. People keep seeds, so these may never change.
SEED_7 = [
    (D100, [40, 8, 61, 60, 68, 8, 19, 39]),
    (D6, [6, 6, 1, 4, 2, 6, 1, 3]),
    (PIECEPACK, ["A", "A", "N", 4, 2, "A", "N", 3]),
    (CHOP, ["loss", "loss", "win", "win", "tie", "loss", "win", "loss"]),
]


@pytest.mark.parametrize(("die", "faces"), SEED_7)
def test_a_seed_gives_these_faces_for_good(die, faces):
    draw = seeded(7)
    assert [draw(die) for _ in faces] == faces


def test_the_secure_source_gives_every_face_and_no_other():
    draw = secure()
    assert {draw(PIECEPACK) for _ in range(600)} == set(PIECEPACK.faces)
