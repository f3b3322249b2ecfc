from fractions import Fraction

import pytest

from rulekeeper import BadInput
from rulekeeper.files.toml import parse_toml


def test_decimals_are_read_exactly():
    assert Fraction(parse_toml(b"seconds = 0.1")["seconds"]) == Fraction(1, 10)


def test_a_byte_order_mark_and_windows_line_ends_change_nothing():
    assert parse_toml('[a]\r\nb = """x\r\né"""\r\n'.encode("utf-8-sig")) == {"a": {"b": "x\né"}}


def test_a_fault_is_named_with_its_line():
    with pytest.raises(BadInput, match=r"not valid TOML.*line 2"):
        parse_toml(b"a = 1\nb = \n")


@pytest.mark.parametrize("value", [b"9" * 5000, b"[" * 5000, b"1e" + b"9" * 30], ids=["long", "deep", "vast"])
def test_what_python_cannot_hold_is_bad_input_too(value):
    with pytest.raises(BadInput, match="not valid TOML"):
        parse_toml(b"a = " + value)


@pytest.mark.parametrize(
    ("line", "says"),
    [("b =\u00a01", "no-break space"), ("b = “x”", "curly quotation mark"), ("```toml", "Markdown fence")],
)
def test_a_character_that_only_looks_right_is_named(line, says):
    with pytest.raises(BadInput, match=says):
        parse_toml(f"a = 1\n{line}\n".encode())
