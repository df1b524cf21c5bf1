"""The learned bot on two games that had no part in choosing its settings. Their advice is in a house rule."""

import time
from pathlib import Path

from learning_speed import against

from rulewright.engine import load_game
from rulewright.engine.bots.learned.bot import on_threads, train

FOLDER = Path(__file__).parent / "games"
# About 20 s of CPU each.
DECISIONS = {"smugglers": 4_900_000, "millrace": 3_400_000}
GAMES, OPPONENTS = 2000, ("random", "guided")


def unseen_rows(repeats, scale):
    yield "Game", "Seed", "CPU time", "Against random", "Against advice", "Against half-trained", "Improving"
    for name, decisions in DECISIONS.items():
        for seed in range(repeats):
            program, began = load_game(FOLDER / name).program, time.process_time()
            effort = max(1, round(decisions * scale))
            bot = train(program, decisions=effort, seed=seed, runs=1, trainer=on_threads(1))
            yield name, str(seed), f"{time.process_time() - began:.0f} s", *strength_cells(name, bot, seed)


def strength_cells(name, bot, seed):
    game = load_game(FOLDER / name, ["advised"])
    game.use_bot(bot)

    def wins(own, other):
        return " / ".join(
            f"{against(game, count, own, other, GAMES, seed):.0%}" for count in game.player_counts
        )

    for other in OPPONENTS:
        yield f"{wins('learned', other)} (par {wins(other, other)})"
    (half,) = (trial for trial in bot.assessment.trials if "half" in trial.against)
    yield f"{half.result:.1%} ±{half.margin:.1%} (par {half.par:.1%})"
    yield "yes" if bot.assessment.is_still_improving else "no"
