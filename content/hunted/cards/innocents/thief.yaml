figure:
  - id: thief
    origin: partly printed
    role: Frail and light-fingered, and out of reach half the time.
    letter: T
    side: innocents
    health: 65
    weapons: [dagger]
    abilities: [lockpicks, pickpocket]
    forms: [shadow]

weapon:
  - id: dagger
    origin: invented
    damage: 10
    text: "{damage} damage, range {range}. +3 to your attack rolls against players."
    effect: |
      modify attack_roll(attacker, defender) if attacker.owner is me and defender not in monsters: add 3

ability:
  - {id: lockpicks, origin: partly printed, effect: lock_bonus(1)}

  - id: pickpocket
    origin: invented
    text: Once a game, as an action, roll a die. On 4 or more, take a part from an opponent beside you.
    effect: |
      action pickpocket during main called "Pick {victim}'s pocket":
        with victim from opponents(me) where beside(me, victim.figure.tile) and can steal(me, victim)
        once per game
        roll(me.figure)
        say "{me} reaches for {victim}'s pocket, and rolls {me.figure.rolled}."
        if me.figure.rolled >= 4: steal(me, victim)

form:
  - id: shadow
    origin: partly printed
    good_for: hiding
    text: You have stealth, but no weapon, and you creep at most 2 tiles.
    effect: |
      stealthy
      modify speed(figure) if figure.owner is me: at most 2
