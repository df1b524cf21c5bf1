"""Cards' worths in `sim`, for a game so quick that they cost next to nothing. `review` measures them in any game."""

from contextlib import suppress

from rulewright.dsl.phrases import spaced
from rulewright.workbench.balance.running import Run
from rulewright.workbench.balance.sections import Paragraph
from rulewright.workbench.balance.worth.bench import Bench
from rulewright.workbench.balance.worth.report import points, verdict_on
from rulewright.workbench.balance.worth.study import Study, study_cards

# It plays ten games for each of the run's, within these bounds, if one core plays the most in so many seconds.
TIMES_THE_GAMES, FEWEST_GAMES, MOST_GAMES, SECONDS = 10, 1000, 20_000, 2
MOST_NAMED = 5


def quick_study(run: Run, workers: int | None) -> Study | None:
    """A bot that follows advice or picks at random would misjudge a card. Ctrl-C costs only this."""
    setup, games = run.setup, min(MOST_GAMES, TIMES_THE_GAMES * run.tally.games)
    simulation, game = setup.simulation, setup.version.checked
    is_played_well = len(simulation.learners) == simulation.players or not game.questions
    if games < FEWEST_GAMES or not is_played_well or not game.catalogue.cards:
        return None
    if setup.seating.has_search:
        return None
    with suppress(KeyboardInterrupt):
        if (bench := Bench(setup, workers)).games_in(SECONDS) >= MOST_GAMES:
            return study_cards(bench, games)
    return None


def card_findings(study: Study | None) -> list[Paragraph]:
    measured = [card for card in study.cards if card.worth] if study else []
    outliers = sorted((card for card in measured if card.standing), key=lambda card: -abs(card.gap))
    if not study or not outliers:
        return [Paragraph("No card is clearly stronger or weaker than the others of its kind.")] * bool(
            measured
        )
    named = [
        Paragraph(
            f"{card.card.name} is {verdict_on(study, card)}: {points(card.gap)} points of win rate"
            f" beside a typical {spaced(card.card.kind.name)}.",
            "strong",
        )
        for card in outliers[:MOST_NAMED]
    ]
    more = len(outliers) - len(named)
    return named + [Paragraph(f"So are {more:,} more, which the tables below mark.")] * bool(more)
