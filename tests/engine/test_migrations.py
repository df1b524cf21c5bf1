"""Saves that version 0.1.0 made play on as they did under it. Each has two revisions.

`format-1-played-on.json` is what that version asked and said when it took the first option to the end.
"""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from rulewright.dsl import check_game
from rulewright.engine import ContentError, Game, RecordError, load_match
from rulewright.engine.match.migrations import migrated
from rulewright.engine.match.saves import read_record
from rulewright.engine.replaying import replay
from support import tiny_files

SAVES = Path(__file__).parent / "saves"
PLAYED_ON = json.loads((SAVES / "format-1-played-on.json").read_text())


def played_on(match):
    asked = []
    while decision := match.decision():
        asked.append(f"{decision.seat}? {' | '.join(option.label for option in decision.options)}")
        match.choose(decision.options[0])
    return {"asked": asked, "said": [line for line in match.whole_log() if not line[7:9].endswith(":")]}


@pytest.mark.parametrize("change", PLAYED_ON)
def test_an_old_save_plays_on_as_it_did_and_again_once_saved_anew(change, tmp_path):
    old = SAVES / f"format-1-{change}.json"
    written, match = old.read_bytes(), load_match(old)
    match.save(new := tmp_path / "saved.json")
    assert played_on(match) == played_on(load_match(new)) == PLAYED_ON[change]
    assert (old.read_bytes(), json.loads(new.read_text())["format"]) == (written, 2)
    match.save(new)
    assert load_match(new).whole_log() == match.whole_log()


@pytest.mark.parametrize("change", PLAYED_ON)
def test_the_earlier_revision_is_migrated_too(change):
    record = read_record(SAVES / f"format-1-{change}.json")
    earlier = replay(
        replace(record, revisions=record.revisions[:1]), Game(check_game(record.revisions[0].files))
    )
    assert played_on(earlier)["asked"] == PLAYED_ON[change]["asked"]
    assert played_on(earlier)["said"][:-1] == PLAYED_ON[change]["said"][:-1]


@pytest.mark.parametrize("change", PLAYED_ON)
def test_the_same_source_would_play_otherwise_today(change, tmp_path):
    saved = json.loads((SAVES / f"format-1-{change}.json").read_text())
    (tmp_path / "saved.json").write_text(json.dumps(saved | {"format": 2}))
    try:
        played = played_on(load_match(tmp_path / "saved.json"))
    except (RecordError, ContentError):
        played = None
    assert played != PLAYED_ON[change]


@pytest.mark.parametrize("limits", ["", "limits: {}", "limits: {decisions: 5}", "limits:\n  decisions: 5"])
def test_a_game_of_many_components_gets_a_wider_budget(limits):
    manifest = "players: 1\nkinds: {card: {starts_in: row}}\nzones: {row: {holds: card, seen_by: everyone}}\n"
    files = tiny_files('phase game: end game "Done"', manifest + limits, "card: [{id: a, copies: 300}]")
    new, old = (check_game(version).manifest.limits for version in (migrated(files, 1), files))
    assert new == replace(old, steps=10_000_000_000)


def test_a_game_that_no_change_touches_keeps_its_text():
    files = tiny_files('phase game:\n  for player in players: let n = random(1 to 6)\n  end game "Done"')
    assert migrated(files, 1) == files


def test_format_1_tests_the_events_of_a_card_s_steps_apart():
    rules = """
    event pay(player) needs player.gold >= 2: player.gold -= 2
    phase game:
      start_player.gold = 3
      start_player chooses card from [free, dear] where can (start_player does card.price)
      end game "Done"
    """
    manifest = "players: 2\nkinds: {player: {fields: {gold: number}}, card: {fields: {price: steps}}}"
    files = tiny_files(rules, manifest, "card: [{id: free}, {id: dear, price: pay; pay}]")
    offered = [Game(check_game(each)).start(2, 0).options() for each in (migrated(files, 1), files)]
    assert [[option.label for option in options] for options in offered] == [["Free", "Dear"], ["Free"]]
