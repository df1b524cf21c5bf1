"""Puts the edited rules where the old ones stood: in the same phases, events and loops, at the same choice."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import cast

from rulewright.dsl.model.tree import Hook, Routine, Variable
from rulewright.dsl.model.types import ListOf, Type, written
from rulewright.engine.compiler.assembler import Instruction
from rulewright.engine.compiler.liveness import live_registers
from rulewright.engine.compiler.marks import Label, Role
from rulewright.engine.compiler.program import Program
from rulewright.engine.faults import fault_error
from rulewright.engine.machine import Machine
from rulewright.engine.match.carrying.counterparts import Counterparts, Unmatched, paired
from rulewright.engine.vm import lists
from rulewright.engine.vm.knowledge import EVERYONE
from rulewright.engine.vm.memory import TICKET, Bound, Head, Rec, Status, at
from rulewright.engine.vm.opcodes import Op


@dataclass(frozen=True)
class _Register:
    """Where old rules had no need of one that `is_optional`, it starts as 0."""

    number: int
    type: Type | None
    role: Role | None
    is_live: bool
    is_optional: bool
    is_secret: bool


def carry_stack(pairs: Counterparts) -> Instruction:
    """Leaves the new machine about to build the open choice's options. Gives the instruction that will ask it."""
    old, new = pairs.old, pairs.new
    frame, marks = new.bound(Bound.STACK), list[int]()
    new.state[frame : new.bound(Bound.STACK_LIMIT)] = 0
    # Innermost first, since of several rules that have changed, that one says most.
    matched = [(was, old_frame, _counterpart(was, pairs)) for was, old_frame in old.frames()]
    for was, old_frame, pc in reversed(matched):
        rule = old.program.instructions[was].within
        held = dict(_registers(old.program, was))
        wanted = dict(_registers(new.program, pc))
        for name, register in wanted.items():
            if register.role is Role.ARENA:
                marks.append(frame + register.number)
            elif source := held.get(name):
                word = _carried(old[old_frame + source.number], source, pairs)
                if word is None and register.is_live:
                    raise Unmatched(rule, old[old_frame + source.number], source.is_secret)
                new[frame + register.number] = word or 0
            elif register.is_live and not register.is_optional:
                raise Unmatched(rule)
        instruction = new.program.instructions[pc]
        if instruction.op != Op.ASK:
            frame += 1 + cast(int, instruction.operands[0])
            new[frame - 1] = pc
    # The lists are packed together, so no scope can free its own.
    for mark in marks:
        new[mark] = new[Head.ARENA_TOP]
    new.jump_to(instruction.also_jumps[0].address, frame)
    return instruction


def _counterpart(pc: int, pairs: Counterparts) -> int:
    """The instruction that calls or asks the same, in the same rule."""
    old, new = pairs.old.program, pairs.new.program
    rule = old.instructions[pc].within
    if rule not in pairs.rules:
        raise Unmatched(rule)
    before, after = _waits(old, rule), _waits(new, pairs.rules[rule])
    purposes = {instruction: purpose for instruction, (_, purpose) in (before | after).items()}
    matched = paired(before, after, purposes.__getitem__, lambda instruction: instruction.span.text)
    if old.instructions[pc] not in matched:
        raise Unmatched(rule)
    return after[matched[old.instructions[pc]]][0]


def _waits(program: Program, rule: Routine | Hook | None) -> dict[Instruction, tuple[int, Hashable]]:
    """Each place where the rule may have to wait, with its address and what it waits for."""
    called = {address: routine.name for routine, address in program.entries.items()}
    asked = {site.rebuild: site.question.name for site in program.sites}

    def purpose(instruction: Instruction) -> Hashable:
        if instruction.op == Op.ASK:
            return instruction.op, asked[instruction.also_jumps[0]]
        entry = instruction.operands[-1]
        return instruction.op, called.get(entry.address) if isinstance(entry, Label) else None

    return {i: (pc, purpose(i)) for pc, i in enumerate(program.instructions) if i.held and i.within is rule}


def _registers(program: Program, pc: int) -> Iterator[tuple[Hashable, _Register]]:
    """Each that has a meaning while the instruction waits, by a name that does not depend on its number."""
    instruction = program.instructions[pc]
    held, rule, veils = instruction.held, instruction.within, program.layout.veils
    assert held
    if instruction.op == Op.ASK:
        live, count = live_registers(program)[instruction.also_jumps[0].address], len(held.uses)
    else:
        live, count = live_registers(program)[pc + 1], cast(int, instruction.operands[0])
    variables = {number: variable for variable, number in held.names.items() if isinstance(number, int)}
    veiled = {veil: variable for variable, veil in veils.items()}
    # An effect reads these from its listener only if it uses them.
    unread: set[Variable | None] = {rule.this, rule.me, *rule.captured} if isinstance(rule, Hook) else set()
    event = rule.target if isinstance(rule, Hook) else rule
    restarts = event.restarts if isinstance(event, Routine) else None
    seen: Counter[Hashable] = Counter()
    for number, (step, role) in enumerate(held.uses[:count]):
        variable, is_live = variables.get(number), bool(live >> number & 1)
        type_, hidden = variable.type if variable else None, veiled.get(variable) if variable else None
        name: tuple[object, object]
        if not is_live and (not variable or (hidden or variable) in unread or not (hidden or variable).name):
            continue
        if role or hidden:
            name = role, hidden and hidden.name
        elif variable and variable.name:
            name = variable.name, written(variable.type)
        else:
            sort, item = step or (None, None)
            type_ = type_ or (ListOf(item) if item else None)
            name = sort, written(type_) if type_ else ""
        seen[name] += 1
        is_optional = bool(role or hidden or (variable and variable is restarts))
        yield (name, seen[name]), _Register(number, type_, role, is_live, is_optional, variable in veils)


def _carried(word: int, register: _Register, pairs: Counterparts) -> int | None:
    if register.role is Role.ZONE:
        # It is only compared with where a card lies now, so any card that lies there can say what it has become.
        things = (new for old, new in pairs.things.items() if word and _lies_in(old, word, pairs))
        return next((pairs.new[at(thing) + Rec.ZONE] for thing in things), 0)
    if not _is_list(word):
        return pairs.value(word, register.type)
    type_ = register.type.item if isinstance(register.type, ListOf) else None

    def carried(items: int) -> int:
        return _listed([pairs.value(item, type_) for item in pairs.old.items(items)], pairs.new)

    # Only a choice that several make at once keeps a list of lists.
    items = pairs.old.items(word)
    return _listed(
        [carried(item) if _is_list(item) else pairs.value(item, type_) for item in items], pairs.new
    )


def _lies_in(thing: int, zone: int, pairs: Counterparts) -> bool:
    return at(thing) < pairs.old.layout.records_end and pairs.old[at(thing) + Rec.ZONE] == zone


def _is_list(word: int) -> bool:
    """Nothing else lies between the sets of seats and the tags."""
    return EVERYONE < word < TICKET


def _listed(items: list[int | None], machine: Machine) -> int:
    """Without those that have left the game."""
    machine[Head.RESULT] = 0
    for item in items:
        if (
            item is not None
            and lists.append(machine.words, machine.fixed, Head.RESULT, item) != Status.RUNNING
        ):
            raise fault_error(machine, Status.LISTS_FULL)
    return machine[Head.RESULT]
