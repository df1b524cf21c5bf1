"""Lowers the places where players choose, with the advice that the guided bot scores options by."""

from collections.abc import Callable
from contextlib import ExitStack

from rulewright.dsl.tree import Advice, Ask, Can, Expression, Loop, Question, Variable
from rulewright.dsl.types import LARGEST_NUMBER, YES_NO
from rulewright.engine.lowering import statements
from rulewright.engine.lowering.conditions import branch
from rulewright.engine.lowering.expressions import call, guard, into, value
from rulewright.engine.lowering.frame import Frame
from rulewright.engine.lowering.marks import Label, Site
from rulewright.engine.lowering.queries import looping, stepping
from rulewright.engine.vm import memory
from rulewright.engine.vm.memory import Bound, Ear, Head, HookRow, Opt, Rec, Status
from rulewright.engine.vm.opcodes import Op
from rulewright.engine.vm.questions import MOST_ARGUMENTS


def ask(step: Ask, answer: int, frame: Frame) -> None:
    if isinstance(step.chooser, Loop):
        _ask_together(step, step.chooser, answer, frame)
    elif step.question.window:
        _open_window(step, value(step.chooser, frame), frame)
    else:
        _ask_one(step, value(step.chooser, frame), answer, frame)


def _start(question: Question, chooser: Variable | None, frame: Frame) -> int:
    """Clears the questions, and gives the number of a new site whose options are built from here."""
    frame.output.sites.append(
        Site(question, frame.registers_for(question.prompt, chooser), chooser, frame.here())
    )
    frame.emit(Op.STORE_K, Head.QUESTIONS_TOP, frame.tables.bound(Bound.QUESTIONS))
    return len(frame.output.sites) - 1


def _wait(site: int, advise: Callable[[], None] | None, frame: Frame) -> None:
    """Suspends until every question is closed. The advice lies out of the way, and comes back to ask again."""
    scoring, asking, answered = Label(), frame.here(), Label()
    found = frame.output.sites[site]
    instruction = frame.emit(
        Op.ASK, scoring if advise else asking, bool(advise), also_reads=found.registers.values()
    )
    instruction.also_jumps = (found.rebuild,)
    if advise:
        frame.emit(Op.JUMP, answered)
        frame.place(scoring)
        was_pure, leave, frame.pure = frame.pure, frame.leave, True
        with frame.freeing_lists():
            advise()
        frame.pure, frame.leave = was_pure, leave
        frame.emit(Op.JUMP, asking)
    frame.place(answered)


def _pose(question: Question, site: int, player: int, must_have_options: bool, frame: Frame) -> None:
    with frame.freeing_lists(question.span):
        frame.emit(Op.COPY, details := frame.take(), player)
        into(frame.take(), question.least, frame)
        if question.most:
            into(frame.take(), question.most, frame)
        else:
            frame.constant(LARGEST_NUMBER)
        frame.emit(Op.OPEN_QUESTION, site, details, also_reads=range(details, details + 3))
        offered = Label()
        if question.preferring:
            _offer_items(question, question.preferring, frame)
            frame.emit(Op.IF_OFFERED, offered)
        _offer_items(question, None, frame)
        if must_have_options:
            frame.emit(Op.IF_OFFERED, offered)
            frame.emit(Op.FAULT, Status.NO_OPTIONS)
        frame.place(offered)


def _offer_items(question: Question, preferring: Expression | None, frame: Frame) -> None:
    possible = Can(YES_NO, question.performing.span, question.performing) if question.performing else None
    with frame.scope(), ExitStack() as loop:
        if question.source:
            skip = loop.enter_context(looping(Loop(question.item, question.source), question.where, frame))
            item = frame.register(question.item)
        else:
            loop.callback(frame.place, skip := Label())
            item = frame.constant(1)
        for test in filter(None, (preferring, possible)):
            branch(test, False, skip, frame)
        frame.emit(Op.OFFER, item, 1)


def _adviser(question: Question, frame: Frame) -> Callable[[], None] | None:
    advice = question.advice
    return (lambda: _score_items(question, advice, frame)) if advice else None


def _score_items(question: Question, advice: Advice, frame: Frame) -> None:
    frame.emit(Op.LOAD, asked := frame.take(), Head.QUESTION)
    frame.emit(Op.LOAD_AT, frame.bind(advice.me), asked, memory.Ask.SEAT)
    for variable in advice.inputs:
        guard(frame.register(variable), variable.type, frame)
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
    frame.emit(Op.LOAD_AT, item, item, Opt.ARGUMENTS)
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
    site = _start(question, None, frame)
    _pose(question, site, player, compulsory and step.body is None, frame)
    _wait(site, _adviser(question, frame), frame)
    if question.several:
        frame.emit(Op.PICKS, answer, frame.constant(frame.tables.bound(Bound.QUESTIONS)))
        frame.lists_made += 1
        frame.emit(Op.IF_EQUAL_K, answer, 0, declined)
    else:
        frame.emit(Op.LOAD, answer, Head.LAST_PICK)
        frame.emit(Op.IF_EQUAL_K, answer, 0, declined)
        frame.emit(Op.LOAD_AT, answer, answer, Opt.ARGUMENTS)
    _act_on(step, answer, frame)
    _otherwise(step, declined, frame)


def _otherwise(step: Ask, declined: Label, frame: Frame) -> None:
    frame.emit(Op.JUMP if step.otherwise else None, done := Label())
    frame.place(declined)
    statements.block(step.otherwise, frame)
    frame.place(done)


def _act_on(step: Ask, answer: int, frame: Frame) -> None:
    question = step.question
    frame.registers[step.answer] = answer
    if performing := question.performing:
        with frame.scope(performing.span), ExitStack() as loop:
            if question.several:
                frame.emit(Op.COPY, cursor := frame.take(), answer)
                loop.enter_context(stepping(frame.bind(question.item), cursor, frame))
            with frame.freeing_lists():
                call(frame.tables.labels[performing.routine], performing.arguments, frame)
    statements.block(step.body or (), frame)


def _ask_together(step: Ask, loop: Loop, answer: int, frame: Frame) -> None:
    question = step.question
    into(players := frame.take(), loop.source, frame)
    player, cursor, all_picks, picks = frame.bind(loop.variable), frame.take(), frame.take(), frame.take()
    # Asking nobody must not count as a decision, which would renew the budget of steps.
    frame.emit(Op.LENGTH, cursor, players)
    frame.emit(Op.IF_EQUAL_K, cursor, 0, nobody := Label())
    site = _start(question, loop.variable, frame)
    frame.emit(Op.COPY, cursor, players)
    with stepping(player, cursor, frame):
        _pose(question, site, player, False, frame)
    _wait(site, _adviser(question, frame), frame)

    # Every answer is read before any rule runs, as those rules may ask questions of their own.
    asked = frame.constant(frame.tables.bound(Bound.QUESTIONS))
    frame.emit(Op.CONSTANT, all_picks, 0)
    frame.emit(Op.COPY, cursor, players)
    with stepping(player, cursor, frame):
        frame.emit(Op.PICKS, picks, asked)
        frame.emit(Op.APPEND, all_picks, picks)
        frame.emit(Op.LOAD_AT, asked, asked, memory.Ask.END)
    frame.lists_made += 1
    with stepping(player, players, frame) as following:
        frame.emit(Op.NEXT_ITEM, picks, all_picks, read := Label())
        frame.place(read)
        frame.emit(Op.IF_EQUAL_K, picks, 0, following)
        frame.emit(
            *((Op.COPY, answer, picks) if question.several else (Op.ITEM, answer, picks, frame.constant(1)))
        )
        _act_on(step, answer, frame)
    frame.place(nobody)


def _open_window(step: Ask, player: int, frame: Frame) -> None:
    """Actions are picked one at a time, and each is done before the next is offered."""
    question, closed = step.question, Label()
    taken = frame.constant(0)
    into(least := frame.take(), question.least, frame)
    most = value(question.most, frame) if question.most else None
    once_more = frame.here()
    if most is not None:
        frame.emit(Op.IF_NOT_LESS, taken, most, closed)
    site = _start(question, None, frame)
    has_actions = (question.window, "action") in frame.tables.slots
    with frame.scope():
        frame.emit(Op.COPY, details := frame.take(), player)
        frame.emit(Op.SUBTRACT, frame.take(), least, taken)
        frame.constant(1)
        frame.emit(Op.OPEN_QUESTION, site, details, also_reads=range(details, details + 3))
        if has_actions:
            frame.emit(Op.COPY, details + 1, player)
            frame.call(details, frame.tables.labels[question.window], 1)
    advised = any(
        frame.tables.entries[hook].advice for hook in frame.tables.hooks.get((question.window, "action"), ())
    )
    _wait(site, (lambda: _score_actions(player, frame)) if advised else None, frame)
    with frame.scope():
        frame.emit(Op.LOAD, option := frame.take(), Head.LAST_PICK)
        frame.emit(Op.IF_EQUAL_K, option, 0, closed)
        _call_action(option, player, HookRow.PERFORM, None, frame)
        frame.emit(Op.ADD_K, taken, taken, 1)
        frame.emit(Op.GET, option, player, Rec.DORMANT)
        frame.emit(Op.IF_EQUAL_K, option, 0, once_more)
    frame.place(closed)
    if step.body or step.otherwise:
        frame.emit(Op.IF_EQUAL_K, taken, 0, idle := Label())
        statements.block(step.body or (), frame)
        _otherwise(step, idle, frame)


def _call_action(option: int, player: int, column: HookRow, if_absent: Label | None, frame: Frame) -> int:
    """Calls one of an action's routines. Each takes the player, the listener and the option's arguments."""
    entry, base = frame.take(), frame.take(3 + MOST_ARGUMENTS)
    frame.emit(Op.LOAD_AT, base + 2, option, Opt.LISTENER)
    frame.emit(Op.LOAD_AT, entry, base + 2, Ear.HOOK)
    frame.emit(Op.LOAD_FIXED_AT, entry, entry, column)
    if if_absent:
        frame.emit(Op.CONSTANT, base, memory.UNADVISED)
        frame.emit(Op.IF_EQUAL_K, entry, 0, if_absent)
    frame.emit(Op.COPY, base + 1, player)
    for index in range(MOST_ARGUMENTS):
        frame.emit(Op.LOAD_AT, base + 3 + index, option, Opt.ARGUMENTS + index)
    frame.call(base, entry, 2 + MOST_ARGUMENTS)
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
