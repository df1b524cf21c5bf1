"""Runs on a real Dask cluster, of two processes on this computer."""

import shutil
import socket

import psutil
import pytest
from distributed import LocalCluster

from command_line import game_folder, run, run_json
from rulewright.engine import load_game
from rulewright.engine.bots.learned.bot import train
from rulewright.engine.bots.learned.files import write_bot
from rulewright.workbench.balance import cluster, workers
from rulewright.workbench.balance.setups import Seating, Setup, load_version

RULES = """
    phase game:
      for player in players:
        player chooses bet from [1 to 3]
        player.score = bet + random(1 to 6) + coin.worth * player.seat + 0 / (random(1 to risk) - fatal)
      end game "Counted" won by first(player in players by highest player.score)

    report score(player) = player.score
"""
MANIFEST = """
    players: 2 to 3
    options: {risk: {default: 1}, fatal: {default: 0}}
    kinds: {player: {fields: {score: number}}, token: {fields: {worth: number}}}
"""


@pytest.fixture(scope="module")
def dask():
    settings = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "scheduler_kwargs": {"dashboard": False},
    }
    with LocalCluster(n_workers=2, threads_per_worker=1, **settings) as running:
        yield running


@pytest.fixture
def folder(tmp_path):
    cards, rules = "token: [{id: coin, worth: 0}]", {"risky": "set: {risk: 500, fatal: 1}"}
    return game_folder(tmp_path / "game", RULES, MANIFEST, cards, house_rules=rules)


@pytest.mark.parametrize(
    "call",
    [
        "sim --games 3001 --players 2 --seed 4 --bot random,guided --set coin.worth=1 --set risk=2",
        "compare --set coin.worth=1",
        "tune --vary coin.worth=0,1 --target p1=30% --games 300",
    ],
)
def test_a_cluster_gives_the_results_of_a_local_run(dask, folder, call):
    command, *words = call.split()
    there = run_json(command, folder, *words, "--cluster", dask.scheduler_address)
    assert there | {"seconds": 0} == run_json(command, folder, *words) | {"seconds": 0}


def test_workers_play_with_the_bot_that_they_are_sent(dask, folder):
    """They would never come to this bot by themselves."""
    write_bot(train(load_game(folder).program, seed=7), folder / "learned.bot")
    there = run_json("sim", folder, "--games", 200, "--cluster", dask.scheduler_address)
    assert there | {"seconds": 0} == run_json("sim", folder, "--games", 200) | {"seconds": 0}


def test_a_fault_on_a_worker_reads_as_it_does_here(dask, folder):
    here = run("sim", folder, "--with", "risky")
    there = run("sim", folder, "--with", "risky", "--cluster", dask.scheduler_address)
    assert (there.exit_code, there.stderr) == (1, here.stderr) and "divides by zero" in here.stderr


def test_a_run_needs_no_files_and_survives_losing_a_worker(dask, folder, monkeypatch):
    monkeypatch.setattr(cluster, "LARGEST_TASK", 2000)
    setup = Setup(load_version(folder, (), {}), Seating(3, ("random",), 0))
    shutil.rmtree(folder)
    victim, won = psutil.Process(dask.workers[0].pid), []
    with workers.at_work(None, dask.scheduler_address) as (runner, _):
        for batch in runner(setup, 40_000, 0):
            if len(won) < 5000 <= len(won) + len(batch.won):
                victim.kill()
            won += batch.won.tolist()
    assert not victim.is_running() or victim.status() == psutil.STATUS_ZOMBIE
    assert won == [row for batch in setup.simulation.run(40_000) for row in batch.won.tolist()]


def test_a_scheduler_that_does_not_answer_is_a_wrong_call(folder, monkeypatch):
    monkeypatch.setattr("rulewright.workbench.process.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = run("sim", folder, "--cluster", f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert result.exit_code == 2 and "Cannot reach a Dask scheduler" in result.stderr


@pytest.mark.parametrize("address", ["", "nonsense://127.0.0.1:1", "127.0.0.1", "127.0.0.1:port"])
def test_a_malformed_address_is_refused_without_connecting(folder, address, monkeypatch):
    monkeypatch.setattr("distributed.Client", None)
    result = run("sim", folder, "--cluster", address)
    assert result.exit_code == 2 and "is not the address of a cluster" in result.stderr
