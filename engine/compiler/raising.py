"""Lowers raising an event. A short one that nothing hooks, and that never waits, is written out in place."""

from rulewright.dsl.model.tree import Again, Ask, Call, Does, Draw, Raise, Routine, Until, is_roll, walk
from rulewright.engine.compiler import dispatch, veils
from rulewright.engine.compiler.assembler import Instruction
from rulewright.engine.compiler.calls import call
from rulewright.engine.compiler.expressions import held
from rulewright.engine.compiler.fixed_data import FixedData
from rulewright.engine.compiler.frame import Frame
from rulewright.engine.compiler.marks import Starts

# In expressions and steps.
LARGEST_INLINED = 40


def short_events(tables: FixedData) -> set[Routine]:
    game = tables.game
    watched = {target for target, _ in tables.slots} | {game.events[name] for name in game.estimates}
    watched |= {hook.limit.period for hook in game.hooks if hook.limit}
    return {e for e in game.events.values() if e.form == "event" and e not in watched and _is_short(e)}


def _is_short(event: Routine) -> bool:
    parts = list(walk(event.body))
    return len(parts) <= LARGEST_INLINED and not any(
        isinstance(part, Again | Ask | Does | Draw | Raise | Until) or is_roll(part) for part in parts
    )


def raise_event(raised: Call, frame: Frame) -> None:
    event = raised.routine
    inlined = event in frame.output.short_events and not any(p.changeable for p in event.parameters)
    with veils.passing(raised, frame, inlined=inlined) as made:
        _write_out(made, frame) if inlined else call(frame.tables.labels[event], made.arguments, frame)


def _write_out(raised: Call, frame: Frame) -> None:
    event = raised.routine
    arguments = tuple(held(argument, frame) for argument in raised.arguments)
    within = frame.within
    frame.raised_by, frame.within = Instruction(None, (), frame.span, within), event
    with frame.scope(event.span):
        frame.registers |= dict(zip(event.parameters, arguments, strict=True))
        frame.place(Starts(event.span, event, arguments))
        dispatch.run_body(event.body, None, frame)
    frame.raised_by, frame.within = None, within
