active: all
first: take_character(p1, medic); take_character(p2, beastmaster)
scenarios:
  - name: A turn is a morph, a move and then one action
    covers: HUQ-1
    given: {medic.tile: c6, beastmaster.tile: e6}
    rolls: [1, 6, 1]
    steps:
      - run: turn(p1)
      - asked: Morph
      - choose: pass
      - choose: d6
      - choose: attack
      - asked: nobody
      - expect: beastmaster.hp is beastmaster.health - 15

  - name: Acting can take the place of moving
    covers: HUQ-1
    set: {action_timing: instead_of_move}
    given: {medic.tile: d6, beastmaster.tile: e6, p1.morph_wait: 2}
    rolls: [6, 1]
    steps:
      - run: turn(p1)
      - choose: attack
      - asked: nobody
      - expect: beastmaster.hp is beastmaster.health - 15

  - name: A player who moves instead of acting gets no action
    covers: HUQ-1
    set: {action_timing: instead_of_move}
    given: {medic.tile: c6, beastmaster.tile: e6, p1.morph_wait: 2}
    rolls: [1]
    steps:
      - run: turn(p1)
      - choose: d6
      - asked: nobody

  - name: A player may be allowed to act first, and then has no second action
    covers: HUQ-1
    set: {action_timing: before_or_after}
    given: {medic.tile: d6, beastmaster.tile: e6, p1.morph_wait: 2}
    rolls: [6, 1, 2]
    steps:
      - run: turn(p1)
      - choose: attack
      - choose: e5
      - asked: nobody
      - expect: [beastmaster.hp is beastmaster.health - 15, medic.tile is e5]

  - name: A player who passes up acting first may act after moving
    covers: HUQ-1
    set: {action_timing: before_or_after}
    given: {medic.tile: c6, beastmaster.tile: e6, p1.morph_wait: 2}
    rolls: [1]
    steps:
      - run: turn(p1)
      - choose: d6
      - offered: attack

  - name: The sides take turns, and the dead are skipped
    covers: HUQ-2
    players: 4
    first: |
      take_character(p1, medic); take_character(p2, beastmaster)
      take_character(p3, rancher); take_character(p4, deadeye)
    rolls: [1, 1]
    steps:
      - run: hurt(rancher, rancher.health, none)
      - run: round
      - p1 chooses: pass
      - p1 chooses: b6
      - p2 chooses: pass
      - p2 chooses: p6
      - asked: p4

  - name: At the round cap the game stops with no winner
    covers: HUQ-17
    first: say "The game does its own setting up."
    set: {round_cap: 1, chest_count: 40}
    rolls: [1, 1]
    steps:
      - run: game
      - choose: no
      - choose: medic
      - choose: beastmaster
      - choose: pass
      - choose: b6
      - choose: pass
      - choose: p6
      - outcome: {unfinished: yes, winners: nobody}
