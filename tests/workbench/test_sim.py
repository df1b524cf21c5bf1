import os
import re
import shlex
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from command_line import game_folder, run, run_json
from rulewright.engine import Simulation
from support import play_out, tiny_game

# The first seat wins on a 1 or a 2, the second on a 3 to 5, and a 6 is left unfinished.
RACE = """
    phase game:
      for player in players:
        draw from camp to player.party
        player chooses bet from [1 to 3]
        player.stake = bet
      roll = random(1 to 6)
      if roll is 6: end game "Nightfall" unfinished
      if roll <= 2: end game "Low" won by seats[1]
      end game "High" won by seats[2]

    advice game.bet = bet

    report hero(player) = first(player.party)
    report stake(player) = player.stake
    report bold(player) = player.stake is 3
    report roll = roll
    report even = roll mod 2 is 0
    report sky = if roll is 1 then storm else none
"""
RACE_MANIFEST = """
    players: 2
    types: {weather: [sun, storm]}
    fields: {roll: number}
    kinds:
      player: {fields: {stake: number}}
      hero: {starts_in: camp}
    zones:
      camp: {holds: hero, seen_by: everyone}
      party: {holds: hero, per: player, seen_by: everyone}
"""
HEROES = """
    hero:
      - {id: archer, name: "[red]Archer\\e[2J", origin: invented}
      - {id: baker, origin: printed, copies: 2}
"""
TOGETHER = """
    phase game:
      if random(1 to sides) is 1: end game "Escaped" won by players
      end game "Caught"
"""
WITH_SIDES = "players: 1 to 3\noptions: {sides: {default: 4}}"


@pytest.fixture
def race(tmp_path):
    return game_folder(tmp_path, RACE, RACE_MANIFEST, HEROES)


@pytest.fixture
def together(tmp_path):
    return game_folder(tmp_path, TOGETHER, WITH_SIDES, house_rules={"sure": "name: Sure\nset: {sides: 1}"})


def holds(found, truth):
    """Twice the 95% interval, which a correct figure misses once in ten thousand."""
    middle = found.get("rate", found.get("mean"))
    return 2 * found["low"] - middle <= truth <= 2 * found["high"] - middle


def test_figures_agree_with_the_odds_of_the_rules(race):
    found = run_json("sim", race, "--games", 30_000, "--bot", "random,guided")
    first, second = found["by_seat"]
    assert (found["games"], found["decisions"], found["win_together"]) == (30_000, 60_000, False)
    assert sum(found["wins"]) + found["unfinished"] == 30_000
    assert holds(first["win"], 2 / 5) and holds(second["win"], 3 / 5)
    assert holds(first["reports"]["stake"], 2) and holds(first["reports"]["bold"], 1 / 3)
    assert second["reports"]["stake"] == {"mean": 3, "low": None, "high": None}
    roll = found["reports"]["roll"]
    assert holds(roll, 3.5) and (roll["lowest"], roll["highest"]) == (1, 6)
    assert roll["deviation"] == pytest.approx((35 / 12) ** 0.5, abs=0.02)
    assert holds(found["reports"]["even"], 1 / 2)
    endings = {ending["reason"]: ending for ending in found["endings"]}
    assert holds(endings["Nightfall"]["share"], 1 / 6)
    assert [reason for reason, ending in endings.items() if ending["unfinished"]] == ["Nightfall"]
    storms, others = found["by_game_report"]["sky"]
    assert (storms["id"], others["id"], storms["count"] + others["count"]) == ("storm", "none", 30_000)
    assert storms["count"] == pytest.approx(5000, abs=260)


def test_each_game_is_the_match_of_its_seed(race):
    game = tiny_game(RACE, RACE_MANIFEST, HEROES)
    seeds = map(Simulation(game, seed=7).seed_of, range(40))
    winners = [play_out(game.start(seed=seed)).outcome.winners for seed in seeds]
    found = run_json("sim", race, "--games", 40, "--seed", 7, "--bot", "random")
    assert found["wins"] == [winners.count((1,)), winners.count((2,))]


def test_results_depend_on_the_seed_and_not_on_the_workers(race):
    def results(*words):
        return run_json("sim", race, "--games", 5001, "--bot", "random", *words) | {"seconds": 0, "seed": 0}

    assert results() == results("--workers", 1) == results("--workers", 7) != results("--seed", 1)


def test_copies_of_a_card_are_one_group(tmp_path):
    folder = game_folder(tmp_path, RACE, RACE_MANIFEST, "hero: [{id: twin, copies: 2}]")
    (twins,) = run_json("sim", folder, "--games", 50)["by_player_report"]["hero"]
    assert (twins["id"], twins["label"], twins["count"]) == ("twin", "Twin", 100)


def test_a_report_that_gives_none_is_a_group(tmp_path):
    folder = game_folder(tmp_path, RACE, RACE_MANIFEST, "hero: [{id: loner}]")
    found = run_json("sim", folder, "--games", 50)
    groups = {group["id"]: group["win"] for group in found["by_player_report"]["hero"]}
    assert groups == {"loner": found["by_seat"][0]["win"], "none": found["by_seat"][1]["win"]}


def test_seats_that_compete_get_a_line_each(race):
    text = run("sim", race, "--bot", "random, guided").stdout
    assert re.search(r"Seat 1, random +[34]\d\.\d% +\d\d\.\d to \d\d\.\d%", text)
    assert "Seat 2, guided" in text and "By hero" in text and "Nightfall (unfinished)" in text
    assert "invented numbers (1 invented, of 2 cards)" in " ".join(text.split())


def test_names_are_printed_as_text(race):
    assert "[red]Archer\ufffd[2J" in run("sim", race).stdout


@pytest.mark.parametrize("columns", [40, 60, 80])
def test_the_report_fits_the_terminal_and_loses_no_column(race, columns):
    text = run("sim", race, columns=columns).stdout
    # Commands are left whole, to be copied.
    assert max(len(line) for line in text.splitlines() if "  rulewright " not in line) <= columns
    assert text.count(" bold") == text.count(" stake") == 2


def test_seats_that_win_together_get_one_line(together):
    result = run("sim", together, "--games", 100, "--with", "sure")
    # Wilson's lower bound for n wins in n games is n / (n + 1.96²).
    assert re.search(r"All seats together +100.0% +96.3 to 100.0%", result.stdout)
    assert "3 players, guided bot" in result.stdout and "With Sure." in result.stdout
    assert "Seat 1" not in result.stdout and "invented" not in result.stdout
    assert result.stderr == ""


def test_options_and_player_counts_are_passed_on(together):
    assert run_json("sim", together, "--games", 9, "--set", "sides=1", "--players", 2)["wins"] == [9, 9]


def test_one_game_has_no_spread(race):
    length = run_json("sim", race, "--games", 1)["length"]
    assert length == {"mean": 2, "low": None, "high": None, "deviation": None, "lowest": 2, "highest": 2}
    text = run("sim", race, "--games", 1).stdout
    assert "1 game, " in text and "rough figures" in text


def test_games_stop_unfinished_at_the_limit_of_decisions(tmp_path):
    rules = 'phase game:\n  repeat until no: seats[1] chooses n from [1, 2]\n  end game "Never"'
    found = run_json("sim", game_folder(tmp_path, rules, "players: 1\nlimits: {decisions: 5}"), "--games", 10)
    assert (found["unfinished"], found["wins"], found["decisions"]) == (10, [0], 50)
    assert [ending["reason"] for ending in found["endings"]] == ["Stopped at the limit of 5 decisions"]


def test_a_referee_has_a_bot_but_no_win_rate(tmp_path):
    rules = 'phase game:\n  judge chooses player from players\n  end game "Judged" won by player'
    folder = game_folder(tmp_path, rules, "players: 2\nreferees: [judge]")
    assert sum(run_json("sim", folder, "--games", 20)["wins"]) == 20
    text = run("sim", folder, "--bot", "guided,guided,random").stdout
    assert "Seat 2" in text and "Seat 3" not in text


def test_a_fault_names_a_command_that_meets_it_again(tmp_path, monkeypatch):
    rules = """
        phase game:
          seats[1] chooses n from [1 to 5]
          let share = 1 / (n + random(0 to sides) - 1)
          end game "Shared"
    """
    monkeypatch.chdir(tmp_path)  # `play` saves the match where it stands when the rules fail.
    folder = game_folder(tmp_path / "my game", rules, WITH_SIDES)
    one, many = (run("sim", folder, "--set", "sides=40", "--players", 2, "--workers", n) for n in (1, 4))
    assert (one.exit_code, one.stdout, one.stderr) == (1, "", many.stderr)
    assert "divides by zero" in one.stderr and "game.rules:4" in one.stderr
    again = run(*shlex.split(re.search("rulewright (play .*)", one.stderr)[1]))
    assert again.exit_code == 1 and "divides by zero" in again.output


@pytest.mark.parametrize("batches", [0, 3])
def test_an_interruption_reports_the_games_that_had_finished(race, monkeypatch, batches):
    whole_run = Simulation.run

    def interrupted(*arguments):
        yield from (batch for _, batch in zip(range(batches), whole_run(*arguments), strict=False))
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Simulation, "run", interrupted)
        if not batches:
            result = run("sim", race)
            assert (result.exit_code, result.stdout) == (130, "") and "before any game" in result.stderr
            return
        cut_short = run_json("sim", race, exit_code=130)
    assert cut_short["interrupted"] and 0 < cut_short["games"] < 2000
    as_many = run_json("sim", race, "--games", cut_short["games"])
    assert cut_short | {"seconds": 0, "interrupted": False} == as_many | {"seconds": 0}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_ctrl_c_ends_the_run(race):
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "rulewright.workbench", "sim", race, "--games", "1000000000"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm", "NO_COLOR": "1"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        os.close(terminal)
        shown = b""
        while not re.search(rb" [1-9]\d*/1000000000", shown):
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        with suppress(OSError):
            while os.read(screen, 4096):
                pass
        report = process.stdout.read().decode()
    os.close(screen)
    assert process.returncode == 130 and "Interrupted" in report and "Win rate by seat" in report
