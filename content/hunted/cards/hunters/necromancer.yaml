figure:
  - id: necromancer
    origin: partly printed
    role: Keeps out of harm's way while the dead do the chasing.
    letter: N
    side: hunters
    health: 55
    weapons: [bone-staff]
    abilities: [raise-dead]
    forms: [lich, wraith]

  - id: skeleton
    origin: invented
    letter: k
    health: 10
    weapons: [rusty-sword]
    text: "{rusty_sword.damage} damage."

weapon:
  - {id: bone-staff, name: Bone Staff, origin: invented, damage: 10, range: 3}
  - {id: rusty-sword, name: Rusty Sword, origin: invented, damage: 5}

  - id: soul-drain
    name: Soul Drain
    origin: invented
    damage: 10
    range: 2
    text: "{damage} damage, range {range}. You regain 5 HP when it hits."
    effect: |
      after hit(weapon) if weapon is this: heal(me.figure, 5)

ability:
  - id: raise-dead
    name: Raise Dead
    origin: invented
    text: Twice a game, as an action, raise the Skeleton beside you. It is a monster, and pursues an opponent you name.
    effect: |
      action raise_dead during main called "Raise the Skeleton at {tile} against {victim}":
        only if skeleton not in monsters
        with tile from me.figure.tile.neighbours where is_free(tile)
        with victim from opponents(me) where not has_stealth(victim)
        2 times per game
        performs summon(skeleton, tile, victim)

form:
  - id: lich
    origin: invented
    weapons: [soul-drain]
    text: "+1 to your attack rolls. Fight with Soul Drain: {soul_drain.text}"
    effect: |
      modify attack_roll(attacker) if attacker.owner is me: add 1

  - id: wraith
    origin: invented
    weapons: [soul-drain]
    keeps: [raise-dead]
    good_for: hiding
    text: You have stealth, and +3 to your movement rolls. Fight with Soul Drain, and keep Raise Dead.
    effect: |
      stealthy
      moves(3)
