figure:
  - id: medic
    origin: invented
    role: Keeps the team alive through shocks and sieges.
    letter: M
    side: innocents
    health: 85
    weapons: [scalpel]
    abilities: [first-aid]
    forms: [dryad]

weapon:
  - {id: scalpel, origin: invented, damage: 15}
  - {id: thorns, origin: invented, damage: 15, range: 2}

ability:
  - id: first-aid
    name: First Aid
    origin: invented
    text: Twice a game, as an action, restore 25 HP to yourself or a teammate beside you.
    effect: |
      action first_aid during main called "Give {patient} first aid":
        with patient from survivors(me.side) where gap(me.figure, patient.figure) <= 1
        2 times per game
        performs heal(patient.figure, 25)

form:
  - id: dryad
    origin: invented
    weapons: [thorns]
    keeps: [first-aid]
    text: >
      Fight with the Thorns ({thorns.damage} damage, range {thorns.range}), and keep First Aid.
      After your turn, teammates within 2 tiles regain 5 HP.
    effect: |
      after turn(player) if player is me:
        for other in teammates(me) where gap(me.figure, other.figure) <= 2: heal(other.figure, 5)
