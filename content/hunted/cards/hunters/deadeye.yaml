figure:
  - id: deadeye
    origin: partly printed
    role: Finds a good spot, and shoots from it.
    letter: D
    side: hunters
    health: 55
    weapons: [rifle]
    abilities: [steady-aim]
    forms: [gargoyle]

weapon:
  - {id: rifle, origin: invented, damage: 10, range: 4}

ability:
  - id: steady-aim
    name: Steady Aim
    origin: invented
    text: +1 to your attack roll if you have not moved this turn.
    effect: |
      modify attack_roll(attacker) if attacker.owner is me and me.moved is 0: add 1

form:
  - id: gargoyle
    origin: invented
    text: >
      You cannot move, and attacks do 5 less damage to you. You have no weapon but your stare:
      after your turn, opponents and monsters within 2 tiles lose 10 HP.
    effect: |
      forbid walk if player is me
      armour(5)
      after turn(player) if player is me:
        for target in targets_near(me, me.figure, 2): hurt(target, 10, me.figure)
        check_survivors
