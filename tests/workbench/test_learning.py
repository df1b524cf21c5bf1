"""The PettingZoo environment: its contract, its secrecy, and what its actions and observations mean."""

import numpy as np
import pettingzoo.test
import pytest

from rulewright.engine import CallError, ContentError, IllegalChoice
from rulewright.engine.environment.columns import Columns
from rulewright.workbench.games import bundled_games
from rulewright.workbench.learning.environment import Environment
from support import bundled, tiny_game

GAMES = sorted(bundled_games())
CARDS = """
players: 2
kinds:
  player: {fields: {bid: {type: number, seen_by: owner}}}
  card: {starts_in: deck}
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
"""
ABC = "card: [{id: a}, {id: b}, {id: c}]"


def started(game, seed=0, **arguments):
    env = Environment(game, **arguments)
    env.reset(seed=seed)
    return env


def smallest(name):
    counts = bundled(name).player_counts
    return started(bundled(name), players=max(2, counts[0]))


def tiny(steps, manifest=CARDS, cards=ABC, rules=""):
    lines = "".join(f"  {line}\n" for line in [*steps, 'end game "Over"'])
    return started(tiny_game(f"phase game:\n{lines}{rules}", manifest, cards))


def another_deal(match, seat):
    """With few unseen cards a deal often comes out the same, so this looks for one that does not."""
    for seed in range(10):
        if (other := match.redealt(seat, seed)).position() != match.position():
            break
    return other


def offered(env):
    return {env.action_names[n] for n in np.flatnonzero(env.last()[0]["action_mask"])}


def take(env, *words):
    for word in words:
        env.step(env.action_names.index(word))


def seen(env, agent):
    row = env.observe(agent)["observation"]
    return {env.observation_names[n]: row[n] for n in np.flatnonzero(row)}


# PettingZoo's advice against masks beside observations, which its own board games are excused from by name.
@pytest.mark.filterwarnings(
    "ignore:Observation space for each agent probably", "ignore:Observation is not a NumPy"
)
@pytest.mark.parametrize("name", GAMES)
def test_pettingzoo_accepts_every_bundled_game(name):
    pettingzoo.test.api_test(smallest(name), num_cycles=6)
    pettingzoo.test.seed_test(lambda: smallest(name), num_cycles=4)


@pytest.mark.parametrize("name", GAMES)
def test_an_observation_owes_nothing_to_earlier_ones(name):
    env = smallest(name)
    for step, agent in enumerate(env.agent_iter(60)):
        if env.terminations[agent]:
            break
        observed = env.observe(agent)["observation"]
        if step % 20 == 19:
            fresh, row = Columns(env.game, env.match.players), np.zeros_like(observed)
            fresh.fill(row, env.match, env.possible_agents.index(agent) + 1)
            assert np.array_equal(observed[: len(fresh.names)], row[: len(fresh.names)])
        env.step(env.suggest())


@pytest.mark.parametrize("name", GAMES)
def test_redealing_what_a_seat_cannot_see_leaves_its_observation(name):
    env, changed = smallest(name), 0
    for step, agent in enumerate(env.agent_iter(40)):
        if env.terminations[agent]:
            break
        if step % 13 == 0:
            for seat, observer in enumerate(env.possible_agents, 1):
                real, before = env.match, seen(env, observer)
                env.match = another_deal(real, seat)
                assert seen(env, observer) == before
                assert env.match.options(seat) == real.options(seat)
                changed += env.match.position() != real.position()
                env.match = real
        env.step(env.suggest("random"))
    assert changed or name not in ("hearts", "kuhn-poker"), "These have hands, so a new deal must differ."


@pytest.mark.parametrize("name", GAMES)
def test_following_the_bot_plays_the_bots_match(name):
    env, match = started(bundled(name), seed=5), bundled(name).start(seed=5)
    while not env.match.outcome and env.match.choices_made < 150:
        env.step(env.suggest("random"))
    for _ in range(env.match.choices_made):
        match.choose(match.suggest("random"))
    assert env.match.steps == match.steps


def test_a_seat_sees_its_own_hand_and_only_the_size_of_another():
    env = tiny(
        ["shuffle deck", "for p in players: draw from deck to p.hand", "start_player chooses n from [1, 2]"]
    )
    for seat in (1, 2):
        (held,) = env.match.view(seat).players[seat - 1].zones[0].things
        found = seen(env, f"seat_{seat}")
        assert {name for name in found if name.endswith(("=a", "=b", "=c"))} == {f"me.hand={held.id}"}
        assert found["rival[1].hand.count"] == found["game.deck.count"] == 1
        assert ("choice=not asked" in found) == (seat == 2)


def test_each_player_component_and_recent_pick_has_its_own_numbers():
    manifest = """
    players: 3
    kinds:
      player: {fields: {score: number}}
      card: {starts_in: deck, fields: {wear: {type: number, default: 0}}}
    zones:
      deck: {holds: card, seen_by: nobody}
      row: {holds: card, seen_by: everyone}
      hand: {holds: card, per: player, seen_by: owner}
    """
    steps = [
        "move a to row; move b to row; move c to seats[1].hand; a.wear = 4; b.wear = -9",
        "for p in players:\n    p chooses n from [1 to 30]\n    p.score = n",
        'end game "Won" won by seats[1]',
    ]
    env = started(tiny_game("phase game:\n" + "".join(f"  {step}\n" for step in steps), manifest, ABC))
    take(env, "10", "20", "30")
    expected = {"me.score": 20, "rival[1].score": 30, "rival[2].score": 10, "rival[2].hand.count": 1}
    expected |= {"game.row[a].wear": 4, "game.row[b].wear": -9, "game.row=a": 1, "game.row.count": 2}
    expected |= {f"choice game.n.recent 1 number[{age} ago]": n for age, n in enumerate((30, 20, 10))}
    assert expected.items() <= seen(env, "seat_2").items()
    assert len(set(env.observation_names)) == len(env.observation_names)


def test_a_simultaneous_choice_stays_secret():
    views = []
    for bid in ("1", "2"):
        env = tiny(
            [
                "each p in players secretly chooses n from [1, 2]: p.bid = n",
                "start_player may choose n from [1]: stop",
            ]
        )
        take(env, bid)
        assert env.agent_selection == "seat_2" and not env.observe("seat_1")["action_mask"].any()
        asked = seen(env, "seat_2")
        take(env, "1")
        assert seen(env, "seat_1")["me.bid"] == int(bid)
        views.append((asked, seen(env, "seat_2")))
    assert views[0] == views[1]


def test_an_action_is_picked_and_then_its_arguments():
    action = "action sell during main:\n  with card from me.hand\n  with n from [1, 2]\n"
    action += "  me.bid = n; move card to deck"
    env = tiny(
        ["draw 2 from deck to start_player.hand", "start_player chooses any actions during main"],
        rules=action,
    )
    assert offered(env) == {"sell", "done"}
    take(env, "sell")
    assert offered(env) == {"a", "b"} and "taken=sell" in seen(env, "seat_1")
    assert "taken=sell" not in seen(env, "seat_2")
    take(env, "b", "2")
    assert {"me.hand=a": 1, "game.deck.count": 2, "me.bid": 2}.items() <= seen(env, "seat_1").items()


@pytest.mark.parametrize(
    ("words", "number"),
    [(["0"], 0), (["-"], -7), (["1", "end of option"], 1), (["1", "5"], 105), (["9"], 999_999_999)],
)
def test_any_number_can_be_spelt(words, number):
    env = tiny(["start_player chooses n from [0, -7, 1, 105, 999999999]", 'say "Took {n}"'])
    take(env, *words)
    assert env.match.log()[-2:].count(f"Took {number}") == 1


def test_unseen_cards_are_picked_by_place():
    deal = "shuffle deck; draw 3 from deck to start_player.hand"
    env = tiny(
        [
            deal,
            "next_player(start_player) chooses card from start_player.hand",
            'reveal card; say "Took {card}"',
        ]
    )
    last = env.match.view(1).players[0].zones[0].things[-1]
    assert offered(env) == {"1", "2", "3"}
    take(env, "3")
    assert f"Took {last.label}" in env.match.log()


def test_the_picks_so_far_are_observed():
    env = tiny(
        [
            "draw 3 from deck to start_player.hand",
            "repeat 2 times: start_player chooses exactly 2 cards from start_player.hand",
        ]
    )
    take(env, "b")
    assert (
        offered(env) == {"a", "c"} and {"picked=b", "choice game.cards.picks"} <= seen(env, "seat_1").keys()
    )
    take(env, "a")
    assert not any("picked" in name for name in seen(env, "seat_1"))


@pytest.mark.parametrize(
    ("ending", "rewards", "truncated"),
    [("won by start_player", [1, -1, 0], False), ("", [0, 0, 0], False), ("unfinished", [0, 0, 0], True)],
)
def test_rewards_come_at_the_end_and_a_referee_is_an_agent(ending, rewards, truncated):
    env = tiny(
        ["judge chooses n from [1, 2]", f'if n is 2: end game "So" {ending}'],
        "players: 2\nreferees: [judge]",
        "",
    )
    assert env.agent_selection == "seat_3"
    take(env, "2")
    found = []
    for _ in env.agent_iter():
        found.append(env.last()[1:4])
        env.step(None)
    assert found == [(reward, not truncated, truncated) for reward in rewards]


def test_the_limit_of_decisions_truncates():
    env = tiny(
        ["repeat 9 times: start_player chooses n from [1, 2]"], "players: 2\nlimits: {decisions: 3}", ""
    )
    take(env, "1", "1")
    assert not any(env.truncations.values())
    take(env, "1")
    assert all(env.truncations.values()) and not offered(env)


@pytest.mark.parametrize("action", [None, -1, 0, 10**6])
def test_a_masked_action_changes_nothing(action):
    env = started(bundled("tic-tac-toe"))
    before = seen(env, "seat_1"), offered(env)
    with pytest.raises(IllegalChoice, match="action mask"):
        env.step(action)
    assert (seen(env, "seat_1"), offered(env)) == before


@pytest.mark.parametrize(
    "step", ['say "{6 / n}"', "let m = 6 / n", 'seats[1] chooses m from [1] asking "Share {6 / n}"']
)
def test_a_step_on_which_the_rules_fail_changes_nothing(step):
    env = tiny(["seats[1] chooses n from [0, 1]", step])
    before = env.observe("seat_1")
    with pytest.raises(ContentError, match="divides by zero"):
        env.step(env.action_names.index("0"))
    assert all(np.array_equal(before[part], seen) for part, seen in env.observe("seat_1").items())
    env.step(env.action_names.index("1"))
    assert env.match.choices_made == 1


def test_one_seed_fixes_a_series_of_different_matches():
    def series():
        env = started(bundled("pig"), seed=3)
        return [env.reset() or env.match.seed for _ in range(3)]

    assert series() == series() and len(set(series())) == 3


def test_rendering_gives_the_public_log():
    env = started(bundled("tic-tac-toe"), render_mode="ansi")
    take(env, "b2")
    assert "b2" in env.render().lower()
    with pytest.raises(CallError, match="ansi"):
        Environment(bundled("pig"), render_mode="human")
