"""From a file to its TOML tables."""

import re
import tomllib
from decimal import Decimal
from typing import Any

from rulekeeper.engine.errors import BadInput
from rulekeeper.files.text import decode

_LOOKALIKES = {
    "\u00a0\u202f": "a no-break space: type an ordinary one",
    "“”‘’": 'a curly quotation mark: type a straight one (")',
    "`": "a Markdown fence: take out the lines of backticks",
}


def parse_toml(content: bytes) -> dict[str, Any]:
    """Decimals are read exactly, as `Decimal`."""
    text = decode(content)
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"not valid TOML: {error}{_lookalike(text, str(error))}") from None
    except (RecursionError, ValueError, ArithmeticError):
        raise BadInput("not valid TOML: a number is too long, or brackets are nested too deeply") from None


def _lookalike(text: str, complaint: str) -> str:
    """Text pasted from a page or a word processor fails at a character that looks right."""
    if place := re.search(r"line (\d+), column (\d+)", complaint):
        found = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
        for characters, advice in _LOOKALIKES.items():
            if found and found in characters:
                return f". That is {advice}"
    return ""
