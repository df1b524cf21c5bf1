"""The second process of `sharing_out.py`. It reads its task from standard input, and writes a line for each pass."""

import os
import pickle
import sys
from typing import Any

from numba.core import event

from rulewright.workbench.commands.arguments import settings_from
from rulewright.workbench.process.collector import collect_seldom, kept_until_exit
from rulewright.workbench.scenarios.running import Player, numbered
from rulewright.workbench.scenarios.sharing_out import Pass, fingerprint, telling
from rulewright.workbench.scenarios.suite import load_suite


class _LeaveCompiling(event.Listener):  # type: ignore[misc]
    """The first process compiles what is missing. Doing so here too would only slow it."""

    def on_start(self, _event: Any) -> None:
        os._exit(0)

    on_end = on_start


def main() -> None:
    collect_seldom()
    event.register("numba:compile", _LeaveCompiling())
    folder, house_rules, given_settings = pickle.load(sys.stdin.buffer)
    with kept_until_exit():
        suite = load_suite(folder, house_rules)
    player, name = Player(settings_from(given_settings, suite.game.manifest)), fingerprint(suite)
    for number, variant, scenario in reversed(numbered(suite)):
        # Questions are left, as they need much more to be loaded and may take much memory.
        if not scenario.odds:
            result, reached = player.judge(scenario, variant)
            if result.passed:
                print(telling(name, number, Pass(result.trace, reached)), flush=True)


if __name__ == "__main__":
    main()
