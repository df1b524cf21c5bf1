"""Compiles the places where players choose, with the advice that the guided bot scores options by."""

from collections.abc import Callable
from contextlib import ExitStack

from rulewright.dsl.model.tree import (
    Advice,
    Ask,
    Expression,
    Hook,
    Local,
    Loop,
    Move,
    Question,
    Reveal,
    Variable,
)
from rulewright.engine.compiler import statements, veils
from rulewright.engine.compiler.calls import raise_event
from rulewright.engine.compiler.expressions import held, into
from rulewright.engine.compiler.frame import Frame
from rulewright.engine.compiler.loops import stepping, watch_for_dropouts
from rulewright.engine.compiler.marks import Label, Site
from rulewright.engine.compiler.offers import pose
from rulewright.engine.compiler.operands import NONE, YES, Operand, constant, shared, shifted
from rulewright.engine.compiler.places import field_code, guard
from rulewright.engine.vm import memory
from rulewright.engine.vm.fields import EQUAL
from rulewright.engine.vm.memory import Bound, Head, HookRow, Listener, Opt, Rec
from rulewright.engine.vm.opcodes import ADVISED, REMEMBERED, Op
from rulewright.engine.vm.questions import MOST_ARGUMENTS

LAST_PICK = shared(Head.LAST_PICK)
# Where the last pick's first argument goes if nothing needs it.
UNUSED = shared(Head.RESULT)


def ask(step: Ask, answer: int, frame: Frame) -> None:
    if isinstance(step.chooser, Loop):
        _ask_together(step, step.chooser, answer, frame)
    elif step.question.window:
        _open_window(step, held(step.chooser, frame), frame)
    else:
        _ask_one(step, held(step.chooser, frame), answer, frame)


def _start(step: Ask, chooser: Variable | None, frame: Frame) -> int:
    """Gives the number of a new site whose options are built from here."""
    quoted, veil = veils.quoted_by(step.question.prompt, frame, chooser), _veil_of_prompt(step, frame)
    readable = _readable(step.question, chooser, frame)
    frame.output.sites.append(Site(step.question, quoted, readable, chooser, veil, frame.here()))
    return len(frame.output.sites) - 1


def _readable(
    question: Question, chooser: Variable | None, frame: Frame
) -> dict[Variable, tuple[int, int | None]]:
    """The register of a loop of choosers holds only the last of them while they are asked."""
    return {
        name: (frame.register(name), veils.stored(name, frame))
        for name, operand in frame.registers.items()
        if name.name
        and name is not chooser
        and isinstance(operand, int)
        and veils.access_to(name, question, frame) is not veils.Access.BARRED
    }


def _veil_of_prompt(step: Ask, frame: Frame) -> int | None:
    """The seats that do not know which card is asking, or why. A card that is shown on a yes has no secret."""
    within, reason = frame.within, frame.registers.get(veils.REASON)
    if within is None or step.question.secret or step.question.window:
        return None
    card = (
        within.this if isinstance(within, Hook) else within.parameters[1] if within.form == "steps" else None
    )
    shown = (
        part.things
        for part in step.body or ()
        if (isinstance(part, Reveal) and not part.audience)
        or (isinstance(part, Move) and part.zone.zone.seen_by == "everyone")
    )
    if any(isinstance(things, Local) and things.variable is card for things in shown):
        return None
    if not (card and frame.layout.secrecy.may_be_unseen(card)):
        return None if reason is None else frame.register(veils.REASON)
    veil = veils.refused(frame, (Op.PEEK, frame.operand(card)))
    veils.widen(veil, NONE if reason is None else reason, frame)
    return veil


def _wait(site: int, answer: Operand, advise: Callable[[], None] | None, frame: Frame) -> None:
    """Suspends until every question is closed. The advice comes back to ask again."""
    scoring, asking, found = Label(), frame.here(), frame.output.sites[site]
    flags = ADVISED * bool(advise) + REMEMBERED * _is_evidence(found, frame)
    instruction = frame.emit(Op.ASK, answer, scoring if advise else asking, flags, also_reads=found.reads)
    instruction.also_jumps, instruction.held = (found.rebuild,), frame.held()
    if advise:
        outer, frame.pure = (frame.pure, frame.leave, frame.early_exits, frame.lists_made), True
        with frame.aside(scoring, asking), frame.freeing_lists():
            advise()
        frame.pure, frame.leave, frame.early_exits, frame.lists_made = outer


def _is_evidence(site: Site, frame: Frame) -> bool:
    """Whether a rival could learn from the pick. A card that is picked from a hand shows by where it goes."""
    question, secrecy = site.question, frame.layout.secrecy
    is_public = not question.secret and site.veil is None
    return is_public and secrecy.has_private_knowledge and not secrecy.is_hideable(question.item.type)


def _adviser(question: Question, frame: Frame) -> Callable[[], None] | None:
    advice = question.advice
    return (lambda: _score_items(question, advice, frame)) if advice else None


def _score_items(question: Question, advice: Advice, frame: Frame) -> None:
    asked = shared(Head.QUESTION)
    frame.emit(Op.LOAD, frame.bind(advice.me), shifted(asked, memory.Ask.SEAT))
    for variable in advice.inputs:
        guard(frame.register(variable), variable.type, frame)
        veils.guard(variable, question, frame)
    if advice.picked:
        frame.emit(Op.PICKS, frame.bind(advice.picked), asked)
        frame.lists_made += 1
    statements.statements(advice.shared, frame)
    item, points, scored = frame.bind(question.item), frame.take(), Label()

    def give(score: Expression | None) -> None:
        assert score
        into(points, score, frame)
        frame.exit_to(scored)

    frame.leave = give
    frame.emit(Op.JUMP, following := Label())
    body = frame.here()
    frame.emit(Op.LOAD, item, shifted(item, Opt.ARGUMENTS))
    guard(item, question.item.type, frame)
    with frame.freeing_lists():
        statements.statements(advice.body, frame)
        frame.place(scored)
    frame.emit(Op.SCORE, points)
    frame.place(following)
    frame.emit(Op.CONSIDER, item, body)


def _ask_one(step: Ask, player: int, answer: int, frame: Frame) -> None:
    question, declined = step.question, Label()
    compulsory = not question.several and getattr(question.least, "value", 0) == 1
    site = _start(step, None, frame)
    always_answered = compulsory and step.body is None
    pose(question, site, player, frame, alone=True, needs_options=always_answered)
    _wait(site, answer, _adviser(question, frame), frame)
    if question.several:
        frame.emit(Op.PICKS, answer, constant(frame.fixed.bound(Bound.QUESTIONS)))
        frame.lists_made += 1
    if question.secret:
        veils.pick_in_secret(step.answer, answer, player, frame)
    if question.several:
        frame.emit(Op.IF_EQUAL, answer, NONE, declined)
    elif not always_answered:
        frame.emit(Op.IF_EQUAL, LAST_PICK, NONE, declined)
    _act_on(step, player, answer, frame)
    _otherwise(step, declined, frame)


def _otherwise(step: Ask, declined: Label, frame: Frame) -> None:
    frame.emit(Op.JUMP if step.otherwise else None, done := Label())
    frame.place(declined)
    statements.block(step.otherwise, frame)
    frame.place(done)


def _act_on(step: Ask, player: int, answer: int, frame: Frame) -> None:
    question = step.question
    frame.registers[step.answer] = answer
    if performing := question.performing:
        with frame.scope(performing.span), ExitStack() as loop:
            if question.several:
                frame.emit(Op.COPY, cursor := frame.take(), answer)
                veils.declare(question.item, frame)
                loop.enter_context(stepping(item := frame.bind(question.item), cursor, frame))
                veils.pick_in_secret(question.item, item, player, frame)
            with frame.freeing_lists():
                raise_event(performing, frame)
    statements.block(step.body or (), frame)


def _ask_together(step: Ask, loop: Loop, answer: int, frame: Frame) -> None:
    question = step.question
    into(players := frame.take(), loop.source, frame)
    player, cursor, all_picks, picks = frame.bind(loop.variable), frame.take(), frame.take(), frame.take()
    # Asking nobody must not count as a decision, which would renew the budget of steps.
    frame.emit(Op.IF_EMPTY, players, nobody := Label())
    site, first = _start(step, loop.variable, frame), constant(frame.fixed.bound(Bound.QUESTIONS))
    frame.emit(Op.COPY, shared(Head.QUESTIONS_TOP), first)
    frame.emit(Op.COPY, cursor, players)
    with stepping(player, cursor, frame):
        pose(question, site, player, frame, alone=False, needs_options=False)
    _wait(site, UNUSED, _adviser(question, frame), frame)

    # Every answer is read before any rule runs, as those rules may ask questions of their own.
    asked = frame.holding(first)
    frame.emit(Op.COPY, all_picks, NONE)
    frame.emit(Op.COPY, cursor, players)
    with stepping(player, cursor, frame):
        frame.emit(Op.PICKS, picks, asked)
        frame.emit(Op.APPEND, all_picks, picks)
        frame.emit(Op.LOAD, asked, shifted(asked, memory.Ask.END))
    frame.lists_made += 1
    skip_dropout = watch_for_dropouts(loop, frame)
    with stepping(player, players, frame) as following:
        frame.emit(Op.NEXT, picks, all_picks, read := Label())
        frame.place(read)
        skip_dropout(following)
        frame.emit(Op.IF_EQUAL, picks, NONE, following)
        frame.emit(*((Op.COPY, answer, picks) if question.several else (Op.ITEM, answer, picks, YES)))
        veils.pick_in_secret(step.answer, answer, player, frame)
        _act_on(step, player, answer, frame)
    frame.place(nobody)


def _open_window(step: Ask, player: int, frame: Frame) -> None:
    """Actions are picked one at a time, and each is done before the next is offered."""
    question, closed = step.question, Label()
    taken = frame.holding(NONE)
    into(least := frame.take(), question.least, frame)
    most = held(question.most, frame) if question.most else None
    once_more = frame.here()
    if most is not None:
        frame.emit(Op.IF_NOT_LESS, taken, most, closed)
    site = _start(step, None, frame)
    has_actions = (question.window, "action") in frame.fixed.slots
    with frame.scope():
        frame.emit(Op.SUBTRACT, due := frame.take(), least, taken)
        frame.emit(Op.OPEN_QUESTION, player, due, YES, site, True)
        if has_actions:
            frame.call(frame.take(2), frame.fixed.labels[question.window], [player])
    advised = any(
        frame.fixed.entries[hook].advice for hook in frame.fixed.hooks.get((question.window, "action"), ())
    )
    _wait(site, UNUSED, (lambda: _score_actions(player, frame)) if advised else None, frame)
    with frame.scope():
        frame.emit(Op.IF_EQUAL, LAST_PICK, NONE, closed)
        _call_action(LAST_PICK, player, HookRow.PERFORM, None, frame)
        frame.emit(Op.ADD, taken, taken, YES)
        frame.emit(Op.IF_FIELD, player, NONE, once_more, field_code(Rec.DORMANT, printed=False) + EQUAL)
    frame.place(closed)
    if step.body or step.otherwise:
        frame.emit(Op.IF_EQUAL, taken, NONE, idle := Label())
        statements.block(step.body or (), frame)
        _otherwise(step, idle, frame)


def _call_action(option: Operand, player: int, column: HookRow, if_absent: Label | None, frame: Frame) -> int:
    """Calls one of an action's routines. Each takes the player, the listener and the option's arguments."""
    entry, base = frame.take(), frame.take(3 + MOST_ARGUMENTS)
    frame.emit(Op.LOAD, base + 2, shifted(option, Opt.LISTENER))
    frame.emit(Op.LOAD, entry, shifted(base + 2, Listener.HOOK))
    frame.emit(Op.LOAD_FIXED, entry, shifted(entry, column))
    if if_absent:
        frame.emit(Op.COPY, base, constant(memory.UNADVISED))
        frame.emit(Op.IF_EQUAL, entry, NONE, if_absent)
    frame.emit(Op.COPY, base + 1, player)
    for index in range(MOST_ARGUMENTS):
        frame.emit(Op.LOAD, base + 3 + index, shifted(option, Opt.ARGUMENTS + index))
    frame.call_at(base, entry, 2 + MOST_ARGUMENTS)
    return base


def _score_actions(player: int, frame: Frame) -> None:
    option = frame.take()
    frame.emit(Op.JUMP, following := Label())
    body = frame.here()
    points = _call_action(option, player, HookRow.ADVICE, scored := Label(), frame)
    frame.place(scored)
    frame.emit(Op.SCORE, points)
    frame.place(following)
    frame.emit(Op.CONSIDER, option, body)
