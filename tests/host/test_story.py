"""The Markdown export."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from rulekeeper.host import Game
from tests.support.hosts import SECRET, exported
from tests.support.tables import bare

MARKDOWN = MarkdownIt("commonmark").enable(["strikethrough", "table"])
MARKUP = [*"*_`~#>-+=|[]()<>&\\!:.$@\n\t a1", "  ", "1. ", "---", "```", "<b>", "&amp;", "[a](b)", "\x1b[31m", "\u2028"]


def test_it_tells_who_threw_what_for_with_the_terms_the_faces_and_the_result(evening):
    story = exported(evening.game.record, "md")
    assert story.startswith("# Friday\n\nMage: House of Fools. This is the record in full, with every secret.\n")
    for part in (
        "\n## The docks\n\n",
        " ~~Ann — Pick the lock: success~~\n",
        "  - **Void:** Wrong hand\n",
        " Ann — Pick the lock: success\n"
        "  - Throw 'til you Win: pool 4, difficulty 1\n"
        "  - Throws: loss, win (thrown for real)\n",
        f" **Ann:** I pocket the {SECRET} *(seen by only Ann and the GM)*\n",
        " **Bo:** ~~I wiat~~ I wait\n",
        "seen by only the GM, and revealed later)*\n",
        "  - Thrown away from the table, and reported.\n",
    ):
        assert part.replace("the GM", f"the {evening.game.table.rulebook.gm}") in story


@pytest.mark.parametrize("format", ["md", "jsonl"])
def test_a_seats_export_holds_only_what_it_may_see(evening, format):
    seats = (evening.gm, evening.ann, evening.bo, None)
    told = [SECRET in exported(evening.game.record, format, evening.game.sight(seat)) for seat in seats]
    assert told == [True, True, False, False]


def parsed(text):
    """The story's structure and its words, when the text is in every place that a person can write."""
    with Game.create(text, bare("fools"), gm_name=text, seed=1) as game:
        game.move(game.gm, "chapter", title=text)
        (note,) = game.move(game.gm, "note", text=text, to="gm")
        game.move(game.gm, "correct", entry=note.id, text=text, reason=text)
        game.move(game.gm, "void", entry=note.id, reason=text)
        tokens = MARKDOWN.parse(exported(game.record, "md"))
    tokens = [each for token in tokens for each in token.children or [token]]
    shape = [token.type for token in tokens if token.type not in ("text", "hardbreak", "em_open", "em_close")]
    return shape, "".join(token.content for token in tokens), note.text


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(MARKUP), min_size=1, max_size=10).map("".join).filter(str.strip))
@example("a\n===\n\n    code\n1.\tb\n- c\n> d\n# e")
@example("<script>_a_ *b* ![c](d) ~~e~~</script>")
@example("a | b\n-|-\nc\\")
def test_users_text_stays_text(text):
    shape, words, kept = parsed(text)
    assert shape == parsed("plain")[0]
    assert "".join(words.split()).count("".join(kept.split())) >= 8
    assert "\x1b" not in words


def test_a_run_of_secrets_names_its_readers_once(evening):
    for text, seat in [("One", evening.ann), ("Two", evening.ann), ("Three", evening.bo)]:
        evening.move(seat, "note", text=text, to="gm")
    asides = [line.partition("*(")[2] for line in exported(evening.game.record, "md").splitlines()[-3:]]
    assert [aside[:16] for aside in asides] == ["seen by only Ann", "seen by the same", "seen by only Bo "]
