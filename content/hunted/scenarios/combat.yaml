active: all
players: 4
first: |
  take_character(p1, medic); take_character(p2, beastmaster)
  take_character(p3, rancher); take_character(p4, deadeye)
given: {medic.tile: d6, beastmaster.tile: e6}
scenarios:
  - name: A <attack> against a <defence> costs the defender <loss> HP, and the attacker none
    covers: [HU-34, HU-35, HU-36, HUQ-5, HUQ-7]
    each:
      - {attack: 5, defence: 4, loss: 15}
      - {attack: 6, defence: 1, loss: 15}
      - {attack: 2, defence: 6, loss: 0}
      - {attack: 3, defence: 3, loss: 0}
    rolls: [<attack>, <defence>]
    steps:
      - run: act(p1)
      - choose: attack(beastmaster, scalpel)
      - expect: [beastmaster.hp is beastmaster.health - <loss>, medic.hp is medic.health]

  - name: Ties can be rolled again
    covers: HUQ-5
    set: {tie: reroll}
    rolls: [3, 3, 6, 6, 2, 1]
    steps:
      - run: attack(medic, beastmaster, scalpel)
      - expect: beastmaster.hp is beastmaster.health - 15

  - name: A player picks one weapon that reaches, and cannot attack a teammate
    covers: [HUQ-6, HUQ-7]
    given: {rancher.tile: c6, deadeye.tile: f6}
    steps:
      - run: act(p3)
      - only offered:
          - attack(beastmaster, shotgun)
          - attack(beastmaster, lasso)
          - attack(deadeye, lasso)

  - name: Range is measured round walls, and never diagonally
    covers: HUQ-6
    given: {medic.tile: d5, rancher.tile: h6, deadeye.tile: j6}
    steps:
      - expect:
          - not can attack(medic, beastmaster, scalpel)
          - not can attack(rancher, deadeye, lasso)
          - can attack(deadeye, rancher, rifle)

  - name: At 0 HP or below a player is dead and off the map
    covers: HUQ-26
    given: {beastmaster.hp: 10}
    rolls: [6, 1]
    steps:
      - run: attack(medic, beastmaster, scalpel); check_survivors
      - expect: [p2.out, is_free(e6)]
      - outcome: none
      - invariants hold

  - name: With death_loot <setting>, a shot player's parts go to <heir>
    covers: HUQ-24
    each:
      - {setting: closest, heir: p2.parts}
      - {setting: killer, heir: p4.parts}
      - {setting: dropped, heir: d6.ground}
    set: {death_loot: <setting>}
    given: {medic.hp: 5, p1.parts: [2 parts], deadeye.tile: g6}
    rolls: [6, 1]
    steps:
      - run: attack(deadeye, medic, rifle)
      - expect: [count(<heir>) is 2, p1.parts is empty]

  - name: Among the closest players the killer comes first, then whoever is next to play
    covers: HUQ-25
    each:
      - {culprit: deadeye, heir: p4}
      - {culprit: none, heir: p3}
    given: {p2.parts: [part], rancher.tile: e5, deadeye.tile: f6}
    steps:
      - run: hurt(beastmaster, beastmaster.health, <culprit>)
      - expect: count(<heir>.parts) is 1

  - name: A monster never inherits, even when the killer should
    covers: HUQ-25
    set: {death_loot: killer}
    given: {p1.parts: [part], beastmaster.tile: f6}
    steps:
      - run: summon(ghoul, d5, p1); hurt(medic, medic.health, ghoul)
      - expect: count(p2.parts) is 1

  - name: A player who steps on dropped parts takes them, and walks on with the steps left
    covers: HUQ-24
    given: {d8.ground: [2 parts]}
    rolls: [3]
    steps:
      - run: movement(p1)
      - choose: d8
      - only offered: [d8, c8, e8, d7, d9]
      - choose: e8
      - expect: [count(p1.parts) is 2, d8.ground is empty, medic.tile is e8]

  - name: The Innocents win when the last Hunter dies, and their dead share the win
    covers: [HU-03, HUQ-27]
    given: {beastmaster.hp: 15, p1.morph_wait: 2}
    rolls: [1, 6, 1]
    steps:
      - run: hurt(rancher, rancher.health, none); hurt(deadeye, deadeye.health, none)
      - run: turn(p1)
      - choose: d6
      - choose: attack
      - outcome: {reason: Every Hunter is dead, winners: [p1, p3]}

  - name: The Hunters win when the last Innocent dies, even of a shock with five parts fitted
    covers: [HU-04, HUQ-27]
    given: {medic.hp: 10, medic.tile: h3, p1.morph_wait: 2, p1.parts: [part], fitted: [5 parts]}
    rolls: [1, 4]
    steps:
      - run: hurt(rancher, rancher.health, none)
      - run: turn(p1)
      - choose: h3
      - choose: fit
      - outcome: {reason: Every Innocent is dead, winners: [p2, p4]}
