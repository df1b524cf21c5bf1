"""Plays a question out many times, for when there are too many positions to list."""

from collections import Counter
from collections.abc import Sequence

from rulewright.engine.bots.names import BOTS
from rulewright.engine.faults import fault_error
from rulewright.engine.game import SEEDS
from rulewright.engine.odds.branching import judge
from rulewright.engine.odds.question import Question
from rulewright.engine.simulation.running import SEED_SPACING
from rulewright.engine.vm.chance import seed_match
from rulewright.engine.vm.memory import BOT, FIRST_FAULT, Bound, Head, Status, at


def sample(question: Question, bots: Sequence[str], count: int, seed: int) -> Counter[int]:
    """How often each value came up. Play that reaches the game's limit of decisions is left out."""
    machine, plan = question.first_position(), question.plan()
    for player, bot in zip(machine.seats, bots, strict=True):
        machine[at(player.value) + BOT] = BOTS[bot]
    machine[Head.WATCH_CHANCE], machine[Head.FUEL] = False, machine.bound(Bound.STEP_LIMIT)
    machine[Head.DECISION_LIMIT] = machine[Head.DECISIONS] + machine.layout.game.manifest.limits.decisions
    start, values = machine.snapshot(), Counter[int]()
    for number in range(count):
        machine.restore(start)
        seed_match(machine.state, (seed * SEED_SPACING + number) % SEEDS.stop)
        status = machine.run()
        if status in (Status.HALTED, Status.OVER):
            status = Status(judge(machine.program.code, machine.fixed, machine.state, plan))
            values[question.value_of(machine[Head.RESULT])] += 1
        if status >= FIRST_FAULT:
            raise fault_error(machine, status)
    return values
