figure:
  - id: beastmaster
    origin: partly printed
    role: Has a shape for every need, and turns monsters on others.
    letter: B
    side: hunters
    health: 65
    weapons: [whip]
    abilities: [sic]
    forms: [wolf, bear, hawk]

weapon:
  - {id: whip, origin: invented, damage: 10, range: 2}
  - {id: fangs, origin: invented, damage: 20}
  - {id: paws, origin: invented, damage: 25}
  - {id: talons, origin: invented, damage: 20, range: 3}

ability:
  - id: sic
    origin: invented
    text: As an action, set a monster that is pursuing you on an opponent instead.
    effect: |
      action sic during main called "Set the {monster} on {victim}":
        with monster from pursuers(me)
        with victim from opponents(me) where not has_stealth(victim)
        monster.quarry = victim

form:
  - id: wolf
    origin: invented
    weapons: [fangs]
    good_for: travelling
    text: Fight with the Fangs ({fangs.damage} damage). +2 to your movement rolls.
    effect: moves(2)

  - id: bear
    origin: invented
    weapons: [paws]
    text: Fight with the Paws ({paws.damage} damage). You move at most 3 tiles.
    effect: |
      modify speed(figure) if figure.owner is me: at most 3

  - id: hawk
    origin: invented
    weapons: [talons]
    text: Swoop with the Talons ({talons.damage} damage, range {talons.range}). +1 to your defence rolls.
    effect: |
      modify defence_roll(defender) if defender.owner is me: add 1
