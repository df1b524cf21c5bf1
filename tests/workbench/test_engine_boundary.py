"""The import contracts cannot see an attribute, so this closes the other way to the machine."""

import ast
from pathlib import Path

from rulewright import workbench


def test_the_workbench_never_reaches_for_a_machine():
    files = list(Path(workbench.__file__).parent.rglob("*.py"))
    reaches = [
        f"{file}:{node.lineno}"
        for file in files
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Attribute) and node.attr == "machine"
    ]
    assert files
    assert reaches == []
