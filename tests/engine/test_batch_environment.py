"""The batched environment: its matches are those of `Game.start`, and its tokens keep their secrets."""

import os
import subprocess
import sys
from itertools import groupby
from pathlib import Path
from textwrap import dedent

import numpy as np
import pytest
from secret_games import play_with_secret, recipe, secret_game

from rulewright.engine import BatchEnvironment, CallError, IllegalChoice, SimulationFault, load_game
from rulewright.engine.environment.cells import CELLS, Cell, Order
from rulewright.engine.environment.observer import Observer
from rulewright.workbench.games import bundled_games
from support import bundled, tiny_game

DEALT_MATCHES = int(os.environ.get("RULEWRIGHT_DEALT_MATCHES", "1"))
CARDS = """
players: 2
kinds: {card: {starts_in: deck, active_in: [hand, blind]}}
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
  blind: {holds: card, per: player, seen_by: nobody}
"""
ABC = "card: [{id: a}, {id: b}, {id: c}]"


def named_game(name):
    return load_game(Path(__file__).parent / "games" / name) if name == "intrigue" else bundled(name)


def tiny(*steps, manifest="players: 2", cards="", rules=""):
    lines = "".join(f"  {line}\n" for line in [*steps, 'end game "Over"'])
    return tiny_game(f"phase game:\n{lines}{rules}", manifest, cards)


def listed(tokens, starts):
    return [group.tolist() for group in np.split(tokens, starts[1:-1])]


def groups_of(now, match):
    first, last = now.group_starts[match : match + 2]
    return [now.tokens[now.token_starts[g] : now.token_starts[g + 1]].tolist() for g in range(first, last)]


def names_of(env, now, match=0):
    return [[env.token_names[token] for token in group] for group in groups_of(now, match)]


def known_to(observer, match, seat):
    """The seat's groups and, if it is asked anything, those of its options as the environment would give them."""
    groups = observer.observe(match, seat)
    if asked := match.question(seat):
        table = np.zeros((CELLS, 1), np.int64)
        table[Cell.ORDER], table[Cell.QUESTION] = Order.LOOK, asked.address
        observer.take_turns(match.machine.state[None], table)
        observer.hide_options(asked, table[Cell.GROUPS_END, 0])
        groups = observer.first_groups(table[Cell.GROUPS_END, 0]).without_erased()
    return listed(groups.tokens, groups.starts)


@pytest.mark.parametrize("name", [*sorted(bundled_games()), "intrigue"])
def test_each_match_is_the_one_that_its_seed_starts(name):
    game, luck = named_game(name), np.random.default_rng(0)
    env, observer = BatchEnvironment(game, 3), Observer(game)
    now = env.reset(seed=11)
    matches = [game.start(seed=seed) for seed in (11, 12, 13)]
    for step in range(70):
        for row, match in enumerate(matches):
            assert (now.seeds[row], now.seats[row]) == (match.seed, match.waiting[0])
            assert now.option_counts[row] == len(match.options())
            if step % 9 == 0:
                assert env.options(row) == match.options()
                assert groups_of(now, row) == known_to(observer, match, match.waiting[0])
        now = env.step(picks := luck.integers(now.option_counts))
        for row, match in enumerate(matches):
            match.choose(match.options()[picks[row]])
            assert (now.terminated[row] or now.truncated[row]) == bool(match.outcome)
            winners = match.outcome.winners if match.outcome else ()
            assert tuple(np.flatnonzero(now.rewards[row] > 0) + 1) == winners
            if match.outcome:
                matches[row] = game.start(seed=now.seeds[row])


def test_tokens_say_what_the_seat_knows():
    deal = "draw from deck to seats[1].hand; draw 2 from deck to seats[2].hand"
    game = tiny(deal, "seats[2] may choose card from seats[2].hand: stop", manifest=CARDS, cards=ABC)
    env = BatchEnvironment(game, 1)
    position, other, *options = names_of(env, env.reset(0))
    assert {"me.seat=2", "me.hand=b", "me.hand=c", "me.hand.count=2", "choice game.card=asked"} < {*position}
    # Nothing was shuffled, so everyone knows which card was drawn.
    assert other == ["rival.seat=1", "rival.hand.count=1", "rival.hand=a"]
    assert [group[0] for group in options] == [f"choice game.card={w}" for w in ("option", "option", "done")]
    assert "choice game.card.option 1 card=c" in options[1]
    assert len(env.token_names) == len(set(env.token_names)) == env.token_count


def test_the_mask_widens_to_the_most_options_and_the_buffers_to_the_most_tokens():
    env = BatchEnvironment(tiny("let top = random([2, 900])", "seats[1] chooses n from [1 to top]"), 300)
    now = env.reset(0)
    assert set(now.option_counts) == {2, 900} and len(now.tokens) > 200_000
    assert now.mask.shape == (300, 900) and (now.mask.sum(axis=1) == now.option_counts).all()
    assert ((now.option_groups >= 0) == now.mask).all()
    for row in range(300):
        second = now.tokens[now.token_starts[now.option_groups[row, 1]] + 1]
        assert env.token_names[second] == "choice game.n.option 1 number=2"
    assert (now.group_matches[now.option_groups[:, 1]] == np.arange(300)).all()
    assert np.bincount(now.token_groups).tolist() == np.diff(now.token_starts).tolist()


@pytest.mark.parametrize(
    ("ending", "aim", "rewards", "truncated"),
    [
        ("won by seats[2]", "", [-1, 1, 0], False),
        ("", "", [0, 0, 0], False),
        ("unfinished", "", [0, 0, 0], True),
        ("won by seats[2]", "aim payoff(player) = if player is seats[1] then -7 else 30", [-7, 30, 0], False),
    ],
)
def test_rewards_come_with_the_end_and_the_next_match(ending, aim, rewards, truncated):
    steps = "judge chooses n from [1, 2]", "if n is 1: seats[1] chooses m from [1, 2]"
    game = tiny(
        *steps, f'if n > 0: end game "So" {ending}', manifest="players: 2\nreferees: [judge]", rules=aim
    )
    env = BatchEnvironment(game, 2)
    first = env.reset(5)
    now = env.step([0, 1])
    assert now.rewards.tolist() == [[0, 0, 0], rewards] and now.seats.tolist() == [1, 3]
    assert (now.terminated.tolist(), now.truncated.tolist()) == ([False, not truncated], [False, truncated])
    assert first.seeds.tolist() == [5, 6] and now.seeds[0] == 5 and now.seeds[1] != 6
    later = env.step([0, 0])
    assert later.rewards.tolist() == [rewards, [0, 0, 0]] and not (later.terminated | later.truncated)[1]


@pytest.mark.parametrize(("picks", "truncated"), [(3, False), (4, True)])
def test_the_limit_of_decisions_truncates(picks, truncated):
    step = f"repeat {picks} times: seats[1] chooses n from [1, 2]"
    env = BatchEnvironment(tiny(step, manifest="players: 2\nlimits: {decisions: 3}"), 1)
    env.reset(0)
    ends = [(now.terminated[0], now.truncated[0]) for now in (env.step([0]) for _ in range(6))]
    assert ends == [(False, False), (False, False), (not truncated, truncated)] * 2


def test_a_seed_fixes_all_later_seeds_and_its_neighbour_shares_none():
    env = BatchEnvironment(tiny("seats[1] chooses n from [1, 2]"), 4)

    def later(seed):
        env.reset(seed)
        return {int(seed) for _ in range(50) for seed in env.step([0] * 4).seeds}

    assert later(1) == later(1) and len(later(1) | later(2)) == 400
    assert env.reset(2**63 - 2).seeds.tolist() == [2**63 - 2, 2**63 - 1, 0, 1]


def test_matches_with_no_decision_are_passed_over():
    game = tiny("if random(1 to 3) is 1: seats[1] chooses n from [1, 2]")
    assert all(game.start(seed=seed).waiting for seed in BatchEnvironment(game, 20).reset(0).seeds)
    with pytest.raises(CallError, match="before anyone was asked"):
        BatchEnvironment(tiny(), 1).reset(0)


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([0, 9], "Action 9 is not on offer in match 1, where seat 1 has the options 0 to 8"),
        ([-1, 0], "Action -1 is not on offer in match 0"),
        (np.array([0, 2**64 - 1], np.uint64), "match 1"),
        *((wrong, r"in the shape \(2,\)") for wrong in ([0], 0, [0.0, 1.0], [True, False], None, [[0], [0]])),
        ([0, [1]], r"in the shape \(2,\)"),
    ],
)
def test_an_illegal_action_changes_no_match(actions, message):
    env = BatchEnvironment(bundled("tic-tac-toe"), 2)
    env.reset(0).option_counts[:] = 99
    with pytest.raises(IllegalChoice, match=message):
        env.step(actions)
    assert env.step(np.array([8, 8], np.uint8)).option_counts.tolist() == [8, 8]


@pytest.mark.parametrize(
    ("step", "aim", "place"),
    [("let m = 6 / n", "", "phase `game`"), ("left = n", "aim payoff(player) = 6 / left", "payoff")],
)
def test_a_fault_names_its_place_and_seed(step, aim, place):
    game = tiny(
        "seats[1] chooses n from [0, 1]", step, manifest="players: 2\nfields: {left: number}", rules=aim
    )
    env = BatchEnvironment(game, 3)
    env.reset(40)
    with pytest.raises(SimulationFault, match=f"divides by zero.*{place}.*seed 41") as caught:
        env.step([1, 0, 1])
    assert caught.value.seed == 41
    with pytest.raises(CallError, match="`reset`"):
        env.step([1, 1, 1])
    env.reset(40)
    assert env.step([1, 1, 1]).terminated.all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: BatchEnvironment(game, 0), "from 1 to"),
        (lambda game: BatchEnvironment(game, 10**9), "from 1 to"),
        (lambda game: BatchEnvironment(game, 1, players=5), "not 5"),
        (lambda game: BatchEnvironment(game, 1).reset(-1), "A seed"),
        (lambda game: BatchEnvironment(game, 1).options(1), "no match 1"),
        (lambda game: BatchEnvironment(game, 1).step([0]), "`reset` first"),
    ],
)
def test_a_wrong_call_is_refused(call, message):
    with pytest.raises(CallError, match=message):
        call(bundled("tic-tac-toe"))


def test_an_observation_that_would_be_cut_off_is_refused():
    fields = ", ".join(f"f{n}: {{type: number, default: 1}}" for n in range(60))
    manifest = f"players: 2\nkinds: {{card: {{starts_in: deck, fields: {{{fields}}}}}}}\n"
    manifest += "zones: {deck: {holds: card, seen_by: everyone}}"
    cards = f"card: [{', '.join(f'{{id: c{n}}}' for n in range(900))}]"
    game = tiny(
        "seats[1] chooses c from deck", *(f"c.f{n} = 2" for n in range(60)), manifest=manifest, cards=cards
    )
    with pytest.raises(CallError, match="limit of 50,000 tokens"):
        BatchEnvironment(game, 1).reset(0)


def test_importing_the_engine_loads_none_of_its_compiled_code():
    script = "import sys, rulewright.engine; sys.exit('rulewright.engine.vm.interpreter' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


# Secrecy


@pytest.mark.parametrize("seed", range(25))
def test_a_generated_game_keeps_its_secret(seed):
    observer = Observer(game := secret_game(*recipe(seed)))
    one, other = (
        [seen for seen, _ in groupby(known_to(observer, m, 2) for m in play_with_secret(game, secret, seed))]
        for secret in (1 + seed % 2, 3 + seed % 4)
    )
    assert one == other


@pytest.mark.parametrize(
    ("aim", "test"),
    [
        ("[a, b][n]", "aim is a"),
        ("if n is 1 then none else b", "aim is none"),
        ("[seats[1], b][n]", "aim in players"),
        ("[x, b][n]", "aim in every coin"),
    ],
)
def test_a_secret_name_does_not_tell_that_it_holds_an_unseen_card(aim, test):
    manifest = """
        players: 2
        kinds: {card: {starts_in: deck}, coin: {starts_in: bag}}
        zones:
          deck: {holds: card, seen_by: nobody}
          bag: {holds: coin, seen_by: nobody}
          pile: {holds: card, seen_by: everyone}
    """
    game = tiny(
        "move a to pile; shuffle deck; shuffle bag",
        "seats[1] secretly chooses n from [1, 2]",
        f'let aim = {aim}\n  let found = {test}\n  say "{{aim}}: {{found}}"',
        "seats[2] chooses guess from [1, 2]",
        'if guess is n: end game "Guessed" won by seats[2]',
        manifest=dedent(manifest),
        cards=ABC + "\ncoin: [{id: x}, {id: y}]",
    )
    observer, one, other = Observer(game), game.start(seed=0), game.start(seed=0)
    one.choose(one.options()[0])
    other.choose(other.options()[1])
    assert one.log(1) != other.log(1) and one.log(2) == other.log(2)
    assert known_to(observer, one, 2) == known_to(observer, other, 2)


def test_a_name_that_was_picked_in_secret_is_read_by_those_who_know_it():
    game = tiny(
        "shuffle deck; draw 3 from deck to seats[1].hand",
        "seats[1] secretly chooses n from [1, 2]",
        'let aim = [seats[2], b][n]\n  say "{aim}"',
        "seats[1] chooses guess from [1, 2]",
        'if guess is n: end game "Recalled" won by seats[1]',
        manifest=CARDS,
        cards=ABC,
    )
    env = BatchEnvironment(game, 2)
    env.reset(0)
    now = env.step([0, 1])
    assert "choice game.guess.aim card or player.player=rival" in names_of(env, now, 0)[0]
    assert "choice game.guess.aim card or player.card=b" in names_of(env, now, 1)[0]


# A new deal of Intrigue is played from the start, so it is slow to find late in a match.
@pytest.mark.parametrize(("name", "choices"), [("hearts", 64), ("intrigue", 20)])
@pytest.mark.parametrize("seed", range(DEALT_MATCHES))
def test_a_new_deal_gives_a_seat_the_same_tokens(name, choices, seed):
    observer, changed = Observer(game := named_game(name)), 0
    match = game.start(seed=seed)
    while not match.outcome and match.choices_made < choices:
        for seat in {match.waiting[0], 1 + match.choices_made % match.seats}:
            other = match.redealt(seat, match.choices_made)
            assert known_to(observer, other, seat) == known_to(observer, match, seat)
            changed += other.position() != match.position()
        match.choose(match.suggest("random"))
    assert changed > choices / 2


@pytest.mark.parametrize("wear", ["", "for card in every card: card.wear += 1"])
def test_tokens_do_not_tell_the_order_of_known_cards_in_a_hand_that_is_not_seen(wear):
    manifest = CARDS.replace("active_in: [hand, blind]", "fields: {wear: {type: number, default: 0}}")
    steps = "shuffle deck; draw 3 from deck to seats[2].hand", "reveal seats[2].hand to seats[1]", wear
    ask = "seats[1] chooses n from [1, 2]", 'if n is 1: end game "Won" won by seats[1]'
    env = BatchEnvironment(tiny(*steps, *ask, manifest=manifest, cards=ABC), 20)
    now = env.reset(0)
    assert {"rival.hand=a", "rival.hand=c"} < {env.token_names[token] for token in now.tokens}
    assert all(groups_of(now, row) == groups_of(now, 0) for row in range(20))


def test_hidden_options_go_by_where_they_lie():
    steps = "shuffle deck; draw 3 from deck to seats[1].hand", "reveal b to seats[2]"
    ask = "seats[2] chooses card from [a, b, c]", 'if card is a: end game "Found" won by seats[2]'
    game = tiny(*steps, *ask, manifest=CARDS, cards=ABC)
    env = BatchEnvironment(game, 30)
    now = env.reset(0)
    assert all("choice game.card.option 1 card=b" in names_of(env, now, row)[-3] for row in range(30))
    hands = ([thing.id for thing in game.start(seed=n).view(1).players[0].zones[0].things] for n in range(30))
    is_first = [hand.index("a") < hand.index("c") for hand in hands]
    assert (env.step([1] * 30).rewards[:, 1] > 0).tolist() == is_first and len(set(is_first)) == 2


def test_an_action_does_not_tell_which_hidden_card_it_is_on():
    cards = """card:
      - {id: a, effect: "action jump during main:\\n  stop"}
      - {id: b, effect: "action duck during main:\\n  with n from [7]\\n  stop"}"""
    steps = "shuffle deck; draw from deck to seats[1].blind", "seats[1] chooses up to 1 actions during main"
    env = BatchEnvironment(tiny(*steps, manifest=CARDS, cards=cards), 12)
    now = env.reset(0)
    assert all(groups_of(now, row) == groups_of(now, 0) for row in range(12))
    assert names_of(env, now)[-2] == ["choice=hidden option"]


def test_a_phase_that_opens_only_to_ask_another_seat_is_not_observed():
    cards = 'card: [{id: dud}, {id: wall, effect: "before attack:\\n  me may block: move this to box"}]'
    rules = "phase attack: seats[2] chooses n from [1, 2]"
    steps = "shuffle deck; draw from deck to seats[1].hand", "attack"
    observer = Observer(game := tiny(*steps, manifest=CARDS, cards=cards, rules=rules))
    matches = [game.start(seed=seed) for seed in range(8)]
    assert {match.waiting for match in matches} == {(1,)}
    assert len({str(known_to(observer, match, 2)) for match in matches}) == 1
