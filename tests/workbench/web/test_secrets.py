"""Reads every byte that seats and spectators are sent."""

import re
from http.client import HTTPConnection

from command_line import game_folder
from serving import Server

RANKS = "two|three|four|five|six|seven|eight|nine|ten|jack|queen|king|ace"
CARD = re.compile(rf"({RANKS})[ _-]of[ _-](clubs|diamonds|hearts|spades)")
# With this seed, cards are passed across.
SEED = "7316402958174630293"
# The game's description names it.
NAMED_BY_THE_RULES = "the queen of spades costs 13"


def cards_in(messages):
    text = " ".join(messages).lower().replace(NAMED_BY_THE_RULES, "")
    return {f"{rank}-of-{suit}" for rank, suit in CARD.findall(text)}


def caught_up(visitor):
    visitor.do("log")
    visitor.do("everything")
    return visitor


def test_no_page_is_ever_sent_a_card_that_it_has_not_seen_or_the_seed(hearts):
    host = hearts.table("link", "link", "link", "link", seed=SEED)
    *seats, spectator = pages = hearts.guests(host)
    seen = {seat: set(seat.keys) for seat in seats} | {spectator: set()}
    assert sorted(map(len, seen.values())) == [0, 13, 13, 13, 13] and len(set().union(*seen.values())) == 52

    def check():
        for page in pages:
            assert cards_in(caught_up(page).received) == seen[page]

    passed = {seat: seat.do("hint", bot="guided")["keys"] for seat in seats}
    for seat in (seats[2], seats[0], seats[3]):
        seat.choose(*passed[seat])
        check()
    seats[1].choose(*passed[seats[1]])
    for place, seat in enumerate(seats):
        seen[seat] |= set(passed[seats[(place + 2) % 4]])
    for _ in range(52):
        check()
        (seat,) = (seat for seat in seats if seat.state["decision"])
        card = seat.keys[-1]
        for page in (page for page in pages if card not in seen[page]):
            assert page.ask("why", of=card, name="rank") == page.ask("why", of="nothing", name="rank")
        seat.choose(card)
        for page in pages:
            seen[page].add(card)
    assert caught_up(spectator).view["result"]

    for page in pages:
        connection = HTTPConnection("127.0.0.1", hearts.port)
        connection.request("GET", f"/t/{page.token}")
        response = connection.getresponse()
        served = [str(response.headers), response.read().decode()]
        connection.close()
        everything = " ".join(page.received + served)
        others = [other.token for other in (*pages, host, hearts) if other is not page]
        assert not cards_in(served)
        assert [secret for secret in (SEED, f"{int(SEED):x}", *others) if secret in everything] == []


def test_what_others_are_sent_is_the_same_whatever_a_seat_secretly_chooses(hearts):
    def overheard(first):
        chooser, *others = hearts.guests(hearts.table("link", "link", "link", "link", seed=SEED))
        chooser.choose(*chooser.keys[first : first + 3])
        assert all(caught_up(page).state["waiting"] == [2, 3, 4] for page in others)
        return [re.sub(r'"stamp":"\w+', "", " ".join(page.received)) for page in others]

    assert overheard(0) == overheard(7)


def test_the_playtest_page_keeps_every_secret_and_note_until_the_match_is_over(hearts):
    def playing(first, note):
        host = hearts.table("here", "link", "link", "link", seed=SEED)
        second, *others = hearts.guests(host)
        second.choose(*(passed := second.keys[first : first + 3]))
        if note:
            second.do("note", text=note)
        assert not any("Psst" in " ".join(caught_up(page).received) for page in (host, *others))
        refused = hearts.visit_address(f"{host.state['playtest']['address']}/position?at=0&seat=2")
        assert refused.state["page"] == "damaged" and not cards_in(refused.received)
        return host, passed, hearts.playtest(host)

    (_, _, plain), (host, passed, noted) = playing(0, ""), playing(7, "Psst, I hold the two of clubs")
    assert not cards_in([noted]) and SEED not in noted and "Play took" in noted
    without_times = re.compile(r"table \d+|(\d+ min )?[\d.]+ s\b")
    assert without_times.sub("", plain) == without_times.sub("", noted)

    host.as_host("stop")
    assert "Psst" in hearts.playtest(host)
    position = hearts.visit_address(f"{host.state['playtest']['address']}/position?at=0&seat=2")
    assert cards_in(position.received) > set(passed)


def test_a_card_moved_by_hand_between_hidden_zones_is_not_named(hearts):
    host = hearts.table("link", "link", "link", "link", seed=SEED)
    first, second, third, _, spectator = hearts.guests(host)
    card = first.keys[0]
    host.edit(of=card, to="p2.hand")
    assert card in caught_up(second).keys and card not in caught_up(first).keys
    for page in (third, spectator):
        assert caught_up(page).view["log"] == ["By hand: a hidden card → Player 2's hand"]
        assert card not in cards_in(page.received)


def test_a_copy_is_explained_and_changed_by_the_id_that_the_page_was_sent(tmp_path):
    manifest = """
        players: 1
        kinds: {coin: {starts_in: bank, fields: {wear: {type: number, default: 0}}}}
        zones:
          bank: {holds: coin, seen_by: nobody}
          purse: {holds: coin, per: player, seen_by: owner}
    """
    rules = """
        phase game:
          shuffle bank; draw from bank to start_player.purse as coin; coin.wear = 3
          start_player chooses n from [1, 2]
          end game "Done"
    """
    folder = game_folder(tmp_path / "game", rules, manifest, "coin: [{id: penny, copies: 50}]")
    with Server(folder, tmp_path / "saves") as server:
        host = server.table("here", seed="1")
        assert list(host.view["things"]) == ["penny#1"]
        assert host.do("editable", of="penny#1")["fields"]["wear"]["now"] == "3"
        host.edit(of="penny#1", field="wear", value="8")
        assert host.do("why", of="penny#1", name="wear")["text"] == "8"
