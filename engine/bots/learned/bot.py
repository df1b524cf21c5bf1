"""A learned bot, and how one is trained."""

import hashlib
import json
import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib.metadata import version
from threading import Event, Lock

import numpy as np

from rulewright.dsl.diagnostics import CallError
from rulewright.dsl.interrupts import stop_if_pressed
from rulewright.dsl.model.manifest import Setting
from rulewright.dsl.reading.settings import for_any_deck, with_defaults
from rulewright.engine.bots.learned.arena import Arena, Probe, probe
from rulewright.engine.bots.learned.assessment import Assessment, assess, trial_results
from rulewright.engine.bots.learned.cache import Arrays, Checkpoint, under, within
from rulewright.engine.bots.learned.schedule import schedule_for
from rulewright.engine.bots.learned.spaces import Reals
from rulewright.engine.bots.learned.training import Training
from rulewright.engine.bots.learned.weights import Weights
from rulewright.engine.compiler.program import Program as Program
from rulewright.engine.cores import usable_cores
from rulewright.engine.match.opening import Settings, laid_out

# Each run is trained from a seed of its own, so their differences show the luck of training.
RUNS = 4
# The usual effort of a run is so many games, within these bounds.
USUAL_GAMES, FEWEST_DECISIONS, MOST_MICROSECONDS = 60_000, 2_000_000, 16_000_000
EFFORT_VARIABLE = "RULEWRIGHT_TRAINING"
ADAPTING_SHARE = 4
# `new` adds such a line to each file that it copies.
FOR_EDITORS = "# yaml-language-server:"
# The trials take about this share of the effort.
TRIAL_SHARE, FEWEST_TRIAL_GAMES = 100, 50
# A run writes its checkpoint ever less often, since one may take days and be many megabytes.
FEWEST_SECONDS_UNKEPT, SHARE_UNKEPT = 5, 0.1


@dataclass(frozen=True, eq=False)
class LearnedBot:
    """The match with seed `n` is played by run `n mod len(runs)`.

    `decisions` are all that each run has had, and `adapted_for` those of them since the rules last changed.
    """

    runs: tuple[Weights, ...]
    left_out: tuple[str, ...]
    payoff_unit: float
    fingerprints: tuple[str, ...]
    decisions: int
    adapted_for: int
    assessment: Assessment

    def fits(self, program: Program, options: Settings | None = None) -> bool:
        """Whether it was last trained on these very rules and options."""
        return not set(self.fingerprints).isdisjoint(fingerprints(program, options))


@dataclass(frozen=True)
class RunOrder:
    """All that one run needs besides its game, so that another machine can carry it out."""

    options: dict[str, Setting]
    probe: Probe
    seed: int
    decisions: int
    start: Weights | None
    # The decisions that the start has had.
    experience: int


@dataclass(frozen=True)
class RunResult:
    weights: Weights
    won: float
    unfinished: float
    trials: dict[str, Reals]

    def as_arrays(self) -> Arrays:
        shares = np.array([self.won, self.unfinished])
        return {
            "shares": shares,
            **under("weights", self.weights.as_arrays()),
            **under("trials", self.trials),
        }

    @staticmethod
    def kept_in(arrays: Arrays) -> "RunResult | None":
        """None, if they are not those of a finished run."""
        if "shares" not in arrays:
            return None
        won, unfinished = arrays["shares"].tolist()
        weights, trials = Weights.from_arrays(within("weights", arrays)), dict(within("trials", arrays))
        return RunResult(weights, won, unfinished, trials)


# Told the decisions that are done and that there are in all. It may raise an exception to stop the training.
Progress = Callable[[int, int], None]
Trainer = Callable[[Program, Sequence[RunOrder]], Iterable[RunResult]]


def fingerprints(program: Program, options: Settings | None) -> tuple[str, str]:
    """One of the compiled game, which outlasts a change of wording, and one of its text, which outlasts an upgrade."""
    files = program.game.files
    manifest = program.game.manifest
    settings = json.dumps(with_defaults(manifest, for_any_deck(manifest, options)), sort_keys=True).encode()
    names = " ".join(_names(program)).encode()
    laid_out(program, None, None)  # The first time, this fills in tables of `fixed`.
    code, fixed = program.code[: program.for_play[0]], program.fixed[: program.for_play[1]]
    compiled = [code.tobytes(), fixed.tobytes(), program.first_state.tobytes(), names]
    texts = [
        (name, _lines_that_matter(name, file.text))
        for name, file in (*sorted(files.own.items()), *files.house_rules.items())
    ]
    first, second = (
        hashlib.sha256(b"".join([settings, *parts])) for parts in (compiled, [json.dumps(texts).encode()])
    )
    return first.hexdigest()[:32], second.hexdigest()[:32]


def _lines_that_matter(name: str, text: str) -> list[str]:
    """A game's goals change no play. The blank lines and comments that lead up to them go with them."""
    kept, waiting, in_goals = list[str](), list[str](), False
    for line in text.splitlines():
        waiting += [line] * (not line.startswith(FOR_EDITORS))
        if line.strip() and not line.startswith("#"):
            if line[0] not in " -]":
                in_goals = name == "game.yaml" and line.partition(":")[0].strip() == "goals"
            kept += [] if in_goals else waiting
            waiting = []
    return kept + waiting


def _names(program: Program) -> Iterator[str]:
    """Features go by name, so a rename changes the game for the bot even where the code stays the same."""
    game, kinds = program.game, program.game.manifest.kinds.values()
    yield str(game.manifest.player_counts)
    yield from (piece.name for piece in program.layout.pieces.values())
    yield from (name for kind in kinds for name in (kind.name, *kind.fields, *kind.zones))
    yield from (*program.layout.words, *game.events, *game.values, *game.actions, *game.aims)
    for site in program.sites:
        yield from (site.question.name, *sorted(variable.name for variable in site.readable))


def checkpoint_of(program: Program, order: RunOrder) -> Checkpoint:
    """It is named by all that decides the run, so going on from it changes nothing but the time taken."""
    start = order.start.as_arrays().values() if order.start else ()
    digest = hashlib.sha256(b"".join(array.tobytes() for array in start)).hexdigest()
    rules = fingerprints(program, order.options)[0]
    return Checkpoint(_release(), rules, digest, replace(order, start=None, options={}))


@cache
def _release() -> str:
    return version("rulewright")


def stated_effort() -> int | None:
    text = os.environ.get(EFFORT_VARIABLE, "")
    if text and not (text.isdecimal() and len(text) < 13 and int(text)):
        raise CallError(
            f"{EFFORT_VARIABLE} must be a number of decisions, such as 1000000, and not `{text}`."
        )
    return int(text) if text else None


def usual_effort(found: Probe, *, is_adapting: bool) -> int:
    wanted = max(FEWEST_DECISIONS, USUAL_GAMES * found.decisions_a_game)
    decisions = stated_effort() or round(min(wanted, MOST_MICROSECONDS / found.microseconds_a_decision), -4)
    return max(1, int(decisions) // (ADAPTING_SHARE if is_adapting else 1))


def train(
    program: Program,
    options: Settings | None = None,
    *,
    decisions: int | None = None,
    seed: int = 0,
    runs: int = RUNS,
    start: LearnedBot | None = None,
    trainer: Trainer | None = None,
) -> LearnedBot:
    """Trains each run for so many decisions. With a `start`, each goes on from one of that bot's runs."""
    options = for_any_deck(program.game.manifest, options)
    found = probe(program, options, start.left_out if start else (), start.payoff_unit if start else None)
    effort = decisions or usual_effort(found, is_adapting=bool(start))
    starts = [start.runs[run % len(start.runs)] if start else None for run in range(runs)]
    experience = start.decisions if start else 0
    orders = [
        RunOrder(dict(options or {}), found, seed * runs + run, effort, starts[run], experience)
        for run in range(runs)
    ]
    results = list((trainer or on_threads(usable_cores()))(program, orders))
    for order in orders:
        checkpoint_of(program, order).remove()
    arena = Arena(program, options, found.left_out, found.payoff_unit)
    won, unfinished = (
        sum(getattr(result, share) for result in results) / runs for share in ("won", "unfinished")
    )
    adapted_for = 0
    if start and not start.fits(program, options):
        adapted_for = effort
    elif start and start.adapted_for:
        adapted_for = start.adapted_for + effort
    return LearnedBot(
        tuple(result.weights for result in results),
        found.left_out,
        found.payoff_unit,
        fingerprints(program, options),
        effort + experience,
        adapted_for,
        assess(arena, [result.trials for result in results], won, unfinished),
    )


def on_threads(workers: int, progress: Progress | None = None) -> Trainer:
    """Trains on this computer. Runs go side by side, and each shares out its own work too.

    Runs that are stopped are kept, and go on when they are next ordered.
    """

    def trainer(program: Program, orders: Sequence[RunOrder]) -> list[RunResult]:
        done, whole, lock, stopped = 0, sum(order.decisions for order in orders), Lock(), Event()

        def report(decisions: int) -> None:
            nonlocal done
            if stopped.is_set():
                raise CancelledError
            with lock:
                done += decisions
                if progress:
                    progress(min(done, whole), whole)

        with ThreadPoolExecutor(workers) as threads, ThreadPoolExecutor(min(workers, len(orders))) as drivers:
            try:
                return list(drivers.map(partial(_carry_out, program, threads, report), orders))
            finally:
                stopped.set()

    return trainer


def _carry_out(
    program: Program, threads: Executor, report: Callable[[int], None], order: RunOrder
) -> RunResult:
    """`report` is told of each batch's decisions, and may raise an exception to stop the run."""
    checkpoint = checkpoint_of(program, order)
    if result := RunResult.kept_in(kept := checkpoint.read()):
        report(order.decisions)
        return result
    arena = Arena(program, order.options, order.probe.left_out, order.probe.payoff_unit)
    has_bluffing, length = arena.features.survey.has_bluffing, order.probe.decisions_a_game
    schedule = schedule_for(has_bluffing, order.decisions, order.experience, length)
    training = Training(arena, schedule, order.seed, order.decisions, order.start)
    if kept:
        training.restore(kept)
        report(training.done)
    started = written = time.monotonic()
    try:
        while training.done < order.decisions:
            report(training.take_batch(threads))
            # A process may also be ended with no warning.
            if time.monotonic() - written > max(FEWEST_SECONDS_UNKEPT, SHARE_UNKEPT * (written - started)):
                checkpoint.write(training.state())
                written = time.monotonic()
        run = training.finished()
        games = int(order.decisions / TRIAL_SHARE / max(1, length)) + FEWEST_TRIAL_GAMES
        trials = threads.submit(trial_results, arena, run.weights, run.halfway, games, order.seed).result()
        stop_if_pressed()
    except (KeyboardInterrupt, CancelledError):
        if training.done:
            checkpoint.write(training.state())
        raise
    result = RunResult(run.weights, run.won, run.unfinished, trials)
    checkpoint.write(result.as_arrays())
    return result
