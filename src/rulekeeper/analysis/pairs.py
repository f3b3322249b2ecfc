"""Two surveys, of any tests of any rulebooks, as one."""

from rulekeeper.analysis.axes import Axis
from rulekeeper.analysis.survey import Case, Survey


def paired(first: Survey, second: Survey) -> Survey | None:
    """With one more axis, for the test. None if their results, or what they vary, do not match."""
    axes = first.axes or second.axes
    if not (_same_results(first, second) and all(_varies_along(each, axes) for each in (first, second))):
        return None
    names = _names(first, second)
    cases = [
        Case((*case.values, name), *each.cases[place if each.axes else 0][1:])
        for place, case in enumerate((first if first.axes else second).cases)
        for name, each in zip(names, (first, second), strict=True)
    ]
    shared = [one._replace(letter=_both(one, other)) for one, other in zip(axes, second.axes or axes, strict=True)]
    fixed = " and ".join(f"{each.title} ({each.fixed})" if each.fixed else each.title for each in (first, second))
    return Survey((*shared, Axis("test", names)), tuple(cases), "Side by side", fixed)


def _same_results(first: Survey, second: Survey) -> bool:
    """Both are amounts; or neither is, and they have a result in common."""
    if first.counts or second.counts:
        return bool(first.counts and second.counts)
    return not first.results.keys().isdisjoint(second.results)


def _varies_along(survey: Survey, axes: tuple[Axis, ...]) -> bool:
    """One that varies nothing stands beside each case of the other."""
    return [axis.values for axis in survey.axes] in ([], [axis.values for axis in axes])


def _names(first: Survey, second: Survey) -> tuple[str, str]:
    """The shortest that tell them apart."""
    for one, other in ((first.title, second.title), (first.fixed, second.fixed)):
        if one and other and one != other:
            return one, other
    return "the first", "the second"


def _both(one: Axis, other: Axis) -> str:
    return " and ".join(dict.fromkeys([one.label, other.label]))
