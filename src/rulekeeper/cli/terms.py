"""A test's terms as the flags and bare words of a command."""

import inspect
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import click

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.terms import Formula, Kind, Many, Number, Term, Word
from rulekeeper.engine.test import Test
from rulekeeper.engine.words import quoted

_FLAG = re.compile(r"--?[^\W\d]")
_BARE = re.compile(r"[\w.,+/:=%-]+")


class _BareWord(click.Argument):
    """Its command lets unknown flags through, so that `-5` is a number. Any other is turned away here."""

    def type_cast_value(self, ctx: click.Context, value: Any) -> Any:
        _refuse_flags(value if isinstance(value, tuple) else [value], ctx)
        return super().type_cast_value(ctx, value)


def _refuse_flags(words: Iterable[object], ctx: click.Context) -> None:
    for word in words:
        if isinstance(word, str) and _FLAG.match(word):
            raise click.NoSuchOption(word.partition("=")[0], ctx=ctx)


class TermsCommand(click.Command):
    ignore_unknown_options = True
    allow_extra_args = True

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        typed = list(args)
        if extra := super().parse_args(ctx, args):
            _refuse_flags(extra, ctx)
            if bare := [ctx.params[str(each.name)] for each in self.params if isinstance(each, _BareWord)]:
                raise _unquoted([bare[-1], *extra])
            valued = [each.opts[0] for each in self.params if isinstance(each, click.Option) and not each.is_flag]
            for at in range(2, len(typed)):
                if typed[at - 2] in valued and typed[at : at + len(extra)] == extra:
                    raise _unquoted([typed[at - 1], *extra])
            raise BadInput(f"{quoted(extra[0])} was not expected: put a flag such as {valued[0]} in front of it")
        return []


def _unquoted(words: Iterable[str]) -> BadInput:
    return BadInput(
        f"{quoted(' '.join(words))} is more than one word: put quotation marks around it if it is one thing"
    )


def _refuse_split_item(kind: Many, words: Sequence[str]) -> None:
    """A shell parts `below 40` into two, which make one item and not a list."""
    if words[1:] and not kind.each.takes(words[0]) and kind.each.takes(" ".join(words)):
        raise _unquoted(words)


class TermsOf:
    def __init__(self, test: type[Test[Any]]) -> None:
        self.test = test

    def params(self) -> list[click.Parameter]:
        return [self._param(name, term) for name, term in self.test.terms().items()]

    @property
    def summary(self) -> str:
        return self.help.partition("\n\n")[0]

    @property
    def help(self) -> str:
        """The test's rules, and its bare words, which Click does not list."""
        first, _, rest = inspect.cleandoc(self.test.__doc__ or "").partition("\n\n")
        bare = [f"{name.upper()}: {self._about(name, term)}" for name, term in self._terms(positional=True).items()]
        return "\n\n".join(filter(None, [f"{self.test.title}. {first}", rest, *bare]))

    def typed(self, values: Mapping[str, Any], excused: Collection[str] = ()) -> dict[str, Any]:
        """The terms that were given, as typed."""
        typed = {}
        for name, term in self.test.terms().items():
            if (value := values[name]) not in (None, ()):
                if isinstance(term.kind, Many) and term.positional:
                    _refuse_split_item(term.kind, value)
                    # `60,40,70` is a list in one word, and a shell leaves the commas on `60, 40, 70`.
                    value = [word.rstrip(term.kind.separator) for word in value] if value[1:] else value[0]
                typed[name] = " ".join(value) if isinstance(term.kind, Formula) and term.positional else value
            elif name not in self.test.defaults() and name not in excused:
                wanted = name.upper() if term.positional else flag(name)
                raise BadInput(f"{self.test.title} needs {wanted}. {self._about(name, term)}")
        return typed

    def example(self, path: str) -> str:
        """The test's first example as a command line, after the words that name its command."""
        words = path.split()
        given = self.test.examples[0]
        for name, term in (self._terms(positional=True) | self._terms(positional=False)).items():
            if name not in given:
                continue
            value, kind = given[name], term.kind
            if term.positional and isinstance(kind, Many):
                words += [kind.each.write(item) for item in kind.read(value, name)]
            else:
                words += [] if term.positional else [flag(name)]
                words.append(value if isinstance(value, str) else kind.write(value))
        for switch in self.test.switches():
            if switch.name in given:
                words += ["--rule", f"{switch.name}={switch.kind.write(switch.setting(given))}"]
        # Double quotes mean the same to every shell, Windows' too.
        return " ".join(word if _BARE.fullmatch(word) else f'"{word}"' for word in words)

    def _terms(self, *, positional: bool) -> dict[str, Term]:
        return {name: term for name, term in self.test.terms().items() if term.positional == positional}

    def _param(self, name: str, term: Term) -> click.Parameter:
        if not term.positional:
            return click.Option([flag(name), name], metavar=_metavar(term.kind), help=self._about(name, term))
        many = isinstance(term.kind, Many)
        metavar = name.upper() + "..." * many
        words = -1 if many or isinstance(term.kind, Formula) else 1
        return _BareWord([name], required=False, nargs=words, metavar=metavar)

    def _about(self, name: str, term: Term) -> str:
        default = self.test.defaults().get(name)
        usual = "" if default in (None, "", ()) else f"; default {term.kind.write(default)}"
        return f"{term.help} Takes {term.kind.spelling}{usual}."


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _metavar(kind: Kind) -> str:
    if isinstance(kind, Many):
        return "A,B,..."
    return "N" if isinstance(kind, Number) else "WORD" if isinstance(kind, Word) else "TEXT"
