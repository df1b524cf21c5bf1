"""The random and guided bots, which answer inside the interpreter.

A bot's luck is a hash of its own key and of how many picks its seat has made. It never touches the game's.
"""

from rulewright.engine.vm.chance import below, mix
from rulewright.engine.vm.jit import native
from rulewright.engine.vm.memory import (
    BOT,
    LARGEST_NUMBER,
    PICKS_MADE,
    Ask,
    Bot,
    Bound,
    Head,
    Status,
    Words,
    at,
    bump,
    get,
    put,
)
from rulewright.engine.vm.questions import DONE, may_finish, next_open, pick
from rulewright.engine.vm.seats import seat_bit, seat_of


@native
def _luck(state: Words, fixed: Words, question: int, count: int, draw: int) -> int:
    player = get(state, question + Ask.SEAT)
    key = mix(get(state, Head.BOT_KEY) + seat_of(fixed, player) + (draw << 5))
    return below(count, key, get(state, at(player) + PICKS_MADE))


@native
def _start_advice(state: Words, fixed: Words, question: int) -> None:
    put(state, Head.QUESTION, question)
    put(state, Head.VIEWER, seat_bit(fixed, get(state, question + Ask.SEAT)))
    put(state, Head.CONSIDERING, DONE)
    put(state, Head.BEST_OPTION, DONE)
    put(state, Head.BEST_SCORE, 0 if may_finish(state, question) else -LARGEST_NUMBER - 1)
    put(state, Head.TIES, 1)


@native
def answer(state: Words, fixed: Words, has_advice: bool) -> Status:
    """Lets bots answer what they can. If advice must be scored first, it returns with a viewer set."""
    question, status = get(fixed, Bound.QUESTIONS), Status.RUNNING
    while question < get(state, Head.QUESTIONS_TOP):
        if get(state, Head.DECISIONS) == get(state, Head.DECISION_LIMIT):
            return Status.PAUSED
        bot = get(state, at(get(state, question + Ask.SEAT)) + BOT)
        if get(state, question + Ask.CLOSED) or bot == Bot.NONE:
            status = status if get(state, question + Ask.CLOSED) else Status.CHOICE
            question = get(state, question + Ask.END)
            continue
        first = next_open(state, question, DONE)
        count, option = 1 if may_finish(state, question) else 0, first
        while option:
            count, option = count + 1, next_open(state, question, option)
        if count > 1 and has_advice and bot == Bot.GUIDED:
            _start_advice(state, fixed, question)
            return Status.RUNNING
        option = first
        for _ in range(_luck(state, fixed, question, count, 0) if count > 1 else 0):
            option = next_open(state, question, option)
        pick(state, question, option)
    return status


@native
def consider(state: Words) -> int:
    """The next option to score. When none is left, it picks the best and gives 0."""
    question = get(state, Head.QUESTION)
    option = next_open(state, question, get(state, Head.CONSIDERING))
    put(state, Head.CONSIDERING, option)
    if not option:
        put(state, Head.VIEWER, 0)
        pick(state, question, get(state, Head.BEST_OPTION))
    return option


@native
def score(state: Words, fixed: Words, points: int) -> None:
    if points > get(state, Head.BEST_SCORE):
        put(state, Head.BEST_SCORE, points)
        put(state, Head.TIES, 0)
    if points == get(state, Head.BEST_SCORE):
        ties = bump(state, Head.TIES, 1)
        if ties == 1 or _luck(state, fixed, get(state, Head.QUESTION), ties, ties) == 0:
            put(state, Head.BEST_OPTION, get(state, Head.CONSIDERING))
