"""The errors whose message is meant for a person."""

from collections.abc import Iterator
from contextlib import contextmanager


class RulekeeperError(Exception):
    """Something that a person can mend. The message names the cause, and is fit to show as it is."""


class BadInput(RulekeeperError, ValueError):
    """Terms, rolls or a file that cannot be understood, or that are past a limit."""


class TooLarge(BadInput):
    """Exact odds would take too long to work out."""


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put the place in front of any complaint about input raised inside."""
    try:
        yield
    except BadInput as error:
        raise type(error)(f"{place}: {error}") from None
