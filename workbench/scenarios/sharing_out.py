"""Has a second process play a large suite from its end, while this one plays it from its start.

The other process reads the game for itself, and tells only of what passes. Nothing ever waits for it, so if it is
slow or dies, this one just plays more.
"""

import hashlib
import json
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Thread
from typing import IO

from rulewright.dsl import ContentError
from rulewright.dsl.reading.files import files_in
from rulewright.workbench.process.cores import usable_cores
from rulewright.workbench.scenarios.coverage import Key
from rulewright.workbench.scenarios.suite import Suite

# Scenario files of fewer bytes than this are played in about the time that a process takes to load the engine.
WORTH_SHARING = 30_000


@dataclass(frozen=True)
class Pass:
    trace: tuple[str, ...]
    reached: frozenset[Key]


@dataclass
class Passes:
    """What the other process has told so far, by the fingerprint of its suite and each scenario's number in it."""

    told: dict[tuple[str, int], Pass] = field(default_factory=dict)

    def listen(self, lines: IO[bytes]) -> None:
        # A line may be cut short as the process is ended.
        with suppress(ValueError):
            for line in lines:
                suite, number, trace, reached = json.loads(line)
                self.told[suite, number] = Pass(tuple(trace), frozenset(map(tuple, reached)))


def telling(suite: str, number: int, passed: Pass) -> str:
    return json.dumps([suite, number, passed.trace, list(passed.reached)])


def fingerprint(suite: Suite) -> str:
    """It differs if a file was saved between the two processes' readings."""
    files = set()
    for variant in suite.variants:
        game = variant.game
        files |= {*game.files.own.values(), *game.files.house_rules.values()}
        files |= {card.span.file for card in game.catalogue.cards.values()}
        files |= {scenario.draft.entry.span.file for scenario in variant.scenarios}
    return hashlib.sha256(json.dumps(sorted((file.path, file.text) for file in files)).encode()).hexdigest()


def is_worth_sharing(folder: Path) -> bool:
    with suppress(OSError, ContentError):
        size = sum(path.stat().st_size for path in files_in(folder / "scenarios"))
        return size >= WORTH_SHARING and usable_cores() > 1
    return False


@contextmanager
def second_process(
    folder: Path, house_rules: Sequence[str], given_settings: Mapping[str, str]
) -> Iterator[Passes]:
    passes = Passes()
    try:
        process = _start()
    except OSError:
        yield passes
        return
    assert process.stdin and process.stdout
    listener = Thread(target=passes.listen, args=[process.stdout], daemon=True)
    with process:
        try:
            listener.start()
            with suppress(OSError), process.stdin:
                pickle.dump((folder, house_rules, given_settings), process.stdin)
            yield passes
        finally:
            process.kill()
            listener.join()


def _start() -> subprocess.Popen[bytes]:
    """It has a low priority, so that it takes only a core that is idle."""
    process = subprocess.Popen(
        # With `-P` and this process's own path, it runs the same code, and none that lies in a game's folder.
        [sys.executable, "-P", "-m", "rulewright.workbench.scenarios.from_the_end"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + 10)
    return process
