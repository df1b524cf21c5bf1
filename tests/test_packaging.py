"""The wheel holds all that the commands read, under names that work on any system."""

import ast
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from itertools import chain
from pathlib import Path
from zipfile import ZipFile

import pytest

from command_line import run

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
FOLDERS = PROJECT["tool"]["setuptools"]["package-dir"].values()
SOURCES = {
    path.relative_to(ROOT).as_posix()
    for folder in FOLDERS
    for path in (ROOT / folder).rglob("*")
    if path.is_file() and "__pycache__" not in path.parts and path.name != ".DS_Store"
}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Its file names. It is built from a copy, since a build leaves files behind."""
    copy = tmp_path_factory.mktemp("wheel")
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, copy / folder)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=copy, check=True, capture_output=True)
    with ZipFile(next(copy.glob("dist/*.whl"))) as archive:
        return archive.namelist()


def test_the_wheel_holds_every_source_and_data_file_and_no_other(wheel):
    packed = {name.removeprefix("rulewright/") for name in wheel if ".dist-info/" not in name}
    assert "dsl/syntax/grammar.lark" in SOURCES and packed == SOURCES


def test_the_wheel_holds_the_licence(wheel):
    assert any(name.endswith(".dist-info/licenses/LICENSE") for name in wheel)


def test_file_names_suit_windows_and_macos():
    reserved = re.compile(r'(?i)[<>:"|?*\\]|[. ](/|$)|(^|/)(con|prn|aux|nul|com\d|lpt\d)(\.|/|$)')
    assert [name for name in SOURCES if reserved.search(name) or not name.isascii()] == []
    assert len({name.lower() for name in SOURCES}) == len(SOURCES)


def test_the_version_is_the_projects_and_the_changelogs_latest():
    version = PROJECT["project"]["version"]
    assert run("--version").stdout.split()[-1] == version
    assert (
        re.findall(r"^## (\d\S*)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), re.MULTILINE)[0]
        == version
    )


def distribution(requirement):
    return re.sub("[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


@pytest.mark.parametrize("in_tests", [False, True], ids=["source", "tests"])
def test_every_imported_package_is_declared(in_tests):
    """One that only comes along with another may be dropped by it at any time."""
    extras = dict(PROJECT["project"]["optional-dependencies"])
    for_developers, for_benchmarks = extras.pop("dev"), extras.pop("peers")
    requirements = chain(
        PROJECT["project"]["dependencies"], *([for_developers] if in_tests else extras.values())
    )
    declared, providers = set(map(distribution, requirements)), packages_distributions()
    paths = [
        path for folder in (["tests"] if in_tests else FOLDERS) for path in (ROOT / folder).rglob("*.py")
    ]
    # A benchmark's peers are not installed, so only their names can say what they provide.
    peers = {distribution(peer).replace("-", "_") for peer in for_benchmarks}
    beside = {name for path in paths if in_tests for name in (path.stem, path.parent.name)}
    own = {"rulewright", *sys.stdlib_module_names, *beside}
    undeclared = {
        name: path.relative_to(ROOT).as_posix()
        for path in paths
        for name in set(imported_by(path)) - own - (peers if path.parent.name == "benchmarks" else set())
        if declared.isdisjoint(map(distribution, providers.get(name, ())))
    }
    assert undeclared == {}
