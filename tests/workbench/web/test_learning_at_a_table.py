"""The browser's table with a learned bot that is not ready yet."""

import pytest

from misadvised import ENDLESS, ENOUGH, RULES, misadvised
from rulewright.engine import load_game
from rulewright.engine.bots.learned.files import write_bot
from serving import Server


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_BOT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("RULEWRIGHT_TRAINING", ENOUGH)
    return misadvised(tmp_path / "race")


def told(page, words):
    return page.until(lambda state: words in state["learning"]["text"])["learning"]


def hinted(page):
    options = page.until(lambda state: state["decision"])["decision"]["options"]
    reply = page.do("hint")
    return reply["bot"], *(option["label"] for option in options if option["key"] in reply["keys"])


def test_bots_alone_wait_for_training(folder):
    with Server(folder, folder.parent / "saves") as server:
        host = server.table("learned", "learned")
        assert told(host, "is training. With no person seated, play waits")["percent"] is not None
        log = host.until(lambda state: state["view"]["result"])["view"]["log"]
        assert [line[-1] for line in log if "Step" in line] == ["3"] * 8


def test_play_goes_on_through_a_damaged_bot_file_and_edits(folder, monkeypatch):
    bot = load_game(folder).learned()
    (folder / "learned.bot").write_text("Not a bot")
    monkeypatch.setenv("RULEWRIGHT_TRAINING", ENDLESS)
    with Server(folder, folder.parent / "saves") as server:
        host = server.table("learned", "link")
        guest, _ = server.guests(host)
        assert "learned.bot is not a bot file" in told(host, "not available")["detail"]
        assert "the guided bot stands in" in told(guest, "not available")["text"]
        assert hinted(guest) == ("guided", "1") and "learned.bot" not in "".join(guest.received)

        (folder / "learned.bot").unlink()
        told(guest, "is training")
        write_bot(bot, folder / "learned.bot")
        guest.until(lambda state: not state["learning"]["text"])
        assert hinted(guest) == ("learned", "3")

        for reloads, times in enumerate(("5 times", "6 times"), 1):
            misadvised(folder, RULES.replace("4 times", times))
            guest.until(lambda state, reloads=reloads: state["reloads"] == reloads)
            # Tables take turns, so this one could not start if the last edit's endless training went on.
            told(guest, "adapting to these rules. Until it is ready, the one from before the change")
            assert hinted(guest) == ("learned", "3")


def test_nobody_else_learns_that_a_hint_was_asked_for(folder, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_TRAINING", ENDLESS)
    with Server(folder, folder.parent / "saves") as server:
        first, second, _ = server.guests(server.table("link", "link"))
        assert hinted(first) == ("guided", "1") and told(first, "is training")
        first.follow_hint()
        assert not second.until(lambda state: state["decision"])["learning"]["text"]
