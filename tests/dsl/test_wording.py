"""Card text that is made from rules. Each expected text is what a designer would write for those rules."""

import json

import pytest

from rulewright.dsl import check_game
from rulewright.dsl.checking.warnings import find_warnings
from rulewright.dsl.wording.cards import MISSING, CardTexts
from support import tiny_files, tiny_game

MANIFEST = """\
players: 2
types:
  sort: [creature, spell, aura]
  keyword: [flying, haste]
  aim: [nothing, unit, anything, foe]
  boon: [cards, health]
kinds:
  player: {fields: {life: number, mana: number, coins: number}}
  card:
    starts_in: deck
    active_in: [field, auras]
    fields:
      sort: {type: sort, default: creature}
      cost: {type: number, default: 1}
      power: {type: number, default: 0}
      toughness: {type: number, default: 0}
      keywords: list of keyword
      aim: {type: aim, default: nothing}
      target: {type: card, default: none}
      tapped: yes/no
      resolve: steps
zones:
  deck: {holds: card, per: player, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
  field: {holds: card, per: player, seen_by: everyone}
  grave: {holds: card, per: player, seen_by: everyone}
  auras: {holds: card, per: card, seen_by: everyone}
"""
PHRASES = """\
phrases:
  burn: "deal {amount} damage to {card}"
  hurt: "deal {amount} damage to {player}"
  dies: ["destroy {card}", "{card} dies"]
  arrives: "{card} enters play"
  bounce: "return {card} to its owner's hand"
  summon: "summon a {card.power}/{card.toughness} {card}"
  tidy: ""
  rival: "{player}'s opponent"
  units: creatures
  gamble.answer: [you win, you lose]
  dies.card: creature
  targets: any target
  zap: "deal {amount} damage to {target}"
  field: [creatures, in play]
  auras: the enchanted creature
  price: "{card} costs {player} {value}"
  appetite: "{player} needs {value} food"
  card.target: "{aim}"
  card.tapped: ["tap {card}", "untap {card}"]
  unit: target creature
  anything: any target
"""
RULES = """\
phase game: turn(start_player)
phase turn(player): player chooses any actions during main
value rival(player) = next_player(player)
value units = [card for player in players for card in player.field]
value power(card) = card.power
value toughness(card) = card.toughness
value has(card, keyword) = keyword in card.keywords
value price(player, card) = card.cost
value odd(card, other: card) = card.cost - other.cost
value appetite(player) = 2
value targets = units plus players
event zap(target: card or player, amount): stop
event burn(card, amount): stop
event hurt(player, amount): player.life -= amount
event pay(player, amount) needs player.mana >= amount: player.mana -= amount
event draw_cards(player, amount): draw amount from player.deck to player.hand
event dies(card): move card to box
event arrives(card): stop
event attack(card): stop
event block(card, attacker: card): stop
event bounce(card): stop
event counter(card): stop
event summon(player, card): stop
event tidy: stop
event gain(player, keyword, amount): stop
event gamble(player): give random(1 to 2) is 1
event mix(card, amount, other: card, times): stop
"""
STEPS = {
    "burn(this.target, 3); tidy": "Deal 3 damage to any target.",
    "counter(this.target)": "Counter any target.",
    "bounce(this.target); draw_cards(1)": "Return any target to its owner's hand. Draw a card.",
    "draw 2 from me.deck to me.hand; me.life -= 2": "Draw 2 cards. Lose 2 life.",
    "hurt(rival(me), count(me.field))": "Deal 1 damage to your opponent for each of your creatures.",
    "for card in units: burn(card, 1)": "Deal 1 damage to each creature.",
    "for card in units where not has(card, flying): burn(card, 2)": "Deal 2 damage to each creature without flying.",
    "for card in rival(me).field: card.tapped = yes": "Tap each of your opponent's creatures.",
    "for player in players: draw_cards(player, 2)": "Each player draws 2 cards.",
    "me chooses card from units where power(card) <= 2: dies(card)": "Destroy a creature with power 2 or less.",
    "me may choose card from me.grave where card.sort is spell: move card to me.hand": (
        "You may put a spell card from your grave into your hand."
    ),
    "me chooses up to 2 cards from me.field\nfor card in cards: card.tapped = no": (
        "Choose up to 2 of your creatures. Untap each of them."
    ),
    "me chooses card from units: burn(card, power(card))": "Choose a creature. Deal damage equal to its power to it.",
    "me chooses target from units plus players: zap(target, 3)": "Deal 3 damage to a creature or a player.",
    "me chooses target from targets: zap(target, 3)": "Deal 3 damage to any target.",
    "for foe in players without me:\n  foe chooses card from foe.hand: move card to foe.grave": (
        "Each opponent chooses a card in their hand and puts it into their grave."
    ),
    "rival(me) chooses card from rival(me).field: dies(card)": (
        "Your opponent chooses one of their creatures and destroys it."
    ),
    "me chooses keyword from every keyword: gain(keyword, 2)": "Gain 2 of a keyword.",
    "create 3 rat in me.field": "Create 3 Rats.",
    "me chooses card from me.field: create a copy of card in me.field": "Create a copy of one of your creatures.",
    "for card in units where not card.created: dies(card)": "Destroy each non-token creature.",
    "draw 3 from rival(me).deck to rival(me).grave": "Put the top 3 cards of your opponent's deck into their grave.",
    "me chooses a from me.field\nme chooses b from units\nburn(b, power(a)); burn(a, power(b))": (
        "Choose one of your creatures. Deal damage equal to its power to a creature. "
        "Deal damage equal to the second creature's power to the first creature."
    ),
    "before next turn(me): draw_cards(1)": "At the start of your next turn, draw a card.",
    "after next turn(me): me.life -= 2": "At the end of your next turn, lose 2 life.",
    "instead of next hurt(me): stop": "The next time that damage would be dealt to you, prevent that.",
    "before next dies if card.owner is me: me.life += 2": (
        "The next time that one of your creatures dies, gain 2 life."
    ),
    "during next turn(rival(me)): forbid attack": "Cards cannot attack during your opponent's next turn.",
    "if not gamble(me): me.life -= 3": "Gamble. If you lose, lose 3 life.",
    "me chooses target from units plus players without me: zap(target, 1)": (
        "Deal 1 damage to a creature or an opponent."
    ),
    "me chooses prey from units:\n  until turn ends: before dies if card is prey: draw_cards(1)": (
        "Choose a creature. Until end of turn, whenever it dies, draw a card."
    ),
    "repeat 3 times: summon(rat)": "Summon 3 1/1 Rats.",
    "me may pay(me, 2): draw_cards(1)": "You may pay 2 mana. If you do, draw a card.",
    "if me.life <= 5: me.life += 4\nelse: me.coins += 1": (
        "If you have 5 or less life, gain 4 life. Otherwise, gain a coin."
    ),
    "me chooses boon from every boon\nif boon is cards: draw_cards(2)\nelse: me.life += 5": (
        "Choose one: draw 2 cards, or gain 5 life."
    ),
    "let size = count(me.hand)\nmove me.hand to me.grave\ndraw_cards(size)": (
        "Let X be the number of cards in your hand. Put your hand into your grave. Draw X cards."
    ),
    "let lucky = this.target\nuntil turn ends or lucky leaves:\n  modify power if card is lucky: add 3\n"
    "  modify has if card is lucky and keyword is flying: set to yes": (
        "Any target gets +3 power and has flying until end of turn."
    ),
    "until turn ends: modify power if card in me.field: add 2": "Your creatures get +2 power until end of turn.",
    "until turn starts if player is me: forbid attack if card.owner is not me": (
        "Your opponent's cards cannot attack until your next turn."
    ),
}
EFFECTS = {
    "modify appetite if player is me: subtract 1": "You need 1 less food.",
    "modify power if card in me.field and card is not this: add 1": "Your other creatures get +1 power.",
    "modify power(me.field without this): add 1": "Your other creatures get +1 power.",
    "before dies(this): draw_cards(1)": "When this dies, draw a card.",
    "modify power if this in card.auras: add 2\nmodify toughness if this in card.auras: subtract 1": (
        "The enchanted creature gets +2 power and -1 toughness."
    ),
    "modify has if card in me.field and keyword is haste: set to yes": "Your creatures have haste.",
    "modify power if card is this: add count(me.hand)": "This gets +1 power for each card in your hand.",
    "modify power if card is this and me.life < 10: add 2": "This gets +2 power while you have less than 10 life.",
    "modify price if player is me and card.sort is spell: subtract 1": "Spell cards cost you 1 less.",
    "forbid attack if this in card.auras\nforbid block if this in card.auras": (
        "The enchanted creature cannot attack or block."
    ),
    "forbid block if attacker is this": "Cards cannot block this.",
    "forbid attack if power(card) > me.life": "Cards with power more than your life cannot attack.",
    "forbid block if power(card) < power(attacker)": (
        "A card cannot block a card while the first card's power is less than the second card's power."
    ),
    "forbid hurt if player is me": "Damage cannot be dealt to you.",
    "after arrives if card is this: draw_cards(1)": "When this enters play, draw a card.",
    "before dies if card is this: hurt(rival(me), 2)": "When this dies, deal 2 damage to your opponent.",
    "before dies if card in me.field and card is not this: me.life += 1": (
        "Whenever one of your other creatures dies, gain 1 life."
    ),
    "after attack if card is this:\n  me may choose other from units: other.tapped = yes": (
        "When this attacks, you may tap a creature."
    ),
    "after hurt if player is me: draw_cards(amount)": "Whenever damage is dealt to you, draw that many cards.",
    "before dies if card is not this: me.life += 1": "Whenever another creature dies, gain 1 life.",
    "before arrives if card is this:\n  me may choose model from units without this: this becomes a copy of model": (
        "When this enters play, you may have it become a copy of another creature."
    ),
    "before turn if player is me: me.coins += 2": "At the start of your turn, gain 2 coins.",
    "after draw_cards if player is not me once per turn: me.life += 1": (
        "Once per turn, whenever an opponent draws cards, gain 1 life."
    ),
    "instead of dies if card is this: move this to me.hand": "If this would die, put it into your hand instead.",
    "instead of burn if card is this: go on with amount = max(0, amount - 1)": (
        "If damage would be dealt to this, reduce the amount by 1."
    ),
    "action ping during main:\n  with card from units\n  once per turn\n  costs pay(me, 1)\n  burn(card, 1)": (
        "Once per turn, as an action, you may pay 1 mana to deal 1 damage to a creature."
    ),
}


def files(*cards, phrases=PHRASES, house_rules=None):
    rat = {"id": "rat", "power": 1, "toughness": 1, "starts_in": "box"}
    numbered = ({"id": f"c{n}", "aim": "anything", **card} for n, card in enumerate(cards))
    listed = "card:\n" + "".join(f"  - {json.dumps(card)}\n" for card in (rat, *numbered))
    return tiny_files(RULES, MANIFEST + phrases, listed, house_rules)


def texts(*cards, **more):
    game = check_game(files(*cards, **more))
    made, text = CardTexts(game), game.manifest.kinds["card"].fields["text"]
    return ["".join(made.template(game.catalogue.cards[f"c{n}"], text).pieces) for n in range(len(cards))]


def warnings(*cards, **more):
    found = find_warnings(check_game(files(*cards, **more)))
    return [w for w in found if w.code in ("stale-text", "no-text", "bad-phrase")]


@pytest.mark.parametrize(
    ("field", "expected"), [("resolve", STEPS), ("effect", EFFECTS)], ids=["steps", "effects"]
)
def test_the_usual_cards_read_as_a_designer_would_write_them(field, expected):
    assert dict(zip(expected, texts(*({field: rules} for rules in expected)), strict=True)) == expected


def test_with_no_phrases_the_names_are_read():
    cards = [
        {"resolve": "hurt(rival(me), 2); bounce(this.target)"},
        {"effect": "after arrives if card is this: draw_cards(2)"},
        {"effect": "modify power if card in me.field and card is not this: add 1"},
    ]
    assert texts(*cards, phrases="") == [
        "Your rival loses 2 life. Bounce the target.",
        "When this arrives, draw 2 cards.",
        "Other cards in your field get +1 power.",
    ]


def test_a_card_keeps_its_own_text_and_otherwise_tells_of_all_its_rules():
    rules = {"resolve": "draw_cards(1)", "effect": "forbid block if card is this"}
    assert texts({"text": "Mine.", **rules}, rules) == ["Mine.", "Draw a card. This cannot block."]


def test_steps_that_say_when_they_happen_come_after_what_always_holds():
    card = {"resolve": "this becomes a copy of rat", "effect": "forbid block if card is this"}
    assert texts(card, phrases="phrases: {resolve: when you play this}") == [
        "This cannot block. When you play this, it becomes a Rat."
    ]


def test_a_house_rule_can_change_a_phrase():
    house_rules = {"fire": 'phrases: {burn: "scorch {card} for {amount}"}'}
    assert texts({"resolve": "burn(this, 2)"}, house_rules=house_rules) == ["Scorch this for 2."]


@pytest.mark.parametrize(
    ("rules", "hinted"),
    [
        ("mix(this, 1, rat, 2)", "`mix`"),
        ("me.life += odd(this, rat)", "`odd`"),
        ("me.life += (me.mana + 1) * me.coins", "`text`"),
        ("let n = 0\nfor card in units: n += 1\ndraw_cards(n)", "`text`"),
    ],
)
def test_what_is_beyond_english_asks_for_text_and_shows_no_code(rules, hinted):
    (warning,) = warnings({"resolve": rules})
    assert (warning.code, hinted in warning.hint) == ("no-text", True)
    assert texts({"resolve": rules}) == [MISSING]
    assert not warnings({"resolve": rules, "text": "Something odd."})


def test_players_read_it_in_a_match():
    game = tiny_game(
        RULES, MANIFEST + PHRASES, "card: [{id: zap, starts_in: field, resolve: 'hurt(rival(me), 3)'}]"
    )
    view = game.start(seed=1).view(1)
    (card,) = next(zone for zone in view.players[0].zones if zone.name == "field").things
    assert card.text == "Deal 3 damage to your opponent."


@pytest.mark.parametrize(
    ("text", "rules", "said", "used"),
    [
        ("Deal 3 to any target.", "burn(this.target, 5)", "3", 5),
        ("Draw two cards.", "draw_cards(3)", "two", 3),
        ("Draw 2 cards.", "draw_cards(1)", "2", 1),
        ("Draw 2 cards and gain 2 life.", "draw_cards(2); me.life += 4", "2", 4),
        ("It gets +2 this turn.", "until turn ends: modify power: add 3", "2", 3),
    ],
)
def test_a_number_that_differs_is_pointed_out(text, rules, said, used):
    (warning,) = warnings({"text": text, "resolve": rules, "cost": 3, "name": "Odd (one"})
    assert (warning.code, warning.span.text) == ("stale-text", said)
    assert f"rules say {used}." in warning.message


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Deal 3 to any target.", "burn(this.target, 3)"),
        ("Deal {power} to any target, and 2 to you.", "burn(this.target, this.power); hurt(me, 2)"),
        ("If you have 4 life or less, draw a card.", "if me.life < 5: draw_cards(1)"),
        ("Summon 1/1 Rats, a few of them.", "repeat 3 times: summon(rat)"),
        ("Roll a die. On a 5 or 6, double your life.", "if random(1 to 6) >= 5: me.life = me.life * 2"),
        ("Draw a card. First printed in 1999.", "draw_cards(1)"),
    ],
)
def test_other_ways_to_say_the_same_raise_no_alarm(text, rules):
    assert not warnings({"text": text, "resolve": rules})


def test_a_phrase_that_fits_nothing_is_pointed_out():
    found = warnings(phrases='phrases: {burm: "x", hurt: "hit {victim}"}')
    assert [(w.span.text, w.hint) for w in found] == [
        ("burm", "Did you mean `burn`?"),
        ("{victim}", "It can quote {player}, {amount}."),
    ]


@pytest.mark.parametrize("phrase", ["hit {player} for {amount", "hit player} for {amount}"])
def test_a_phrase_with_half_a_pair_of_braces_is_pointed_out(phrase):
    (found,) = warnings(phrases=f'phrases: {{hurt: "{phrase}"}}')
    assert found.code == "bad-phrase" and "no partner" in found.message
