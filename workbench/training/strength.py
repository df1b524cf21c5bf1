"""What a designer is told of how good a learned bot is."""

from dataclasses import asdict, dataclass
from typing import Any

from rulewright.dsl import CheckedGame
from rulewright.engine.bots.learned.assessment import ADVICE, HALF_TRAINED, RANDOM, Trial
from rulewright.engine.bots.learned.bot import LearnedBot
from rulewright.engine.bots.learned.survey import survey
from rulewright.workbench.training.aims import progress_line

RIVALS = {
    RANDOM: "random play",
    HALF_TRAINED: "its half-trained self",
    ADVICE: "the game's advice",
}
# Of the last games of training, the share that must be won, and the share that may be unfinished.
FEWEST_WON, MOST_UNFINISHED = 0.01, 0.5


@dataclass(frozen=True)
class Strength:
    """`trouble` says why figures from this bot cannot be trusted, if so, and ends by leading up to any `line`."""

    sentences: tuple[str, ...]
    trouble: str
    line: str
    figures: dict[str, Any]

    def as_json(self) -> dict[str, Any]:
        return self.figures | {"trouble": self.trouble or None, "line_to_add": self.line or None}


def strength_of(bot: LearnedBot, game: CheckedGame) -> Strength:
    judged = bot.assessment
    trouble, line = _trouble(bot, game)
    sentences = [_effort(bot), *(_trial(trial, "payoff" in game.aims) for trial in judged.trials)]
    has_draws = judged.won + judged.unfinished < 1 - FEWEST_WON and not survey(game).is_cooperative
    if has_draws and "payoff" not in game.aims:
        sentences.append("There, a draw counts as half a win.")
    if judged.is_still_improving:
        sentences.append("It was still improving when training stopped. `rulewright train` takes it further.")
    elif not trouble:
        sentences.append("The second half of its training brought no clear gain.")
    figures = {"runs": len(bot.runs), "decisions": bot.decisions, "adapted_for": bot.adapted_for}
    return Strength(tuple(sentences), trouble, line, figures | asdict(judged))


def _effort(bot: LearnedBot) -> str:
    runs = f" in each of {len(bot.runs)} separate runs" if len(bot.runs) > 1 else ""
    adapted = f", the last {bot.adapted_for:,} of them under these rules" if bot.adapted_for else ""
    return f"The bot taught itself for {bot.decisions:,} decisions{runs}{adapted}."


def _trial(trial: Trial, is_payoff: bool) -> str:
    lead, rival = trial.result - trial.par, RIVALS.get(trial.against, trial.against)
    verdict = (
        "does about as well as" if abs(lead) <= trial.margin else "beats" if lead > 0 else "does worse than"
    )
    if is_payoff:
        figures = f"its mean payoff is {trial.result:z.2f}, where that would get {trial.par:z.2f}"
    else:
        figures = f"it wins {trial.result:.0%} of games, where that would win {trial.par:.0%}"
    return f"It {verdict} {rival}: {figures}."


def _trouble(bot: LearnedBot, game: CheckedGame) -> tuple[str, str]:
    judged = bot.assessment
    if judged.unfinished > MOST_UNFINISHED:
        found = f"Late in training, {judged.unfinished:.0%} of games stalled before their end"
    elif judged.won < FEWEST_WON and _lacks_results(bot, game):
        found = f"Training found {'almost ' * bool(judged.won)}no wins"
    else:
        return "", ""
    found += ", so the bot has not learnt to play this game."
    if "progress" in game.aims:
        return f"{found} Check that `aim progress` rises on the way to a win, or train for longer.", ""
    advice = "Say in a rules file what brings a win nearer. Add what helps and take away what hurts, as in:"
    return f"{found} {advice}", progress_line(game)


def _lacks_results(bot: LearnedBot, game: CheckedGame) -> bool:
    """Good players may always draw, and still beat a poor one. A game with a payoff needs no winner."""
    beats_random = any(t.against == RANDOM and t.result - t.par > t.margin for t in bot.assessment.trials)
    return not beats_random and "payoff" not in game.aims
