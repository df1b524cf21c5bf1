"""Moves that are always or never right, choices that are no choice, one simple plan, and skill against luck."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from rulewright.dsl.phrases import counted, in_a_row, spaced
from rulewright.engine.simulation.experiments.subjects import Move
from rulewright.workbench.balance.cells import percent
from rulewright.workbench.balance.columns import IntArray
from rulewright.workbench.balance.worth.report import points, span_of
from rulewright.workbench.balance.worth.study import Study
from rulewright.workbench.review.habits import HARMLESS_ERRORS, Cost, Habit, habit_costs
from rulewright.workbench.review.readings import Fault, Reading, command, in_points, watching

FEWEST_OFFERS, HARDLY_EVER = 50, 0.01
# A choice that each player meets less often than this in a game would cost little however it was made.
OFTEN = 0.5
MOVES_IN_A_PLAN = 3
SEVERITIES = {"luck": 0.2, "simple-plan": 0.15, "no-choice": 0.02, "never-right": 0.025, "always-right": 0.01}


@dataclass(frozen=True)
class Plans:
    """`skill` is what picking at random costs. `undecided` are the choices that may or may not matter."""

    readings: list[Reading]
    skill: Cost | None
    undecided: list[str]


def review_plans(study: Study, games: int) -> Plans:
    bench, observed = study.bench, study.observed
    moves, choices = bench.subjects.moves, list(bench.subjects.questions)
    if not observed.decisions.any():
        return Plans(list(_forced(study)), None, [])
    no_ranks, all_care = np.zeros(len(moves), np.int64), np.zeros(len(choices), np.int64)
    offers = observed.move_offers.sum(axis=0)
    shares = observed.move_picks.sum(axis=0) / np.maximum(offers, 1)
    at_random = Habit(no_ranks, all_care + 1, True)
    plan = Habit(np.unique(shares.round(2), return_inverse=True)[1], all_care + 1, True)
    often = np.flatnonzero(observed.decisions >= OFTEN * observed.games * bench.players).tolist()
    careless = {choice: Habit(no_ranks, _only(choice, len(choices))) for choice in often}
    # The opposite of what the bot does: never taking what it always takes, and always taking what it never does.
    contrary = {
        move: Habit(_only(move, len(moves)) * (-1 if shares[move] > 0.5 else 1), all_care)
        for move in _settled_moves(study)
    }
    habits = [at_random, *[plan] * bool(offers.any()), *careless.values(), *contrary.values()]
    costs = habit_costs(study, habits, games)

    readings, skill = [_luck(study, costs[at_random]), *_forced(study)], costs[at_random]
    if skill.is_harmless:
        return Plans(readings, skill, [])
    readings += [_simple_plan(study, costs[plan])] if plan in costs else []
    readings += [_settled(study, move, costs[habit]) for move, habit in contrary.items()]
    readings += [_idle(study, choice, costs[habit]) for choice, habit in careless.items()]
    unsure = [
        choices[n] for n, habit in careless.items() if not (costs[habit].is_clear or costs[habit].is_harmless)
    ]
    return Plans(readings, skill, unsure)


def _only(index: int, count: int) -> IntArray:
    return np.array(np.arange(count) == index, np.int64)


def bound_ones(study: Study) -> str:
    if study.bench.together and study.bench.players > 1:
        return "a group"
    return "a side" if study.observed.parties.shape[1] < study.bench.players else "a player"


def cost_told(cost: Cost) -> str:
    reach = HARMLESS_ERRORS * cost.error
    return (
        f"changes the win rate by {points(-cost.lost)} points ({span_of(-cost.lost - reach, -cost.lost + reach)}),"
        f" over {counted(cost.games, 'game')}"
    )


def choice_told(study: Study, choice: str) -> str:
    """A choice is named after its rule or card, and then by its own name."""
    cards = {card.id.replace("-", "_"): card.name for card in study.bench.subjects.cards}
    where, _, name = choice.partition(".")
    return f"“{spaced(name)}” " + (f"on {cards[where]}" if where in cards else f"in {spaced(where)}")


def _told(study: Study, move: Move) -> str:
    names = {card.id: card.name for card in study.bench.subjects.cards}
    if move.sort == "action":
        return f"“{spaced(move.name)}”" + f" (on {names.get(move.where)})" * (move.where in names)
    if move.sort == "word":
        return f"answering “{spaced(move.name)}” to {choice_told(study, move.where)}"
    return f"saying {'no' if move.sort == 'declining' else 'yes'} to {choice_told(study, move.where)}"


def _rules_of(study: Study, where: str) -> tuple[str, str]:
    return "See the rule:", command(study.bench.setup, "describe", where.partition(".")[0])


def _any_game(study: Study) -> tuple[str, str] | None:
    return watching(study.bench.setup, study.observed.first_seed(study.observed.seeds >= 0), "Watch a game:")


def _luck(study: Study, cost: Cost) -> Reading:
    fault = None
    if cost.is_harmless:
        fault = Fault(
            f"The game is all luck: {bound_ones(study)} picking at random does as well as the best that the bot found.",
            "no skill",
            -1,
            SEVERITIES["luck"],
            f"Picking at random {cost_told(cost)}.",
            _any_game(study),
            ("If skill should matter, let the bot look for longer:", command(study.bench.setup, "train")),
        )
    return Reading("luck", "game", -cost.lost, cost.error, fault)


def _simple_plan(study: Study, cost: Cost) -> Reading:
    fault, moves = None, study.bench.subjects.moves
    if cost.is_harmless:
        offers, picks = study.observed.move_offers.sum(axis=0), study.observed.move_picks.sum(axis=0)
        chief = sorted(
            np.argsort(-picks)[:MOVES_IN_A_PLAN], key=lambda move: -picks[move] / max(1, offers[move])
        )
        order = ", then ".join(_told(study, moves[move]) for move in chief if picks[move])
        fault = Fault(
            f"One simple plan is as good as any: prefer {order}, and make every other pick at random.",
            "one plan",
            1,
            SEVERITIES["simple-plan"],
            f"For {bound_ones(study)}, keeping to one fixed order of moves {cost_told(cost)}.",
            _any_game(study),
            _rules_of(study, moves[chief[0]].where),
        )
    return Reading("simple-plan", "game", -cost.lost, cost.error, fault)


def _settled_moves(study: Study) -> Iterator[int]:
    """Those that every run of the bot always takes, or never does. Of two that exclude each other, one tells all."""
    offers, picks, moves = study.observed.move_offers, study.observed.move_picks, study.bench.subjects.moves
    is_known = offers.sum(axis=0) >= FEWEST_OFFERS * study.bench.runs
    always = is_known & (offers - picks <= HARDLY_EVER * offers).all(axis=0)
    never = is_known & (picks <= HARDLY_EVER * offers).all(axis=0)
    decided = {moves[move].where for move in np.flatnonzero(always) if moves[move].sort == "word"}
    for move in np.flatnonzero(always | never).tolist():
        if moves[move].sort != "declining" and (always[move] or moves[move].where not in decided):
            yield move


def _settled(study: Study, index: int, cost: Cost) -> Reading:
    move, observed = study.bench.subjects.moves[index], study.observed
    offers, picks = int(observed.move_offers[:, index].sum()), int(observed.move_picks[:, index].sum())
    is_always, fault = 2 * picks > offers, None
    kind, told = "always-right" if is_always else "never-right", _told(study, move)
    # If doing the opposite wins more, it is the bot that is wrong.
    if cost.lost + HARMLESS_ERRORS * cost.error > 0:
        verdict = (
            "is always right, so it is no decision" if is_always else "is never right, so nobody needs it"
        )
        opposite = "Never taking it" if is_always else "Taking it whenever it is offered"
        seed = observed.first_seed(observed.offered_moves[:, index])
        fault = Fault(
            f"{told[0].upper()}{told[1:]} {verdict}.",
            f"taken {percent(picks / offers)}",
            1 if is_always else -1,
            SEVERITIES[kind] + min(0.004, offers / observed.games / 1000),
            f"The bot took it {picks:,} times of {offers:,}. {opposite} {cost_told(cost)}.",
            watching(study.bench.setup, seed, "Watch a game in which it is on offer:"),
            _rules_of(study, move.where),
        )
    return Reading(kind, move.id, 1.0, 0.0, fault)


def _no_choice(study: Study, index: int, why: str, size: str, evidence: str) -> Fault:
    name, seed = (
        list(study.bench.subjects.questions)[index],
        study.observed.first_seed(study.observed.asked[:, index]),
    )
    watch = watching(study.bench.setup, seed, "Watch a game in which it is asked:")
    message = f"The choice of {choice_told(study, name)} is no choice: {why}."
    return Fault(message, size, -1, SEVERITIES["no-choice"], evidence, watch, _rules_of(study, name))


def _idle(study: Study, index: int, cost: Cost) -> Reading:
    fault, times = None, study.observed.decisions[index] / study.observed.games
    if cost.is_harmless:
        evidence = f"It is asked {times:.1f} times a game. Answering it at random {cost_told(cost)}."
        most = f"under {in_points(max(0.001, cost.lost + HARMLESS_ERRORS * cost.error))}"
        fault = _no_choice(study, index, "any answer is about as good as another", most, evidence)
    return Reading("no-choice", list(study.bench.subjects.questions)[index], -cost.lost, cost.error, fault)


def _forced(study: Study) -> Iterator[Reading]:
    observed, names = study.observed, list(study.bench.subjects.questions)
    for index in np.flatnonzero(observed.forced >= OFTEN * observed.games * study.bench.players).tolist():
        forced, real = int(observed.forced[index]), int(observed.decisions[index])
        if real <= HARDLY_EVER * forced:
            evidence = in_a_row(
                [f"It was asked {forced + real:,} times", f"had a second answer in {real:,}."]
            )
            fault = _no_choice(study, index, "it has only one answer", "one answer", evidence)
            yield Reading("no-choice", names[index], 1.0, 0.0, fault)
