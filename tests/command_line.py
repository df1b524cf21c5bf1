"""Puts tiny games on disk, and runs commands on them."""

import json

from click.testing import CliRunner

from rulewright.engine import Simulation
from rulewright.workbench.cli import rulewright
from support import tiny_files


def game_folder(folder, *args, **kwargs):
    files = tiny_files(*args, **kwargs)
    house_rules = {f"house-rules/{name}.yaml": file for name, file in files.house_rules.items()}
    for path, file in (files.own | house_rules).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(file.text, encoding="utf-8")
    return folder


def run(*words, columns=80, typed=None):
    words = [str(word) for word in words]
    return CliRunner().invoke(rulewright, words, typed, env={"COLUMNS": str(columns)}, catch_exceptions=False)


def run_json(*words, exit_code=0):
    result = run(*words, "--format", "json")
    assert result.exit_code == exit_code, result.output
    return json.loads(result.stdout)


def interrupt_after(runs, monkeypatch):
    """Ctrl-C comes once simulations have been started this many times."""
    whole_run, calls = Simulation.run, iter(range(runs))

    def interrupted(*arguments):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return whole_run(*arguments)

    monkeypatch.setattr(Simulation, "run", interrupted)
