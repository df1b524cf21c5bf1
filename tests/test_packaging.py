"""The wheel holds all that the commands read, under names that work on any system."""

import re
import shutil
import subprocess
import sys
import tomllib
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


def test_the_version_is_the_projects_and_heads_the_changelog():
    version = PROJECT["project"]["version"]
    assert run("--version").stdout.split()[-1] == version
    assert (
        re.findall(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), re.MULTILINE)[0]
        == version
    )
