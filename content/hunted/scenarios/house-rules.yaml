active: all
players: 4
first: |
  take_character(p1, medic); take_character(p2, beastmaster)
  take_character(p3, thief); take_character(p4, deadeye)
scenarios:
  - name: Easy locks open on a 3, or on a 2 for the Thief
    with: easy-locks
    rolls: [2, 3]
    steps:
      - expect: lock_target(p3) is 2
      - run: place_chest(b6); try_chest(p1, first(chests))
      - asked: nobody
      - run: place_chest(b6); try_chest(p1, first(chests))
      - asked: The chest opens

  - name: The fifth part finishes a smaller machine
    with: smaller-machine
    given: {fitted: [4 parts], p1.parts: [part]}
    rolls: [5]
    steps:
      - run: try_fitting(p1)
      - outcome: {reason: The machine is built, winners: [p1, p3]}

  - name: A glancing blow deals half damage rounded down, from a monster too
    with: glancing-blows
    rolls: [3, 3, 5, 5, 2, 3]
    steps:
      - run: attack(medic, beastmaster, scalpel)
      - expect: beastmaster.hp is beastmaster.health - 7
      - run: summon(ghoul, b6, p1); monsters_act
      - expect: medic.hp is medic.health - nails.damage / 2
      - run: monsters_act
      - expect: medic.hp is medic.health - nails.damage / 2

  - name: The first Innocent killed drops their parts, and rises next round as a Hunter
    with: the-dead-rise
    given: {thief.tile: c6, p3.parts: [2 parts]}
    rolls: [2]
    steps:
      - run: hurt(thief, thief.health, deadeye)
      - expect: [p3.out, count(c6.ground) is 2]
      - run: round
      - choose: pass
      - choose: c6
      - asked: p2
      - expect:
          - count(p1.parts) is 2
          - not p3.out and p3.side is hunters
          - thief.hp is thief.health / 2 and beside(p3, the_void)
          - lock_target(p3) is 3
      - invariants hold

  - name: Only the first Innocent rises, and shares the Hunters' win
    with: the-dead-rise
    given: {p1.parts: [part]}
    steps:
      - run: hurt(deadeye, deadeye.health, medic); hurt(thief, thief.health, beastmaster)
      - expect: revenant is p3
      - run: rise(p3); hurt(medic, medic.health, beastmaster); check_survivors
      - expect: [revenant is p3, a6.ground is empty]
      - outcome: {reason: Every Innocent is dead, winners: [p2, p3, p4]}
