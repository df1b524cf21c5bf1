"""The shape of the source. `make lint` holds which packages may import which."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FOLDERS = ("dsl", "engine", "workbench")
MOST_LOOSE_MODULES = 10
# An expression holds expressions and a step holds steps, so the modules of each walk call one another.
TREE_WALKS = [
    ("dsl.checking", "calls expressions operators queries"),
    ("dsl.checking", "choices effects next_time statements"),
    ("engine.compiler", "calls conditions expressions loops making places queries veils"),
    ("engine.compiler", "choices dispatch reactions secret_steps statements"),
]
LIST_CYCLES = """
import grimp, json
graph = grimp.build_graph("rulewright", cache_dir=None)
others = {m: graph.find_upstream_modules(m) & graph.find_downstream_modules(m) for m in graph.modules}
print(json.dumps([[module, *cycle] for module, cycle in others.items() if cycle]))
"""


def cycles_in(parent):
    """Each largest set of modules that all lead to one another, imports in functions included.

    It takes a process of its own, in which the name `rulewright` finds that folder and not the install.
    """
    done = subprocess.run([sys.executable, "-c", LIST_CYCLES], cwd=parent, capture_output=True, check=True)
    return {frozenset(cycle) for cycle in json.loads(done.stdout)}


@pytest.fixture
def package(tmp_path):
    (tmp_path / "rulewright").mkdir()
    (tmp_path / "rulewright" / "__init__.py").touch()
    return tmp_path / "rulewright"


def test_only_the_walks_of_trees_import_one_another(package):
    for folder in FOLDERS:
        (package / folder).symlink_to(ROOT / folder, target_is_directory=True)
    walks = {frozenset(f"rulewright.{home}.{name}" for name in names.split()) for home, names in TREE_WALKS}
    assert cycles_in(package.parent) == walks


def test_a_cycle_is_found_through_an_import_in_a_function(package):
    (package / "hen.py").write_text("import rulewright.egg\n")
    (package / "egg.py").write_text("def hatch():\n    import rulewright.hen\n")
    assert cycles_in(package.parent) == {frozenset({"rulewright.hen", "rulewright.egg"})}


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_top_folder_has_few_loose_modules(folder):
    assert 0 < len(list((ROOT / folder).glob("*.py"))) <= MOST_LOOSE_MODULES
