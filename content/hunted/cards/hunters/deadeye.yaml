figure:
  - id: deadeye
    origin: partly printed
    role: Finds a good spot, and shoots from it.
    letter: D
    side: hunters
    health: 80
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
    weapons: [rifle]
    keeps: [steady-aim]
    text: You cannot move, and attacks do 5 less damage to you. Keep the Rifle and Steady Aim.
    effect: |
      forbid walk if player is me
      armour(5)
