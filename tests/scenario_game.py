"""A small game for scenarios to be about."""

from textwrap import dedent

from command_line import game_folder

MANIFEST = """
players: 1 to 3
options:
  goal: {default: 5}
types:
  suit: [red, blue]
kinds:
  player:
    fields: {score: number}
  coin:
    label: "{suit} coin"
    starts_in: bag
    fields: {suit: suit, shine: {type: number, default: 0}}
  card:
    starts_in: deck
    active_in: [hand]
    fields: {worth: number, prize: steps, leader: {type: card, default: none}}
zones:
  bag: {holds: coin, seen_by: everyone}
  deck: {holds: card, seen_by: nobody}
  purse: {holds: coin, per: player, seen_by: everyone}
  hand: {holds: card, per: player, seen_by: owner}
"""
RULES = """
phase game:
  for player in players: throw(player)
  if any(player in players where player.score >= goal): end game "Goal" won by start_player
  end game "Time" unfinished
event throw(player): player.score += random(1 to 6) + bonus(player)
value bonus(player) = 0
event gain(player, amount): player.score += amount
event grab(player): draw from bag to player.purse
event deal(player): shuffle deck; draw from deck to player.hand
phase spend(player):
  player chooses up to 2 coins from player.purse asking "Spend coins"
  move coins to bag
phase discard(player):
  player chooses card from player.hand asking "Discard"
  move card to deck
phase act(player):
  player chooses any actions during main asking "Act"
  for coin in player.purse: coin.shine = coin.shine * 10
action polish during main called "Polish the {coin}":
  with coin from me.purse where coin.shine < 2
  coin.shine += 1
phase bid:
  each player in players secretly chooses amount from [1 to 3]: player.score += amount
event boast(player): say "{player} holds {player.hand}."
event crash(player): player.score = 1 / player.score
invariant modest = all(player in players where player.score < 100)
"""
CARDS = """
coin:
  - {id: red-coin, suit: red, copies: 4}
  - {id: blue-coin, suit: blue, copies: 4}
card:
  - {id: lucky-charm, worth: 1, effect: "modify bonus: add 2", prize: gain(1)}
  - {id: cursed-idol, worth: 2, effect: "forbid gain", prize: gain(1), leader: king}
  - {id: king, worth: 3, prize: gain(3)}
"""
HOUSE_RULES = {"generous": "rules: |\n  replace value bonus(player) = 10"}


def game_with(folder, cards=CARDS, **files):
    game_folder(folder, RULES, MANIFEST, cards, HOUSE_RULES)
    (folder / "scenarios").mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / "scenarios" / f"{name}.yaml").write_text(dedent(text), encoding="utf-8")
    return folder
