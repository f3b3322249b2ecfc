"""The base of what a game declares (its pieces, facts and moves), and their form as JSON."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, dataclass_transform

from pydantic import TypeAdapter

adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass_transform(frozen_default=True)
class Value:
    """Every subclass is a frozen dataclass."""

    def __init_subclass__(cls, *, kw_only: bool = False) -> None:
        super().__init_subclass__()
        dataclass(frozen=True, kw_only=kw_only)(cls)


def plain(value: object) -> Any:
    """Any of the table's dataclasses as JSON data."""
    return adapter(type(value)).dump_python(value, mode="json", by_alias=True)
