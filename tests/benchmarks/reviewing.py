"""How often a review's intervals hold the truth, how often it cries wolf, and how its time grows."""

import sys
import tempfile
from pathlib import Path

from rulewright.workbench.balance.setups import Seating, Setup, load_version
from rulewright.workbench.balance.workers import at_work
from rulewright.workbench.balance.worth.bench import Bench
from rulewright.workbench.balance.worth.study import study_cards
from rulewright.workbench.review.cards import card_readings

sys.path.append(str(Path(__file__).parents[1]))
from worth_games import KNOWN_WORTHS, fair_game

from command_line import game_folder

RUNS = 200


def studies(game, runs, games):
    """Each has a seed of its own. They share one trained bot."""
    with tempfile.TemporaryDirectory() as folder, at_work(None, None) as (_, coach):
        version = load_version(game_folder(Path(folder), **game), (), {})
        for seed in range(runs):
            setup = coach.with_usual_bot(Setup(version, Seating(None, ("learned",), seed)))
            yield study_cards(Bench(setup, None), games, with_pairs=True)


def coverage_rows(scale):
    yield "Method", "Games", "Intervals", "Hold the truth"
    for method, (game, truths) in KNOWN_WORTHS.items():
        for games in (2000, 20_000):
            cards = [card for study in studies(game, round(RUNS * scale), games) for card in study.cards]
            held = [card.worth.low <= truths[card.card.id] <= card.worth.high for card in cards]
            yield method, f"{games:,}", f"{len(held):,}", f"{sum(held) / len(held):.1%}"


def false_alarm_rows(scale):
    yield "Games", "Reviews that name a card or a pair"
    for games in (2000, 20_000):
        found = studies(fair_game(), runs := round(RUNS * scale), games)
        named = sum(any(reading.fault for reading in card_readings(study, None, None)) for study in found)
        yield f"{games:,}", f"{named} of {runs}"


def growth_rows(rulewright, scale):
    yield "Cards", "Whole command", "Peak memory", "Games"
    for charms in (100, 1000):
        with tempfile.TemporaryDirectory() as folder:
            game_folder(Path(folder), **fair_game(charms))
            rulewright("train", folder, "--decisions", 100_000)
            run = rulewright("review", folder, "--games", round(50_000 * scale), "--format", "json")
        yield (
            f"{charms + 8:,}",
            f"{run.seconds:.1f} s",
            f"{run.peak_megabytes:.0f} MB",
            f"{run.result['games']:,}",
        )
