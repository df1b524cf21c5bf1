"""Plays games on the bare machine, which is far faster than a match with its logs and undo."""

from collections.abc import Collection

from rulewright.dsl import ContentError, Diagnostic
from rulewright.dsl.model.tree import Hook, Routine
from rulewright.dsl.source import Span
from rulewright.engine.bots.names import BOTS
from rulewright.engine.compiler.marks import Fires, Mark, Modifies, Says, Starts
from rulewright.engine.faults import fault_error
from rulewright.engine.game import Game
from rulewright.engine.machine import Machine
from rulewright.engine.match.running import MOST_LINES
from rulewright.engine.simulation.playtesting.games import BotGame, Lineup, hold_invariants, measure_reports
from rulewright.engine.view.decisions import questions_of
from rulewright.engine.view.wording import ALL_SEEING, Wording
from rulewright.engine.vm.memory import BOT, FIRST_FAULT, Head, Status, at
from rulewright.engine.vm.opcodes import TRAP

Cause = Routine | Hook


class Playtester:
    """Its code traps on each `say`, and on each watched effect until that has fired once."""

    def __init__(self, game: Game, watched: Collection[Cause] = ()) -> None:
        program = game.program
        self.fired: set[Cause] = set()
        self._code = program.narrated_code.copy()
        for pc, instruction in enumerate(program.instructions):
            if instruction.marks and any(_cause(mark) in watched for mark in instruction.marks):
                self._code["op"][pc] |= TRAP

    def play(self, lineup: Lineup, seed: int, bot: str, most_decisions: int | None = None) -> BotGame:
        machine = lineup.game.prepare(lineup.players, seed, lineup.settings).machine
        for seat in machine.seats:
            machine[at(seat.value) + BOT] = BOTS[bot]
        machine.jump_to(machine.program.play)
        machine[Head.DECISION_LIMIT] = 0
        picks: list[int] = []
        try:
            status = self._run(machine)
            while status == Status.PAUSED:
                hold_invariants(machine)
                if len(picks) == most_decisions:
                    return BotGame(lineup, seed, bot, picks)
                if len(picks) == lineup.game.checked.manifest.limits.decisions:
                    raise _stall(next(questions_of(machine)).question.span, len(picks))
                machine[Head.DECISION_LIMIT] += 1
                try:
                    status = self._run(machine)
                finally:
                    picks += [machine[Head.LAST_PICK]] * (machine[Head.DECISIONS] - len(picks))
            measure_reports(machine, lineup.players)
        except ContentError as error:
            in_advice = len(picks) < machine[Head.DECISION_LIMIT]
            return BotGame(lineup, seed, bot, picks, error.diagnostics[0], in_advice)
        return BotGame(lineup, seed, bot, picks)

    def _run(self, machine: Machine) -> Status:
        for _ in range(MOST_LINES):
            if (status := machine.run(self._code)) != Status.TRAP:
                break
            self._note(machine)
        else:
            status = machine.run()
        if status >= FIRST_FAULT:
            raise fault_error(machine, status)
        return status

    def _note(self, machine: Machine) -> None:
        if machine[Head.VIEWER]:  # What a bot only thinks about has not fired, as in `sim`.
            return
        marks = machine.instruction.marks
        self.fired.update(filter(None, map(_cause, marks)))
        sayings = [mark for mark in marks if isinstance(mark, Says)]
        for said in sayings:
            values = {variable: machine.register(number) for variable, number in said.registers.items()}
            Wording(machine, ALL_SEEING).render(said.text, values)
        if not sayings:
            self._code["op"][machine[Head.PC]] &= TRAP - 1


def _cause(mark: Mark) -> Cause | None:
    match mark:
        case Fires(hook=hook) | Modifies(hook=hook):
            return hook
        case Starts(routine=routine):
            return routine
    return None


def _stall(asking: Span, decisions: int) -> ContentError:
    message = f"The game had not ended after {decisions:,} decisions, and was still asking this."
    hint = (
        'Add a round cap: `end game "Why" unfinished`. If it is that long, raise `decisions` under `limits`.'
    )
    return ContentError([Diagnostic("stall", message, asking, hint)])
