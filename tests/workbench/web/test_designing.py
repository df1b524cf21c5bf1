"""The game's files are edited while a match goes on."""

import shutil

import pytest

from rulewright.workbench.games import find_game
from serving import Server


def edit(server, path, old, new):
    file = server.folder / path
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def coins(state):
    return [player["fields"][0]["value"] for player in state["view"]["players"]]


def test_a_match_carries_on_under_an_edited_card_and_keeps_it_after_a_restart(market):
    host = market.table("here", "link")
    seat, _ = market.guests(host)
    host.choose("bread")
    edit(market, "rules/game.rules", "+= ware.worth", "+= 10 * ware.worth")
    assert coins(seat.until(lambda state: state["reloads"])) == [2, 0]
    seat.choose("cloth")
    market.kill()
    edit(market, "cards/cards.yaml", "worth: 1", "worth: 7")
    market.start()
    host = market.visit(host.token)
    host.choose("apple")
    assert coins(host.state) == [72, 30]


def test_a_broken_file_is_shown_to_the_host_alone_and_play_goes_on(market):
    host = market.table("here", "link")
    seat, _ = market.guests(host)
    edit(market, "cards/cards.yaml", "worth: 2", "wurth: 2")
    trouble = host.until(lambda state: state["host"]["trouble"])["host"]["trouble"]
    assert "cards.yaml:4" in trouble and "`worth`" in trouble
    host.choose("bread")
    seat.choose("cloth")
    assert coins(seat.state) == [2, 3] and "wurth" not in " ".join(seat.received)
    edit(market, "cards/cards.yaml", "wurth: 2", "worth: 5")
    assert coins(host.until(lambda state: not state["host"]["trouble"])) == [2, 3]
    assert host.state["host"]["edited"].startswith("Bread is changed.")


def test_a_step_that_cannot_be_replayed_is_named_and_can_be_gone_back_to(market):
    host = market.table("here", "here")
    for ware in ("apple", "cloth", "bread"):
        host.choose(ware)
    edit(market, "cards/cards.yaml", "id: cloth", "id: silk")
    assert coins(host.until(lambda state: state["reloads"])) == [3, 3] and "silk" in host.keys
    reply = host.as_host("replay")
    assert "Player 2 chose “Cloth”" in reply["misfit"] and coins(host.state) == [3, 3]
    host.as_host("replay", steps=reply["steps"])
    assert coins(host.state) == [1, 0] and "silk" in host.keys and not host.state["host"]["trouble"]


def test_an_edit_that_takes_away_the_open_choice_applies_at_the_next(market):
    edit(
        market,
        "rules/game.rules",
        "+= ware.worth",
        '+= ware.worth; player chooses tip from [1, 2] asking "Tip"',
    )
    host = market.table("here", "here")
    host.choose("bread")
    edit(market, "rules/game.rules", '; player chooses tip from [1, 2] asking "Tip"', " + 100")
    state = host.until(lambda state: state["host"]["remedy"] == "waiting")
    assert (
        '"take" is being played' in state["host"]["trouble"]
        and "Player 1 to choose" in state["host"]["trouble"]
    )
    host.choose("1")
    host.until(lambda state: state["reloads"])
    host.choose("cloth")
    assert coins(host.state) == [2, 103]


def test_undo_goes_back_past_an_edit_which_then_applies_from_there(market):
    host = market.table("here", "here")
    host.choose("bread")
    edit(market, "cards/cards.yaml", "worth: 2", "worth: 20")
    host.until(lambda state: state["reloads"])
    host.as_host("undo")
    assert coins(host.until(lambda state: state["reloads"] == 2)) == [0, 0]
    host.choose("bread")
    assert coins(host.state) == [20, 0]


def test_a_table_of_a_bundled_game_that_an_upgrade_has_changed_simply_goes_on(tmp_path):
    older = shutil.copytree(find_game("pig"), tmp_path / "pig")
    rules = next((older / "rules").glob("*.rules"))
    rules.write_text(
        f"{rules.read_text()}\nrule greeting:\n  before game: start_player chooses luck from [7, 8]\n"
    )
    with Server(older, tmp_path / "saves") as server:
        host = server.table("here", "here")
        host.choose("7")
        log = host.view["log"]
    with Server("pig", tmp_path / "saves") as server:
        host = server.visit(host.token)
        assert (host.state["host"]["trouble"], host.state["host"]["edited"], host.view["log"]) == (
            "",
            "",
            log,
        )
        host.choose(host.keys[0])


@pytest.mark.parametrize("faulty", ["6 / (ware.worth - 1)", '3; say "{6 / (ware.worth - 1)}"'])
def test_a_fault_in_play_leaves_the_match_as_it_was_until_it_is_mended(market, faulty):
    host = market.table("link", "guided")
    seat, _ = market.guests(host)
    edit(market, "rules/game.rules", "+= ware.worth", f"+= {faulty}")
    stamp = seat.until(lambda state: state["reloads"])["decision"]["stamp"]
    assert "rules failed" in seat.ask("choose", stamp=stamp, keys=["apple"])["error"]
    assert "divides by zero" in host.until(lambda state: state["host"]["fault"])["host"]["fault"]
    assert host.view["log"] == ["The game is edited."] and "divides" not in " ".join(seat.received)
    edit(market, "rules/game.rules", "- 1)", "+ 1)")
    seat.until(lambda state: state["reloads"] == 2)
    seat.choose("apple")
    assert coins(seat.until(lambda state: state["decision"]))[0] == 3


def test_a_line_that_fails_stops_a_choice_at_a_new_table_and_after_a_restart(market):
    edit(market, "rules/game.rules", "+= ware.worth", '+= 1; say "{6 / (ware.worth - 1)}"')
    host = market.table("here", "link")
    for _ in range(2):
        stamp = host.state["decision"]["stamp"]
        assert "rules failed" in host.ask("choose", stamp=stamp, keys=["apple"])["error"]
        assert "game.rules:10" in host.until(lambda state: state["host"]["fault"])["host"]["fault"]
        assert coins(host.state) == [0, 0]
        market.kill()
        market.start()
        host = market.visit(host.token)


def test_bots_at_a_table_stop_before_a_line_that_fails(market):
    edit(market, "rules/game.rules", "+= ware.worth", '+= 1; say "{6 / (2 - player.coins)}"')
    host = market.table("random", "random", seed="1")
    assert "divides by zero" in host.until(lambda state: state["host"]["fault"])["host"]["fault"]
    assert max(coins(host.state)) == 1


def test_an_edit_that_spoils_an_earlier_line_is_not_replayed(market):
    host = market.table("here", "here")
    host.choose("apple")
    edit(market, "rules/game.rules", "+= ware.worth", '+= 5; say "{6 / (ware.worth - 1)}"')
    stamp = host.until(lambda state: state["reloads"])["host"]["stamp"]
    assert "divides by zero" in host.ask("replay", stamp=stamp)["error"]
    assert coins(host.state) == [1, 0]


def test_a_change_by_hand_that_spoils_a_prompt_can_be_taken_back(market):
    edit(market, "rules/game.rules", "Take a ware", "Take {6 / (9 - player.coins)}")
    host = market.table("here", "here")
    host.edit(of="p1", field="coins", value="9")
    shared = market.visit(host.token)
    shared.as_host("undo")
    assert coins(shared.state) == [0, 0]


def test_looking_back_changes_nothing_until_the_host_plays_on_from_there(market):
    host = market.table("here", "here")
    (spectator,) = market.guests(host)
    for ware in ("apple", "cloth", "bread"):
        host.choose(ware)
    host.do("look", depth=1)
    assert coins(host.state) == [1, 0] and host.state["decision"] is None
    assert coins(market.visit(spectator.token).state) == [3, 3]
    host.as_host("rewind", depth=1)
    assert "cloth" in host.keys and coins(market.visit(spectator.token).state) == [1, 0]


def test_a_new_house_rule_can_be_ticked_at_once(market):
    (market.folder / "house-rules").mkdir(exist_ok=True)
    (market.folder / "house-rules" / "dear.yaml").write_text(
        "text: Dear bread.\nchange: {bread: {worth: 9}}\n"
    )
    lobby = market.visit(market.token)
    assert lobby.state["house_rules"] == [
        {"name": "dear", "title": "Dear", "text": "Dear bread.", "ticked": False}
    ]
    host = market.table("here", "here", house_rules=["dear"])
    host.choose("bread")
    assert coins(host.state) == [9, 0]


def test_a_cards_field_that_is_set_on_the_command_line_applies_at_the_table(market, tmp_path):
    with Server(market.folder, tmp_path / "saves", "--set", "bread.worth=7") as server:
        host = server.table("here", "here")
        host.choose("bread")
        assert coins(host.state) == [7, 0]


def test_an_edit_applies_by_itself_once_it_breaks_no_invariant(market):
    host = market.table("here", "here")
    edit(market, "rules/game.rules", "rule windfall", "invariant begun = count(stall) < 6\n\nrule windfall")
    assert "“begun”" in host.until(lambda state: state["host"]["trouble"])["host"]["trouble"]
    host.choose("bread")
    assert not host.until(lambda state: state["reloads"])["host"]["trouble"]


def test_a_deck_list_from_outside_is_a_deck_and_no_house_rule(tmp_path):
    mine = shutil.copy(find_game("duel") / "decks" / "ember.txt", tmp_path / "mine.txt")
    with Server("duel", tmp_path / "saves", "--deck", mine) as server:
        lobby = server.visit(server.token).state
        assert "mine" not in [rule["name"] for rule in lobby["house_rules"]]
        assert {option["name"]: option["value"] for option in lobby["form"]["options"]}["deck_1"] == "mine"
        state = server.table("here", "here", options={"deck_1": "mine"}).state
        assert not state["house_rules"] and [option["title"] for option in state["options"]] == [
            "Deck 1: mine"
        ]
