"""What a stranger installs. `scripts/ship` goes further, and installs it."""

from pathlib import Path
from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]


def test_the_wheel_holds_every_template_style_script_and_sample_and_nothing_else(tmp_path):
    source = ROOT / "src"
    kept = (path for path in source.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    wanted = {path.relative_to(source).as_posix() for path in kept if not path.name.startswith(".")}
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with ZipFile(wheel) as package:
        assert {name for name in package.namelist() if ".dist-info/" not in name} == wanted
