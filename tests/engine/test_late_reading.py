"""Options, logs and steps are worded only when read. They must be what they would have been if read at once."""

import copy
import pickle
from bisect import bisect_left
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from random import Random
from textwrap import dedent

import pytest

from rulewright.dsl.reading.files import house_rules_of
from rulewright.engine import CallError, ContentError, IllegalChoice, Option, carry_on, load_game, load_match
from rulewright.engine.machine import Machine
from rulewright.engine.match import history
from rulewright.engine.match.running import Journal
from rulewright.engine.stepping import FieldSet, Happened
from rulewright.engine.view.decisions import OpenQuestion
from rulewright.workbench.games import bundled_games
from support import bundled, tiny_game

GAMES = bundled_games() | {
    path.parent.name: path.parent for path in Path(__file__).parent.glob("games/*/game.yaml")
}
VARIANTS = [(name, rule) for name, folder in GAMES.items() for rule in ("", *house_rules_of(folder))]
MANIFEST = """
players: 2
options: {size: {default: 1}}
fields: {total: number, prize: card}
kinds:
  card:
    starts_in: deck
    fields: {rank: number}
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
  table: {holds: card, per: player, seen_by: everyone}
"""
CARDS = "card: [{id: ace, rank: 1, copies: 3}, {id: two, rank: 2}, {id: deuce, name: Two, rank: 3}]"
ENDLESS = "phase game:\n  repeat until no: seats[1] chooses n from 1 to 9"
READINGS = [
    lambda match, seat: match.options(),
    lambda match, seat: match.options(seat),
    lambda match, seat: match.decision(seat),
    lambda match, seat: match.log(seat),
    lambda match, seat: match.log(),
    lambda match, seat: match.whole_log(),
    lambda match, seat: match.steps,
    lambda match, seat: match.record(),
    lambda match, seat: match.position(),
    lambda match, seat: (match.waiting, match.outcome, match.choices_made),
    lambda match, seat: match.waiting and match.suggest("guided"),
]


def strict_match(game, players, seed):
    match = game.prepare(players, seed, None)
    match.begin()
    return match


def play_both(game, seed, decisions, curiosity):
    """`curiosity` is how often anything happens between two choices."""
    luck = Random(seed)
    players = luck.choice(game.player_counts)
    late, prompt = game.start(players, seed), strict_match(game, players, seed)
    handed_out, read_at_once = [], []
    for _ in range(decisions):
        while luck.random() < curiosity:
            deed, seat = luck.random(), luck.randint(1, prompt.seats)
            if deed < 0.1:
                late = late.clone()
            elif deed < 0.2:
                late.undo(count := min(prompt.choices_made, luck.choice([1, 1, 1, 2, history.SPACING + 2])))
                for _ in range(count):
                    prompt.undo()
            else:
                read = luck.choice(READINGS)
                assert read(late, seat) == read(prompt, seat)
        if prompt.outcome:
            break
        seat = luck.choice([None, None, *prompt.waiting])
        options = late.options(seat)
        handed_out.append(options)
        read_at_once.append(prompt.question(seat).options())
        index = luck.randrange(len(options))
        late.choose(luck.choice([options, options, prompt.options(seat)])[index])
        prompt.pick(prompt.question(seat), index)
    assert handed_out == read_at_once
    for read in luck.sample(READINGS, len(READINGS)):
        assert read(late, 1) == read(prompt, 1)


def play_on(match, decisions=10_000, seed=0):
    luck = Random(seed)
    for _ in range(decisions):
        if not match.outcome:
            match.choose(luck.choice(match.options()))
    return match


def calls_of(owner, name, monkeypatch):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: (calls.append(given), original(*given))[1])
    return calls


@pytest.mark.parametrize(("name", "rule"), VARIANTS)
def test_they_agree_whenever_they_are_read(name, rule):
    game = load_game(GAMES[name], [rule] if rule else [])
    for seed, curiosity in enumerate([0.3] if rule else [0.0, 0.3]):
        play_both(game, seed, 60 if rule else 300, curiosity)


# In each, the same option comes up again with other words.
CHANGING_OPTIONS = {
    "a field": """
        action add during main called "Add {n} to {total}":
          with n from 1 to 2
          total += n
        phase game:
          repeat 4 times: seats[1] chooses action during main
    """,
    "a list": """
        action take during main called "Take one, to go with {[card in me.table where card.rank < 3]}":
          draw from deck to me.table
        phase game:
          shuffle deck
          repeat 4 times: seats[1] chooses action during main
    """,
    "a secret": """
        action wait during main called "Wait for {prize}, of rank {prize.rank}":
          if random(1 to 2) is 1: reveal prize to me
        phase game:
          shuffle deck; draw from deck to seats[1].hand as card; prize = card
          repeat 3 times:
            for player in players: player chooses action during main
    """,
    "what an effect captured": """
        phase game:
          repeat 3 times:
            let bonus = random(0 to 2)
            until game ends:
              action cash during main called "Cash {bonus}":
                total += bonus
            seats[1] chooses action during main
    """,
    "copies, namesakes and places": """
        phase game:
          shuffle deck
          repeat 5 times:
            let player = random(players)
            draw from deck to player.table
          each player in players secretly chooses up to 3 picks from seats[1].table plus seats[2].table: stop
    """,
    "unseen cards": """
        phase game:
          shuffle deck; draw 4 from deck to seats[2].hand
          repeat 3 times:
            seats[1] chooses card from seats[2].hand
            reveal card to seats[1]
    """,
    "repeats": """
        phase game:
          repeat 3 times:
            let numbers = [random(1 to 2), random(-1 to 2), 1]
            seats[1] chooses exactly 2 picks from numbers
    """,
}


def game_of(rules):
    return tiny_game(dedent(rules) + '\nrule closing: after game: end game "Done"', MANIFEST, CARDS)


@pytest.mark.parametrize("name", CHANGING_OPTIONS)
def test_they_agree_on_options_that_change(name):
    game = game_of(CHANGING_OPTIONS[name])
    for seed in range(10):
        play_both(game, seed, 20, 0.1)


def test_a_label_read_late_neither_learns_nor_forgets():
    rules = """
        action look during main called "Look at {seats[2].hand}, for {total}":
          reveal seats[2].hand to me; total += 1
        phase game:
          shuffle deck; draw from deck to seats[2].hand
          repeat 2 times: seats[1] chooses action during main
    """
    match = game_of(rules).start()
    (held,) = match.view(2).players[1].zones[0].things
    match.choose(before := match.options()[0])
    after = match.options()[0]
    match.undo()
    match.edit(FieldSet("game", "total", "7"))
    assert (after.label, before.label) == (f"Look at {held.label}, for 1", "Look at ?, for 0")


def test_a_copy_of_an_unread_option_holds_only_its_fields():
    match = bundled("hearts").start(seed=1)
    sent, plain = pickle.dumps(match.options()[0]), match.decision().options[0]
    assert sent == pickle.dumps(Option(**asdict(plain)))
    match.choose(pickle.loads(sent))
    assert match.choices_made == 1


def test_threads_can_share_a_game():
    game = load_game(GAMES["exams"])
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda seed: play_both(game, seed, 150, 0.0), range(6)))


def test_a_deep_copy_plays_on_alone():
    match = play_on(tiny_game(ENDLESS).start(), 3)
    before, other = match.steps, play_on(copy.deepcopy(match), 5)
    assert match.steps == before
    assert other.steps == play_on(match, 5).steps


# What is spared


def test_nothing_is_worded_or_written_unasked(monkeypatch):
    worded, written = calls_of(OpenQuestion, "label", monkeypatch), calls_of(Journal, "extend", monkeypatch)
    match = play_on(bundled("exams").start(seed=1))
    match.undo()
    assert match.clone().choices_made > 100
    assert worded == written == []


def test_reading_a_clone_after_each_move_writes_each_move_once(monkeypatch):
    match, written = bundled("pig").start(seed=1), calls_of(Journal, "extend", monkeypatch)
    made = calls_of(history, "advance", monkeypatch)
    for _ in range(60):
        match = play_on(match.clone(), 1)
        assert match.log()
    assert (len(written), len(made)) == (61, 60 + 61)


def test_undo_does_not_go_through_the_whole_match_each_time(monkeypatch):
    match = play_on(tiny_game(ENDLESS).start(), 1000)
    runs = calls_of(Machine, "run", monkeypatch)
    for _ in range(1000):
        match.undo()
    assert len(runs) < 1000 * (1 + history.SPACING)


ROLLING = "phase game:\n  repeat until no: seats[1] chooses n from 1 to 9; total += n * random(1 to SIDES)"


def rolling(sides):
    return tiny_game(ROLLING.replace("SIDES", str(sides)), MANIFEST, CARDS)


@pytest.mark.parametrize("trace", [False, True])
def test_a_long_match_keeps_few_checkpoints(trace):
    match = play_on(rolling(6).start(seed=1, trace=trace), 2000)
    for each in (match, carry_on(match, rolling(6)), carry_on(match, rolling(7))):
        assert len(each.steps) == 4000
        assert len(each.history.checkpoints) < 2 * (2000).bit_length()


def test_undo_keeps_the_outcomes_that_a_save_names_and_not_those_of_its_seed():
    match, totals = rolling(6).start(seed=1), []
    for number in range(150):
        totals.append(match.view().fields)
        if number == 70:
            match.edit(FieldSet("game", "total", "-5"))
        else:
            play_on(match, 1, seed=number)
    revised = carry_on(match, rolling(7))
    for count in (150, 100, 33):
        earlier = revised.clone()
        earlier.undo(count)
        assert earlier.view().fields == totals[-count]
    while totals:
        revised.undo()
        assert revised.view().fields == totals.pop()
    # Played on from there, the luck is that of the seed again.
    play_on(revised, 40).undo()
    assert revised.position() == play_on(rolling(7).start(seed=1), 39).position()


@pytest.mark.parametrize("count", [-1, 3, 4])
def test_undo_takes_back_all_that_it_is_asked_to_or_nothing(count):
    match = play_on(tiny_game(ENDLESS).start(), 2)
    with pytest.raises(IllegalChoice, match=f"not {count} choices"):
        match.undo(count)
    assert match.choices_made == 2


# Stale options


def test_an_option_is_refused_at_any_other_moment_and_in_any_other_game():
    match = bundled("pig").start(seed=1)
    stale = match.options()[0]
    play_on(match, 4)
    before, now = match.steps, match.options()[0]
    for option in (stale, replace(now, label="Cheat"), bundled("hearts").start().options()[0]):
        with pytest.raises(IllegalChoice):
            match.choose(option)
    assert match.steps == before
    play_on(match)
    with pytest.raises(IllegalChoice):
        match.choose(now)


# Faults

DIVIDING = """
    phase game:
      repeat 3 times:
        seats[1] chooses n from [0, 1]
        say "chose {n}"; total = random(1 to 1000)
        LINE
    """


def dividing(line):
    return game_of(DIVIDING.replace("LINE", line))


def choosing(match, *indexes):
    for index in indexes:
        match.choose(match.options()[index])
    return match


def test_a_fault_in_the_rules_is_the_same_with_the_past_unwritten():
    game, found = dividing("total = 6 / n"), []
    for match in (game.start(seed=3), strict_match(game, 2, 3)):
        with pytest.raises(ContentError) as raised:
            choosing(match, 1, 0)
        fault = raised.value.diagnostics, match.interrupted.steps, match.interrupted.log
        found.append((fault, [read(match, 1) for read in READINGS], choosing(match, 1, 1).steps))
        assert match.interrupted is None
    assert found[0] == found[1]


def test_writing_things_down_uses_no_steps():
    """Or else a choice could be made, and then run away when its past was written."""
    rules = """
    phase game:
      repeat size times: say "{size}"
      total = random(1 to 6); seats[1] chooses n from [1]
    """
    game, found = tiny_game(dedent(rules), MANIFEST + "limits: {steps: 10000}", CARDS), []

    def runs_away(size, start):
        try:
            start({"size": size})
        except ContentError:
            return True
        return False

    for start in (lambda given: game.start(options=given), lambda given: game.prepare(2, 0, given).begin()):
        found.append(bisect_left(range(10_000), True, key=partial(runs_away, start=start)))
    assert 0 < found[0] == found[1] < 10_000


def test_a_line_that_fails_is_a_fault_of_reading_the_log(tmp_path):
    game = dividing('say "{6 / n}"')
    match = choosing(game.start(seed=3), 1, 0, 1)
    match.save(tmp_path / "saved.json")
    opened = load_match(tmp_path / "saved.json")
    assert opened.steps == match.steps
    assert opened.outcome.reason == match.outcome.reason == "Done"
    for read in (match.log, match.log, match.view, match.whole_log, opened.log):
        with pytest.raises(ContentError) as raised:
            read()
        assert raised.value.diagnostics[0].span.text == "6 / n"
    match.undo()
    match.undo()
    assert match.log()[-2:] == ("chose 1", "6")


@pytest.mark.parametrize("trace", [True, False])
def test_a_line_that_fails_stops_a_traced_or_strict_choice(trace):
    game = dividing('say "{6 / n}"')
    match = choosing(game.start(trace=trace), 1)
    if not trace:
        match.make_strict()
    for copied in (match.clone(), carry_on(match, game)):
        with pytest.raises(ContentError, match="divides by zero"):
            choosing(copied, 0)
    with pytest.raises(ContentError, match="divides by zero"):
        choosing(match, 0)
    assert match.choices_made == 1


def test_a_label_that_fails_is_a_fault_of_reading_an_option():
    rules = """
        action drop during main called "Share {6 / (2 - total)}":
          total += 1
        phase game:
          repeat 3 times: seats[1] chooses action during main
    """
    match = choosing(game_of(rules).start(), 0, 0)
    with pytest.raises(ContentError) as raised:
        [option.label for option in match.options()]
    assert raised.value.diagnostics[0].span.text == "6 / (2 - total)"
    match.undo()
    assert [option.label for option in match.options()] == ["Share 6"]


def test_an_interrupt_while_the_past_is_written_loses_nothing(monkeypatch):
    match, advance = play_on(bundled("pig").start(seed=1), 30), history.advance
    fuse = iter(range(20))

    def interrupted(*given):
        if next(fuse, None) is None:
            raise KeyboardInterrupt
        return advance(*given)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(history, "advance", interrupted)
        match.log()
    assert match.log() == play_on(strict_match(bundled("pig"), 2, 1), 30).log()


# What cannot be made again from the picks alone


def test_an_edit_keeps_its_place_among_unwritten_moves():
    game = bundled("pig")
    late, prompt = game.start(seed=2), strict_match(game, 2, 2)
    for match in (late, prompt):
        play_on(match, 20).edit(FieldSet("p1", "score", "50"))
        play_on(match, 20)
    for _ in range(25):
        assert (late.position(), late.options()) == (prompt.position(), prompt.options())
        late.undo()
        prompt.undo()
    assert late.log() == prompt.log()


def test_a_fate_takes_over_in_the_middle():
    match = choosing(dividing("total += 1").start(seed=3), 1)
    match.fate = lambda chance: 499
    choosing(match, 1, 1).undo()
    assert match.steps[-1] == Happened("game", "500")


# Starting


def test_a_start_is_not_mistaken_for_an_earlier_one():
    game = game_of('phase game: say "{size}"')
    options = {"size": 1}
    first = game.start(options=options)
    options["size"] = 2
    first.settings.clear()
    assert [game.start(options=given).log() for given in (options, None)] == [("2",), ("1",)]
    assert game.start(options={"size": 1}).settings == {"size": 1}
    for wrong in (True, [1]):
        with pytest.raises(CallError):
            game.start(options={"size": wrong})
