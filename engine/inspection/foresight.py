"""Runs the rules ahead on a copy of a match, only as far as one seat could have worked them out.

It stops at chance, and before any instruction that would read what the seat does not know. So how far it gets, and
all that it does on the way, are the same whatever the secrets and the luck to come.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from numpy.typing import NDArray

from rulewright.dsl.checking.secrecy import names_read, secrecy_of
from rulewright.dsl.checking.unshown_rolls import unshown_rolls
from rulewright.dsl.model import tree
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.tree import Call, Expression, FieldOf, Hook, Routine, Variable
from rulewright.dsl.model.walking import walk
from rulewright.engine.bots.dealing.redealing import unswappable_secret
from rulewright.engine.compiler.assembler import Instruction
from rulewright.engine.compiler.layout import Piece
from rulewright.engine.compiler.marks import Label, Says
from rulewright.engine.compiler.operands import MemoryOperand, as_word, constant_in
from rulewright.engine.compiler.program import Program
from rulewright.engine.inspection.joint_choices import OwnSteps, own_steps
from rulewright.engine.machine import Machine
from rulewright.engine.view.decisions import OpenQuestion, questions_of
from rulewright.engine.view.wording import Wording, viewer_of
from rulewright.engine.vm import lists, questions
from rulewright.engine.vm.memory import (
    ADDRESS_MASK,
    FIRST_FAULT,
    IN_FIXED,
    LARGEST_NUMBER,
    THING,
    WHOLE_ZONE,
    Bound,
    Head,
    Pile,
    Status,
)
from rulewright.engine.vm.opcodes import TRAP, Op

# A click waits for all of its options' runs, so each is short.
MOST_STEPS, MOST_TRAPS = 200_000, 600
# These pass a word on, or note who knows it, without looking at what it is.
CARRYING = (Op.COPY, Op.CALL, Op.RETURN, Op.APPEND, Op.PEEK, Op.PEEK_ZONE, Op.PEEK_FIELD, Op.COMBINE)
# Anyone can tell whether a component that they know is the one that the rules name.
COMPARING = (Op.IF_EQUAL, Op.IF_UNEQUAL)
MOVING = (Op.MOVE, Op.MOVE_ALL)

Rule = Routine | Hook | None


class Stop(Enum):
    ROLL = auto()
    DRAW = auto()
    CHOICE = auto()
    ENDING = auto()
    # A secret, a fault or too long a way.
    UNKNOWN = auto()


class Leaves:
    """The rule that asked is over."""


class Fence(NamedTuple):
    """Keeps a run to a seat's own steps of a simultaneous choice. Its `code` also traps all that is `beyond` them."""

    steps: OwnSteps
    beyond: set[int]
    code: NDArray[Any]


class Plan:
    """Where a program has to be watched. It holds no program, which is the key that it is kept under."""

    def __init__(self, program: Program) -> None:
        game, layout = program.game, program.layout
        self._secrecy = layout.secrecy
        # Otherwise the very place in the rules may be a secret, or what a name there holds.
        self.has_plain_secrets = unswappable_secret(program) is None
        self.pieces = sorted(layout.pieces.values(), key=lambda piece: piece.value)
        self._values = [piece.value for piece in self.pieces]
        hidden = [place for place in layout.places.values() if place.zone.seen_by != "everyone"]
        self.hidden_ends = {place.address + end: place for place in hidden for end in (Pile.TOP, Pile.BOTTOM)}
        unseen = [hook for hook in game.hooks if self._secrecy.hidden_zones(hook)]
        zones = {zone for hook in unseen for zone in self._secrecy.hidden_zones(hook)}
        self.hiding_effects = [place for place in hidden if place.zone in zones]
        # A window's own code is in no rule.
        self.secretly_hooked = {_target(hook) for hook in unseen}
        self._reads: dict[Rule, tuple[bool, bool]] = {None: (True, False)}
        # A lasting effect may have been started in secret, or keep one.
        lasting = () if self.has_plain_secrets else game.lasting
        self._barred = {*map(_target, lasting), *(hook for hook in lasting if hook.captured)}

        instructions = program.instructions
        asking = {_frame_owner(each.within) for each in instructions if each.op == Op.ASK}
        self.barred = {pc for pc, each in enumerate(instructions) if self._is_barred(each)}
        self.looks = {pc: found for pc, each in enumerate(instructions) if (found := self._looks(each))}
        self.code = program.code.copy()
        self.code["op"][
            [
                pc
                for pc, each in enumerate(instructions)
                if pc in self.barred
                or pc in self.looks
                or each.within in self.secretly_hooked
                or instructions[pc - 1].op == Op.ASK
                or (each.op == Op.RETURN and (_frame_owner(each.within) in asking or _is_action(each.within)))
                or any(isinstance(mark, Says) for mark in each.marks)
            ]
        ] += TRAP
        self._fences: dict[tree.Question, Fence | None] = {}

    def fence(self, asked: OpenQuestion) -> Fence | None:
        if asked.question not in self._fences:
            self._fences[asked.question] = self._fence(asked)
        return self._fences[asked.question]

    def _fence(self, asked: OpenQuestion) -> Fence | None:
        program, rule = asked.machine.program, asked.machine.instruction.within
        asks = (part for part in walk(rule and rule.body) if isinstance(part, tree.Ask))
        ask = next((each for each in asks if each.question is asked.question), None)
        steps = ask and own_steps(ask, program.game, trusts_names=self.has_plain_secrets)
        if not steps:
            return None
        written = enumerate(each.raised_by or each for each in program.instructions)
        beyond = {
            pc
            for pc, each in written
            if _frame_owner(each.within) is _frame_owner(rule) and not steps.cover(each.span)
        }
        code, trapped = self.code.copy(), list(beyond)
        code["op"][trapped] = program.code["op"][trapped] + TRAP
        return Fence(steps, beyond, code)

    def piece_at(self, address: int) -> Piece:
        return self.pieces[bisect_right(self._values, THING + address) - 1]

    def _is_barred(self, instruction: Instruction) -> bool:
        """Nothing is trapped while costs are rehearsed, so that cannot be watched."""
        within = instruction.within
        return instruction.op == Op.REHEARSE or within in self._barred or self._reading(within)[1]

    def _looks(self, instruction: Instruction) -> list[tuple[MemoryOperand, bool]]:
        """The operands that could give a secret away, each with whether what it holds is looked at."""
        op = instruction.op
        if op is None or self._secrecy.is_open or not self._reading(instruction.within)[0]:
            return []
        operands = instruction.operands[:1] if op in MOVING else instruction.operands
        found = []
        for operand, role in zip(operands, op.roles, strict=False):
            if role in "ru" and not isinstance(operand, Label):
                word, fixed = as_word(operand), constant_in(operand)
                is_plain = fixed is not None and (fixed <= LARGEST_NUMBER or op in COMPARING)
                if not is_plain and (op not in CARRYING or (fixed is None and not word.framed)):
                    found.append((word, op not in CARRYING))
        return found

    def _reading(self, rule: Rule) -> tuple[bool, bool]:
        """Whether it handles components that can be hidden, and secret fields. A value may be written out in it."""
        if rule not in self._reads:
            parts, pending, met = list[Expression](), [rule], {rule}
            while pending:
                parts += (found := [p for p in walk(_written(pending.pop())) if isinstance(p, Expression)])
                values = {p.routine for p in found if isinstance(p, Call) and p.routine.form == "value"}
                pending += values - met
                met |= values
            self._reads[rule] = (
                any(self._secrecy.is_hideable(part.type) for part in parts),
                any(isinstance(part, FieldOf) and part.field.seen_by != "everyone" for part in parts),
            )
        return self._reads[rule]


def _written(rule: Rule) -> object:
    if isinstance(rule, Hook):
        return rule.condition, rule.body, rule.change, getattr(rule.target, "clauses", ())
    return rule and (rule.body, rule.needs)


def _target(hook: Hook) -> Rule:
    return hook.target if isinstance(hook.target, Routine) else None


def _frame_owner(rule: Rule) -> Rule:
    return (_target(rule) or rule) if isinstance(rule, Hook) else rule


def _is_action(rule: Rule) -> bool:
    return isinstance(rule, Hook) and rule.form == "action"


_PLANS = WeakKeyDictionary[Program, Plan]()


def plan_of(program: Program) -> Plan:
    if program not in _PLANS:
        _PLANS[program] = Plan(program)
    return _PLANS[program]


class Reach(Enum):
    """How far the place in the rules, and the names there, are known to the seat that is asked."""

    NOWHERE = auto()
    ACTION = auto()  # Only the steps of an action that it picks.
    OWN_STEPS = auto()  # Only those of a simultaneous choice that no other answer can alter.
    RULE = auto()  # To the end of the rule that asks.
    ONWARDS = auto()


def reach_of(asked: OpenQuestion) -> Reach:
    if asked.site.chooser:
        return Reach.OWN_STEPS if _knows_own_steps(asked) else Reach.NOWHERE
    if plan_of(asked.machine.program).has_plain_secrets:
        # No other name can hold a secret while someone chooses.
        if _knows_names(asked, asked.machine.layout.secrecy.definitions.keys()):
            return Reach.ONWARDS
    elif _is_openly_reached(asked) and _knows_names(asked, asked.machine.layout.secrecy.names):
        return Reach.RULE
    return Reach.ACTION if asked.question.window else Reach.NOWHERE


def _knows_own_steps(asked: OpenQuestion) -> bool:
    plan, rule = plan_of(asked.machine.program), asked.machine.instruction.within
    if not plan.fence(asked):
        return False
    if plan.has_plain_secrets:
        return _knows_names(asked, asked.machine.layout.secrecy.definitions.keys())
    # The steps use no name from outside, so only the place in the rules could be a secret.
    return _is_lone(asked) and isinstance(rule, Routine) and rule.form != "steps"


def _is_lone(asked: OpenQuestion) -> bool:
    """Whether its name, which the seat is told, says which question it is."""
    return [question.name for question in asked.machine.layout.game.questions].count(asked.question.name) == 1


def _knows_names(asked: OpenQuestion, among: Iterable[Variable]) -> bool:
    """Those that the asking rule reads, unless it has yet to work them out."""
    machine, secrecy = asked.machine, asked.machine.layout.secrecy
    for name in (names_read(_written(machine.instruction.within)) & secrecy.names).intersection(among):
        if (value := secrecy.definitions.get(name)) is None or value.span.start < asked.question.span.start:
            _, veil = asked.site.readable.get(name, (0, None))
            if veil is None or machine.register(veil) & viewer_of(asked.seat):
                return False
    return True


def _is_openly_reached(asked: OpenQuestion) -> bool:
    """Whether no rule that is under way could have been steered here by a secret, or by a roll that was not shown."""
    game = asked.machine.layout.game
    steered = (_may_be_steered(each.within, game) for each in asked.machine.running())
    return _is_lone(asked) and not unshown_rolls(game)[asked.question] and not any(steered)


@lru_cache(maxsize=64)
def _may_be_steered(rule: Rule, game: CheckedGame) -> bool:
    secrecy, tests = secrecy_of(game), list[Expression | None]()
    if isinstance(rule, Hook):
        if secrecy.hidden_zones(rule) or rule in game.lasting:
            return True
        tests.append(rule.condition)
    for part in walk(rule and rule.body):
        match part:
            case tree.Roll() | tree.Ask(question=tree.Question(secret=True)):
                return True
            case tree.Does(steps=FieldOf(holder=holder)) if holder and secrecy.is_hideable(holder.type):
                return True
            case tree.If(condition=test) | tree.RepeatTimes(count=test) | tree.RepeatUntil(condition=test):
                tests.append(test)
            case tree.For():
                tests += part.loop.source, part.where
    return any(test and secrecy.causes(test) for test in tests)


def run_ahead(machine: Machine, asked: OpenQuestion, reach: Reach) -> Iterator[Says | Leaves | Stop]:
    """On a copy in which the question has just been answered. It stands at each thing that is given. A Stop is last."""
    plan, wording = plan_of(machine.program), Wording(machine, viewer_of(asked.seat))
    fence = plan.fence(asked) if reach is Reach.OWN_STEPS else None
    code = (fence or plan).code
    asking_frame, steps_left = machine[Head.FP], MOST_STEPS
    if reach is Reach.ACTION and not machine[Head.LAST_PICK]:
        yield Stop.UNKNOWN
        return
    machine[Head.WATCH_CHANCE] = True
    for _ in range(MOST_TRAPS):
        if (status := machine.run(code)) == Status.CHOICE and _passes_idle_question(machine):
            continue
        if status != Status.TRAP:
            yield _stop_for(status, machine)
            return
        steps_left = machine[Head.FUEL] = min(steps_left, machine[Head.FUEL])
        instruction = machine.instruction
        lines = (mark for mark in instruction.marks if isinstance(mark, Says))
        yield from (line for line in lines if not fence or line.text in fence.steps.lines)
        if fence and machine[Head.PC] in fence.beyond:
            break
        if not _is_safe(plan, wording):
            yield Stop.DRAW if instruction.op == Op.DRAW else Stop.UNKNOWN
            return
        if instruction.op != Op.RETURN:
            continue
        if reach is Reach.ACTION and _is_action(instruction.within):
            break
        if machine[Head.FP] == asking_frame:
            asking_frame = -1
            yield Leaves()
            if reach is not Reach.ONWARDS:
                break
    yield Stop.UNKNOWN


def _passes_idle_question(machine: Machine) -> bool:
    """Nobody is asked a question that has no options, so it is not what comes next."""
    asked = next(questions_of(machine))
    if is_idle := not asked.site.chooser and not asked.all_options():
        questions.pick(machine.words, asked.address, questions.DONE)
    return is_idle


def _stop_for(status: Status, machine: Machine) -> Stop:
    if status == Status.CHANCE:
        return Stop.DRAW if machine.instruction.op == Op.DRAW else Stop.ROLL
    if status == Status.CHOICE:
        return Stop.CHOICE
    return Stop.ENDING if status < FIRST_FAULT and machine[Head.ENDING] else Stop.UNKNOWN


def _is_safe(plan: Plan, wording: Wording) -> bool:
    machine = wording.machine
    pc = machine[Head.PC]
    if pc in plan.barred:
        return False
    if machine.instruction.within in plan.secretly_hooked and not all(
        wording.knows(thing) for place in plan.hiding_effects for thing in wording.contents(place)
    ):
        return False
    for operand, is_looked_at in plan.looks.get(pc, ()):
        if not operand.framed and not _sees_into(operand.address, plan, wording):
            return False
        if is_looked_at and not _knows(machine.register(operand), plan, wording):
            return False
    return True


def _knows(word: int, plan: Plan, wording: Wording) -> bool:
    """Of a component or one of its cells, a zone, or all that is in a list."""
    if word >= THING:
        address = word & ADDRESS_MASK
        return _sees_into(address, plan, wording) and wording.knows(plan.piece_at(address).value)
    if not LARGEST_NUMBER < word < WHOLE_ZONE:
        return True
    is_list = word & IN_FIXED or lists.start(word) >= wording.machine.bound(Bound.ARENA)
    return not is_list or all(map(wording.knows, wording.items(word)))


def _sees_into(address: int, plan: Plan, wording: Wording) -> bool:
    """Everyone can count a zone, and so knows all about an empty one."""
    if (place := plan.hidden_ends.get(address)) is None or not wording.word(place.address + Pile.COUNT):
        return True
    return place.zone.seen_by == "owner" and wording.owns(place.holder.value)
