"""The learned bot's arithmetic, and what it learns in games whose answers are known."""

from dataclasses import replace

import numpy as np
import pytest

from rulewright.engine import Game, Simulation, on_threads, read_bot
from rulewright.engine.bots.learned.arena import Arena
from rulewright.engine.bots.learned.bot import fingerprints
from rulewright.engine.bots.learned.networks import Lessons, Player, networks_of
from rulewright.engine.bots.learned.rows import WIDTH
from rulewright.engine.bots.learned.spaces import DENSE_ROWS, MATRICES, Lesson, Observed, Rate, Tally, Work
from rulewright.engine.bots.learned.weights import untrained
from support import bundled, learned_chances, tiny_game


def taught(game, decisions, **more):
    game.use_bot(game.train(decisions=decisions, runs=1, **more))
    return game


def wins(game, players, bots, games=1000):
    return sum(batch.won.sum(axis=0) for batch in Simulation(game, players, bots).run(games)) / games


def recorded(name):
    """Some decisions of an untrained network, as the compiled code made them."""
    arena = Arena(bundled(name).program, None, (), 1.0)
    networks, lessons = (
        networks_of(arena.features, [untrained(0)]),
        Lessons.room_for(arena.features, 100, 100),
    )
    Player(arena.features, networks).play_games(arena.starts([4]), arena.seating(0), 0, 1, lessons)
    return arena.features, networks, lessons


def test_gradients_agree_with_finite_differences():
    # Called from Python these run as written, here on doubles, so that small differences can be told from rounding.
    from rulewright.engine.bots.learned import learning, network

    features, _, lessons = recorded("hearts")
    plan, tokens, luck = features.plan, features.slots[-1].first_token + 1000, np.random.default_rng(1)
    seen = lessons.seen[int(lessons.table[20, Lesson.START]) :]
    row_of = np.arange(len(features.keys)) + DENSE_ROWS
    weights = luck.standard_normal((DENSE_ROWS + len(row_of), WIDTH)) / 10
    count, rows = seen[Observed.OPTIONS], np.zeros(1000, np.int64)
    pulls, work = luck.standard_normal(count), np.zeros((Work.TOKENS + 1000, WIDTH))
    assert count > 1 and seen[Observed.APART] > 1

    def objective(weights):
        met, scores = np.zeros(2 * tokens + 2, np.int64), np.zeros(count)
        network.meet_tokens(plan, row_of, weights, met, work, seen, rows)
        result, progress = network.forward(weights, work, rows, scores)
        return scores @ pulls + 0.7 * result - 0.4 * progress, met

    _, met = objective(weights)
    turned, noted = np.zeros((2, MATRICES * WIDTH, WIDTH))
    gradient, slopes = np.zeros_like(weights), np.zeros_like(work)
    learning.turn_matrices(weights, turned)
    learning.backward(weights, turned, work, rows, pulls, 0.7, -0.4, gradient, slopes, noted, 0)
    learning.add_noted(noted, gradient)
    learning.gather(plan, row_of, met, slopes, gradient, np.zeros(Tally.EACH + 3 * len(weights), np.int64))

    matrices = [slice(first, first + WIDTH) for first in range(0, MATRICES * WIDTH, WIDTH)]
    singles = [slice(row, row + 1) for row in range(MATRICES * WIDTH, DENSE_ROWS)]
    for part in (*matrices, *singles, slice(DENSE_ROWS, None)):
        nudge = np.zeros_like(weights)
        nudge[part] = (np.sign(gradient[part]) + luck.standard_normal(nudge[part].shape)) * 1e-5
        difference = (objective(weights + nudge)[0] - objective(weights - nudge)[0]) / 2
        assert difference == pytest.approx((gradient * nudge).sum(), rel=0.01)
        assert abs(difference) > 1e-6


def test_the_pulls_on_the_scores_are_the_slope_of_the_objective():
    from rulewright.engine.bots.learned.learning import _set_pulls

    scores, rates, lesson = np.array([0.3, -1.0, 0.8]), np.zeros(len(Rate)), np.zeros(len(Lesson))
    rates[[Rate.ENTROPY, Rate.EVENNESS, Rate.CLIP]] = 0.1, 0.03, 0.2
    lesson[[Lesson.PICK, Lesson.CHANCE, Lesson.ADVANTAGE]] = 2, 0.55, 1.5

    def objective(scores):
        chances = np.exp(scores) / np.exp(scores).sum()
        return 1.5 * chances[2] / 0.55 - 0.1 * chances @ np.log(chances) + 0.03 * np.log(chances).mean()

    pulls = np.exp(scores) / np.exp(scores).sum()
    _set_pulls(lesson, rates, scores, pulls, 3)
    assert pulls == pytest.approx(
        [(objective(scores + d) - objective(scores - d)) / 2e-6 for d in np.eye(3) * 1e-6]
    )


def test_compiled_code_gives_the_same_bits_as_numpy():
    from rulewright.engine.bots.learned import network

    features, _, lessons = recorded("hearts")
    bot = bundled("hearts").train(decisions=3000, runs=1)
    networks, arena = networks_of(features, bot.runs), Arena(features.program, None, (), 1.0)
    Player(features, networks).play_games(arena.starts([4]), arena.seating(0), 0, 1, lessons)
    for lesson in lessons.table[:40:8]:
        met = np.zeros(2 * (features.slots[-1].first_token + 1000), np.int64)
        work, rows = np.zeros((Work.TOKENS + 1000, WIDTH), np.float32), np.zeros(1000, np.int64)
        seen, scores, chances = lessons.seen[int(lesson[Lesson.START]) :], np.zeros(20), np.zeros(20)
        network.meet_tokens(features.plan, networks.row_of[0], networks.weights[0], met, work, seen, rows)
        result, _ = network.forward(networks.weights[0], work, rows, scores)
        network.to_chances(scores, chances, rows[Observed.OPTIONS])
        assert (result, chances[int(lesson[Lesson.PICK])]) == tuple(lesson[[Lesson.RESULT, Lesson.CHANCE]])


@pytest.mark.parametrize("name", ["pig", "hearts", "hunted"])
def test_advice_plays_no_part_in_training(name):
    from benchmarks.strength import without_advice

    advised, plain = bundled(name), without_advice(bundled(name))
    assert len(plain.program.code) < len(advised.program.code)
    one, other = (
        game.train(decisions=2000, runs=1, trainer=on_threads(1)).runs[0] for game in (advised, plain)
    )
    assert np.array_equal(one.dense, other.dense) and np.array_equal(one.rows, other.rows)


def test_it_finds_the_winning_line_of_a_counting_game():
    # Whoever leaves a multiple of four wins.
    rules = """
        phase game:
          repeat 21 times:
            for player in players:
              player chooses taken from [1, 2, 3] where taken <= pile
              pile -= taken
              if pile is 0: end game "Took the last" won by player
          end game "Never"
    """
    game = taught(tiny_game(rules, "players: 2\nfields: {pile: {type: number, default: 13}}"), 150_000)
    assert wins(game, 2, ["learned", "random"])[0] == 1


def test_it_mixes_a_simultaneous_choice_as_game_theory_says():
    # The matcher gains 3 on ones and 1 on twos, so each side should show a one a quarter of the time.
    rules = """
        phase game:
          each player in players secretly chooses side from [1, 2]: player.shown = side
          end game "Shown"
        value prize = if seats[1].shown is not seats[2].shown then 0 else if seats[1].shown is 1 then 3 else 1
        aim payoff(player) = if player.seat is 1 then prize else -prize
    """
    match = taught(
        tiny_game(rules, "players: 2\nkinds: {player: {fields: {shown: number}}}"), 1_000_000
    ).start()
    assert [learned_chances(match, seat)[0] for seat in (1, 2)] == pytest.approx([0.25, 0.25], abs=0.07)


def test_it_uses_its_own_secret_and_reads_what_was_said():
    # Only one seat knows the code, and its one public word is kept in no field.
    rules = """
        phase game:
          seats[1].code = random(1 to 3)
          signal(seats[1])
          seats[2] chooses guess from [1, 2, 3]
          if guess is seats[1].code: end game "Opened" won by seats
          end game "Locked out"
        phase signal(player):
          player chooses word from [1, 2, 3]
          if word is not player.code: end game "Misspoke"
    """
    game = tiny_game(rules, "players: 2\nkinds: {player: {fields: {code: {type: number, seen_by: owner}}}}")
    assert wins(taught(game, 60_000), 2, "learned")[0] > 0.95


def test_it_helps_whoever_is_on_its_side_now():
    rules = """
        phase game:
          for player in players: player.team = random([red, blue])
          seats[2].team = if seats[3].team is red then blue else red
          seats[1] chooses friend from rest(seats)
          end game "Named" won by [player in seats where player.team is friend.team]
    """
    manifest = "players: 3\ntypes: {colour: [red, blue]}\nkinds: {player: {fields: {team: colour}}}"
    assert wins(taught(tiny_game(rules, manifest), 20_000), 3, "learned")[0] == 1


LOCK = """
    phase game:
      repeat 12 times:
        seats[1] chooses digit from 1 to 6
        if digit is not 1 + opened mod 6: end game "Jammed"
        opened += 1
      end game "Opened" won by seats[1]
"""


def test_a_line_of_progress_leads_it_to_a_win_that_luck_never_finds():
    manifest = "players: 1\nfields: {opened: number}"
    lost = tiny_game(LOCK, manifest).train(decisions=20_000, runs=1).assessment
    # Alone, a game that nobody wins is a loss and not a draw.
    assert (lost.won, lost.trials[0].result) == (0, 0)
    game = taught(tiny_game(LOCK + "    aim progress(player) = opened", manifest), 300_000)
    assert wins(game, 1, "learned")[0] > 0.95


def test_what_it_learnt_of_a_card_outlasts_new_cards_before_it():
    rules = """
        phase game:
          seats[1] chooses card from market
          if card.power > random(0 to 9): end game "Hit" won by seats[1]
          end game "Missed"
    """
    manifest = """
        players: 1
        kinds: {card: {starts_in: market, fields: {power: number}}}
        zones: {market: {holds: card, seen_by: everyone}}
    """
    cards = [f"{{id: card-{power}, power: {power}}}" for power in (3, 9, 1, 5)]
    bot = tiny_game(rules, manifest, f"card: [{', '.join(cards)}]").train(decisions=30_000, runs=1)
    edited = tiny_game(rules, manifest, f"card: [{{id: axe, power: 2}}, {', '.join(reversed(cards))}]")
    edited.use_bot(replace(bot, fingerprints=()))
    assert edited.start(seed=1).suggest("learned").key == "card-9"


def test_an_action_on_an_unseen_card_does_not_show_which_it_is():
    rules = """
        phase game:
          shuffle deck
          draw from deck to trap
          seats[1] may choose action during main
          end game "Done"
        event win(player): end game "Rich" won by player
    """
    manifest = """
        players: 1
        kinds: {card: {starts_in: deck, active_in: [trap]}}
        zones: {deck: {holds: card, seen_by: nobody}, trap: {holds: card, seen_by: nobody}}
    """
    cards = """
        card:
          - {id: gold, effect: "action take during main:\\n  win(me)"}
          - {id: pit, effect: "action fall during main:\\n  stop"}
    """
    game = taught(tiny_game(rules, manifest, cards), 5000)
    assert len({tuple(learned_chances(game.start(seed=seed))) for seed in range(8)}) == 1


@pytest.mark.parametrize(
    ("steps", "is_cooperative"),
    [
        ('end game "Done" won by players', True),
        ('drop_out(loser); end game "Done" won by seats', True),
        ('drop_out(loser); end game "Last one left" won by players', False),
        ('end game "Scored"', False),
        ('end game "Done" won by all_of_us\nvalue all_of_us = seats', True),
        ('end game "Done" won by us\nvalue us = seats\nrule r: modify us: exclude seats[1]', False),
    ],
)
def test_it_takes_a_game_for_co_operative_only_if_all_win_together(steps, is_cooperative):
    game = tiny_game(f"phase game:\n  seats[1] chooses loser from players\n  {steps}")
    assert Arena(game.program, None, (), 1.0).features.survey.is_cooperative == is_cooperative


@pytest.mark.parametrize(
    "name",
    ["pig", "tic-tac-toe", "kuhn-poker", "goofspiel", "hearts", "hunted", "exams", "tiles", "bluff", "duel"],
)
def test_a_bundled_game_comes_with_a_bot_for_its_present_rules(name):
    game = bundled(name)
    assert read_bot(game.folder / "learned.bot").fits(game.program), f"Run `make bot-{name}`."


@pytest.mark.parametrize(
    ("name", "seats", "least"),
    [("hearts", ["learned"] + ["guided"] * 3, 0.45), ("exams", ["learned"] * 4, 0.52)],
)
def test_a_bundled_bot_still_understands_the_features(name, seats, least):
    # Guided bots win about a third of these games of Hearts, and two fifths of the Exams.
    assert wins(bundled(name), 4, seats, 200)[0] > least


def test_a_fingerprint_is_the_same_before_and_after_the_first_match():
    game = Game(bundled("hearts").checked)
    before = fingerprints(game.program, None)
    game.start()
    assert fingerprints(game.program, None) == before
