# The Thief is frail, but out of reach for half of her turns.
figure:
  - id: thief
    origin: partly printed
    letter: T
    side: innocents
    health: 45
    weapons: [dagger]
    abilities: [lockpicks, pickpocket]
    forms: [shadow]

weapon:
  - {id: dagger, origin: invented, damage: 15}

ability:
  - {id: lockpicks, origin: partly printed, effect: lock_bonus(1)}

  - id: pickpocket
    origin: invented
    text: As an action, take a part from an opponent beside you.
    effect: |
      action pickpocket during main called "Pick {victim}'s pocket":
        with victim from opponents(me) where beside(me, victim.figure.tile)
        performs steal(me, victim)

form:
  - id: shadow
    origin: partly printed
    weapons: [dagger]
    keeps: [pickpocket]
    good_for: hiding
    text: You have stealth. Keep the Dagger and Pickpocket.
    effect: stealthy
