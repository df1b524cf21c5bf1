"""Plays all the games of one review, and gathers its readings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulewright.engine.simulation.courses import Courses, courses_of
from rulewright.workbench.balance.running import Run, played_on, progress_bar
from rulewright.workbench.balance.setups import Setup
from rulewright.workbench.balance.workers import Runner
from rulewright.workbench.balance.worth.bench import Bench
from rulewright.workbench.balance.worth.observing import observe
from rulewright.workbench.balance.worth.study import FEWEST_WATCHED, Study, study_cards, usual_games
from rulewright.workbench.review.cards import card_readings
from rulewright.workbench.review.fairness import fairness_readings
from rulewright.workbench.review.pace import pace_readings
from rulewright.workbench.review.plans import Plans, review_plans
from rulewright.workbench.review.readings import Reading

# Beside the games for the cards: the shares for habits, and for plain games at all numbers of players.
HABITS_SHARE, PLAIN_SHARE = 0.22, 0.25
# Players who pick at random get so many seconds of one core, if they win and lose often enough to tell anything.
NOVICE_SECONDS, NOVICES_WIN = 3, 0.03
FEWEST_PLAIN, MOST_PLAIN = 200, 20_000


@dataclass(frozen=True)
class Review:
    """`plans` is None where they cannot be judged. There is a run for each number of players."""

    setup: Setup
    runs: list[Run]
    study: Study
    plans: Plans | None
    courses: Courses | None
    readings: list[Reading]

    @property
    def findings(self) -> list[Reading]:
        """Worst first."""
        found = (reading for reading in self.readings if reading.fault)
        return sorted(found, key=lambda reading: -(reading.fault.severity if reading.fault else 0))

    @property
    def games(self) -> int:
        return self.study.bench.games + sum(run.tally.games for run in self.runs)


def review_game(
    setup: Setup, counts: Sequence[int | None], games: int | None, runner: Runner, workers: int | None
) -> Review:
    """`setup` has its bot, and the number of players at which cards and plans are judged."""
    bench = Bench(setup, workers)
    effort = games or usual_games(bench)
    plain = min(MOST_PLAIN, max(FEWEST_PLAIN, int(effort * PLAIN_SHARE / len(counts))))
    habits = int(effort * HABITS_SHARE) * _can_judge_plans(bench)
    with progress_bar(effort + habits + plain * len(counts), "Reviewing") as bench.advance:
        tables = (Setup(setup.version, replace(setup.seating, players=n), setup.learner) for n in counts)
        runs = [played_on(None, table, runner(table, plain, 0), bench.advance) for table in tables]
        study = study_cards(bench, games, with_pairs=True)
        plans = review_plans(study, habits) if _can_judge_plans(bench) else None
    courses = courses_of(setup.simulation, together=runs[-1].tally.win_together)
    readings = list(card_readings(study, _among_novices(study, games, workers), runs[-1].counts))
    named = {reading.subject for reading in readings if reading.fault}
    readings += [*fairness_readings(runs, named), *pace_readings(runs, courses)]
    # An action that is never right adds nothing to the card that is never used.
    readings += [r for r in plans.readings if r.subject.partition(".")[0] not in named] if plans else []
    return Review(setup, runs, study, plans, courses, readings)


def _among_novices(study: Study, games: int | None, workers: int | None) -> Study | None:
    setup = study.bench.setup
    if not setup.learner or not any(card.standing for card in study.cards):
        return None
    bench = Bench(setup.with_stand_in("random"), workers)
    if not NOVICES_WIN < observe(bench, FEWEST_WATCHED).par.max() < 1 - NOVICES_WIN:
        return None
    return study_cards(bench, max(1, min(bench.games_in(NOVICE_SECONDS), games or study.games)))


def _can_judge_plans(bench: Bench) -> bool:
    """A plan that wins more hands may lose more chips."""
    return bench.laboratory.can_steer and "payoff" not in bench.setup.version.checked.aims
