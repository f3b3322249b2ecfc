"""Files that come with a move or a preview. Reading one may be slow, so it is done once, and by a server elsewhere."""

import json
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, TypeVar

from rulekeeper.engine.errors import BadInput
from rulekeeper.engine.house_rules import HouseRules
from rulekeeper.table.fields import Upload

T = TypeVar("T")
FileReader = Callable[[Upload, HouseRules], T]
"""A function at the top of a module, whose result can be pickled. It raises `BadInput` for a faulty file."""

_KEPT = 4
_results: OrderedDict[Hashable, Any] = OrderedDict()
_deferring = ContextVar("deferring", default=False)


@dataclass(frozen=True)
class FileJob:
    reader: FileReader[object]
    upload: Upload
    rules: HouseRules

    def run(self) -> object:
        try:
            return self.reader(self.upload, self.rules)
        except BadInput as fault:
            return BadInput(str(fault))

    def keep(self, result: object) -> None:
        """The last few are kept, which is enough to get from a preview to its import."""
        _results[self.key] = result
        while len(_results) > _KEPT:
            _results.popitem(last=False)

    @property
    def key(self) -> Hashable:
        rules = json.dumps(dict(self.rules), sort_keys=True)
        return self.reader, self.upload.name, sha256(self.upload.content).digest(), rules


class Deferred(Exception):
    """Whoever is `deferring` should run this job, keep its result, and try again."""

    def __init__(self, job: FileJob) -> None:
        self.job = job


@contextmanager
def deferring() -> Iterator[None]:
    token = _deferring.set(True)
    try:
        yield
    finally:
        _deferring.reset(token)


def read_upload(reader: FileReader[T], upload: Upload, rules: HouseRules) -> T:
    if (key := (job := FileJob(reader, upload, dict(rules))).key) not in _results:
        if _deferring.get():
            raise Deferred(job)
        job.keep(job.run())
    result: T | BadInput = _results[key]
    if isinstance(result, BadInput):
        raise result.with_traceback(None)
    return result
