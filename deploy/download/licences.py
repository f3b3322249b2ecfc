"""The licence of everything in the download, found by tracing each file to the package that it came from."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import PackagePath, distributions
from pathlib import Path

_NOTICE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
_RULE = "=" * 79
_PUBLIC_DOMAIN = "blessing"
"""What conda-forge calls SQLite's terms. They ask for no notice, and its package has none."""
_LGPL = re.compile(r"LESSER GENERAL PUBLIC LICENSE\s+Version 3")
_GPL = re.compile(r"\s*GNU GENERAL PUBLIC LICENSE\s+Version 3")


class Unlicensed(Exception):
    pass


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    terms: str
    texts: tuple[Path, ...]


def notices(held: Iterable[Path], prefix: Path, search_path: list[str]) -> str:
    """For files from the conda environment at `prefix`, and from what pip installed on `search_path`."""
    owners = {_key(file): package for file, package in [*_from_conda(prefix), *_from_pip(search_path)]}
    files = {_key(file) for file in held}
    if strays := files - owners.keys():
        raise Unlicensed(f"no package owns {', '.join(sorted(strays))}")
    packages = sorted({owners[file] for file in files}, key=lambda package: package.name.lower())
    others = [package for package in packages if package.name != "rulekeeper"]
    if bare := [package.name for package in others if not package.texts and package.terms != _PUBLIC_DOMAIN]:
        raise Unlicensed(f"no licence comes with {', '.join(bare)}")
    titles = {package: f"{package.name} {package.version}  {package.terms}".strip() for package in others}
    parts = ["This download holds work from these projects. Their licences follow.", "\n".join(titles.values())]
    for package in packages:
        heading = f"{_RULE}\n{package.name} {package.version}"
        parts += (f"{heading}: {text.name}\n\n{_read(text)}" for text in package.texts)
    if any(map(_LGPL.search, parts)):
        parts.append(f"{_RULE}\nThe licence to which the LGPL, above, refers\n\n{_gpl(set(owners.values()))}")
    return "\n\n".join(parts)


def _gpl(installed: Iterable[Package]) -> str:
    """The LGPL is a few additions to this, and both must be passed on. A package may come with only the one."""
    texts = (_read(text) for package in installed for text in package.texts)
    if not (copies := list(filter(_GPL.match, texts))):
        raise Unlicensed("the LGPL needs the text of the GPL, and no package here has it")
    return min(copies, key=len)


def _read(text: Path) -> str:
    return text.read_text("utf-8", "replace")


def _key(file: Path) -> str:
    return os.path.normcase(file.resolve())


def _from_conda(prefix: Path) -> Iterator[tuple[Path, Package]]:
    for record in prefix.glob("conda-meta/*.json"):
        about = json.loads(record.read_text("utf-8"))
        texts = sorted(
            path for path in Path(about["extracted_package_dir"]).glob("info/licenses/**/*") if path.is_file()
        )
        package = Package(about["name"], about["version"], about["license"], tuple(texts))
        yield from ((prefix / file, package) for file in about["files"])


def _from_pip(search_path: list[str]) -> Iterator[tuple[Path, Package]]:
    for each in distributions(path=search_path):
        files = {file: Path(str(file.locate())) for file in each.files or ()}
        texts = tuple(path for file, path in files.items() if _is_notice(file) and path.is_file())
        package = Package(each.name, each.version, str(each.metadata.json.get("license_expression", "")), texts)
        yield from ((path, package) for path in files.values())


def _is_notice(file: PackagePath) -> bool:
    named = _NOTICE.match(file.name) or file.parts[1:2] == ("licenses",)
    return bool(named) and file.suffix not in (".py", ".pyc")
