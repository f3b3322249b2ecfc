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


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("a." * 9 + "a = 1", "line 3, a key has too many dots"),
        ("[" + '"a" . ' * 9 + "a]", "line 3, a key has too many dots"),
        ("a = 0x" + "f" * 1000, "line 3, a number or a key is too long"),
        ("a = [" + "{}," * 500_001 + "]", "too many tables and lists"),
    ],
    ids=["dots", "quoted", "hexadecimal", "tables"],
)
def test_what_would_take_for_ever_is_refused_before_it_is_parsed(text, says):
    with pytest.raises(BadInput, match=says):
        parse_toml(f'z = """\n"""\n{text}'.encode())


@pytest.mark.parametrize("form", ['"\\"{}"', "'{}'", '"""\n""\n{}"""""', "'''\n'\n{}'''", '"{0}" # it\'s {0}'])
def test_strings_and_comments_may_hold_anything(form):
    text = "a." * 20 + "f" * 2000
    assert text in parse_toml(f"a = {form.format(text)}\nb = {form.format(text)}".encode())["b"]
