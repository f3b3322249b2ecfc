"""Why a command did nothing. A value that cannot be read is the engine's `BadInput`."""

from rulekeeper.engine.errors import RulekeeperError


class Refused(RulekeeperError):
    """The command was understood, and the game does not allow it."""


class NotOffered(Refused):
    """The seat has no such move now: most often a stale button, or a second tap."""


class Clashed(Refused):
    """Someone else has changed the very field that an edit changes."""

    def __init__(self, label: str, now: str) -> None:
        super().__init__(f"'{label}' has changed since you began, and is now {now}: send it again to use yours instead")
