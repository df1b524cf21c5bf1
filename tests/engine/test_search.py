from collections import Counter
from concurrent.futures import CancelledError
from threading import Event

import numpy as np
import pytest

from rulewright.engine import CallError, Simulation, load_game
from rulewright.engine.bots.learned.bot import train
from rulewright.engine.bots.search import playouts
from rulewright.engine.bots.search.contest import Contest
from rulewright.workbench.games import find_game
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


def trained(game, decisions):
    game.use_bot(train(game.program, decisions=decisions, runs=1))
    return game


def untrained(game):
    """So that whatever it gets right is the work of search."""
    return trained(game, 1)


def test_it_does_not_count_on_a_rival_missing_the_one_good_reply():
    rules = """
        phase game:
          seats[1] chooses way from [1, 2]
          if way is 1: end game "Drawn"
          seats[2] chooses reply from 1 to 8
          end game "Decided" won by if reply is 5 then seats[2] else seats[1]
    """
    assert picks(untrained(tiny_game(rules, DUEL))) == {"1"}


def lines_lost(match, seat, seen):
    """Tries every move of the other seat, in every position."""
    if match.outcome:
        return int(match.outcome.winners not in ((), (seat,)))
    if match.position() in seen:
        return 0
    seen.add(match.position())
    lost = 0
    for option in [match.suggest("search:400")] if match.waiting == (seat,) else match.options():
        match.choose(option)
        lost += lines_lost(match, seat, seen)
        match.undo()
    return lost


@pytest.mark.parametrize("seat", [1, 2])
def test_no_line_of_play_beats_it_at_tic_tac_toe_however_little_it_has_learnt(seat):
    game = untrained(load_game(find_game("tic-tac-toe")))
    assert lines_lost(game.start(seed=0), seat, set()) == 0


BONUS = """
phase game:
  seats[1] chooses bonus from [0, 1, 2]
  if random(1 to 6) + {} > 4: end game "Won" won by seats
  end game "Lost"
"""


def test_it_overrules_a_worse_pick():
    game = untrained(tiny_game(BONUS.format("bonus"), SOLO))
    assert len(picks(game, "learned")) > 1
    assert picks(game) == {"2"}


@pytest.mark.parametrize(("bonus", "bot"), [("1", "search"), ("bonus", "search:1")])
def test_with_nothing_to_gain_or_no_time_to_look_it_plays_as_learned(bonus, bot):
    game = untrained(tiny_game(BONUS.format(bonus), SOLO))
    for match in (game.start(seed=seed) for seed in range(10)):
        assert match.suggest(bot) == match.suggest("learned")


def test_it_plays_for_the_payoff_where_there_is_one():
    rules = """
        phase game:
          seats[1] chooses stake from [1, 2]
          seats[1].score = if stake is 1 then 1 else 10 * random(0 to 1)
          if seats[1].score > 0: end game "Won" won by seats
          end game "Lost"
    """
    assert picks(untrained(tiny_game(rules, SOLO))) == {"1"}
    assert picks(untrained(tiny_game(rules + "    aim payoff(player) = player.score", SOLO))) == {"2"}


def test_it_keeps_the_mix_of_a_bluffing_game():
    """Against a bet, a queen should call one time in three. In deals that ignore the bet, calling always pays."""
    game, replies = trained(load_game(find_game("kuhn-poker")), 300_000), Counter()
    for match in (game.start(seed=seed) for seed in range(150)):
        if match.view(2).players[1].zones[0].things[0].id == "queen":
            match.choose(next(option for option in match.options() if option.key == "bet"))
            assert match.suggest("search") == match.suggest("learned")
            replies[match.suggest("learned").key] += 1
    assert set(replies) == {"fold", "call"}


def test_beyond_its_horizon_it_goes_by_the_networks_judgement(monkeypatch):
    rules = """
        phase game:
          seats[1] chooses pace from [1, 2]
          seats[1].score = pace
          repeat 9 times: seats[1] chooses idle from [1, 2]
          if seats[1].score is 2: end game "Won" won by seats
          end game "Lost"
    """
    game = trained(tiny_game(rules, SOLO), 100_000)
    monkeypatch.setattr(playouts, "HORIZON", 1)
    asked = game.start(seed=0).question()
    tried = playouts.Playouts(game.seated(None), 0, 1, 0).try_options(asked, asked.addresses, 0)
    assert tried.results == pytest.approx([0, 1], abs=0.25)
    assert tried.results != [0, 1]


def test_luck_seldom_overrules_and_the_effort_is_kept_to():
    luck, overruled = np.random.default_rng(0), 0
    for _ in range(200):
        contest, spent = Contest(0, [1, 2, 3], (), 200), 0
        while not contest.is_over:
            spent += (count := len(contest.options))
            contest.record(luck.integers(2, size=count).tolist(), count)
        assert spent <= 200
        overruled += contest.winner != 0
    # Each of three equals passes two standard errors one time in 44, which makes 14 of 200.
    assert overruled < 25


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
    assert picks(trained(tiny_game(rules.format("seats", "seats without seats"), DUEL), 30_000)) == {"2"}
    assert picks(trained(tiny_game(rules.format("seats[2]", "seats[1]"), DUEL), 30_000)) == {"1"}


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
    assert wins(untrained(tiny_game(rules, HANDS, CARDS)), "search:40", 50)[0] == 50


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
    """
    manifest = SOLO + "limits: {steps: 100000}"
    game = tiny_game(rules, manifest)
    game.use_bot(trained(tiny_game(rules.replace(trouble, 'end game "Lost"'), manifest), 20_000).learned())
    assert picks(game, "search:100", seeds=2) == {"2"}


def test_thinking_changes_neither_the_match_nor_its_luck():
    match, untouched = (bundled("hearts").start(seed=2) for _ in range(2))
    assert match.suggest("search:50") == match.suggest("search:50")
    assert np.array_equal(match.machine.state, untouched.machine.state)


def test_a_long_think_can_be_cancelled():
    match, cancelled = bundled("pig").start(seed=0), Event()
    cancelled.set()
    with pytest.raises(CancelledError):
        match.bots_pick("search:1000000", match.question(), cancelled)


@pytest.mark.parametrize(
    "name", ["search:", "search:0", "search:x", "search:-1", "search:1e9", "guided:5", "serch"]
)
def test_a_wrong_effort_is_refused(name):
    with pytest.raises(CallError, match="search"):
        bundled("pig").start().suggest(name)


def test_the_least_effort_still_plays():
    assert play_out(bundled("kuhn-poker").start(seed=0), "search:1").outcome
