"""From a file to its TOML tables."""

import tomllib
from decimal import Decimal
from typing import Any

from rulekeeper.engine.errors import BadInput
from rulekeeper.files.text import decode


def parse_toml(content: bytes) -> dict[str, Any]:
    """Decimals are read exactly, as `Decimal`."""
    text = decode(content)
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"not valid TOML: {error}") from None
    except (RecursionError, ValueError, ArithmeticError):
        raise BadInput("not valid TOML: a number is too long, or brackets are nested too deeply") from None
