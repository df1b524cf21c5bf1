from concurrent.futures import CancelledError
from threading import Event

import numpy as np
import pytest

from rulewright.engine import CallError, ContentError, Simulation, SimulationFault
from rulewright.engine.bots.search import searcher as searching
from rulewright.engine.bots.search.searcher import Searcher
from rulewright.engine.bots.search.tree import Tree
from support import bundled, play_out, tiny_game

SCORED = "players: {}\nkinds: {{player: {{fields: {{score: number}}}}}}\n"
SOLO, DUEL = SCORED.format(1), SCORED.format(2)
CARDS = "card: [{id: a, rank: 1}, {id: b, rank: 2}, {id: c, rank: 3}, {id: d, rank: 4}]"
HANDS = """
players: 2
kinds: {card: {starts_in: deck, fields: {rank: number}}}
zones: {deck: {holds: card, seen_by: nobody}, hand: {holds: card, per: player, seen_by: owner}}
"""


def wins(game, bots, games, players=None):
    return sum(batch.won.sum(axis=0) for batch in Simulation(game, players, bots).run(games))


def picks(game, bot="search", seeds=10, seat=None):
    return {game.start(seed=seed).suggest(bot, seat).label for seed in range(seeds)}


def lines_lost(match, seat):
    """Tries every move of the other seat, at every turn."""
    if match.outcome:
        return int(match.outcome.winners not in ((), (seat,)))
    lost = 0
    for option in [match.suggest("search")] if match.waiting == (seat,) else match.options():
        match.choose(option)
        lost += lines_lost(match, seat)
        match.undo()
    return lost


@pytest.mark.parametrize("seat", [1, 2])
@pytest.mark.parametrize("seed", range(3))
def test_no_line_of_play_beats_it_at_tic_tac_toe(seat, seed):
    assert lines_lost(bundled("tic-tac-toe").start(seed=seed), seat) == 0


@pytest.mark.parametrize("other", ["random", "guided", "search"])
def test_no_bot_beats_it_at_tic_tac_toe(other):
    game = bundled("tic-tac-toe")
    assert wins(game, ["search", other], 60)[1] == wins(game, [other, "search"], 60)[0] == 0


@pytest.mark.parametrize("room", [2_000_000, 20_000])
def test_bookmarks_change_nothing_but_the_time_taken(monkeypatch, room):
    game = bundled("tic-tac-toe")

    def thoughts(words):
        monkeypatch.setattr(searching, "MOST_BOOKMARK_WORDS", words)
        searcher, match, found = Searcher(game.program, 1000), game.start(seed=3), []
        while not match.outcome:
            found.append(searcher.choose(match.machine.state, match.question().address))
            found.append(searcher._contest.tolist())
            match.choose(match.suggest("random"))
        tree = searcher._space[-1]
        return found, len(tree) - tree[Tree.NODES_END]

    (plain, none), (quick, some) = thoughts(0), thoughts(room)
    assert none == 0 < some
    assert quick == plain


def test_it_needs_no_advice():
    game = tiny_game(
        """
        phase game:
          let heap = 10
          repeat until no:
            for player in players:
              player chooses taken from 1 to min(3, heap)
              heap -= taken
              player.score = heap
              if heap is 0: end game "Took the last" won by player
        """,
        DUEL,
    )
    # Whoever leaves a multiple of four wins.
    assert picks(game, "search:5000") == {"2"}


def test_it_overrules_bad_advice_and_keeps_to_advice_that_costs_nothing():
    rules = """
        phase game:
          seats[1] chooses bonus from [0, 1, 2]
          if random(1 to 6) + {} > 4: end game "Won" won by seats
          end game "Lost"
        advice game.bonus = -bonus
    """
    assert picks(tiny_game(rules.format("bonus"), SOLO)) == {"2"}
    assert picks(tiny_game(rules.format("1"), SOLO)) == {"0"}


def test_it_counts_on_a_teammate_and_not_on_a_rival():
    rules = """
        phase game:
          seats[1] chooses stake from [1, 2]
          if stake is 1:
            if random(1 to 2) is 1: end game "Safe" won by seats[1]
            end game "Unlucky" won by seats[2]
          seats[2] chooses code from 1 to 5
          if code is 3: end game "Opened" won by {}
          end game "Shut" won by {}
    """
    assert picks(tiny_game(rules.format("seats", "seats without seats"), DUEL)) == {"2"}
    assert picks(tiny_game(rules.format("seats[2]", "seats[1]"), DUEL)) == {"1"}


@pytest.mark.parametrize(
    "secret",
    [
        "random(1 to 4)",
        "first(seats[2].hand).rank",
    ],
    ids=["a roll to come", "a hidden hand"],
)
def test_it_cannot_guess_what_it_cannot_know(secret):
    rules = f"""
        phase game:
          shuffle deck
          draw from deck to seats[2].hand
          seats[1] chooses guess from 1 to 4
          if guess is {secret}: end game "Right" won by seats[1]
          end game "Wrong" won by seats[2]
    """
    # One in four of 400 is 100, with a standard deviation under 9.
    assert 70 < wins(tiny_game(rules, HANDS, CARDS), "search:40", 400)[0] < 130


def test_it_uses_what_it_has_seen():
    rules = """
        phase game:
          shuffle deck
          draw 3 from deck to seats[1].hand
          draw from deck to seats[2].hand as card
          seats[1] chooses guess from 1 to 4
          if guess is card.rank: end game "Right" won by seats[1]
          end game "Wrong" won by seats[2]
    """
    assert wins(tiny_game(rules, HANDS, CARDS), "search:40", 50)[0] == 50


def test_a_pick_made_at_the_same_time_stays_secret():
    game = tiny_game(
        """
        phase game:
          each player in players secretly chooses side from [1, 2]: player.score = side
          end game "Shown" won by if seats[1].score is seats[2].score then seats[2] else seats[1]
        """,
        DUEL,
    )
    for seed in range(10):
        replies = set()
        for option in game.start(seed=seed).options(1):
            match = game.start(seed=seed)
            match.choose(option)
            replies.add(match.suggest("search", 2))
        assert len(replies) == 1


def test_a_blind_pick_does_not_follow_the_order_that_the_rules_list_it_in():
    rules = """
        phase game:
          shuffle deck
          draw 4 from deck to seats[2].hand
          seats[1] chooses card from [card in seats[2].hand by lowest card.rank]
          end game "Shown" won by if card.rank is 1 then seats[1] else seats[2]
    """
    game = tiny_game(rules, HANDS, CARDS)
    assert 70 < wins(game, "search:40", 400)[0] < 130
    match = game.start(seed=1)
    assert {match.redealt(1, seed).suggest("search") for seed in range(12)} == {match.suggest("search")}


LONG_RACE = """
phase game:
  repeat 5 times: lap
  end game "Nobody can win"
phase lap:
  seats[1] chooses pace from [1, 2, 3]
  seats[1].score += pace
"""


@pytest.mark.parametrize(("estimate", "best"), [("10 * me.score", "3"), ("100 - 10 * me.score", "1")])
def test_an_estimate_stands_in_for_the_rest_of_the_game(estimate, best):
    assert picks(tiny_game(f"{LONG_RACE}estimate lap = {estimate}", SOLO)) == {best}


def test_a_fault_in_an_estimate_is_placed_and_names_a_seed():
    game = tiny_game(f"{LONG_RACE}estimate lap = 100 / (me.score - me.score)", SOLO)
    with pytest.raises(ContentError, match=r"divides by zero\. That happened in the estimate `lap`"):
        game.start(seed=0).suggest("search")
    with pytest.raises(SimulationFault, match="The seed was 0"):
        wins(game, "search", 1)


@pytest.mark.parametrize(
    ("declaration", "message"),
    [("estimate lapp = 1", "no phase or event called `lapp`"), ("estimate lap = yes", "number")],
)
def test_a_wrong_estimate_is_refused(declaration, message):
    with pytest.raises(ContentError, match=message):
        tiny_game(LONG_RACE + declaration, SOLO)


def test_a_house_rule_can_replace_or_remove_an_estimate():
    rules = f"{LONG_RACE}estimate lap = 10 * me.score"
    replaced = {"slow": "name: Slow\nrules: |\n  replace estimate lap = 100 - 10 * me.score\n"}
    assert picks(tiny_game(rules, SOLO, house_rules=replaced)) == {"1"}
    removed = {"none": "name: None\nrules: |\n  remove estimate lap\n"}
    assert tiny_game(rules, SOLO, house_rules=removed).checked.estimates == {}


@pytest.mark.parametrize(
    "trouble",
    ["n = 1 / (n - 1)", "repeat until no: n = 1", "repeat until no: seats[1] chooses m from [1, 2]"],
)
def test_a_future_that_fails_or_never_ends_does_not_stop_it(trouble):
    rules = f"""
        phase game:
          seats[1] chooses way from [1, 2]
          let n = 1
          if way is 1:
            {trouble}
          end game "Won" won by seats
        advice game.way = way
    """
    assert picks(tiny_game(rules, SOLO + "limits: {steps: 100000}"), seeds=2) == {"2"}


def test_a_simulated_game_is_the_match_with_its_seed_on_any_number_of_workers():
    game, bots = bundled("goofspiel"), ["search:30", "search:50"]
    simulation = Simulation(game, 2, bots, seed=4)
    alone, together = (
        np.vstack([batch.reports["score"] for batch in simulation.run(12, workers)]) for workers in (1, 3)
    )
    assert np.array_equal(alone, together)
    match = game.start(2, simulation.seed_of(11))
    while not match.outcome:
        match.choose(match.suggest(bots[match.waiting[0] - 1]))
    scores = [match.explain("score", f"p{seat}").value for seat in (1, 2)]
    assert scores == [str(score) for score in alone[11]]


def test_thinking_changes_neither_the_match_nor_its_luck():
    match, untouched = (bundled("hearts").start(seed=2) for _ in range(2))
    assert match.suggest("search:50") == match.suggest("search:50")
    assert np.array_equal(match.machine.state, untouched.machine.state)


def test_a_long_think_can_be_cancelled():
    match, cancelled = bundled("pig").start(seed=0), Event()
    cancelled.set()
    with pytest.raises(CancelledError):
        Searcher(match.game.program, 10**6, cancelled).choose(match.machine.state, match.question().address)


@pytest.mark.parametrize(
    "name", ["search:", "search:0", "search:x", "search:-1", "search:1e9", "guided:5", "serch"]
)
def test_a_wrong_effort_is_refused(name):
    with pytest.raises(CallError, match="search"):
        bundled("pig").start().suggest(name)


def test_the_least_effort_still_plays():
    assert play_out(bundled("kuhn-poker").start(seed=0), "search:1").outcome
