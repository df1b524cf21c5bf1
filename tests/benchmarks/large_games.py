"""Generates large games: the Exams with expansions, and a sprawling game of another shape."""

import random
import re
import shutil
from pathlib import Path

EXAMS = Path(__file__).parents[2] / "content" / "exams"
# These count the cards in the box, or deal from all of them.
ABOUT_THE_BOX = ("setup.yaml",)
# The file of prop cards that other scenarios name.
PROPS = "dummies"
# With these, an expansion has about as many lines of rules as the Exams.
THEMES = 60
TERMS = [
    "{who}.rerolls",
    "{who}.wounds",
    "{who}.seat",
    "count({who}.pool)",
    "count({who}.trophies)",
    "{who}.reflex[green]",
    "player_count",
    "rounds",
]
MOMENTS = ["fail", "heal", "wound", "eliminate", "claim", "refresh", "gain_rerolls", "spend_reroll"]
THEME = """
value worth_{name}(player) = {worth}

event honour_{name}(player, size) called "honour {{size}}":
  if size > worth_{name}(player): player.honour += {prize}
  else: player.honour -= 1

effect theme_{name}(size) called "honour {{size}} after {moment}":
  after {moment}(player) if player is me and {test} < size: honour_{name}(size)
  modify worth_{name}(player) if player is me: add size

rule custom_{name}:
  modify worth_{name}(player) if player.honour > {bound}: at most {bound}
"""


def write_expanded_exams(folder, times):
    """Each expansion has every card, scenario and house rule again under new ids, and rules of its own.

    Its cards keep what they do, so that their scenarios hold, and gain an effect that no other card has.
    """
    shutil.copytree(EXAMS, folder)
    _edit(folder / "game.yaml", "      wounds: number\n", "      wounds: number\n      honour: number\n")
    cards = [path for path in _files("cards") if path.name != "supplies.yaml"]
    scenarios = [path for path in _files("scenarios") if path.name not in ABOUT_THE_BOX]
    house_rules = _files("house-rules")
    ids = {id_ for path in cards + scenarios for id_ in re.findall(r"\bid: ([a-z][\w-]*)", path.read_text())}
    names = ids | {path.stem for path in house_rules} | {PROPS} | {id_.replace("-", "_") for id_ in ids}
    # A card may share its id with an action of its own, which keeps its name.
    named = re.compile(rf"(?<![\w.-])({'|'.join(sorted(names, key=len, reverse=True))})(?![\w-])")
    for number in range(2, times + 1):
        luck, themes = random.Random(number), [f"{number}_{theme}" for theme in range(THEMES)]
        _write(folder / "rules" / f"set-{number}.rules", "".join(_theme(name, luck) for name in themes))
        for path in cards + scenarios + house_rules:
            text = named.sub(lambda found, n=number: _in_set(found[1], n), path.read_text())
            if path in cards:
                text = _with_more_effects(text, number, themes, luck)
            elif path in scenarios:
                # The cards have new names, which the log would show.
                text = re.sub(r"(?m)^ *- log has: \w+ wins nothing\n", "", text)
            _write(folder / path.relative_to(EXAMS).with_stem(_in_set(path.stem, number)), text)
    return folder


def _in_set(name, number):
    return f"{name}{number}"


def _formula(who, luck):
    one, other = (term.format(who=who) for term in luck.sample(TERMS, 2))
    return f"{one} {luck.choice('+-*')} {other} + {luck.randrange(9)}"


def _theme(name, luck):
    formulas = {"worth": _formula("player", luck), "prize": _formula("player", luck)}
    return THEME.format(
        name=name,
        moment=luck.choice(MOMENTS),
        test=_formula("me", luck),
        bound=luck.randrange(99),
        **formulas,
    )


def _with_more_effects(text, number, themes, luck):
    def one_more(found):
        themes.append(theme := themes.pop(0))
        return f"{found[1]}: |\n      theme_{theme}({_formula('me', luck)})\n      {found[2] or ''}"

    text = re.sub(r"\bname: [^,\n]*", rf"\g<0>-{number}", text)
    return re.sub(r"(?m)^(    (?:effect|condition)): (?:\|\n      |(.*))", one_more, text)


SIDE, DESIGNS, COPIES, PLAYERS, ROUNDS = 32, 400, 10, 16, 150
SPRAWL = """\
format: 1
name: Sprawl
players: 2 to {players}
options:
  length: {{default: {rounds}, min: 1}}
types: {{trade: [ore, wood, wool, salt]}}
fields: {{rounds: number}}
kinds:
  player:
    fields:
      gold: number
      tile: tile
  ware:
    label: "{{name}} ({{price(this)}})"
    text: "Sells for {{worth}} in {{trade}}."
    symbol: "*"
    starts_in: deck
    active_in: [stall]
    fields: {{worth: number, trade: trade}}
  tile:
    fields:
      visits: {{type: number, default: 0}}
zones:
  deck: {{holds: ware, seen_by: nobody}}
  sold: {{holds: ware, seen_by: everyone}}
  hand: {{holds: ware, per: player, seen_by: owner}}
  stall: {{holds: ware, per: player, seen_by: everyone}}
  ground: {{holds: ware, per: tile, seen_by: everyone}}
table:
  piles: [deck, sold]
boards:
  land:
    holds: tile
    legend: {{".": {{}}, "#": wall}}
    grid: |
{grid}
"""
SPRAWL_RULES = """\
phase game:
  shuffle deck
  for tile in land: draw from deck to tile.ground
  for player in players:
    player.tile = random(land)
    draw 40 from deck to player.hand
  repeat length times:
    rounds += 1
    for player in players: turn(player)
  end game "Richest" won by first(player in players by highest player.gold)

phase turn(player):
  player chooses tile from reach(player.tile, 3, []) asking "Go where?"
  travel(player, tile)
  player may choose ware from player.hand asking "Sell what?": sell(player, ware)
  draw from deck to player.hand

event travel(player, tile):
  player.tile = tile
  tile.visits += 1
  move tile.ground to player.hand

event sell(player, ware):
  player.gold += price(ware)
  say "{player} sells {ware}, and has {player.gold}."
  move ware to player.stall
  if count(player.stall) > 8: move first(player.stall) to sold

value price(ware) = ware.worth

advice turn.tile = count(tile.ground)
advice turn.ware = ware.worth

report gold(player) = player.gold
"""
SPRAWL_EFFECTS = [
    "after sell(player, ware) if player is not me and ware.worth is {a}: me.gold += {b}",
    "modify price(ware) if ware.trade is {trade} and ware.worth is {a}: add {b}",
    "after travel(player, tile) if player is me and tile.visits > {a}: me.gold += {b}",
]
SPRAWL_SCENARIOS = """\
- name: A sale pays the ware's worth
  given: {p1.hand: [plain-ware as sample]}
  steps:
    - run: sell(p1, sample)
    - expect: p1.gold is 3

- name: What do two draws sell for?
  given: {deck: [plain-ware, ware-0, ware-1, ware-2, ware-3]}
  shuffled: [deck]
  steps:
    - run: draw 2 from deck to p1.hand
  odds: sum(ware.worth for ware in p1.hand)
"""


def write_sprawl(folder):
    """The most players and the largest board allowed, with thousands of cards in play for a long match."""
    luck = random.Random(1)
    grid = "\n".join(f"      {' '.join(luck.choices('.#', (15, 1), k=SIDE))}" for _ in range(SIDE))
    cards = "ware:\n  - {id: plain-ware, worth: 3, trade: ore}\n"
    for number in range(DESIGNS):
        trade, wanted = luck.choices(["ore", "wood", "wool", "salt"], k=2)
        effect = luck.choice(SPRAWL_EFFECTS).format(a=luck.randint(1, 9), b=luck.randint(1, 9), trade=wanted)
        cards += (
            f"  - id: ware-{number}\n    copies: {COPIES}\n    worth: {luck.randint(1, 9)}\n"
            f"    trade: {trade}\n    effect: |\n      {effect}\n"
        )
    _write(folder / "game.yaml", SPRAWL.format(players=PLAYERS, rounds=ROUNDS, grid=grid))
    _write(folder / "rules" / "game.rules", SPRAWL_RULES)
    _write(folder / "cards" / "wares.yaml", cards)
    _write(folder / "scenarios" / "odds.yaml", SPRAWL_SCENARIOS)
    _write(folder / "house-rules" / "short.yaml", f"name: Short\nset: {{length: {ROUNDS - 1}}}\n")
    return folder


def _files(part):
    return sorted((EXAMS / part).rglob("*.yaml"))


def _edit(path, old, new):
    _write(path, path.read_text().replace(old, new, 1))


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
