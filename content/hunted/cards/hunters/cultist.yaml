figure:
  - id: cultist
    origin: invented
    role: Feeds the void, and is dangerous to kill.
    letter: C
    side: hunters
    health: 80
    weapons: [sickle]
    abilities: [void-touched]
    forms: [horror]

weapon:
  - {id: sickle, origin: invented, damage: 10}
  - {id: tentacles, origin: invented, damage: 15, range: 2}

ability:
  - id: void-touched
    name: Void-touched
    origin: invented
    text: You destroy parts on 2 or more, from up to 4 tiles away from the void.
    effect: |
      modify void_target(player) if player is me: set to 2
      modify at_the_void(player) if player is me and distance(me.figure.tile, the_void) <= 4: set to yes

form:
  - id: horror
    origin: invented
    weapons: [tentacles]
    text: >
      Fight with the Tentacles ({tentacles.damage} damage, range {tentacles.range}).
      Opponents and monsters beside you lose 10 HP after your turn, and again if you die.
    effect: |
      after turn(player) if player is me:
        for target in targets_near(me, me.figure, 1): hurt(target, 10, me.figure)
        check_survivors
      before die(player) if player is me:
        for target in targets_near(me, me.figure, 1): hurt(target, 10, me.figure)
