"""A game with house rules takes over the work on the plain game, and is just what it would be if checked alone."""

from dataclasses import fields, is_dataclass, replace
from textwrap import dedent, indent

import pytest

from rulewright.dsl import ContentError, GameFiles, check_game, read_game_files
from rulewright.dsl.checking.warnings import find_warnings
from rulewright.dsl.loading import read_content
from rulewright.dsl.reading.files import house_rules_of
from rulewright.dsl.source import Entry, SourceFile, Span
from rulewright.workbench.games import find_game
from support import tiny_files

MANIFEST = """
players: 2 to 3
types: {colour: [red, blue]}
options: {goal: {default: 5}}
kinds:
  player: {fields: {score: number}}
  cost: {part: true, fields: {size: number}}
  gem: {starts_in: bag, fields: {colour: colour}}
  card:
    starts_in: field
    active_in: [field]
    label: "{name} worth {worth(this)}"
    fields: {costs: list of cost, prize: steps}
zones:
  field: {holds: card, seen_by: everyone}
  bag: {holds: gem, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
"""
RULES = """
phase game:
  for player in players: turn(player)
  end game "Done"
phase turn(player):
  player chooses card from field: gain(player, worth(card) + goal)
  player chooses action during main
advice turn.card = worth(card)
event gain(player, amount) called "gain {amount}": player.score += amount
event sulk(player): player.score = 0
value worth(card) = base + count(card.costs)
value base = 1
value tint = ruby.colour
effect extra(n): modify worth: add n
rule pity:
  after sulk(player): gain(player, 1)
action rest during main:
  sulk(me)
"""
CARDS = """
gem:
- {id: ruby, colour: red}
card:
- {id: plain, costs: [{size: 1}], prize: sulk}
- {id: rich, effect: extra(2), prize: gain(3)}
- {id: picky, effect: 'after sulk(player): player chooses n from 1 to 3'}
- {id: vain, text: 'Likes {ruby}.', starts_in: hand}
- {id: wary, effect: 'forbid sulk if 3-goal > 0'}
"""
HOUSE_RULES = [
    "rules: replace value base = 2",
    "rules: replace value base = yes",
    "rules: 'replace value worth(card) = 0'",
    "rules: 'replace event gain(player, amount) called \"win {amount}\": stop'",
    "rules: 'replace event gain(player): stop'",
    "rules: 'replace phase turn(player): player chooses card from players'",
    "rules: 'replace effect extra(n): modify base: add n'",
    "rules: remove rule pity",
    "rules: remove advice turn.card",
    "rules: replace advice turn.card = 4",
    "rules: advice picky.n = n",
    "rules: advice rest = 1",
    "rules: value ruby = first(bag)",
    "rules: value count(card) = 7",
    "rules: value base = 3",
    "rules: value broken = (",
    "set: {goal: 9}",
    "players: 2",
    "fields: {ruby: number}",
    "fields: {tint: number}",
    "options: {ruby: {default: 1}}",
    "options: {mode: {default: ruby, choices: [ruby, jade]}}",
    "types: {mood: [red, ruby]}",
    "kinds: {card: {fields: {base: {type: number, default: 4}}}}",
    "kinds: {card: {active_if: goal > 1}}",
    "kinds: {card: {active_in: [hand]}}",
    "kinds: {card: {label: 'Card'}}",
    "kinds: {gem: {fields: {weight: {type: number, default: 4}}}}",
    "kinds: {gem: {fields: {weight: number}}}",
    "kinds: {cost: {fields: {kept: yes/no}}}",
    "kinds: {player: {fields: {luck: number}}}",
    "kinds: {coin: {}}",
    "zones: {hand: {holds: card, seen_by: everyone, item_label: 'A {name}'}}",
    "cards: {gem: [{id: jade, colour: blue}]}",
    "change: {ruby: {colour: blue}}",
    "change: {ruby: {copies: 2}}",
    "change: {rich: {effect: forbid gain}}",
    "remove: [ruby]",
    "remove: [picky]",
]


def anatomy(game):
    """All that a checked game holds, with each object numbered as it is first met, so that a stale one shows."""
    numbers, met, lines = {}, [], []

    def shown(value):
        match value:
            case Span():
                return str(value), value.text
            case Entry():
                return shown(value.span)
            case SourceFile():
                return value.path
            case dict():
                return [(shown(key), shown(item)) for key, item in value.items()]
            case list() | tuple():
                return list(map(shown, value))
            case set():
                return sorted(str(numbers.get(id(item), item)) for item in value)
            case _ if is_dataclass(value) and type(value).__eq__ is not object.__eq__:
                return [type(value).__name__, *(shown(getattr(value, f.name)) for f in fields(value))]
            case _ if is_dataclass(value):
                if id(value) not in numbers:
                    numbers[id(value)] = len(met)
                    met.append(value)
                return f"#{numbers[id(value)]}"
        return value

    shown(replace(game, assigned=set()))
    for value in met:
        lines.append([type(value).__name__, *(shown(getattr(value, f.name)) for f in fields(value))])
    return [*lines, shown(game.assigned), *map(str, find_warnings(game))]


def outcome(files):
    try:
        return anatomy(check_game(files))
    except ContentError as error:
        return str(error)


def check_against_alone(plain, house_rules):
    before = outcome(plain)
    assert not isinstance(before, str), before
    shared = outcome(GameFiles(plain.own, house_rules))
    copies = ({name: replace(file) for name, file in files.items()} for files in (plain.own, house_rules))
    assert shared == outcome(GameFiles(*copies))
    assert shared != before == outcome(plain)


def house_rule(text):
    return {"extra": SourceFile("extra.yaml", text)}


@pytest.mark.parametrize("text", HOUSE_RULES)
def test_each_sort_of_house_rule(text):
    check_against_alone(tiny_files(RULES, MANIFEST, CARDS), house_rule(text))


def test_replacing_each_declaration():
    plain = tiny_files(RULES, MANIFEST, CARDS)
    for declared in read_content(plain).declarations.sorts.values():
        for declaration in declared.values():
            text = indent(f"replace {dedent(declaration.node.text)}", "  ")
            check_against_alone(plain, house_rule(f"rules: |\n{text}"))


@pytest.mark.parametrize(
    ("game", "name"),
    [(game, name) for game in ("exams", "hunted") for name in house_rules_of(find_game(game))],
)
def test_the_bundled_house_rules(game, name):
    files = read_game_files(find_game(game), [name])
    check_against_alone(GameFiles(files.own, {}), files.house_rules)


def test_only_what_a_house_rule_touches_is_checked_again():
    files = tiny_files(RULES, MANIFEST, CARDS)
    plain = check_game(files)
    text = "rules: replace value base = 2\nkinds: {player: {fields: {luck: number}}}"
    game = check_game(GameFiles(files.own, house_rule(text)))
    routines, before = game.events | game.values, plain.events | plain.values
    assert {name for name in routines if routines[name] is before[name]} == {"gain", "sulk", "tint"}
    remade = {
        card.id for (card, _), writing in game.writings.items() if writing not in plain.writings.values()
    }
    assert remade == {"rich"}
