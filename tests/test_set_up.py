"""The scripts' environment, in a checkout of a tiny project that needs nothing from the internet."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[1] / "scripts"
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import pathlib, zipfile

def build_editable(folder, config_settings=None, metadata_directory=None):
    info = "rulekeeper-1.dist-info"
    with zipfile.ZipFile(f"{folder}/rulekeeper-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("_rulekeeper.pth", str(pathlib.Path("src").resolve()))
        wheel.writestr("library.py", "WORD = 'running'")
        wheel.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\\nName: rulekeeper\\nVersion: 1\\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr(f"{info}/RECORD", "library.py,,16\\n_rulekeeper.pth,,\\n")
    return "rulekeeper-1-py3-none-any.whl"
"""


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    root = tmp_path_factory.mktemp("home") / "José Ávila" / "rk"
    shutil.copytree(SCRIPTS, root / "scripts")
    (root / "src").mkdir()
    (root / "src" / "rulekeeper.py").write_text("import library; print(library.WORD)")
    (root / "pyproject.toml").write_text(PROJECT)
    (root / "backend.py").write_text(BACKEND)
    assert sets_up(root)
    return root


def sets_up(root):
    """Run it, and say whether it had to be set up first."""
    offline = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {"PIP_NO_INDEX": "1"}
    done = subprocess.run([sys.executable, root / "scripts" / "run"], capture_output=True, env=offline)
    assert done.stdout.strip() == b"running", done.stderr
    return b"Setting up" in done.stderr


def test_the_way_to_the_source_holds_no_letter_that_a_code_page_could_change(checkout):
    (link,) = checkout.rglob("_rulekeeper.pth")
    assert (link.parent / link.read_text("ascii")).resolve() == (checkout / "src").resolve()


def test_it_runs_though_python_passes_over_that_file(checkout):
    (link,) = checkout.rglob("_rulekeeper.pth")
    link.rename(hidden := link.with_suffix(".hidden"))
    assert not sets_up(checkout)
    hidden.rename(link)


def test_a_library_that_is_cut_short_is_installed_again_once(checkout):
    (library,) = checkout.rglob("library.py")
    library.write_text("")
    assert [sets_up(checkout), sets_up(checkout)] == [True, False]
