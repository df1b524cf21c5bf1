"""Games that are worth watching: the extremes, and the first to end in each way."""

from collections.abc import Mapping

from rulewright.dsl.model.types import NUMBER
from rulewright.dsl.phrases import spaced
from rulewright.engine import Batch
from rulewright.workbench.balance.columns import Reports
from rulewright.workbench.balance.sections import Listing, Section
from rulewright.workbench.balance.setups import Setup

# For each kind of game, its score and seed. The least is kept, so the choice does not depend on the batches.
Notable = Mapping[tuple[str, str | int], tuple[int, int]]


def with_notable_games(known: Notable, batch: Batch, of_game: Reports) -> Notable:
    numbers = {r.name: batch.reports[r.name] for r in of_game.measures if r.result == NUMBER}
    scores = {("Fewest", "decisions"): batch.decisions}
    scores |= {("Most", name): -values for name, values in {"decisions": batch.decisions, **numbers}.items()}
    found: dict[tuple[str, str | int], tuple[int, int]] = {
        kind: (int(values.min()), int(batch.seeds[values.argmin()])) for kind, values in scores.items()
    }
    for ending in set(batch.endings.tolist()):
        found["ending", ending] = 0, int(batch.seeds[(batch.endings == ending).argmax()])
    return {**known, **{kind: min(best, known.get(kind, best)) for kind, best in found.items()}}


def notable_section(setup: Setup, notable: Notable) -> Section:
    names, reasons = setup.columns.endings, dict[int, list[str]]()
    for (sort, about), (score, seed) in sorted(notable.items()):
        if isinstance(about, int):
            why = f"Ends with “{names[about][0]}”"
        else:
            why = f"{sort} {spaced(about)} ({-score if sort == 'Most' else score:,})"
        reasons.setdefault(seed, []).append(why)
    return games_to_watch([(". ".join(whys), setup, seed) for seed, whys in reasons.items()])


def games_to_watch(games: list[tuple[str, Setup, int]]) -> Section:
    # Seeds are text in JSON, since many readers would round so long a number.
    found = [
        {"why": why, "seed": str(seed), "command": command}
        for why, setup, seed in games
        if (command := setup.play_command(seed))
    ]
    listings = [Listing(f"{game['why']}:", game["command"]) for game in found]
    return Section("Games to watch", listings, {"telling_games": found})
