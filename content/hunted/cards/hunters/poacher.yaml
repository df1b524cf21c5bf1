figure:
  - id: poacher
    origin: invented
    role: Prises parts out of chests and out of hands.
    letter: P
    side: hunters
    health: 130
    weapons: [hook]
    abilities: [crowbar]
    forms: [ogre]

weapon:
  - id: hook
    origin: invented
    damage: 5
    text: "{damage} damage, range {range}. Take a part from a player that it hits by 4 or more."
    effect: |
      before hit(attacker, defender, weapon) if weapon is this and margin(attacker, defender) >= 4:
        if defender.owner is not none and can steal(me, defender.owner): steal(me, defender.owner)

  - id: club
    origin: invented
    damage: 20
    text: "{damage} damage, range {range}. When it hits, other opponents and monsters beside you lose 10 HP."
    effect: |
      after hit(defender, weapon) if weapon is this:
        for target in targets_near(me, me.figure, 1) without defender: hurt(target, 10, me.figure)

ability:
  - {id: crowbar, origin: invented, effect: lock_bonus(1)}

form:
  - id: ogre
    origin: invented
    weapons: [club]
    text: "Fight with the Club: {club.text}"
