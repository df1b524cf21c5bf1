active: all
scenarios:
  - name: The Beastmaster sets a pursuer on an Innocent
    first: take_character(p1, medic); take_character(p2, beastmaster); summon(ghoul, m6, p2)
    steps:
      - run: act(p2)
      - choose: sic
      - expect: ghoul.quarry is p1

  - name: On a 5 the <form> moves up to <steps>
    each:
      - {hunter: beastmaster, form: wolf, steps: 7}
      - {hunter: beastmaster, form: bear, steps: 3}
      - {hunter: necromancer, form: wraith, steps: 8}
    first: take_character(p1, medic); take_character(p2, <hunter>); morph(p2, <form>)
    rolls: [5]
    steps:
      - run: movement(p2)
      - asked: Move up to <steps>

  - name: It takes a roll two higher to hit the Hawk
    first: take_character(p1, medic); take_character(p2, beastmaster); morph(p2, hawk)
    rolls: [4, 3, 5, 3]
    steps:
      - run: attack(medic, beastmaster, scalpel); attack(medic, beastmaster, scalpel)
      - expect: beastmaster.hp is beastmaster.health - 15

  - name: The Necromancer raises one Skeleton at a time, twice a game
    first: take_character(p1, medic); take_character(p2, necromancer)
    steps:
      - run: act(p2)
      - choose: raise_dead(p6, p1)
      - expect: [skeleton.tile is map_p6, skeleton.quarry is p1, skeleton.hp is skeleton.health]
      - run: act(p2)
      - not offered: raise_dead
      - choose: done
      - run: slay(skeleton); morph(p2, wraith); act(p2)
      - choose: raise_dead(q7, p1)
      - run: slay(skeleton); act(p2)
      - not offered: raise_dead

  - name: The Lich hits on a tied roll, and drains what it hits
    first: take_character(p1, medic); take_character(p2, necromancer); morph(p2, lich)
    given: {necromancer.hp: 20, necromancer.tile: c6}
    rolls: [3, 3]
    steps:
      - run: act(p2)
      - choose: attack
      - expect: [medic.hp is medic.health - 10, necromancer.hp is 25]

  - name: From <tile> the Deadeye does <loss> damage on a tied roll
    each: [{tile: e6, loss: 10}, {tile: d6, loss: 0}]
    first: take_character(p1, medic); take_character(p2, deadeye)
    given: {deadeye.tile: e6}
    rolls: [1, 3, 3]
    steps:
      - run: move_then_act(p2)
      - choose: <tile>
      - choose: attack
      - expect: medic.hp is medic.health - <loss>

  - name: The Gargoyle stays put, has no weapon and shrugs off damage
    first: take_character(p1, medic); take_character(p2, deadeye); morph(p2, gargoyle)
    given: {deadeye.tile: b6}
    rolls: [6, 1]
    steps:
      - run: move_then_act(p2)
      - asked: nobody
      - run: attack(medic, deadeye, scalpel)
      - expect: [p2.weapons is empty, deadeye.hp is deadeye.health - 10]

  - name: From <tile> the Gargoyle's stare does <loss> damage
    each: [{tile: c6, loss: 10}, {tile: d6, loss: 0}]
    first: take_character(p1, medic); take_character(p2, deadeye); morph(p2, gargoyle)
    given: {deadeye.tile: <tile>}
    steps:
      - run: turn(p2)
      - expect: medic.hp is medic.health - <loss>

  - name: A stare that kills the last Innocent wins at once
    first: take_character(p1, medic); take_character(p2, deadeye); morph(p2, gargoyle)
    given: {deadeye.tile: c6, medic.hp: 10}
    steps:
      - run: turn(p2)
      - outcome: {reason: Every Innocent is dead, winners: [p2]}

  - name: Ending its turn on <tile>, the Horror does <loss> damage without attacking
    each: [{tile: b6, loss: 10}, {tile: c6, loss: 0}]
    first: take_character(p1, medic); take_character(p2, cultist); morph(p2, horror)
    given: {cultist.tile: c6}
    rolls: [1]
    steps:
      - run: turn(p2)
      - choose: <tile>
      - choose: done
      - expect: medic.hp is medic.health - <loss>

  - name: The Cultist destroys a part on a 2, from four tiles away
    first: take_character(p1, medic); take_character(p2, cultist)
    given: {cultist.tile: m11, p2.parts: [2 parts]}
    rolls: [2]
    steps:
      - run: act(p2)
      - choose: destroy
      - expect: count(destroyed) is 1
      - run: cultist.tile = n11; act(p2)
      - not offered: destroy

  - name: A dying Horror can take the last Innocent with it, and then nobody wins
    covers: HUQ-27
    first: take_character(p1, medic); take_character(p2, cultist); morph(p2, horror)
    given: {medic.hp: 10, cultist.hp: 15, cultist.tile: b6, p1.morph_wait: 2, p1.parts: [part]}
    rolls: [1, 6, 1]
    steps:
      - run: turn(p1)
      - choose: a6
      - choose: attack
      - outcome: {reason: Nobody survived, winners: nobody, unfinished: no}

  - name: A monster that slinks away when a <form> kills its quarry is not hurt as well
    each:
      - {form: horror, hunter: cultist, blow: "hurt(cultist, cultist.health, thief)"}
      - {form: ogre, hunter: poacher, blow: "hit(poacher, thief, club)"}
    players: 4
    first: |
      take_character(p1, medic); take_character(p2, <hunter>); take_character(p3, thief); take_character(p4, deadeye)
      morph(p2, <form>); summon(ghoul, d5, p1)
      <hunter>.tile = d6
    given: {medic.tile: c6, medic.hp: 10, thief.tile: e6, ghoul.hp: 10}
    steps:
      - run: <blow>
      - expect: [p1 not in players, monsters is empty]

  - name: The Poacher's Hook takes a part when it hits by 4 or more
    first: take_character(p1, medic); take_character(p2, poacher)
    given: {p1.parts: [2 parts]}
    rolls: [5, 1, 4, 1, 1, 6]
    steps:
      - run: attack(poacher, medic, hook)
      - expect: [count(p1.parts) is 1, count(p2.parts) is 1]
      - run: attack(poacher, medic, hook); attack(poacher, medic, hook)
      - expect: [count(p2.parts) is 1, medic.hp is medic.health - 2 * hook.damage]

  - name: The Ogre's Club catches everyone beside it, except teammates and those with stealth
    covers: HUQ-37
    players: 5
    first: |
      take_character(p1, medic); take_character(p2, poacher); take_character(p3, thief)
      take_character(p4, deadeye); take_character(p5, rancher)
      morph(p2, ogre); morph(p3, shadow)
    given: {poacher.tile: d6, medic.tile: c6, thief.tile: e6, deadeye.tile: d5, rancher.tile: d7}
    rolls: [6, 1]
    steps:
      - run: attack(poacher, medic, club)
      - expect:
          - medic.hp is medic.health - club.damage and rancher.hp is rancher.health - 10
          - thief.hp is thief.health and deadeye.hp is deadeye.health
