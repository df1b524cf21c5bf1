"""How a game stands against its goals, laid out in sections."""

from collections import Counter
from collections.abc import Sequence
from math import inf, isfinite

from rulewright.dsl.phrases import counted
from rulewright.workbench.balance.bot_report import strength_at, strength_json, with_bot_section
from rulewright.workbench.balance.cells import decimal, percent
from rulewright.workbench.balance.glossary import LIKELY_RANGE, VERDICT, explained
from rulewright.workbench.balance.sections import (
    Block,
    Cell,
    Chart,
    Listing,
    Paragraph,
    Report,
    Row,
    Section,
    Tabulation,
    Unit,
    Verdict,
)
from rulewright.workbench.balance.setups import Version
from rulewright.workbench.balance.sim_report import INTERRUPTED, changes_made, random_play
from rulewright.workbench.balance.summary import summarise
from rulewright.workbench.balance.usage_report import naming
from rulewright.workbench.balance.worth.report import points
from rulewright.workbench.console.spelling import as_command
from rulewright.workbench.goals.judging import WORST_FIRST, Check, Judgement, Outcome
from rulewright.workbench.goals.reading import FORMS, Goal
from rulewright.workbench.goals.subjects import is_for_each

MOST_ROWS = 16
UNITS: dict[str, Unit] = {"%": "share", "points": "points", "": "number"}
MEANINGS: dict[Outcome, str] = {
    "missed": "Outside the goal by more than luck explains, even allowing for the number of goals.",
    "probably missed": "The likely range is outside the goal, but among so many that could be luck. It is no failure.",
    "too close to call": "The likely range is partly inside the goal. It is no failure. More --games may settle it.",
    "not measured": "It never came up, or too seldom.",
}


def goals_report(version: Version, goals: Sequence[Goal], judgement: Judgement) -> Report:
    by_goal = {goal: [check for check in judgement.checks if check.goal == goal] for goal in goals}
    summaries = [summarise(run) for run in judgement.runs]
    sections = [_answer(by_goal), *(_goal(goal, checks) for goal, checks in by_goal.items() if checks)]
    strength = None
    if taught := next((check.setup for check in judgement.checks if check.setup.learner), None):
        sections = with_bot_section(sections, taught, {"": (strength := strength_at(taught))})
    introduction = changes_made(version.checked.manifest.house_rules, version.settings)
    data = {
        "game": version.checked.manifest.name,
        "passed": not is_missed(judgement),
        "interrupted": judgement.interrupted,
        "goals": [_as_json(goal, checks) for goal, checks in by_goal.items()],
        "learned_bot": strength_json(strength),
    }
    introduction += [INTERRUPTED] * judgement.interrupted
    return Report(
        version.checked.manifest.name,
        introduction,
        sections,
        random_play(summaries) if summaries else [],
        data,
    )


def is_missed(judgement: Judgement) -> bool:
    return any(check.outcome == "missed" for check in judgement.checks)


def _outcome(checks: Sequence[Check]) -> Outcome:
    """A goal for many cards or characters goes by those that came up."""
    outcomes = [check.outcome for check in checks if check.outcome != "not measured"]
    return min(outcomes, key=WORST_FIRST.index, default="not measured")


def _worst_first(checks: Sequence[Check]) -> list[Check]:
    def rank(check: Check) -> tuple[bool, int, float]:
        (low, high), found = check.goal.bounds, check.estimate
        room = min(found.mean - low, high - found.mean) if found else inf
        return check.outcome == "not measured", WORST_FIRST.index(check.outcome), room

    return sorted(checks, key=rank)


def _answer(by_goal: dict[Goal, list[Check]]) -> Section:
    if not by_goal:
        return Section("No goals", [Paragraph(f"List some under `goals:` in game.yaml. {FORMS}")])
    counts = Counter(map(_outcome, by_goal.values()))
    title = "Every goal is met" if counts["met"] == len(by_goal) else "No goal is clearly missed"
    if counts["missed"]:
        title = f"{counts['missed']} of {counted(len(by_goal), 'goal')} clearly missed"
    rows: list[Row] = []
    for goal, checks in sorted(by_goal.items(), key=lambda pair: WORST_FIRST.index(_outcome(pair[1]))):
        worst = _worst_first(checks)[:1]
        found = [f"{_cells(check)[0].text} ({_where(check)})" for check in worst]
        rows.append([_named(goal), _verdict(worst[0]) if worst else Verdict("not measured"), "".join(found)])
    terms: dict[str, str] = {word: meaning for word, meaning in MEANINGS.items() if counts[word]}
    return Section(title, [Tabulation(["goal", VERDICT, "worst case"], rows, terms=terms)])


def _goal(goal: Goal, checks: Sequence[Check]) -> Section:
    lacking = list(dict.fromkeys(check.label for check in checks if check.outcome == "not measured"))
    if all(lacking) and (measured := [check for check in checks if check.outcome != "not measured"]):
        checks, lacking = measured, [label for label in lacking if label not in {c.label for c in measured}]
    else:
        lacking = []
    ranked = _worst_first(checks)
    kept = ranked[: max(MOST_ROWS, sum(check.outcome == "missed" for check in checks))]
    shown = kept if len(kept) < len(checks) else checks
    rows: list[Row] = [[_where(c), *_cells(c), _verdict(c), Cell(f"{c.games:,}", c.games)] for c in shown]
    axis = "Measured"
    if goal.unit == "points":
        axis = "Points of win rate" + ", beyond a typical card of its kind" * is_for_each(goal)
    chart = Chart(1, axis, UNITS[goal.unit], line_label="the goal", band=goal.bounds)
    terms = explained(LIKELY_RANGE, *["points"] * (goal.unit == "points"))
    terms |= {word: meaning for word, meaning in MEANINGS.items() if any(c.outcome == word for c in shown)}
    blocks: list[Block] = [
        Tabulation(["", "measured", LIKELY_RANGE, VERDICT, "games"], rows, chart, terms=terms)
    ]
    if len(shown) < len(checks):
        rest = Counter(check.outcome for check in ranked[len(kept) :])
        blocks.append(
            Paragraph(f"Not shown: {', '.join(f'{n:,} {word}' for word, n in rest.items())}.", "faint")
        )
    blocks += naming("Not measured, as they came up too seldom", lacking)
    if ranked[0].outcome in WORST_FIRST[:2]:
        seating = ranked[0].setup.seating
        where = ["--players", str(seating.players), "--bot", ",".join(seating.bots)]
        command = "review" if goal.unit == "points" else "sim"
        words = ["rulewright", command, *ranked[0].setup.version.words, *where]
        blocks.append(Listing("To look closer:", as_command(words)))
    return Section(f"Goal: {_named(goal)}", blocks)


def _named(goal: Goal) -> str:
    return goal.text + (f", with the {goal.bot.text} bot" if goal.bot else "")


def _where(check: Check) -> str:
    return ", ".join(filter(None, (check.label, counted(check.setup.simulation.players, "player"))))


def _verdict(check: Check) -> Verdict:
    if check.outcome != "missed":
        return Verdict(check.outcome)
    return Verdict("missed", 1 if check.estimate and check.estimate.mean > check.goal.bounds[1] else -1)


def _cells(check: Check) -> tuple[Cell, Cell]:
    if (found := check.estimate) is None:
        return Cell("no game was decided" if check.outcome == "missed" else "never came up"), Cell("")

    def text(value: float) -> str:
        if check.goal.unit == "points":
            return points(value)
        return percent(value) if check.goal.unit else decimal(value, found.mean)

    span = "" if found.low is None or found.high is None else f"{text(found.low)} to {text(found.high)}"
    return Cell(text(found.mean), found.mean, found.low, found.high), Cell(span)


def _as_json(goal: Goal, checks: Sequence[Check]) -> dict[str, object]:
    least, most = (end if isfinite(end) else None for end in goal.bounds)
    return {
        "goal": goal.text,
        "line": goal.span.line,
        "least": least,
        "most": most,
        "verdict": _outcome(checks),
        "checks": [
            {
                "figure": check.id,
                "players": check.setup.simulation.players,
                "bots": check.setup.simulation.bots,
                "games": check.games,
                **{key: getattr(check.estimate, key, None) for key in ("mean", "low", "high")},
                "verdict": check.outcome,
            }
            for check in checks
        ],
    }
