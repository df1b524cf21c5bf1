"""From a checked game to matches. docs/python.md shows this interface in use."""

from rulewright.dsl import CallError, ContentError
from rulewright.engine.explanations import Explanation
from rulewright.engine.game import Game, load_game
from rulewright.engine.match import Match
from rulewright.engine.options import Decision, Option
from rulewright.engine.progress import IllegalChoice
from rulewright.engine.records import RecordError
from rulewright.engine.replaying import carry_on, load_match
from rulewright.engine.simulation import Batch, Simulation, SimulationFault
from rulewright.engine.views import Outcome, View

__all__ = [
    "Batch",
    "CallError",
    "ContentError",
    "Decision",
    "Explanation",
    "Game",
    "IllegalChoice",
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
]
