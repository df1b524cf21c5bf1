"""Turns a scenario with `odds` into a question for the engine, and has it answered."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rulewright.dsl import CallError, ContentError, Diagnostic
from rulewright.dsl.diagnostics import Note, suggest
from rulewright.dsl.model.manifest import Setting
from rulewright.dsl.model.types import NUMBER, YES_NO, spoken
from rulewright.engine.odds.answering import BETTER_THAN_SAMPLING, Sampled, Worked, answer, work_out
from rulewright.engine.odds.question import PLAYS, Formula, Question, Wins
from rulewright.engine.stepping import Picked
from rulewright.workbench.odds.effort import DEFAULT_BUDGET, Effort
from rulewright.workbench.odds.numerals import short_fraction
from rulewright.workbench.scenarios.descriptions import seats_by_name
from rulewright.workbench.scenarios.playing import Play, build, play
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
    for scenario, (game, terms) in sorted(asking, key=lambda pair: _place(pair[0])):
        played = play(_changed(scenario, settings, players, bots), game, terms, POSITION_SEED)
        if played.failure:
            raise ContentError([played.failure])
        question = _question(played)
        try:
            found = answer(question, effort.budget, effort.samples, effort.seed)
        except ContentError as error:
            raise ContentError([_in_question(error, scenario)]) from None
        yield Answered(played.scenario, question, found, tuple(_seats(played)), played.stage.left_open)


def wrong_answer(played: Play) -> Diagnostic | None:
    """For `test`. Only a question that gives its `answer` is worked out."""
    odds = played.scenario.odds
    assert odds
    try:
        question = _question(played)
        if not odds.answer:
            return None
        found = work_out(question, DEFAULT_BUDGET)
    except ContentError as error:
        return _in_question(error, played.scenario)
    (span, expected), notes = odds.answer, played.scenario.draft.notes
    if not found or found.gap >= BETTER_THAN_SAMPLING:
        hint = "Remove `answer`, or ask about a shorter stretch of the game."
        if found and found.peeks:
            hint = f"Best play would have to choose without knowing {found.peeks[0].secret}. Name a `bot`."
        return Diagnostic("limit", "This question has no exact answer to compare with.", span, hint, notes)
    if not (bounds := found.bounds):
        actual = "none, as play never ends"
    elif bounds.low <= expected <= bounds.high:
        return None
    elif bounds.gap:
        actual = f"between {float(bounds.low):.9g} and {float(bounds.high):.9g}"
    else:
        actual = short_fraction(bounds.low) or f"about {float(bounds.low):.9g}"
    message = f"The {'mean' if question.is_number else 'chance'} is {actual}."
    return Diagnostic("expectation", message, span, "", notes)


def _place(scenario: Scenario) -> tuple[str, int]:
    span = scenario.draft.entry["name"].span
    return span.file.path, span.line


def _in_question(error: ContentError, scenario: Scenario) -> Diagnostic:
    fault = error.diagnostics[0]
    assert scenario.odds
    if fault.span.file is scenario.odds.span.file:
        return fault
    return replace(fault, notes=(*fault.notes, Note(scenario.odds.span, "That can happen in this question:")))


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


def _seats(played: Play) -> dict[str, int]:
    return seats_by_name(played.stage.game.manifest, played.scenario.players)


def _question(played: Play) -> Question:
    odds, stage, players, seats = played.scenario.odds, played.stage, played.scenario.players, _seats(played)
    assert odds and played.rest

    def named(*names: str) -> frozenset[int]:
        groups = {"nobody": [], "everyone": list(range(1, players + 1))}
        return frozenset(
            seat for name in names for seat in (groups[name] if name in groups else [seats[name]])
        )

    subject: Formula | Wins
    if isinstance(odds.subject, str):
        subject = Wins(named(odds.subject))
    else:
        subject = Formula(stage.game.probes[odds.subject], tuple(stage.arguments(odds.subject)))
        if (type_ := subject.routine.result) not in (NUMBER, YES_NO):
            message = f"This is {spoken(type_)}, but odds are for a test or a number."
            hint = "Compare it with `is`, or measure it with `count`."
            raise ContentError([Diagnostic("type", message, odds.span, hint)])
    if len(odds.bots) not in (1, players, len(seats)):
        raise CallError(f"Name one bot for all seats, or one for each of the {players}.")
    plays = odds.bots + odds.bots[:1] * (len(seats) - len(odds.bots))
    earlier = tuple(step for step in played.match.steps if isinstance(step, Picked))
    return Question(*played.rest, subject, plays, named(*odds.hoping), earlier)
