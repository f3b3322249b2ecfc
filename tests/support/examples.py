"""Runs the examples in a page of the manual, in a scratch folder that holds a copy of examples/.

The word after a block's opening fence says what is done with it:

- `console`: each line that starts with `$ rulekeeper` is run, and must print the lines below it, standard error
  included. A line of `...` stands for any lines, and `[...]` for any words.
  It must exit with 0, or with what a comment `# exit 1` says.
- `python`: run, sharing its names with the page's earlier blocks. It is a doctest if it has `>>>` prompts. Otherwise
  a comment at the end of a line that starts with `print(` is what that line must print.
- Any word followed by `title="NAME"`: saved under that name, for the page's later blocks to use.
- Any word followed by `from="PATH"`: an excerpt, which must stand in that file.
- Any other word (`sh`, `text`, `toml`, `json`): not run. Use `sh` for what installs, serves or waits for a person.
"""

import doctest
import re
import shutil
import sys
from pathlib import Path
from types import ModuleType

import pytest

from tests.support.command_line import rulekeeper

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r'^```(\w*)(?: +(title|from)="([^"]+)")? *\n(.*?)^```$', re.M | re.S)


def run_page(text, capsys):
    module = sys.modules["the_page"] = ModuleType("the_page")  # Dataclasses look their module up by name.
    for language, relation, file, body in BLOCK.findall(text):
        if relation == "title":
            Path(file).write_text(body, encoding="utf-8")
        elif relation == "from":
            assert body.strip() in Path(file).read_text(encoding="utf-8"), f"This is not in {file}:\n{body}"
        if language == "console":
            run_console(body)
        elif language == "python":
            run_python(body, vars(module), capsys)


def run_console(block):
    before, *commands = re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.M)
    assert not before, f"A console block starts with a $ prompt:\n{block}"
    for command in commands:
        line, *shown = command.rstrip().splitlines()
        assert line.split()[0] == "rulekeeper", f"Only rulekeeper is run: put this in an sh block: {line}"
        ran = rulekeeper(re.sub(r" +# .*", "", line.removeprefix("rulekeeper")))
        printed = "".join(f"{each.rstrip()}\n" for each in (ran.err + ran.out).lstrip("\ufeff").rstrip().splitlines())
        pattern = "".join("(?:.*\n)*" if each.strip() == "..." else f"{_loosely(each)}\n" for each in shown)
        assert not shown or re.fullmatch(pattern, printed), f"$ {line}\n{printed}"
        status = re.search(r"# .*\bexit (\d)", line)
        assert ran.status == (int(status[1]) if status else 0), f"$ {line}\nexits with {ran.status}"


def _loosely(line):
    return ".*".join(map(re.escape, line.rstrip().split("[...]")))


def run_python(block, names, capsys):
    if ">>>" in block:
        test = doctest.DocTestParser().get_doctest(block, names, "the page", None, 0)
        assert (
            not doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(test, clear_globs=False).failed
        )
        names.update(test.globs)
        return
    capsys.readouterr()
    exec(block, names)
    printed = iter(capsys.readouterr().out.splitlines())
    for promised in re.findall(r"^print\(.*\) +# (.*)$", block, re.M):
        assert promised in printed, f"This block did not print {promised!r}:\n{block}"


@pytest.fixture
def scratch_folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
