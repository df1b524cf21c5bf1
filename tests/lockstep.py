"""Plays one match in both engines. Ours samples chance, and OpenSpiel is told what happened."""

import pyspiel

from rulewright.engine.stepping import Happened

RANKS = [
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
    "ace",
]
DECK = {f"{rank}-of-{suit}" for rank in RANKS for suit in ("clubs", "diamonds", "hearts", "spades")}


def lockstep(match, state, move_name, chance_names, pick):
    """Plays both to the end. The two naming functions give OpenSpiel's names for our options and outcomes."""
    told = 0
    while True:
        steps = match.steps
        happened, told = [step.outcome for step in steps[told:] if isinstance(step, Happened)], len(steps)
        for name in chance_names(happened):
            # At its move limit, OpenSpiel stops without rolling the die.
            if not state.is_terminal():
                assert state.is_chance_node()
                state.apply_action(legal_by_name(state, pyspiel.PlayerId.CHANCE)[name])
        assert state.is_terminal() == bool(match.outcome)
        if match.outcome:
            return
        if state.is_simultaneous_node():
            assert match.waiting == tuple(range(1, match.players + 1))
            state.apply_actions([move(match, state, seat, move_name, pick) for seat in match.waiting])
        else:
            # OpenSpiel asks for the passes in Hearts one seat after another. We ask all seats at once.
            assert match.waiting[0] == state.current_player() + 1
            assert len(match.waiting) == 1 or match.decision().name == "passing.cards"
            state.apply_action(move(match, state, match.waiting[0], move_name, pick))


def move(match, state, seat, move_name, pick):
    theirs, ours = legal_by_name(state, seat - 1), match.options(seat)
    assert sorted(map(move_name, ours)) == sorted(theirs)
    option = pick(ours)
    match.choose(option)
    return theirs[move_name(option)]


def legal_by_name(state, player):
    return {state.action_to_string(player, action): action for action in state.legal_actions(player)}


def pig_move_name(option):
    return {"roll": "roll", "hold": "stop"}[option.key]


def roll_names(faces):
    return [f"Roll {face}" for face in faces]


def hearts_move_name(option):
    return card_name(option.key)


def card_name(id_):
    rank, _, suit = id_.split("-")
    return "23456789TJQKA"[RANKS.index(rank)] + suit[0].upper()


def deal_names(happened):
    """We deal a hand at a time and then pick the direction. OpenSpiel picks it first, and deals round the table."""
    if not happened:
        return []
    *cards, direction = happened
    # The last card of a deck is no matter of chance.
    cards += DECK - set(cards)
    dealt = [card_name(cards[13 * seat + n]) for n in range(13) for seat in range(4)]
    return ["No Pass" if direction == "nowhere" else direction.capitalize(), *dealt]
