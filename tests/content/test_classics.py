"""Each classic in lockstep with OpenSpiel."""

from collections import Counter
from random import Random

import pyspiel
import pytest
from lockstep import RANKS, deal_names, hearts_move_name, lockstep, pig_move_name, roll_names

from command_line import run_json
from rulewright.engine.stepping import as_sampled
from support import bundled

GAMES = 300


def shown(match, name):
    return [next(f.value for f in player.fields if f.name == name) for player in match.view().players]


def seats_ahead(state):
    return tuple(seat for seat, payoff in enumerate(state.returns(), 1) if payoff > 0)


def scores_after(heading, state):
    line = next(line for line in str(state).splitlines() if line.startswith(heading))
    return [int(word) for word in line.removeprefix(heading).partition(",")[0].split()]


def play_pig(seed, boldness, options=None, theirs="pig"):
    match, state = (
        bundled("pig").start(seed=seed, options=options),
        pyspiel.load_game(theirs).new_initial_state(),
    )
    random = Random(seed)
    lockstep(
        match,
        state,
        pig_move_name,
        roll_names,
        lambda options: options[0] if random.random() < boldness else options[-1],
    )
    assert match.outcome.winners == seats_ahead(state)
    assert match.outcome.unfinished == (not seats_ahead(state))
    return match, state


def test_pig():
    for seed in range(GAMES):
        match, state = play_pig(seed, boldness=0.8)
        assert shown(match, "score") == scores_after("Scores:", state)


def test_pig_stops_at_the_same_move_if_nobody_rolls():
    match, _ = play_pig(0, boldness=0)
    assert match.outcome.unfinished


def test_pig_with_a_move_limit_that_is_often_met():
    options = {"goal": 15, "move_limit": 12}
    endings = {
        play_pig(seed, 0.7, options, "pig(winscore=15,horizon=12)")[0].outcome.unfinished
        for seed in range(60)
    }
    assert endings == {True, False}


def test_tic_tac_toe():
    def move_name(option):
        column, row = option.key
        return f"{'xo'[option.seat - 1]}({int(row) - 1},{'abc'.index(column)})"

    results = set()
    for seed in range(GAMES):
        match, state = (
            bundled("tic-tac-toe").start(seed=seed),
            pyspiel.load_game("tic_tac_toe").new_initial_state(),
        )
        lockstep(match, state, move_name, list, Random(seed).choice)
        assert match.outcome.winners == seats_ahead(state)
        results.add(match.outcome.winners)
    assert results == {(1,), (2,), ()}


def test_tic_tac_toe_has_the_published_numbers_of_games_and_positions():
    match, games_from = bundled("tic-tac-toe").start(seed=0), {}

    def games():
        position = match.position()
        if position not in games_from:
            found = Counter([match.outcome.winners] if match.outcome else [])
            for option in match.options():
                match.choose(option)
                found += games()
                match.undo()
            games_from[position] = found
        return games_from[position]

    assert games().total() == 255_168
    assert games() == {(1,): 131_184, (2,): 77_904, (): 46_080}
    assert len(games_from) == 5_478


def test_kuhn_poker():
    histories = set()
    for seed in range(3 * GAMES):
        match, state = (
            bundled("kuhn-poker").start(seed=seed),
            pyspiel.load_game("kuhn_poker").new_initial_state(),
        )
        lockstep(
            match,
            state,
            lambda option: "Bet" if option.key in ("bet", "call") else "Pass",
            lambda cards: [f"Deal:{['jack', 'queen', 'king'].index(card)}" for card in cards],
            Random(seed).choice,
        )
        assert shown(match, "chips") == state.returns()
        assert match.outcome.winners == seats_ahead(state)
        histories.add(tuple(state.history()))
    assert len(histories) == 6 * 5, "Each of the six deals should meet each of the five ways to bet."


def test_goofspiel():
    for seed in range(GAMES):
        match, state = (
            bundled("goofspiel").start(seed=seed),
            pyspiel.load_game("goofspiel").new_initial_state(),
        )
        lockstep(
            match,
            state,
            lambda option: f"[P{option.seat - 1}]Bid: {option.label}",
            lambda prizes: [prize.replace("prize-", "Deal ") for prize in prizes],
            # Now and then both always bid alike, which is a draw.
            Random(seed).choice if seed % 50 else lambda options: options[0],
        )
        assert shown(match, "score") == scores_after("Points:", state)
        assert match.outcome.winners == seats_ahead(state)


def play_hearts(seed, stacked_with=()):
    """The first cards dealt to a random seat are those of `stacked_with`."""
    random, match = Random(seed), bundled("hearts").prepare(4, seed, None)
    if stacked_with:
        pieces = {piece.name: piece.value for piece in match.machine.layout.components}
        others = [name for name in pieces if name not in stacked_with]
        random.shuffle(others)
        start = 13 * random.randrange(4)
        deck = iter([*others[:start], *stacked_with, *others[start:]])
        match.fate = lambda chance: (
            chance.outcomes.index(pieces[next(deck)]) if chance.is_draw else as_sampled(chance)
        )
    match.begin()
    state = pyspiel.load_game("hearts").new_initial_state()
    lockstep(match, state, hearts_move_name, deal_names, random.choice)
    # OpenSpiel pays each seat 26 less its score.
    scores = [26 - payoff for payoff in state.returns()]
    assert match.log()[-4:] == tuple(
        f"Player {seat} scores {score:.0f}." for seat, score in enumerate(scores, 1)
    )
    assert match.outcome.winners == tuple(
        seat for seat, score in enumerate(scores, 1) if score == min(scores)
    )
    return match


def test_hearts():
    reasons = {play_hearts(seed).outcome.reason for seed in range(GAMES)}
    assert reasons >= {"Lowest score", "Shared the lowest score"}


HEARTS = [f"{rank}-of-hearts" for rank in RANKS]


@pytest.mark.parametrize(
    "hand",
    [
        pytest.param(HEARTS, id="only hearts"),
        pytest.param([*HEARTS[1:], "queen-of-spades"], id="only points"),
        pytest.param([*HEARTS[1:], "ace-of-clubs"], id="only hearts to lead"),
        pytest.param(
            [*HEARTS[2:], "ace-of-clubs", "queen-of-spades"], id="only hearts and the queen to lead"
        ),
    ],
)
def test_hearts_with_a_hand_too_rare_for_a_fair_deal(hand):
    for seed in range(12):
        play_hearts(seed, hand)


def test_hearts_when_the_moon_is_shot():
    clubs = [f"{rank}-of-clubs" for rank in RANKS]
    assert "Shot the moon" in {play_hearts(seed, clubs).outcome.reason for seed in range(12)}


@pytest.mark.parametrize("name", ["pig", "tic-tac-toe", "kuhn-poker", "goofspiel", "hearts"])
def test_the_scenarios_pass_and_the_advice_beats_chance(name):
    assert run_json("test", name)["passed"] >= 3
    others = ",random" * (bundled(name).player_counts[-1] - 1)
    guided, random = (
        run_json("sim", name, "--games", 2000, "--bot", bot + others) for bot in ("guided", "random")
    )
    # Poker is played for chips, and not for the number of pots.
    if name == "kuhn-poker":
        guided, random = (found["by_seat"][0]["reports"]["chips"] for found in (guided, random))
        assert guided["mean"] > random["mean"]
    else:
        assert guided["by_seat"][0]["win"]["low"] > random["by_seat"][0]["win"]["high"]
