"""The game's files are edited while a match goes on."""

import pytest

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
    edit(market, "cards/cards.yaml", "worth: 2", "worth: 20")
    assert coins(seat.until(lambda state: state["reloads"])) == [20, 0]
    seat.choose("cloth")
    market.kill()
    edit(market, "cards/cards.yaml", "worth: 20", "worth: 21")
    market.start()
    assert coins(market.visit(seat.token).state) == [21, 3]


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
    assert coins(host.until(lambda state: not state["host"]["trouble"])) == [5, 3]


def test_a_step_that_no_longer_fits_is_named_and_can_be_gone_back_to(market):
    host = market.table("here", "here")
    for ware in ("apple", "cloth", "bread"):
        host.choose(ware)
    edit(market, "cards/cards.yaml", "id: cloth", "id: silk")
    state = host.until(lambda state: state["host"]["fitting"] == 1)
    assert state["host"]["trouble"].startswith("Step 2 ") and coins(state) == [3, 3]
    host.as_host("go back")
    assert coins(host.state) == [1, 0] and "silk" in host.keys and not host.state["host"]["trouble"]


@pytest.mark.parametrize("faulty", ["6 / (ware.worth - 1)", '3; say "{6 / (ware.worth - 1)}"'])
def test_a_fault_in_play_leaves_the_match_as_it_was_until_it_is_mended(market, faulty):
    host = market.table("link", "guided")
    seat, _ = market.guests(host)
    edit(market, "rules/game.rules", "+= ware.worth", f"+= {faulty}")
    stamp = seat.until(lambda state: state["reloads"])["decision"]["stamp"]
    assert "rules failed" in seat.ask("choose", stamp=stamp, keys=["apple"])["error"]
    assert "divides by zero" in host.until(lambda state: state["host"]["fault"])["host"]["fault"]
    assert host.view["log"] == [] and "divides" not in " ".join(seat.received)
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


def test_an_edit_that_spoils_an_earlier_line_is_not_taken_up(market):
    host = market.table("here", "here")
    host.choose("apple")
    edit(market, "rules/game.rules", "+= ware.worth", '+= 5; say "{6 / (ware.worth - 1)}"')
    assert "divides by zero" in host.until(lambda state: state["host"]["trouble"])["host"]["trouble"]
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
