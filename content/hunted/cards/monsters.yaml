figure:
  - id: ghoul
    origin: invented
    letter: g
    health: 20
    weapons: [nails]
    text: "{nails.damage} damage."

  - id: hound
    origin: invented
    letter: h
    health: 10
    weapons: [teeth]
    text: "{teeth.damage} damage. +2 to its movement rolls."
    effect: |
      modify speed(figure) if figure is this: add 2

  - id: leech
    origin: invented
    letter: l
    health: 15
    weapons: [sucker]
    text: "{sucker.damage} damage. It regains 5 HP when it hits."
    effect: |
      after hit(attacker) if attacker is this: heal(this, 5)

  - id: mimic
    origin: invented
    letter: m
    health: 15
    weapons: [lid]
    text: "{lid.damage} damage. It moves one tile at a time."
    effect: |
      modify speed(figure) if figure is this: at most 1

  - id: spider
    origin: invented
    letter: s
    health: 10
    weapons: [web]
    text: "{web.damage} damage. A player that it hits cannot move on their next turn."
    effect: |
      after hit(attacker, defender) if attacker is this: snare(defender.owner)

  - id: wisp
    origin: invented
    letter: w
    health: 10
    weapons: [spark]
    text: "{spark.damage} damage. +1 to its defence rolls."
    effect: |
      modify defence_roll(defender) if defender is this: add 1

weapon:
  - {id: nails, origin: invented, damage: 5}
  - {id: teeth, origin: invented, damage: 5}
  - {id: sucker, origin: invented, damage: 5}
  - {id: lid, origin: invented, damage: 10}
  - {id: web, origin: invented, damage: 5}
  - {id: spark, origin: invented, damage: 5}
