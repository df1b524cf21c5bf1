"""Has the engine answer a game's questions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rulewright.dsl import CallError, ContentError
from rulewright.dsl.diagnostics import suggest
from rulewright.dsl.model.manifest import Setting
from rulewright.engine.odds.answering import Sampled, Worked, answer
from rulewright.engine.odds.question import PLAYS, Question
from rulewright.workbench.odds.effort import Effort
from rulewright.workbench.scenarios.playing import build, play
from rulewright.workbench.scenarios.questions import in_question, question_of, seats_of
from rulewright.workbench.scenarios.script import Scenario
from rulewright.workbench.scenarios.suite import Suite

# The luck that settles whatever a question's position leaves open.
POSITION_SEED = 1


@dataclass(frozen=True)
class Answered:
    """`seats` has their names in order. `left_open` says that the position was one of several that fit."""

    scenario: Scenario
    question: Question
    found: Worked | Sampled
    seats: tuple[str, ...]
    left_open: bool


def ask_all(
    suite: Suite, settings: Mapping[str, Setting], players: int | None, bots: Sequence[str], effort: Effort
) -> Iterator[Answered]:
    """The questions in the order of their files. What the caller gives wins over what a question says."""
    for name in (name for name in bots if name not in PLAYS):
        raise CallError(
            f"Odds are for `best`, `guided` or `random`, not `{name}`. {suggest(name, PLAYS)}".strip()
        )
    built = [
        (variant, build(variant)) for variant in suite.variants if any(s.odds for s in variant.scenarios)
    ]
    asking = [(scenario, game) for variant, game in built for scenario in variant.scenarios if scenario.odds]
    for scenario, game in sorted(asking, key=lambda pair: _place(pair[0])):
        played = play(_changed(scenario, settings, players, bots), game, POSITION_SEED)
        if played.failure:
            raise ContentError([played.failure])
        question = question_of(played)
        try:
            found = answer(question, effort.budget, effort.samples, effort.seed)
        except ContentError as error:
            raise ContentError([in_question(error, scenario)]) from None
        yield Answered(played.scenario, question, found, tuple(seats_of(played)), played.stage.left_open)


def _place(scenario: Scenario) -> tuple[str, int]:
    span = scenario.draft.entry["name"].span
    return span.file.path, span.line


def _changed(
    scenario: Scenario, settings: Mapping[str, Setting], players: int | None, bots: Sequence[str]
) -> Scenario:
    assert scenario.odds
    if players is not None and players < scenario.players:
        raise CallError(f'"{scenario.draft.name}" needs {scenario.players} players or more, not {players}.')
    return replace(
        scenario,
        players=players or scenario.players,
        settings={**scenario.settings, **settings},
        odds=replace(scenario.odds, bots=tuple(bots) or scenario.odds.bots),
    )
