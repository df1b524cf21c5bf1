format: 1
name: The Hunted
text: Innocents search chests for the parts of an escape machine, while Hunters try to kill them or destroy the parts.
players: 2 to 8
referees: [game_master]

goals:
  - each side wins 42 to 58%
  - each character wins 40 to 60%
  - unfinished at most 2%
  - {goal: ending.The machine is built at least 25%, players: 3 to 8}
  - {goal: 10 to 20 rounds, players: 2}
  - {goal: 20 to 50 rounds, players: 3 to 8}
  - {goal: no figure beyond 8 points, players: 4}

options:
  parts_to_build: {text: The parts that complete the machine., default: 6, min: 1, max: 14}
  parts_to_destroy: {text: The parts that the Hunters must destroy., default: 9, min: 1, max: 14}
  lock: {text: The lowest roll that opens a chest., default: 4, min: 1, max: 6}
  chest_count: {text: How many chests the game master sets out., default: 32, min: 0, max: 40}
  larger_side:
    text: Who gets the last player when the count is odd.
    choices: [innocents, hunters]
    default: innocents
  health_3: {text: "Health with three players, in percent of a card's.", default: 145, min: 100, max: 1000}
  health_4: {text: "Health with four players, in percent of a card's.", default: 320, min: 100, max: 1000}
  health_5: {text: "Health with five players, in percent of a card's.", default: 145, min: 100, max: 1000}
  health_6: {text: "Health with six players, in percent of a card's.", default: 235, min: 100, max: 1000}
  health_7: {text: "Health with seven players, in percent of a card's.", default: 145, min: 100, max: 1000}
  health_8: {text: "Health with eight players, in percent of a card's.", default: 195, min: 100, max: 1000}
  outnumbered_3: {text: "The smaller side's health with three players, in percent of a card's.", default: 500, min: 100, max: 1000}
  outnumbered_5: {text: "The smaller side's health with five players, in percent of a card's.", default: 330, min: 100, max: 1000}
  outnumbered_7: {text: "The smaller side's health with seven players, in percent of a card's.", default: 260, min: 100, max: 1000}
  action_timing:
    text: A player acts after moving, instead of moving, or either before or after.
    choices: [after_move, instead_of_move, before_or_after]
    default: after_move
  exact_move: {text: A player must use every step of the roll., default: no}
  tie:
    text: A tied combat roll misses, or is rolled again.
    choices: [miss, reroll]
    default: miss
  failed_chest:
    text: A broken lock takes its chest out of play, or leaves it to be opened without a roll.
    choices: [remove, unlock]
    default: remove
  chest_refill: {text: The chests come back when the last has gone and the deck still holds parts., default: no}
  machine:
    text: Parts are fitted beside the machine's site, or anywhere.
    choices: [site, anywhere]
    default: site
  engineer_only: {text: "While the Engineer lives, nobody else may fit parts.", default: no}
  handover: {text: A player may hand parts to a teammate beside them., default: yes}
  death_loot:
    text: The parts of a player killed in combat go to the closest player, to the killer, or to the ground.
    choices: [closest, killer, dropped]
    default: closest
  monster_timing:
    text: Monsters act at the end of each round, or straight after their quarry's turn.
    choices: [round_end, after_quarry]
    default: round_end
  orphan_monster:
    text: A monster whose quarry dies leaves play, stands idle, or turns on the closest player.
    choices: [vanish, idle, retarget]
    default: vanish
  morph_turns: {text: How many of a player's turns a morph lasts., default: 2, min: 1, max: 1000}
  morph_cooldown: {text: How many turns a player then waits to morph again., default: 2, min: 0, max: 1000}
  attack_ends_stealth: {text: Attacking ends a player's stealth until they next morph., default: no}
  round_cap: {text: The game stops unfinished after this many rounds., default: 200, min: 1, max: 1000}

types:
  side: [innocents, hunters]
  purpose: [fighting, travelling, hiding]

fields:
  rounds: {type: number, label: round}

kinds:
  player:
    label: "{figure}"
    fields:
      side: side
      figure: figure
      morph_wait: {type: number, label: next morph in}
      moved: {type: number, text: How far the player has come this turn.}
      exposed: {type: yes/no, text: The player has given up their stealth by attacking.}

  # Whatever stands on the map and fights: a character, or a monster, which has no side.
  figure:
    text: "{role} {health} HP. Weapons: {weapons}. Abilities: {abilities}. Forms: {forms}."
    symbol: "{letter}"
    starts_in: cast
    active_in: [playing_as, monsters]
    fields:
      letter: {type: text, text: How it is drawn on the map.}
      role: {type: text, text: How a character plays.}
      side: {type: side, default: none}
      health: number
      weapons: list of weapon
      abilities: list of ability
      forms: list of form
      extra_health: {type: number, default: 0, text: What the number of players adds to its health.}
      hp: {type: number, default: 0, label: HP}
      tile: {type: tile, default: none, label: at}
      quarry: {type: player, label: pursuing}
      rolled: {type: number, default: 0, text: Its latest die roll.}

  weapon:
    text: "{damage} damage, range {range}."
    starts_in: spare_weapons
    active_in: [weapons]
    fields:
      damage: number
      range: {type: number, default: 1}

  ability:
    starts_in: spare_abilities
    active_in: [abilities]

  form:
    starts_in: spare_forms
    active_in: [form]
    fields:
      weapons: {type: list of weapon, text: "Every weapon that works in this form, kept ones included."}
      keeps: {type: list of ability, text: The abilities that still work in this form.}
      good_for: {type: purpose, default: fighting, text: When the guided bot takes this form.}

  loot:
    symbol: "*"
    starts_in: deck
    fields:
      monster: {type: figure, default: none, text: "A card with no monster is a part, unless `is_part` says otherwise."}

  chest:
    symbol: $
    starts_in: spare_chests
    fields:
      tile: {type: tile, default: none}
      unlocked: yes/no

  tile:
    fields:
      nook: {type: yes/no, text: A usual place for a chest.}
      camp: {type: side, default: none, text: The side that starts here.}
      stocked: {type: yes/no, text: The game master put a chest here at the start.}

zones:
  deck: {holds: loot, seen_by: nobody, label: loot deck}
  fitted: {holds: loot, seen_by: everyone}
  destroyed: {holds: loot, seen_by: everyone}
  discard: {holds: loot, seen_by: everyone}
  chests: {holds: chest, seen_by: everyone}
  spare_chests: {holds: chest, seen_by: everyone}
  monsters: {holds: figure, seen_by: everyone}
  cast: {holds: figure, seen_by: everyone}
  spare_weapons: {holds: weapon, seen_by: everyone}
  spare_abilities: {holds: ability, seen_by: everyone}
  spare_forms: {holds: form, seen_by: everyone}

  playing_as: {holds: figure, per: player, seen_by: everyone, label: figure}
  form: {holds: form, per: player, seen_by: everyone}
  weapons: {holds: weapon, per: player, seen_by: everyone}
  abilities: {holds: ability, per: player, seen_by: everyone}
  parts: {holds: loot, per: player, seen_by: everyone}
  ground: {holds: loot, per: tile, seen_by: everyone}

boards:
  map:
    holds: tile
    legend:
      ".": {}
      "#": wall
      ":": {nook: yes}
      ">": {camp: innocents}
      "<": {camp: hunters}
      "@": {id: the-machine, name: the machine}
      "O": {id: the-void, name: the void}
    grid: |
      : . : . : # : . . . : # : . : . :
      . . . . . # . . . . . # . . . . .
      : . . . . . . . @ . . . . . . . :
      # # : . : # . . . . . # : . : # #
      : . . . . # : . . . : # . . . . :
      > . . . . . . . # . . . . . . . <
      > > . . : . . : # : . . : . . < <
      > . . . . . . . # . . . . . . . <
      : . . . . # : . . . : # . . . . :
      # # : . : # . . . . . # : . : # #
      : . . . . . . . O . . . . . . . :
      . . . . . # . . . . . # . . . . .
      : . : . : # : . . . : # : . : . :

print:
  kinds:
    figure:
      - {as: sheet, size: jumbo, show: [side, health, role, weapons, abilities, forms]}
      - token
    weapon: {as: none, show: [damage, range]}
    ability: none
    form: {as: none, show: [text]}
    loot: {size: mini}
    chest: token
  tokens:
    # Enough for eight players and every monster at full health, with change. All damage comes in fives.
    - {name: 5 HP, icon: ♥, colour: pink, copies: 20}
    - {name: 10 HP, icon: ♥, colour: orange, copies: 20}
    - {name: 20 HP, icon: ♥, colour: red, copies: 24}
    - {name: 50 HP, icon: ♥, colour: purple, copies: 28}
    - {name: Die, as: die, colour: white, copies: 2}

table:
  detail: [form, weapons, abilities, monsters]
  hide: [figure, extra_health, moved, exposed, rolled, stocked, discard, chests, cast,
         spare_chests, spare_weapons, spare_abilities, spare_forms]
  order: [deck, fitted, destroyed, monsters]
  piles: [deck, fitted, destroyed]
  dice: [rolled]
  colours: {innocents: blue, hunters: red, figure: black, weapon: brown, ability: teal, form: purple,
            part: yellow, loot: brown, nook: brown, the-machine: green, the-void: purple}
  icons: {chest: 📦, part: 🔩, the-machine: 🚀, the-void: 🌀, hp: ♥}
  summary:
    - On your turn you may morph into your form, then you roll a die and move up to that many squares, and then you
      take one action, such as opening a chest, attacking, or using a part.
    - A chest beside you opens on {lock} or more. It holds a part, or a monster that pursues whoever opened it.
    - In an attack both sides roll a die. If the attacker's is higher, the weapon does its damage. A player with no
      health (HP) left is out, but still shares their side's win.
    - A card's health is for two players. With 3 to 8 you start with {health_3}, {health_4}, {health_5}, {health_6},
      {health_7} or {health_8}% of it, to the nearest 5. With 3, 5 or 7 the smaller side has {outnumbered_3},
      {outnumbered_5} or {outnumbered_7}% instead.
    - The Innocents win by fitting {parts_to_build} parts to the machine, or when every Hunter is dead. A failed
      fitting costs {shock_damage} HP.
    - The Hunters win by throwing {parts_to_destroy} parts into the void, or when every Innocent is dead. A failed
      throw hands the part to an Innocent.
  goals:
    - "Innocents: {count(fitted)} of {parts_to_build} parts fitted"
    - "Hunters: {count(destroyed)} of {parts_to_destroy} parts destroyed"
    - Or be the last side alive.
  seats:
    - {text: "{player.figure.hp} HP", if: not player.out}
    - {text: dead, if: player.out}
    - {text: "parts {count(player.parts)}", if: player.parts is not empty}
  scores:
    - "{player.side}"
    - {text: "{player.figure.hp} of {full_health(player.figure)} HP", if: not player.out}
    - {text: dead, if: player.out}
