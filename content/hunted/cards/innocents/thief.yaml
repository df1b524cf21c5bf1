figure:
  - id: thief
    origin: partly printed
    role: Frail and light-fingered, and out of reach half the time.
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
