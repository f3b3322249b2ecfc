"""From a file to its TOML tables."""

import re
from decimal import Decimal
from typing import Any

import tomli  # The standard library's tomllib, compiled.

from rulekeeper.engine.errors import BadInput
from rulekeeper.files.text import decode

_LOOKALIKES = {
    "\u00a0\u202f": "a no-break space: type an ordinary one",
    "“”‘’": 'a curly quotation mark: type a straight one (")',
    "`": "a Markdown fence: take out the lines of backticks",
}
_STRING_OR_COMMENT = re.compile(
    r"""
      "{3} (?: [^"\\]++ | \\. | "(?!"") )*+ "{0,5}
    | '{3} (?: [^']++ | '(?!'') )*+ '{0,5}
    | " (?: [^"\\\n]++ | \\. )*+ "?
    | ' [^'\n]*+ '?
    | \# [^\n]*+
    """,
    re.DOTALL | re.VERBOSE,
)
_LONGEST_WORD, _MOST_DOTS, _MOST_TABLES = 1000, 8, 500_000
_TOO_MUCH = {
    re.compile(rf"(?<!\w)\w{{{_LONGEST_WORD + 1}}}"): f"a number or a key is too long: the limit is {_LONGEST_WORD:,}",
    re.compile(
        rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{_MOST_DOTS + 1}}}"
    ): f"a key has too many dots: the limit is {_MOST_DOTS}",
}


def parse_toml(content: bytes) -> dict[str, Any]:
    """Decimals are read exactly, as `Decimal`."""
    text = decode(content)
    _check_size(text)
    try:
        return tomli.loads(text, parse_float=Decimal)
    except tomli.TOMLDecodeError as error:
        raise BadInput(f"not valid TOML: {error}{_lookalike(text, str(error))}") from None
    except (RecursionError, ValueError, ArithmeticError):
        raise BadInput("not valid TOML: a number is too long, or brackets are nested too deeply") from None


def _check_size(text: str) -> None:
    """Time and memory grow with the square of a number's digits or a key's dots, and a table costs a kilobyte."""
    bare = _STRING_OR_COMMENT.sub(lambda found: "s" + "\n" * found[0].count("\n"), text)
    for pattern, complaint in _TOO_MUCH.items():
        if found := pattern.search(bare):
            line = bare.count("\n", 0, found.start()) + 1
            raise BadInput(f"not valid TOML: in line {line}, {complaint}")
    if bare.count(".") + bare.count("]") - bare.count("]]") + bare.count("}") > _MOST_TABLES:
        raise BadInput(f"the file has too many tables and lists: the limit is {_MOST_TABLES:,}")


def _lookalike(text: str, complaint: str) -> str:
    """Text pasted from a page or a word processor fails at a character that looks right."""
    if place := re.search(r"line (\d+), column (\d+)", complaint):
        found = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
        for characters, advice in _LOOKALIKES.items():
            if found and found in characters:
                return f". That is {advice}"
    return ""
