format: 1
name: Spellyard
text: A duel of creatures and spells, in which whatever attacks lays itself open.
players: 2

types:
  colour: [ember, tide, grove, dusk]
  sort: [creature, spell, trick, aura]
  keyword: [swift, guard, flying, venom, drain]
  aim: [friend, enemy, anyone, anything, stacked]

kinds:
  player:
    fields:
      life: {type: number, default: 20}
      wells: {type: number, default: 1, text: The mana that each of your turns starts with.}
      mana: {type: number, text: What you do not spend is left for tricks on your opponent's turn.}
  card:
    active_in: [field, auras]
    fields:
      colour: {type: colour, default: none}
      sort: sort
      cost: number
      power: {type: number, default: 0}
      health: {type: number, default: 0}
      keywords: list of keyword
      aim: {type: aim, default: none}
      play: steps
      arrival: steps
      wounds: {type: number, default: 0}
      ready: {type: yes/no, text: 'It can attack, and only a guard can be attacked while ready.'}
      target: card or player

zones:
  deck: {holds: card, per: player, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner, item_label: "{name} ({price(this)} mana {sort})"}
  field: {holds: card, per: player, seen_by: everyone, item_label: "{name} {power(this)}/{health(this)}"}
  grave: {holds: card, per: player, seen_by: everyone}
  stack: {holds: card, seen_by: everyone, keeps_owner: yes}
  auras: {holds: card, per: card, seen_by: everyone, keeps_owner: yes}

decks:
  zone: deck
  size: 30
  most_copies: 3
  most_different: {colour: 2}

phrases:
  hurt: "deal {amount} damage to {target}"
  dies: ["destroy {card}", "{card} dies"]
  bury: "cancel {card}"
  recall: "return {card} to its owner's hand"
  cast: "{player} plays {card}"
  attack: "{card} attacks"
  rival: "{player}'s opponent"
  price: "{card} costs {value}"
  has: "{card} has {keyword}"
  field: [creatures, in play]
  auras: the enchanted creature
  play: ""
  arrival: when you play this
  card.target: "{aim}"
  friend: target creature of yours
  enemy: target enemy creature
  anyone: target creature
  anything: your opponent or target enemy creature
  stacked: target card on the stack

table:
  summary:
    - Bring your opponent from 20 life to none. You start with one well. Each turn you gain another, up to 8, fill your mana to that number and draw a card.
    - Then play cards and attack, in any order. Whoever goes second starts with a Wolf and 2 more life.
    - A creature is ready from your next turn, or at once if it is swift. A ready creature can attack your opponent, or one of
      their creatures that is not ready. It is then not ready until your next turn. Creatures strike each other, and wounds last.
    - Guards must be attacked first, ready or not, unless the attacker is flying. Venom kills any creature that it strikes.
      Drain gains you life equal to the creature's power when it strikes.
    - Any card or attack can be answered with one trick, paid for with mana that you kept. A trick can be answered too, and
      the latest takes effect first. An aura stays on its creature.
    - After 20 rounds, the most life wins.
  goals: [Bring your opponent to 0 life]
  seats: ["♥ {player.life}", "mana {player.mana} of {player.wells}"]
  scores: ["♥ {player.life}"]
  order: [stack, field, hand]
  piles: [deck, grave]
  detail: [hand, field, auras, stack]
  printed: [power, health, keywords]
  hide: [wounds]
  colours: {ember: orange, tide: blue, grove: green, dusk: purple}

print:
  kinds:
    card: {show: [cost, sort, power, health, keywords]}
  tokens:
    - {name: Wound, copies: 30, colour: red}
    - {name: Well, copies: 16, colour: blue}

goals:
  - each seat wins 45 to 55%
  - each deck list wins 45 to 55%
