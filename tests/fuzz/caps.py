"""Giving input to a parser in another process, where a hang or a runaway can be stopped."""

import faulthandler
import multiprocessing
import signal
import sys
import time
import traceback
from contextlib import suppress
from dataclasses import dataclass

from rulekeeper import RulekeeperError

CAPS_MEMORY = sys.platform == "linux"
"""Windows has no such cap, and macOS ignores it."""
_CAPS_WORK = hasattr(signal, "setitimer")
"""Whether time is the processor's, which a busy machine does not stretch. On Windows it is the clock's."""


@dataclass(frozen=True)
class Trial:
    seconds: float
    """Of the processor's time."""
    refusal: str = ""
    fault: str = ""
    """Anything but a result or a refusal. The first line tells one fault from another."""


class Capped:
    def __init__(self, seconds, megabytes):
        self.seconds, self.megabytes = seconds, megabytes
        self._start()

    def give(self, target, content):
        self._pipe.send((target, content))
        with suppress(EOFError, ConnectionError):
            if self._pipe.poll(self.seconds * (30 if _CAPS_WORK else 1)):
                return self._pipe.recv()
        self.close()
        self._start()
        return Trial(self.seconds, fault=f"no answer in {self.seconds:g} s")

    def close(self):
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _start(self):
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(theirs, self.seconds, self.megabytes), daemon=True)
        self._process.start()
        theirs.close()
        self._pipe.recv()  # Its imports are not the parser's time.


def _work(pipe, seconds, megabytes):
    from tests.fuzz.targets import TARGETS

    if CAPS_MEMORY:
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (megabytes * 2**20,) * 2)
    if _CAPS_WORK:
        faulthandler.register(signal.SIGPROF, chain=True)  # Says where it was stuck, and then ends the process.
    pipe.send("ready")
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            target, content = pipe.recv()
            if _CAPS_WORK:
                signal.setitimer(signal.ITIMER_PROF, seconds)
            pipe.send(_trial(TARGETS[target].read, content))


def _trial(read, content):
    start, said = time.process_time(), {}
    try:
        read(content)
    except RulekeeperError as error:
        said = {"fault": "out of memory"} if _for_want_of_memory(error) else {"refusal": str(error)}
    except MemoryError:
        said = {"fault": "out of memory"}
    except Exception as error:
        ours = [frame for frame in traceback.extract_tb(error.__traceback__) if "rulekeeper" in frame.filename]
        place = f" in {ours[-1].name}, line {ours[-1].lineno}" if ours else ""
        said = {"fault": f"{type(error).__name__}{place}\n{traceback.format_exc(-4)[-2000:]}"}
    return Trial(time.process_time() - start, **said)


def _for_want_of_memory(error):
    return error is not None and (isinstance(error, MemoryError) or _for_want_of_memory(error.__context__))
