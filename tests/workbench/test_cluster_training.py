"""Trains on a real Dask cluster, whose two workers are threads of this process."""

import os
import signal
import threading

import pytest
from distributed import Client, LocalCluster

from command_line import game_folder, run
from rulewright.engine import load_game
from rulewright.engine.bots.learned.bot import train
from rulewright.engine.bots.learned.files import as_bytes
from rulewright.workbench.training.cluster import on_cluster

RULES = """
    phase game:
      for player in players:
        player chooses bet from [1 to 3]
        player.score = bet + random(1 to 6) + 0 / (random(1 to risk) + random(1 to risk) - 2 * fatal)
      end game "Counted" won by first(player in players by highest player.score)
"""
MANIFEST = """
    players: 2 to 3
    options: {risk: {default: 1}, fatal: {default: 0}}
    kinds: {player: {fields: {score: number}}}
"""


@pytest.fixture(scope="module")
def dask():
    settings = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    quiet = {"scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=False, **settings, **quiet) as running:
        yield running


@pytest.fixture
def folder(tmp_path):
    return game_folder(tmp_path / "game", RULES, MANIFEST)


def test_a_cluster_gives_the_bot_that_this_computer_does(dask, folder, tmp_path):
    def written(name, *words):
        for start in (["--afresh"], ["--set", "risk=2"]):
            out = ["--out", tmp_path / name]
            assert run("train", folder, "--decisions", 3000, "--seed", 7, *out, *start, *words).exit_code == 0
        return (tmp_path / name).read_bytes()

    there = written("there.bot", "--cluster", dask.scheduler_address)
    assert there == written("one.bot", "--workers", 1) == written("two.bot", "--workers", 2)


def test_a_fault_in_training_reads_as_it_does_here(dask, folder):
    call = "train", folder, "--set", "risk=200", "--set", "fatal=1", "--runs", 1, "--decisions", 300_000
    here, there = run(*call), run(*call, "--cluster", dask.scheduler_address)
    assert (there.exit_code, there.stderr) == (1, here.stderr)
    assert "against itself." in here.stderr.splitlines()[0] and "divides by zero" in here.stderr


@pytest.mark.skipif(os.name != "posix", reason="It sends a signal.")
def test_workers_report_progress_and_stop_when_nobody_waits(dask, folder):
    reports, program = [], load_game(folder).program

    def interrupt(done, whole):
        reports.append((done, whole))
        if len(reports) == 1:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGUSR1)

    before = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    with Client(dask, set_as_default=False) as client:
        with pytest.raises(KeyboardInterrupt):
            train(program, decisions=10**12, runs=2, trainer=on_cluster(client, interrupt))
        signal.signal(signal.SIGUSR1, before)
        # Each worker has one thread, which a run that went on would keep.
        for worker in client.nthreads():
            assert client.submit(abs, -1, workers=[worker], pure=False).result(timeout=60) == 1
    assert 0 < reports[0][0] < reports[0][1] == 2 * 10**12


def test_a_run_that_finished_on_the_cluster_is_not_trained_again(dask, folder, monkeypatch):
    program, effort, sent = load_game(folder).program, {"decisions": 3000, "runs": 2}, []

    def stop_after_one(program, orders):
        on_cluster(client, lambda *_: None)(program, orders[:1])
        raise KeyboardInterrupt

    with Client(dask, set_as_default=False) as client:
        with pytest.raises(KeyboardInterrupt):
            train(program, **effort, trainer=stop_after_one)
        submit = client.submit
        monkeypatch.setattr(
            client, "submit", lambda *given, **how: sent.append(given) or submit(*given, **how)
        )
        resumed = train(program, **effort, trainer=on_cluster(client, lambda *_: None))
    assert len(sent) == 1 and as_bytes(resumed) == as_bytes(train(program, **effort))
