import pytest

from rulekeeper import BadInput
from rulekeeper.table.fields import Choice, Field, Upload
from tests.support.tables import sit_down

PEOPLE = [Choice("a1", "Zoë"), Choice("b2", "Bo"), Choice("c3", "Bo")]


@pytest.mark.parametrize(
    ("field", "sent", "read"),
    [
        (Field("x", "choice", "X", choices=PEOPLE), "b2", "b2"),
        (Field("x", "choice", "X", choices=PEOPLE), "ZOË", "a1"),
        (Field("x", "several", "X", choices=PEOPLE), ["c3", "a1", "c3"], ("c3", "a1")),
        (Field("x", "several", "X", choices=PEOPLE, required=False), [], ()),
        (Field("x", "number", "X", default=4), None, 4),
        (Field("x", "number", "X", default=4), 0, 0),
        (Field("x", "number", "X", default=4, required=False), " ", None),
        (Field("x", "flag", "X", default=True), None, True),
        (Field("x", "flag", "X", default=True), False, False),
        (Field("x", "flag", "X"), "on", True),
        (Field("x", "roll", "X"), [3, "A"], "3,A"),
        (Field("x", "text", "X", limit=4000), " one\r\ntwo\0 ", "one\ntwo\ufffd"),
        (Field("x", "file", "X"), "é", Upload("", "é".encode())),
        (Field("x", "file", "X"), {"name": "a.csv", "base64": "/w=="}, Upload("a.csv", b"\xff")),
    ],
)
def test_a_field_reads_what_pages_and_bots_send(field, sent, read):
    assert field.read(sent) == read


@pytest.mark.parametrize(
    ("field", "sent", "cause"),
    [
        (Field("x", "choice", "X", choices=PEOPLE), "Bo", "not a choice"),
        (Field("x", "number", "X", least=1, most=9), 10, "1 to 9"),
        (Field("x", "number", "X"), True, "whole number"),
        (Field("x", "flag", "X"), "perhaps", "perhaps"),
        (Field("x", "text", "X", limit=4000), "x" * 4001, "4,000"),
        (Field("x", "text", "X", limit=4000), {"a": 1}, "must be text"),
        (Field("x", "file", "X"), {"base64": "a"}, "base64"),
    ],
)
def test_a_field_names_what_is_wrong(field, sent, cause):
    with pytest.raises(BadInput, match=cause):
        field.read(sent)


def test_an_unknown_field_is_refused_with_the_likely_one():
    table = sit_down()
    with pytest.raises(BadInput, match="did you mean 'text'"):
        table.move(table.ann, "note", txt="hello")
