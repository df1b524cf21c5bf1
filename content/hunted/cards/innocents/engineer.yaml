figure:
  - id: engineer
    origin: partly printed
    role: Builds best, but not from inside his armour.
    letter: E
    side: innocents
    health: 70
    weapons: [wrench]
    abilities: [machinist]
    forms: [exosuit]

weapon:
  - {id: wrench, origin: invented, damage: 5}
  - {id: piston, origin: invented, damage: 20}

ability:
  - id: machinist
    origin: printed
    text: You fit parts on 3 or more.
    effect: |
      modify fitting_target(player) if player is me: set to 3

form:
  - id: exosuit
    origin: invented
    weapons: [piston]
    text: Fight with the Piston ({piston.damage} damage). Attacks do 10 less damage to you.
    effect: armour(10)
