import pytest

from rulekeeper import BadInput
from rulekeeper.table.fields import Choice, Field, Upload, prose, read_values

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
        (prose("x", "X"), " one\r\ntwo\0 ", "one\ntwo\ufffd"),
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
        (prose("x", "X"), "x" * 4001, "4,000"),
        (prose("x", "X"), {"a": 1}, "must be text"),
        (Field("x", "file", "X"), {"base64": "a"}, "base64"),
    ],
)
def test_a_field_names_what_is_wrong(field, sent, cause):
    with pytest.raises(BadInput, match=cause):
        field.read(sent)


def test_an_unknown_field_is_refused_with_the_likely_one():
    with pytest.raises(BadInput, match="did you mean 'text'"):
        read_values([prose("text", "Note")], {"txt": "hello"})


def test_a_field_that_keeps_tells_being_left_out_from_being_cleared():
    fields = [prose("info", "Info", required=False, keeps=True)]
    assert read_values(fields, {}) == {}
    assert read_values(fields, {"info": " "}) == {"info": ""}
