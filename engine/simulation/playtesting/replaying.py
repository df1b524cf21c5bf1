"""Plays a game again as a real match, which can be shown and saved."""

from collections.abc import Callable
from dataclasses import dataclass

from rulewright.dsl import ContentError, Diagnostic
from rulewright.engine.compiler.marks import Label
from rulewright.engine.game import Match
from rulewright.engine.machine import Machine
from rulewright.engine.simulation.playtesting.games import BotGame, hold_invariants, measure_reports
from rulewright.engine.stepping import Chance, as_sampled
from rulewright.engine.view.decisions import OpenQuestion
from rulewright.engine.vm import lists
from rulewright.engine.vm.memory import Pile, at

# To force an outcome, the engine lists them all.
MOST_OUTCOMES_VARIED = 1000
# A large view takes as long to lay out as a whole game does to play.
WHOLE_VIEW_AT = (0, 10, 100)
# Takes how many ways there are, and the one that the bots or the seed would go. Gives the way to go.
Fork = Callable[[int, int], int]


@dataclass(frozen=True)
class Replayed:
    match: Match
    fault: Diagnostic | None
    # The way that was taken at each choice or chance that had more than one.
    ways: list[int]


def replay(played: BotGame, fork: Fork | None = lambda _, way: way) -> Replayed:
    """Goes on until a fault, the end, or as many decisions as the bots made. With no fork, it counts no ways."""
    lineup, ways = played.lineup, []
    match = lineup.game.prepare(lineup.players, played.seed, lineup.settings)

    def take(count: int, natural: int) -> int:
        if fork and count > 1:
            ways.append(natural := fork(count, natural))
        return natural

    def fate(chance: Chance) -> int:
        count = _outcomes(match.machine, chance)
        return take(count, chance.sampled) if count <= MOST_OUTCOMES_VARIED else chance.sampled

    match.fate = fate if fork else as_sampled
    try:
        match.begin()
        for address in played.picks:
            if not (asked := _inspect(match, played)):
                break
            addresses = [candidate.address for candidate in asked.candidates]
            match.pick(asked, take(len(addresses), addresses.index(address) if address in addresses else 0))
        else:
            _inspect(match, played)
    except ContentError as error:
        return Replayed(match, error.diagnostics[0], ways)
    return Replayed(match, None, ways)


def _outcomes(machine: Machine, chance: Chance) -> int:
    """How many there are, or too many to vary. A pile that is too large is not gone through to see."""
    operand = machine.instruction.operands[1]
    assert not isinstance(operand, Label)
    source = machine.register(operand)
    if not chance.is_draw:
        return lists.length(source)
    pile = machine[at(source) + Pile.COUNT]
    return pile if pile > MOST_OUTCOMES_VARIED else len(chance.outcomes)


def _inspect(match: Match, played: BotGame) -> OpenQuestion | None:
    asked = match.question()
    if asked:
        hold_invariants(match.machine)
    else:
        measure_reports(match.machine, match.players)
    if played.on_screen:
        match.decision()
        if not asked or match.choices_made in WHOLE_VIEW_AT:
            match.view(asked.seat if asked else None)
    if asked and played.in_advice:
        match.suggest(played.bot)
    return asked
