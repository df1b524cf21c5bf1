"""What holds for every game, house rule and player count. New bundled games join by themselves."""

import json
import os
import subprocess
import sys
from collections import Counter, defaultdict, deque
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from rulewright.dsl.reading.files import house_rules_of
from rulewright.engine import CallError, IllegalChoice, Simulation, load_game, load_match
from rulewright.engine.bots.dealing import replays
from rulewright.engine.replaying import replay
from rulewright.engine.stepping import Picked
from rulewright.engine.view.wording import stable_name
from rulewright.engine.vm.memory import Pile, Rec, at
from rulewright.workbench.games import bundled_games

TEST_GAMES = {path.parent.name: path.parent for path in Path(__file__).parent.glob("games/*/game.yaml")}
GAMES = bundled_games() | TEST_GAMES
VARIANTS = [(name, rule) for name, folder in GAMES.items() for rule in ("", *house_rules_of(folder))]
LONGEST_MATCH = 3000
OPENING = 50
# Multiplies the number of matches, for a longer hunt.
THOROUGHNESS = int(os.environ.get("RULEWRIGHT_THOROUGHNESS", "1"))


@cache
def variant(name, rule):
    return load_game(GAMES[name], [rule] if rule else [])


def seats(match):
    return range(1, match.seats + 1)


def everything_seen(match):
    return match.position(), match.steps, match.view(1), [match.log(seat) for seat in seats(match)]


def play(match, luck, care, decisions=LONGEST_MATCH):
    """Yields before each choice. `care` is how often advice is followed, which is what reaches the late game."""
    for _ in range(decisions):
        if match.outcome:
            return
        yield
        seat = luck.choice(match.waiting)
        match.choose(
            match.suggest("guided", seat) if luck.random() < care else luck.choice(match.options(seat))
        )


def check_choices_are_open_until_the_end(match):
    assert bool(match.waiting) == (match.outcome is None)
    for seat in seats(match):
        options = match.options(seat)
        assert bool(options) == (seat in match.waiting)
        assert len({o.label for o in options}) == len({o.key for o in options}) == len(options)
    assert match.broken_invariants() == []


def check_options_are_stable_and_apply(match, luck):
    for seat in match.waiting:
        options = match.options(seat)
        assert match.clone().options(seat) == options
        for option in luck.sample(options, min(len(options), 8)):
            other = match.clone()
            other.choose(option)
            assert other.choices_made == match.choices_made + 1


def check_bad_choices_change_nothing(match):
    before, past, earlier_options = (match.position(), match.steps), match.clone(), ()
    if past.choices_made:
        past.undo()
        earlier_options = past.options(match.steps[len(past.steps)].seat)
    idle = [seat for seat in range(match.seats + 2) if seat not in match.waiting]
    made_up = [replace(o, key="no such key") for o in match.options()[:1]]
    for option in (
        *earlier_options,
        *made_up,
        *(replace(o, seat=s) for o in match.options()[:1] for s in idle),
    ):
        with pytest.raises(IllegalChoice):
            match.choose(option)
    assert (match.position(), match.steps) == before


def check_clones_and_undo(match, seed):
    before, clone = (match.position(), match.steps, match.options()), match.clone()
    made = len(list(play(clone, Random(seed), 0.5, 8)))
    assert (match.position(), match.steps, match.options()) == before
    for _ in range(2):  # The second time round shows that undo restored the random state.
        list(play(match, Random(seed), 0.5, 8))
        assert (match.position(), match.steps, match.log(1)) == (clone.position(), clone.steps, clone.log(1))
        for _ in range(made):
            match.undo()
        assert (match.position(), match.steps, match.options()) == before


def check_every_component_is_in_one_zone(match):
    machine, found = match.machine, Counter()
    for address in machine.layout.places:
        things = machine.contents(address)
        assert machine[address + Pile.COUNT] == len(things)
        assert all(machine[at(thing) + Rec.ZONE] == address for thing in things)
        found.update(things)
    assert found == Counter(piece.value for piece in machine.existing(machine.layout.components))


class TrueSteps:
    """Stands in for the dealer's guesses at what is likely, and points only to what did happen."""

    def __init__(self, steps, machine):
        self.machine, self.left = machine, defaultdict(deque)
        for step in steps:
            is_pick = isinstance(step, Picked)
            self.left[step.seat if is_pick else "chance"].append(step.pick if is_pick else step.outcome)

    def of_picks(self, picks, due):
        made = self.left[picks[0][0].seat].popleft()
        return [float(len(picks) == 1 or asked.name_of(pick.address) == made) for asked, pick in picks]

    def of_chance(self, chance, due):
        came = self.left["chance"].popleft()
        return [float(stable_name(self.machine, word, chance.type) == came) for word in chance.outcomes]


def check_the_match_fits_its_own_trail(match, seat):
    """So a deal that is not found was hard to find, and not ruled out by mistake."""
    with patch.object(replays, "Likelihoods", lambda _, machine: TrueSteps(match.steps, machine)):
        assert match.redealt(seat, 0).view(seat) == match.view(seat)


@pytest.fixture(autouse=True)
def give_up_soon(monkeypatch):
    monkeypatch.setattr(replays, "TRIES", 120)
    monkeypatch.setattr(replays, "TRIES_PER_SIGHTING", 2)


def check_redealing_shows_nothing(match, view, seed):
    """Says whether there was a deal. With many secrets, the clues soon fit too few for a replay to come on one."""
    try:
        seat, other = view.seat, match.redealt(view.seat, seed)
    except CallError as error:
        assert "none was found" in str(error)
        check_the_match_fits_its_own_trail(match, view.seat)
        return False
    check_every_component_is_in_one_zone(other)
    assert other.view(seat) == view
    for bot in ("random", "guided", "search:24") if seat in match.waiting else ():
        assert other.suggest(bot, seat) == match.suggest(bot, seat)
    # The log so far is carried over, so what counts is that the new deal plays on soundly.
    for _ in play(other, Random(seed), 0.5, 4):
        assert other.waiting
    return True


def check_looking_changes_nothing(match, seat):
    def in_use():
        """Above the running frame is scratch space, which `position` leaves out."""
        return match.position(), match.machine.snapshot().parts[0][1].tobytes()

    before, view = in_use(), match.view(seat)
    things = [thing for holder in (view, *view.players) for zone in holder.zones for thing in zone.things]
    subjects = [((), view.fields), *(((thing.id,), thing.fields) for thing in (*view.players, *things))]
    for arguments, fields in subjects:
        for field in (field for field in fields if field.explainable):
            assert match.explain(field.name, *arguments, seat=seat).value == field.text
    for waiting in match.waiting:
        match.suggest("guided", waiting)
    assert in_use() == before
    return view


def check_a_match(game, players, seed, care, decisions):
    match, luck = game.start(players, seed), Random(seed)
    for _ in play(match, luck, care, decisions):
        check_choices_are_open_until_the_end(match)
    check_choices_are_open_until_the_end(match)
    check_every_component_is_in_one_zone(match)
    check_bad_choices_change_nothing(match)

    traced = replay(match.record(), game, trace=True)
    assert (traced.position(), traced.steps, traced.log(1)) == (match.position(), match.steps, match.log(1))

    # Going back through the match reaches its late decisions as often as its early ones.
    made = match.choices_made
    for left in sorted(luck.sample(range(made), min(made, 1 + made // 150, 3)), reverse=True):
        for _ in range(made - left):
            match.undo()
        made = left
        check_bad_choices_change_nothing(match)
        check_options_are_stable_and_apply(match, luck)
        check_clones_and_undo(match, seed)
        check_every_component_is_in_one_zone(match)
        view = check_looking_changes_nothing(match, luck.choice([*match.waiting, luck.choice(seats(match))]))
        check_redealing_shows_nothing(match, view, seed)


@pytest.mark.parametrize(("name", "rule"), VARIANTS)
def test_every_decision(name, rule):
    """A small game gets many matches. A large one gets one for each count, and its house rules mostly openings."""
    game = variant(name, rule)
    is_large = len(game.program.layout.components) > 100
    in_full = game.player_counts
    if is_large and rule:
        in_full = [Random(rule).choice(in_full)]

    @settings(
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=THOROUGHNESS * (1 if is_large else 10),
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(seed=st.integers(0, 2**63 - 1), care=st.sampled_from([0.95, 0.0, 0.7, 1.0]))
    def hold(players, seed, care):
        # Hypothesis starts from zero, which would give every count and house rule the same deal.
        seed ^= Random(f"{rule} {players}").getrandbits(63)
        check_a_match(game, players, seed, care, LONGEST_MATCH if players in in_full else OPENING)

    for players in game.player_counts:
        hold(players)


@pytest.mark.parametrize(("name", "rule"), VARIANTS)
def test_a_save_restores_the_match_and_its_future(name, rule, tmp_path):
    match = variant(name, rule).start(seed=5)
    made = len(list(play(match, Random(5), 0.8, 120)))
    for _ in range(made // 2):
        match.undo()
    match.save(tmp_path / "saved.json")
    opened = load_match(tmp_path / "saved.json")
    for _ in range(2):
        assert everything_seen(opened) == everything_seen(match)
        for each in (opened, match):
            list(play(each, Random(6), 0.8, 20))


@pytest.mark.parametrize(("name", "rule"), VARIANTS)
def test_a_simulated_game_is_the_match_with_its_seed(name, rule):
    game = variant(name, rule)
    players = game.player_counts[0]
    simulation = Simulation(game, players, "guided", seed=3)
    batch = list(simulation.run(2))[-1]
    match = game.start(players, simulation.seed_of(1))
    while not match.outcome:
        match.choose(match.suggest("guided"))
    assert match.choices_made == batch.decisions[-1]
    assert match.outcome.winners == tuple(seat + 1 for seat in batch.won[-1].nonzero()[0])
    assert match.outcome.reason == game.program.endings[batch.endings[-1] - 1][0]


@pytest.mark.parametrize("name", TEST_GAMES)
def test_a_game_of_secrets_keeps_them_in_every_new_deal(name):
    game = variant(name, "")
    for players in game.player_counts:
        match = game.start(players, players)
        dealt = [
            check_redealing_shows_nothing(match, match.view(seat), seed)
            for seed, _ in enumerate(play(match, Random(players), 0.3, 4 * players))
            for seat in (match.waiting[-1], 1)
        ]
        assert all(dealt[: 2 * players]) and sum(dealt) > 0.75 * len(dealt)


def fingerprints(variants):
    """Logs and simulated results, as plain data."""
    found = {}
    for name, rule in variants:
        game = variant(name, rule)
        players = game.player_counts[len(found) % len(game.player_counts)]
        match = game.start(players, 2**62 + 12345)
        list(play(match, Random(1), 0.8, 400 if name in TEST_GAMES else 25))
        found[f"{name} {rule}"] = [match.log(1), repr(match.steps), match.position().hex()]
        if not rule:
            (batch,) = Simulation(
                game, game.player_counts[0], "guided" if name in TEST_GAMES else "random"
            ).run(1)
            columns = batch.endings, batch.won, batch.decisions, *batch.reports.values()
            found[name] = [column.tolist() for column in columns]
        if not rule and name in TEST_GAMES:
            found[f"{name} searched"] = game.start(seed=7).suggest("search:12").key
    return json.loads(json.dumps(found))


def test_another_process_agrees_without_the_compiler_and_with_other_hashes():
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1", "PYTHONHASHSEED": "4242"}
    other = subprocess.run([sys.executable, __file__], env=environment, capture_output=True, text=True)
    assert other.returncode == 0, other.stderr
    theirs, ours = json.loads(other.stdout), fingerprints(VARIANTS)
    assert [name for name in ours if ours[name] != theirs[name]] == []


if __name__ == "__main__":
    print(json.dumps(fingerprints(VARIANTS)))
