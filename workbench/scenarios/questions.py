"""Turns a scenario with `odds` into a question for the engine, and checks the `answer` that it gives."""

from dataclasses import replace

from rulewright.dsl import ContentError, Diagnostic
from rulewright.dsl.diagnostics import Note
from rulewright.dsl.model.types import NUMBER, YES_NO, spoken
from rulewright.engine.bots.names import for_each_seat
from rulewright.engine.odds.answering import BETTER_THAN_SAMPLING, work_out
from rulewright.engine.odds.question import Formula, Question, Wins
from rulewright.engine.stepping import Picked
from rulewright.workbench.console.numerals import short_fraction
from rulewright.workbench.scenarios.descriptions import seats_by_name
from rulewright.workbench.scenarios.playing import Play
from rulewright.workbench.scenarios.script import DEFAULT_BUDGET, Scenario


def wrong_answer(played: Play) -> Diagnostic | None:
    """For `test`. Only a question that gives its `answer` is worked out."""
    odds = played.scenario.odds
    assert odds
    try:
        question = question_of(played)
        if not odds.answer:
            return None
        found = work_out(question, DEFAULT_BUDGET)
    except ContentError as error:
        return in_question(error, played.scenario)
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


def in_question(error: ContentError, scenario: Scenario) -> Diagnostic:
    fault = error.diagnostics[0]
    assert scenario.odds
    if fault.span.file is scenario.odds.span.file:
        return fault
    return replace(fault, notes=(*fault.notes, Note(scenario.odds.span, "That can happen in this question:")))


def seats_of(played: Play) -> dict[str, int]:
    return seats_by_name(played.stage.game.manifest, played.scenario.players)


def question_of(played: Play) -> Question:
    odds, stage, players, seats = (
        played.scenario.odds,
        played.stage,
        played.scenario.players,
        seats_of(played),
    )
    assert odds and played.pause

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
    plays = tuple(for_each_seat(odds.bots if len(odds.bots) > 1 else odds.bots[0], players, len(seats)))
    earlier = tuple(step for step in played.match.steps if isinstance(step, Picked))
    return Question(played.pause, subject, plays, named(*odds.hoping), earlier)
