"""Remembers the latest public picks. Where seats keep secrets, how they have played is evidence of what they hold."""

from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.knowledge import knows
from rulewright.engine.vm.memory import (
    OPTION_WIDTH,
    QUESTION_WIDTH,
    RECENT_PICKS,
    RECENT_WIDTH,
    Ask,
    Bound,
    Head,
    IntArray,
    Listener,
    Opt,
    Recent,
    bump,
    get,
    part,
    put,
)
from rulewright.engine.vm.questions import MOST_ARGUMENTS, card_of


@apart
def remember_picks(state: IntArray, fixed: IntArray) -> None:
    """Passing is never remembered, since a seat is sometimes asked only so that it seems to have a choice."""
    question = get(fixed, Bound.QUESTIONS)
    while question < get(state, Head.QUESTIONS_TOP):
        for option in range(question + QUESTION_WIDTH, get(state, question + Ask.END), OPTION_WIDTH):
            if get(state, option + Opt.RANK):
                _remember(state, fixed, question, option)
        question = get(state, question + Ask.END)


@native
def _remember(state: IntArray, fixed: IntArray, question: int, option: int) -> None:
    players, listener = (1 << get(state, Head.PLAYER_COUNT)) - 1, get(state, option + Opt.LISTENER)
    if not knows(state, fixed, players, card_of(state, option)):
        return
    place = (bump(state, Head.SEEN_PICKS, 1) - 1) % RECENT_PICKS
    recent = part(state, Head.RECENT + RECENT_WIDTH * place, RECENT_WIDTH)
    put(recent, Recent.SEAT, get(state, question + Ask.SEAT))
    put(recent, Recent.SITE, get(state, question + Ask.SITE))
    put(recent, Recent.HOOK, get(state, listener + Listener.HOOK) if listener else 0)
    for index in range(MOST_ARGUMENTS):
        argument = get(state, option + Opt.ARGUMENTS + index)
        put(recent, Recent.ARGUMENTS + index, argument if knows(state, fixed, players, argument) else 0)
