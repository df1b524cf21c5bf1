"""Bot files, and where a game's bot is found."""

import json
import os
import pickle
from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import save

from command_line import game_folder
from rulewright.dsl import CallError, ContentError
from rulewright.dsl.reading import bot_files
from rulewright.engine import load_game
from rulewright.engine.bots.learned import files, keeping
from rulewright.engine.bots.learned.bot import on_threads
from rulewright.engine.bots.learned.files import as_bytes, read_bot, write_bot
from rulewright.workbench.games import find_game

RULES = """
    phase game:
      for player in players:
        player chooses bet from [1 to 3] asking "How much?"
        player.score = bet + random(1 to sides)
      end game "Counted" won by first(player in players by highest player.score)
"""
MANIFEST = "players: 2\noptions: {sides: {default: 6}}\nkinds: {player: {fields: {score: number}}}"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_BOT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("RULEWRIGHT_TRAINING", "2000")
    return tmp_path / "cache"


@pytest.fixture
def folder(tmp_path):
    return game_folder(tmp_path / "game", RULES, MANIFEST, house_rules={"coin": "set: {sides: 2}"})


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    game = load_game(game_folder(tmp_path_factory.mktemp("game"), RULES, MANIFEST))
    return game.train(decisions=20_000, runs=2, seed=9)


def found(folder, *house_rules, options=None):
    """The game's bot, and how it came by it."""
    how = ["ready"]

    def trainer(program, orders):
        how.append("adapted" if orders[0].start else "afresh")
        return on_threads(1)(program, orders)

    return load_game(folder, house_rules).learned(options, trainer=trainer), how[-1]


def rewrite(folder, old, new):
    for path in (folder / "game.yaml", folder / "rules/game.rules"):
        path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_a_bot_comes_back_as_it_was_written(bot, tmp_path):
    write_bot(bot, tmp_path / "a.bot")
    back = read_bot(tmp_path / "a.bot")
    assert (back.assessment, back.decisions, back.fingerprints) == (bot.assessment, 20_000, bot.fingerprints)
    for run, other in zip(bot.runs, back.runs, strict=True):
        assert all(np.array_equal(value, vars(other)[name]) for name, value in vars(run).items())


@pytest.mark.parametrize("wrong", [{"runs": 0}, {"decisions": 0}, {"seed": -1}])
def test_training_that_cannot_be_is_refused(folder, wrong):
    with pytest.raises(CallError):
        load_game(folder).train(**wrong)


class Trap:
    def __reduce__(self):
        return os.mkdir, ("sprung",)


def with_run(bot, **changes):
    return as_bytes(replace(bot, runs=(replace(bot.runs[0], **changes),)))


def with_about(about):
    return save({"x": np.zeros(1)}, {"rulewright bot": json.dumps(about)})


BAD = {
    "empty": (lambda bot: b"", "is not a bot file"),
    "a pickle": (lambda bot: pickle.dumps(Trap()), "is not a bot file"),
    "other weights": (lambda bot: save({"x": np.zeros(3)}), "is not a bot file"),
    "cut in its header": (lambda bot: as_bytes(bot)[:200], "is damaged"),
    "cut in its weights": (lambda bot: as_bytes(bot)[:-1], "not as long as it says"),
    "lengthened": (lambda bot: as_bytes(bot) + b"\n", "not as long as it says"),
    "an endless header": (lambda bot: b"\xff" * 8 + as_bytes(bot)[8:], "is damaged"),
    "a changed weight": (lambda bot: as_bytes(bot)[:-4] + b"oops", "checksum"),
    "a changed figure": (lambda bot: as_bytes(bot).replace(b": 20000", b": 90000", 1), "checksum"),
    "newer": (lambda bot: with_about({"format": 2}), "a newer Rulewright"),
    "no format": (lambda bot: with_about([]), "is damaged"),
    "the wrong shape": (lambda bot: with_run(bot, dense=bot.runs[0].dense[1:]), "wrong form"),
    "no numbers": (lambda bot: with_run(bot, scales=bot.runs[0].scales * np.nan), "wrong form"),
    "no runs": (lambda bot: as_bytes(replace(bot, runs=())), "damaged|not a bot file"),
    "endless training": (lambda bot: as_bytes(replace(bot, decisions=np.inf)), "is damaged"),
}


@pytest.mark.parametrize(("content", "message"), BAD.values(), ids=BAD)
@pytest.mark.usefixtures("in_an_empty_folder")
def test_a_bad_file_is_refused_by_name(bot, folder, content, message):
    (folder / "learned.bot").write_bytes(content(bot))
    with pytest.raises(CallError, match=rf"learned\.bot .*({message})"):
        found(folder)
    assert not os.path.exists("sprung")


def test_a_file_past_the_limit_is_neither_read_nor_written(bot, tmp_path, monkeypatch):
    write_bot(bot, tmp_path / "a.bot")
    for module in (bot_files, files):
        monkeypatch.setattr(module, "LARGEST_BOT_FILE", len(as_bytes(bot)) - 1)
    with pytest.raises(CallError, match="too large"):
        read_bot(tmp_path / "a.bot")
    with pytest.raises(CallError, match="at most"):
        write_bot(bot, tmp_path / "b.bot")


def test_a_link_out_of_the_folder_is_not_followed(bot, folder, tmp_path):
    write_bot(bot, tmp_path / "private.bot")
    (folder / "learned.bot").symlink_to(tmp_path / "private.bot")
    with pytest.raises(ContentError, match="leads outside"):
        found(folder)


def test_a_note_that_speaks_of_bots_is_not_overwritten(bot, tmp_path):
    (path := tmp_path / "notes.bot").write_bytes(b"my rulewright bot is weak")
    with pytest.raises(CallError, match="will not be overwritten"):
        write_bot(bot, path)
    assert path.read_bytes() == b"my rulewright bot is weak"


def test_a_bot_is_trained_once_and_the_games_own_file_comes_first(bot, folder):
    (first, how), (second, then) = found(folder), found(folder)
    assert (how, then) == ("afresh", "ready") and as_bytes(first) == as_bytes(second) != as_bytes(bot)
    write_bot(bot, folder / "learned.bot")
    assert as_bytes(found(folder)[0]) == as_bytes(bot)


@pytest.mark.parametrize("has_file", [True, False])
@pytest.mark.parametrize("change", ["edit", "rename", "house rule", "option"])
def test_a_change_adapts_the_bot_once(bot, folder, change, has_file):
    write_bot(bot, folder / "learned.bot") if has_file else None
    before, _ = found(folder)
    rewrite(folder, *{"edit": ("bet +", "2 * bet +"), "rename": ("score", "points")}.get(change, ("", "")))
    rules, options = ["coin"] * (change == "house rule"), {"sides": 3} if change == "option" else None
    after, how = found(folder, *rules, options=options)
    assert how == "adapted" and after.decisions == before.decisions + after.adapted_for > before.decisions
    assert found(folder, *rules, options=options)[1] == "ready"


def test_new_wording_needs_no_training(bot, folder):
    write_bot(bot, folder / "learned.bot")
    rewrite(folder, "How much?", "Your bet?")
    assert found(folder)[1] == "ready"


def test_a_bot_that_knows_other_features_is_no_start(bot, folder):
    runs = tuple(replace(run, keys=run.keys + 1) for run in bot.runs)
    write_bot(replace(bot, runs=runs, fingerprints=()), folder / "learned.bot")
    assert found(folder)[1] == "afresh"


def test_a_damaged_cache_is_mended(folder, cache):
    first, _ = found(folder)
    for path in cache.iterdir():
        path.write_bytes(b"\0" * 99)
    second, how = found(folder)
    assert (how, as_bytes(second), found(folder)[1]) == ("afresh", as_bytes(first), "ready")


def test_a_cache_that_cannot_be_written_costs_only_time(folder, cache):
    cache.write_bytes(b"in the way")
    assert [found(folder)[1] for _ in range(2)] == ["afresh"] * 2 and cache.read_bytes() == b"in the way"


def test_the_cache_drops_its_oldest_bots_and_nothing_else(bot, cache, monkeypatch):
    monkeypatch.setattr("rulewright.engine.bots.learned.cache.MOST_CACHED", 2)
    cache.mkdir()
    paths = [cache / "mine.cached", *map(keeping.cache_path, range(3))]
    paths[0].touch()
    for age, path in enumerate(paths):
        keeping.keep(bot, path) if age else None
        os.utime(path, (age, age))
    assert [path.exists() for path in paths] == [True, False, True, True]


def stopping_at(share, reports):
    def progress(done, whole):
        reports.append(done)
        if done > share * whole:
            raise KeyboardInterrupt

    return progress


# The one has a measure of progress, and slips. The other has bluffing, and so averages its late weights.
@pytest.mark.parametrize(("name", "workers"), [("exams", 1), ("kuhn-poker", 2)])
def test_training_that_is_stopped_goes_on_to_the_same_bot(cache, name, workers):
    game, effort, reports = load_game(find_game(name)), {"decisions": 4000, "runs": 2}, []
    for share in (0.1, 0.4, 0.9):
        with pytest.raises(KeyboardInterrupt):
            game.train(**effort, trainer=on_threads(workers, stopping_at(share, [])))
    bot = game.train(**effort, trainer=on_threads(workers, stopping_at(1, reports)))
    assert reports[0] > 2000 and not any(cache.iterdir())
    assert as_bytes(bot) == as_bytes(game.train(**effort, trainer=on_threads(1)))


@pytest.mark.parametrize("change", ["damage", "rules", "seed"])
def test_stopped_training_is_not_used_if_it_is_damaged_or_of_something_else(folder, cache, change):
    def train(progress, seed=0):
        load_game(folder).train(decisions=4000, runs=1, seed=seed, trainer=on_threads(1, progress))

    with pytest.raises(KeyboardInterrupt):
        train(stopping_at(0.5, []))
    (path,), reports = cache.iterdir(), []
    if change == "damage":
        path.write_bytes(path.read_bytes()[:20_000] + b"oops" + path.read_bytes()[20_004:])
    elif change == "rules":
        rewrite(folder, "default: 6", "default: 5")
    train(stopping_at(1, reports), seed=int(change == "seed"))
    assert reports[0] < 1000
