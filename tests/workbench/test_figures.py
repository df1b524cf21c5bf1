"""A figure means one thing in `sim`, `compare` and `tune`. Every expected value follows from the rules here."""

import shlex

import pytest

from command_line import game_folder, run, run_json

# One of four players wins, and two are mages. At an `edge` of 50 all have the same chance.
MAGES = """
    phase game:
      let lucky = random(1 to 100) <= edge
      let which = random(1 to 2)
      end game "Won" won by seats[if lucky then which else which + 2]
    report role(player) = if player.seat <= 2 then mage else knight
"""
# The living win 60% of games. In the others, the dead first take `bites` of them over.
PLAGUE = """
    phase game:
      for player in players: player.side = if player.seat is 1 then dead else living
      if random(1 to 100) <= 60: end game "Cured" won by players without seats[1]
      for player in players:
        if player.seat <= 1 + bites: player.side = dead
      end game "Overrun" won by [player in players where player.side is dead]
    report side(player) = player.side
"""
# Seat 1 wins 80 rolls in 100. `cap`, `ties` and `shared` leave any game undecided, and `margin` only those of seat 1.
DUEL = """
    phase game:
      let clock = random(1 to 100)
      let roll = random(1 to 100)
      if clock <= cap: end game "Out of time" unfinished
      if clock <= ties or roll <= margin: end game "Tie"
      if clock <= shared: end game "Shared" won by players
      if roll <= 80 - handicap: end game "Won" won by seats[1]
      end game "Won" won by seats[2]
    report never = cap > 100
"""
DUEL_OPTIONS = ", ".join(
    f"{name}: {{default: 0}}" for name in ("cap", "ties", "shared", "margin", "handicap")
)
LOTTERY = """
    phase game:
      score = random(1 to 6) + bonus
      if random(1 to 2000) <= chances: score += jackpot
      end game "Done"
    report score = score
"""
MARKET = """
    phase game:
      move charm to seats[1].hand
      if random(1 to 100) <= rain: shower
      for player in players:
        player chooses bet from [1, 2]
        player chooses only from [1]
        player chooses stake from [1, 2]
        if rain > 100: player chooses unmet from [1, 2]
        player.coins += stake - (if random(1 to 20) is 1 then fine else 0)
        player chooses action during main
      end game "Closed" won by seats[1]
    event shower: stop
    action work during main:
      me.coins += 1
    advice work = 1
    advice game.stake = stake
    invariant solvent = all(player in seats where player.coins >= 0)
"""
MARKET_MANIFEST = """
    players: 2
    options: {fine: {default: 0}, rain: {default: 50}}
    kinds:
      player: {fields: {coins: number}}
      card: {starts_in: deck, active_in: [hand]}
    zones:
      deck: {holds: card, seen_by: nobody}
      hand: {holds: card, per: player, seen_by: owner}
"""


def words(*command):
    return " ".join(run(*command, columns=120).stdout.split())


@pytest.fixture
def duel(tmp_path):
    return game_folder(tmp_path, DUEL, f"players: 2\noptions: {{{DUEL_OPTIONS}}}")


@pytest.fixture
def lottery(tmp_path):
    options = "options: {jackpot: {default: 0}, bonus: {default: 0}, chances: {default: 1}}"
    return game_folder(tmp_path, LOTTERY, f"players: 1\nfields: {{score: number}}\n{options}")


@pytest.fixture
def market(tmp_path):
    lend = "rules: |\n  action lend during main:\n    me.coins += 0\n"
    cards = 'card: [{id: charm, effect: "after shower: me.coins += 1"}]'
    return game_folder(tmp_path, MARKET, MARKET_MANIFEST, cards, {"lend": lend})


def test_tuning_leaves_a_fair_game_alone(tmp_path):
    manifest = "players: 4\noptions: {edge: {default: 30}}\ntypes: {role: [mage, knight]}"
    folder = game_folder(tmp_path, MAGES, manifest)
    found = run_json("tune", folder, "--vary", "edge=25,50,75", "--target", "mage=25%")
    assert found["best"]["values"] == {"edge": "50"}
    mages, _ = run_json("sim", folder, "--set", "edge=25")["by_player_report"]["role"]
    compared = run_json("compare", folder, "--set", "edge=25", "--measure", "mage", "--games", 2000)
    assert mages["win"]["rate"] == found["trials"][0]["mean"] == compared["main"]["changed"]
    assert mages["win"]["rate"] == pytest.approx(0.125, abs=0.015)


@pytest.mark.parametrize("bites", [0, 2, 3])
def test_the_sides_share_the_games_however_many_players_change_sides(tmp_path, bites):
    manifest = """
        players: 4
        options: {bites: {default: 0}}
        types: {camp: [living, dead, absent]}
        kinds: {player: {fields: {side: camp}}}
    """
    folder, change = game_folder(tmp_path, PLAGUE, manifest), ("--set", f"bites={bites}", "--games", 2000)
    found = run_json("sim", folder, *change)
    living, dead = (side["win"]["rate"] for side in found["by_player_report"]["side"])
    assert (
        living == pytest.approx(0.6, abs=0.035) and living + dead == pytest.approx(1) and not found["draws"]
    )
    compared = run_json("compare", folder, *change)
    assert (compared["main"]["changed"], compared["main"]["difference"]) == (living, 0)
    assert not any("absent" in figure["id"] for figure in compared["differences"])


@pytest.mark.parametrize(("option", "key"), [("cap", "unfinished"), ("ties", "draws"), ("shared", "draws")])
def test_undecided_games_are_shown_and_favour_nobody(duel, option, key):
    found = run_json("sim", duel, "--set", f"{option}=40")
    assert found["by_seat"][0]["win"]["rate"] == pytest.approx(0.8, abs=0.035)
    assert found[key] == pytest.approx(800, abs=70)
    assert f"{key.capitalize()}: {found[key]} (" in words("sim", duel, "--set", f"{option}=40")
    compared = run_json("compare", duel, "--set", f"{option}=40")
    verdicts = {figure["id"]: figure["verdict"] for figure in compared["differences"]}
    assert (compared["verdict"], verdicts[key]) == ("too close to call", "raises")


def test_with_no_decided_game_there_is_no_win_rate(duel):
    assert run_json("sim", duel, "--set", "cap=100", "--games", 9)["by_seat"][0]["win"] is None
    assert "Unfinished: 9 (100.0%)" in words("sim", duel, "--set", "cap=100", "--games", 9)
    for command in ("sim", "compare"):
        assert "Draws: 9 (100.0%)" in words(command, duel, "--set", "ties=100", "--games", 9)


@pytest.mark.parametrize("vary", ["cap=35..40", "ties=35..40", "margin=60", "ties=100"])
def test_undecided_games_cannot_hit_a_target(duel, vary):
    found = run_json("tune", duel, "--vary", vary, "--target", "p1=50%")
    assert not found["on_target"] and all(trial["set_aside"] for trial in found["trials"])


def test_a_true_fix_beats_a_nearer_result_from_draws_and_may_add_a_few(duel):
    call = "tune", duel, "--vary", "margin=0,60", "--vary", "handicap=0,25", "--target", "p1=50%"
    assert run_json(*call)["best"]["values"] == {"margin": "0", "handicap": "25"}
    found = run_json("tune", duel, "--vary", "ties=10", "--vary", "handicap=30", "--target", "p1=50%")
    assert not found["best"]["set_aside"] and found["best"]["draws"] == pytest.approx(800, abs=90)


def test_draws_can_be_the_target(duel):
    found = run_json("tune", duel, "--vary", "ties=10,20,30", "--target", "draws=20%")
    assert found["best"]["values"] == {"ties": "20"} and not found["best"]["set_aside"]


def test_a_report_that_never_moved_is_listed(duel):
    assert "Never moved, in any pair: never." in words("compare", duel, "--set", "handicap=30")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("bonus", "jackpot", "truth"), [(0, 1000, 0.5), (1, -4000, -1)])
def test_a_number_with_rare_swings_is_played_out(lottery, seed, bonus, jackpot, truth):
    change = "--set", f"bonus={bonus}", "--set", f"jackpot={jackpot}"
    found = run_json("compare", lottery, *change, "--measure", "score", "--seed", seed)
    assert found["games"] == 10_000 and found["main"]["low"] < truth < found["main"]["high"]


def test_a_swing_that_never_came_up_gives_no_claim(lottery):
    call = "compare", lottery, "--base-set", "chances=0", "--set", "jackpot=1000", "--measure", "score"
    assert run_json(*call, "--games", 900)["main"]["high"] is None
    text = words(*call, "--games", 900)
    assert "played identically" in text and "1 game in 300" in text and "No difference" not in text


def test_a_broken_invariant_is_reported_with_a_game_that_shows_it(market):
    (breach,) = run_json("compare", market, "--set", "fine=9", "--games", 200)["broken_invariants"]
    assert (breach["version"], breach["name"]) == ("changed", "solvent")
    assert run(*shlex.split(breach["command"])[1:]).exit_code == 0
    assert "The changed version breaks `solvent`" in words(
        "compare", market, "--set", "fine=9", "--games", 200
    )
    held = run_json("compare", market, "--set", "fine=1", "--games", 50)
    assert (held["broken_invariants"], held["games_inspected"]) == ([], 100)


def test_real_choices_without_advice_are_called_random(market):
    def named(*more):
        return run_json("sim", market, "--games", 20, "--bot", "guided", *more)["played_at_random"]

    assert (named(), named("--with", "lend")) == (["game.bet"], ["game.bet", "lend"])
    assert named("--bot", "random") == [] and named("--bot", "random,guided") == ["game.bet"]
    for call in (("sim",), ("compare",), ("tune", "--vary", "rain=1,2")):
        text = words(*call, market, "--with", "lend", "--games", 20, "--bot", "guided")
        assert "Played at random, as the guided bot has no advice for them: game.bet, lend." in text


def test_fires_is_a_share_of_the_games_where_the_card_appeared(tmp_path):
    rules = MARKET.replace("move charm", "if random(1 to 100) <= fine: move charm")
    folder = game_folder(
        tmp_path, rules, MARKET_MANIFEST, 'card: [{id: charm, effect: "after shower: stop"}]'
    )
    always = "--set", "rain=100", "--set", "fine=2", "--games", 1000
    (charm,) = run_json("sim", folder, *always)["cards"]
    cells = f"{charm['appeared'] / 1000:.1%} 100.0%"
    assert f"card appears fires times Charm {cells} 1.00 " in words("sim", folder, *always)
    assert f"Charm 0.0% {cells} " in words("compare", folder, *always)


def test_cards_whose_fields_count_and_house_rules_are_simulated(tmp_path):
    rules = 'phase game:\n  total = sum(gem.worth for gem in mine)\n  end game "Counted"'
    manifest = """
        players: 1
        fields: {total: number}
        kinds: {gem: {starts_in: mine, fields: {worth: number}}, rumour: {starts_in: inn}}
        zones: {mine: {holds: gem, seen_by: everyone}, inn: {holds: rumour, seen_by: everyone}}
    """
    cards = "gem: [{id: ruby, worth: 1, text: Shiny.}]\nrumour: [{id: gossip, text: Steal a gem.}]"
    rich = "cards: {gem: [{id: rich, worth: 9, text: Nine.}], rumour: [{id: lie, text: Lose a gem.}]}"
    folder = game_folder(tmp_path, rules, manifest, cards, {"rich": rich})
    found = run_json("sim", folder, "--with", "rich", "--games", 2)
    assert (found["not_simulated"], sorted(found["text_ignored"])) == (["gossip"], ["lie", "ruby"])
