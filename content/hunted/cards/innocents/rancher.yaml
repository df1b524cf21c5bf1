figure:
  - id: rancher
    origin: partly printed
    role: Pins Hunters down, and clears monsters away.
    letter: R
    side: innocents
    health: 80
    weapons: [shotgun, lasso]
    abilities: [wrangler]
    forms: [bull]

weapon:
  - {id: shotgun, origin: invented, damage: 15, range: 2}
  - {id: horns, origin: invented, damage: 25}

  - id: lasso
    origin: invented
    damage: 10
    range: 3
    text: "{damage} damage, range {range}. A player that it hits cannot move on their next turn."
    effect: |
      after hit(defender, weapon) if weapon is this and defender.owner is not none: snare(defender.owner)

ability:
  - id: wrangler
    origin: invented
    text: +1 to your defence rolls, and +2 to your attack rolls against monsters.
    effect: |
      modify attack_roll(attacker, defender) if attacker.owner is me and defender in monsters: add 2
      modify defence_roll(defender) if defender.owner is me: add 1

form:
  - id: bull
    origin: invented
    weapons: [horns]
    text: Fight with the Horns ({horns.damage} damage). +2 to your movement rolls, and to your attack roll after moving 3 or more tiles away.
    effect: |
      moves(2)
      modify attack_roll(attacker) if attacker.owner is me and me.moved >= 3: add 2
