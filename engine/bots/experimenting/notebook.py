"""What each word of an experiment means, and the sums that make a card's worth.

`lab` never changes. It mirrors `fixed`: at a component's record or an action's row it has the address of its notes.
`notes` are of one game. They start as that game's orders, and end with what happened in it.

Whenever luck decides whether a seat gets a card, the notes gain the *surprise*: 1 if it did, less the chance that it
would. That has a mean of 0 whatever came before, so it goes with the result only as far as the card causes it.
"""

from enum import IntEnum

from rulewright.engine.vm.chance import below, mix, noise
from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.memory import THING, Head, IntArray, at, bump, get, put

# A chance of 1. Whole numbers add up alike on every machine.
CERTAIN = 1 << 24
# Keeps the luck of experiments apart from that of the bots.
LUCK_STREAM = 9 << 5
# Among the bits of the seats that hold a card: it is in play, and nobody's.
NOBODY = 1 << 32
# Each seat's rolls are summed by where in the rules they were made. Places that share a sum only explain less.
ROLL_PLACES = 61


class Lab(IntEnum):
    """The header of `lab`."""

    TRAPS = 0  # for each instruction, the address of its `Trap`
    SITES = 1  # for each place that asks, the address of its `Asking`
    STARTERS = 2  # a count, and then the components that are in play from the start
    RETURN = 3  # an instruction that only returns
    IS_COOPERATIVE = 4
    JUDGES_WINS = 5  # as against payoffs
    ROLLS = 6  # where each seat's `ROLL_PLACES` sums start among the notes


class Trap(IntEnum):
    STARTS_STEPS = 0  # of a card, whose registers hold `me` and `this`
    ROLLS_A_CARD = 1
    REGISTERS = 2  # at a draw: a count, and then the registers that the rules go on to read


class Asking(IntEnum):
    CHOICE = 0  # this and all that follow are addresses of notes
    DECLINING = 1
    ACCEPTING = 2  # or 0 where each word is a move of its own
    WORDS = 3


class Note(IntEnum):
    """The header of `notes`. Each seat's latest chance of winning follows."""

    TESTED_SEATS = 0  # a bit for each seat whose cards and picks may be meddled with
    BOUND_SEATS = 1  # and for each that keeps to the ranks of moves
    MEDDLED = 2  # whether the game differs from the one that its seed gives
    LUCK = 3
    ACTOR = 4  # the seat that was last asked
    QUESTIONS = 5
    CANDIDATE = 6  # the first of a linked list
    TOKENS = 7  # in all the observations that a network was given
    JUDGED = 8


class Way(IntEnum):
    """How a card's worth is measured."""

    NOT = 0
    DRAWN = 1
    CHOSEN = 2
    USED = 4


class CardNote(IntEnum):
    WAY = 0
    MEDDLING = 1  # the chance that it is switched off, or that a pick of it is redirected
    EXPECTED = 2  # each surprise, times the seat's chance of winning just before it
    HOLDERS = 3
    DEPRIVED = 4  # the holders for whom it is switched off
    AT_WORK = 5
    DRAWS = 6
    COPIES = 7  # the most that one draw had among its candidates
    OFFERS = 8
    PICKS = 9
    SUPPLY_PICKS = 10  # when it was nobody's
    GAINS = 11  # how many of those gave it to the seat
    PICKED_AT = 12
    NOW_COPIES = 13
    NOW_NEXT = 14
    VARIANCE = 15  # of its surprises
    SEATS = 16  # a `SeatNote` for each


class SeatNote(IntEnum):
    """Of one card. Each draw has a random sign, so only shared draws show in the product of two cards' signed sums."""

    SURPRISES = 0
    SIGNED_SURPRISES = 1
    SIGNED_CHANCES = 2
    WORDS = 3


class MoveNote(IntEnum):
    RANK = 0  # a bound seat keeps to the highest on offer
    OFFERS = 1  # beside some other move
    PICKS = 2
    NOW_OFFER = 3


class ChoiceNote(IntEnum):
    CARELESS = 0  # whether a bound seat picks at random
    DECISIONS = 1
    FORCED = 2  # the times that it had one option, and no way to decline


@native
def notes_of(lab: IntArray, value: int) -> int:
    return get(lab, at(value)) if value >= THING else 0


@native
def roll_below(state: IntArray, notes: IntArray, count: int) -> int:
    return below(count, noise(mix(get(state, Head.BOT_KEY) + LUCK_STREAM), bump(notes, Note.LUCK, 1)))


@native
def note_surprise(notes: IntArray, card: int, seat: int, chance: int, happened: bool, sign: int) -> None:
    """The sign is 0 where the luck is this card's alone."""
    surprise = (CERTAIN if happened else 0) - chance
    own = card + CardNote.SEATS + seat * SeatNote.WORDS
    bump(notes, own + SeatNote.SURPRISES, surprise)
    bump(notes, own + SeatNote.SIGNED_SURPRISES, sign * surprise)
    bump(notes, own + SeatNote.SIGNED_CHANCES, sign * chance)
    bump(notes, card + CardNote.VARIANCE, chance * (CERTAIN - chance) // CERTAIN)
    bump(notes, card + CardNote.EXPECTED, surprise * get(notes, Note.JUDGED + seat) // CERTAIN)


@native
def add_candidate(notes: IntArray, card: int) -> None:
    if card and bump(notes, card + CardNote.NOW_COPIES, 1) == 1:
        put(notes, card + CardNote.NOW_NEXT, get(notes, Note.CANDIDATE))
        put(notes, Note.CANDIDATE, card)


@apart
def settle_candidates(state: IntArray, notes: IntArray, way: int, seat: int, count: int, winner: int) -> None:
    """One of `count` was taken at random. With a count of 0 they are only forgotten."""
    card, sign = get(notes, Note.CANDIDATE), 2 * roll_below(state, notes, 2) - 1
    while card:
        copies = get(notes, card + CardNote.NOW_COPIES)
        if get(notes, card + CardNote.WAY) & way and copies < count:
            note_surprise(notes, card, seat, copies * CERTAIN // count, card == winner, sign)
            put(notes, card + CardNote.COPIES, max(copies, get(notes, card + CardNote.COPIES)))
            bump(notes, card + CardNote.DRAWS, 1 if card == winner and way == Way.DRAWN else 0)
        put(notes, card + CardNote.NOW_COPIES, 0)
        card = get(notes, card + CardNote.NOW_NEXT)
    put(notes, Note.CANDIDATE, 0)
