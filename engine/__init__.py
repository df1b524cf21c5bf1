"""From a checked game to matches. docs/python.md shows this interface in use."""

from rulewright.dsl import CallError, ContentError
from rulewright.engine.bots.learned.bot import LearnedBot, on_threads
from rulewright.engine.bots.learned.files import read_bot, write_bot
from rulewright.engine.environment.batched import BatchEnvironment, BatchStep
from rulewright.engine.game import Game, Match, load_game
from rulewright.engine.match.progress import IllegalChoice
from rulewright.engine.match.saves import RecordError
from rulewright.engine.replaying import carry_on, load_match, play_on
from rulewright.engine.simulation.running import Batch, Simulation, SimulationFault
from rulewright.engine.view.explanations import Explanation
from rulewright.engine.view.options import Decision, Option
from rulewright.engine.view.views import Outcome, View

__all__ = [
    "Batch",
    "BatchEnvironment",
    "BatchStep",
    "CallError",
    "ContentError",
    "Decision",
    "Explanation",
    "Game",
    "IllegalChoice",
    "LearnedBot",
    "Match",
    "Option",
    "Outcome",
    "RecordError",
    "Simulation",
    "SimulationFault",
    "View",
    "carry_on",
    "load_game",
    "load_match",
    "on_threads",
    "play_on",
    "read_bot",
    "write_bot",
]
