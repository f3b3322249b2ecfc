"""Lists of names with how many of each: `Guard dog, 3x Thug, Cultist (2)`."""

import re
from dataclasses import dataclass

from rulekeeper.engine.terms import Number, Text
from rulekeeper.engine.words import NAME_LIMIT, printable, quoted

_FORMS = (
    r"(?P<count>[0-9]+)(?: ?[×*] ?| ?[xX] |x(?=[A-Z]))(?P<name>.+)",
    r"(?P<name>.+?)(?: ?[×*] ?| [xX] ?)(?P<count>[0-9]+)",
    r"(?P<name>.+?) ?\([x×]? ?(?P<count>[0-9]+) ?[x×]?\)",
    r"(?P<name>.+?) (?P<count>[0-9]+) ?[x×]",
    r"(?P<count>[0-9]{1,2}) (?P<name>[^\W\d].*)",
)


@dataclass(frozen=True)
class CountedName:
    name: str
    count: int | None = None
    """None where no count was written, as in `Thug` or `Thug 2`."""


def read_counted_names(typed: str, most: int) -> list[CountedName]:
    """Commas, semicolons or line ends part them. `most` is the most that there may be of one name."""
    items = (" ".join(item.split()) for item in re.split("[,;\n]", Text().read(typed, "the list of names")))
    return [_counted(printable(item).removeprefix("and "), most) for item in items if item]


def _counted(item: str, most: int) -> CountedName:
    found = next(filter(None, (re.fullmatch(form, item) for form in _FORMS)), None)
    name = Text(NAME_LIMIT).read(found["name"] if found else item, f"the name {quoted(item)}")
    return CountedName(name, Number(1, most).read(found["count"], f"the number of {quoted(name)}") if found else None)
