import re
import shlex

import numpy as np
import pytest
from benchmarks.comparing import CASES, coverage, resampled
from scipy import stats

from command_line import game_folder, interrupt_after, run, run_json
from rulewright.workbench.balance.coaching import Coach
from rulewright.workbench.balance.comparing import compare_games
from rulewright.workbench.balance.contrasts import contrasts_of
from rulewright.workbench.balance.estimates import difference_of
from rulewright.workbench.balance.pairs import pairs_of
from rulewright.workbench.balance.setups import Seating, Setup, load_version

# The guards win if a die of 100 sides shows at most `odds`, which the Knight raises by his `edge`.
RAID = """
    phase game:
      shuffle camp
      for player in players:
        draw from camp to player.party
        player.side = if player.seat is 1 then guards else raiders
      clash
      let held = roll <= odds + (if knight in seats[1].party then knight.edge else 0)
      if held: end game "Held" won by seats[1]
      end game "Stormed" won by players without seats[1]

    phase clash: roll = random(1 to 100)

    report side(player) = player.side
    report hero(player) = first(player.party)
    report roll = roll
"""
MANIFEST = """
    players: 2 to 3
    options: {odds: {default: 50}}
    types: {camp_side: [guards, raiders]}
    fields: {roll: number}
    kinds:
      player: {fields: {side: camp_side}}
      hero: {starts_in: camp, fields: {edge: {type: number, default: 0}}}
    zones:
      camp: {holds: hero, seen_by: nobody}
      party: {holds: hero, per: player, seen_by: everyone}
"""
HEROES = "hero: [{id: knight}, {id: archer}, {id: baker}, {id: cook}]"
RULES = {
    "idle": "rules: 'value unused = 1'",
    "walls": "set: {odds: 60}",
    "jostle": "rules: |\n  rule jostle:\n    before clash: roll = random(1 to 100)\n",
    "counting": "rules: 'report doubled = 2 * roll'",
    "duel": "players: 2",
}


@pytest.fixture
def raid(tmp_path):
    return game_folder(tmp_path / "raid", RAID, MANIFEST, HEROES, house_rules=RULES)


def by_id(found):
    return {difference["id"]: difference for difference in found["differences"]}


def test_a_rule_that_changes_nothing_gives_exactly_zero(raid):
    found = run_json("compare", raid, "--with", "idle")
    assert {d["difference"] for d in found["differences"]} == {0} and len(found["differences"]) > 10
    assert (found["identical"], found["verdict"], found["games"]) == (True, "too close to call", 10_000)
    assert (by_id(found)["roll"]["low"], by_id(found)["roll"]["identical"]) == (None, True)
    assert "played identically" in run("compare", raid, "--with", "idle").stdout


def test_a_real_change_is_found_early_and_measured_truly(raid):
    found = run_json("compare", raid, "--with", "walls")
    main, raiders = found["main"], by_id(found)["side.raiders.win"]
    assert (found["verdict"], main["id"], found["games"]) == ("helps", "side.guards.win", 1000)
    assert main["low"] < 0.1 < main["high"] and raiders["verdict"] == "hurts"
    # Pairs differ only on a roll of 51 to 60: (0.25 + 0.24) / (0.1 × 0.9).
    assert found["pairing_saving"] == pytest.approx(0.49 / 0.09, rel=0.25)
    assert "The change helps guards" in run("compare", raid, "--with", "walls").stdout
    assert (
        "The change hurts raiders" in run("compare", raid, "--with", "walls", "--measure", "Raiders").stdout
    )


def test_each_version_is_what_sim_reports(raid):
    found = run_json("compare", raid, "--base-set", "odds=20", "--set", "knight.edge=40", "--games", 700)
    for version, extra in (("base", ()), ("changed", ("--set", "knight.edge=40"))):
        alone = run_json("sim", raid, "--set", "odds=20", *extra, "--games", 700)
        assert found[version].items() <= alone.items()
    assert found["main"]["difference"] == (found["changed"]["wins"][0] - found["base"]["wins"][0]) / 700


def test_two_folders_can_be_compared(raid, tmp_path):
    weaker = game_folder(tmp_path / "weaker", RAID, MANIFEST.replace("50", "30"), HEROES)
    found = run_json("compare", raid, weaker)
    assert found["verdict"] == "hurts" and found["main"]["low"] < -0.2 < found["main"]["high"]


def test_results_do_not_depend_on_the_workers(raid):
    one, many = (run_json("compare", raid, "--with", "jostle", "--workers", n) for n in (1, 5))
    assert one | {"seconds": 0} == many | {"seconds": 0}


def test_disturbed_luck_raises_few_false_alarms_among_all_figures_and_looks(raid):
    versions, runs, alarms = [load_version(raid, rules, {}) for rules in ((), ("jostle",))], 40, 0

    def runner(setup, games, first):
        # One batch for each stretch, since threads and small batches would take most of the time.
        yield setup.simulation.play(first, games)

    for seed in range(runs):
        setups = tuple(Setup(version, Seating(2, ("random",), seed)) for version in versions)
        found = compare_games(setups, None, None, runner, Coach(runner, 1, None))
        contrasts = contrasts_of(found)
        assert not contrasts[found.main.id].identical
        alarms += any(contrast.direction for contrast in contrasts.values())
    assert alarms <= 0.05 * runs


@pytest.mark.parametrize("differing", [0.5, 0.02])
def test_the_stopping_rule_keeps_to_its_risk(differing):
    assert np.mean(resampled(differing, 0, runs=300)[0] != 0) <= 0.04


def test_three_points_are_found_even_where_pairing_saves_nothing():
    assert np.mean(resampled(0.5, 0.03, runs=200)[0] == 1) >= 0.8


# In the last two, the jackpot is too rare to be sure of coming up.
@pytest.mark.parametrize("name", list(CASES)[:-2])
def test_intervals_hold_the_truth_for_rates_jackpots_and_skewed_numbers(name):
    held, silent, false_verdicts, _ = coverage(CASES[name], 200)
    assert held >= 0.92 and silent <= 0.03 and false_verdicts <= 0.04


def test_the_interval_of_a_tame_mean_is_a_little_wider_than_that_of_a_paired_t_test():
    random = np.random.default_rng(1)
    base = random.integers(0, 999_999_999, 5000)
    changed = base + random.integers(-1000, 2000, 5000)
    pairs = pairs_of(*(np.array([np.ones(5000, int), values]) for values in (base, changed)))
    found, (low, high) = (
        difference_of(pairs, 0.05, False),
        stats.ttest_rel(changed, base).confidence_interval(),
    )
    assert found.size == pytest.approx((low + high) / 2)
    assert 1 < (found.high - found.low) / (high - low) < 1.03


def test_a_handful_of_games_settles_nothing(raid):
    for games in (1, 5):
        found = run_json("compare", raid, "--base-set", "odds=0", "--set", "odds=100", "--games", games)
        assert (found["main"]["difference"], found["verdict"]) == (1, "too close to call")
    assert "Too close to call" in run("compare", raid, "--with", "jostle", "--games", 1).stdout


def test_a_figure_of_one_version_is_shown_without_a_difference(raid):
    found = by_id(run_json("compare", raid, "--with", "counting"))
    assert (found["doubled"]["base"], found["doubled"]["difference"]) == (None, None)
    assert found["doubled"]["changed"] == 2 * found["roll"]["changed"]
    assert "Nothing to compare" in run("compare", raid, "--with", "counting", "--measure", "doubled").stdout


def test_each_player_count_gets_a_verdict(raid):
    found = run_json("compare", raid, "--with", "walls", "--players", "all")
    assert [(c["players"], c["verdict"]) for c in found["by_player_count"]] == [(2, "helps"), (3, "helps")]
    assert run_json("compare", raid, "--with", "duel", "--games", 9)["players"] == 2


def test_the_games_to_watch_end_as_promised(raid):
    before, after = run_json("compare", raid, "--set", "knight.edge=40")["telling_games"]
    stories = [run(*shlex.split(game["command"])[1:]).stdout for game in (before, after)]
    assert before["seed"] == after["seed"] and "Stormed" in stories[0] and "Held" in stories[1]


def test_an_interruption_keeps_whole_pairs(raid, monkeypatch):
    interrupt_after(5, monkeypatch)
    found = run_json("compare", raid, "--with", "walls", exit_code=130)
    assert found["interrupted"] and 0 < found["games"] == found["base"]["games"] == found["changed"]["games"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "no change to compare"),
        ("--with walls --measure gards", "Did you mean `guards`"),
        ("--with walls --players many", "takes a number"),
        ("--with duel --players 3", r"(?s)not 3.*game.yaml:\d+:\d+.*duel.yaml:1:10"),
    ],
)
def test_wrong_calls_are_explained(raid, words, message):
    result = run("compare", raid, *words.split())
    assert result.exit_code == 2 and re.search(message, result.stderr)
