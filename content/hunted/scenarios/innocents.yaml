active: all
scenarios:
  - name: The Exosuit softens attacks, but not shocks
    first: take_character(p1, engineer); take_character(p2, cultist); morph(p1, exosuit)
    rolls: [6, 1]
    steps:
      - run: morph(p2, horror); attack(cultist, engineer, tentacles)
      - expect: engineer.hp is engineer.health - (15 - 10)
      - run: shock(p1)
      - expect: engineer.hp is engineer.health - (15 - 10) - 10

  - name: On a <roll> the Thief picks <taken> of two parts from the pocket beside her, and has one try a game
    each: [{roll: 4, taken: 1}, {roll: 3, taken: 0}]
    rolls: [<roll>]
    first: take_character(p1, thief); take_character(p2, cultist)
    given: {thief.tile: d6, cultist.tile: e6, p2.parts: [2 parts]}
    steps:
      - run: act(p1)
      - choose: pickpocket
      - expect: [count(p1.parts) is <taken>, count(p2.parts) is 2 - <taken>]
      - run: act(p1)
      - not offered: pickpocket

  - name: The Dagger gets +3 against Hunters, and nothing against monsters
    first: take_character(p1, thief); take_character(p2, cultist); summon(ghoul, b6, p1)
    rolls: [1, 3, 1, 4, 1, 3]
    steps:
      - run: attack(thief, cultist, dagger); attack(thief, cultist, dagger); attack(thief, ghoul, dagger)
      - expect: [cultist.hp is cultist.health - 10, ghoul.hp is ghoul.health]

  - name: On a 5 the <form> moves up to <steps>
    each: [{character: thief, form: shadow, steps: 2}, {character: rancher, form: bull, steps: 7}]
    first: take_character(p1, <character>); take_character(p2, cultist); morph(p1, <form>)
    rolls: [5]
    steps:
      - run: movement(p1)
      - asked: Move up to <steps>

  - name: The Thief cannot pick the pocket of a Wraith
    covers: HUQ-37
    first: take_character(p1, thief); take_character(p2, necromancer); morph(p2, wraith)
    given: {thief.tile: d6, necromancer.tile: e6, p2.parts: [part]}
    steps:
      - run: act(p1)
      - not offered: [pickpocket, attack]

  - name: The Explorer moves one tile further than the roll
    first: take_character(p1, explorer); take_character(p2, cultist)
    rolls: [1]
    steps:
      - run: movement(p1)
      - offered: c6
      - not offered: d6

  - name: The Explorer slips five tiles away after an action
    each: [{action: open, rolls: [1]}, {action: "attack(cultist, machete)", rolls: [1, 6]}]
    first: take_character(p1, explorer); take_character(p2, cultist); place_chest(g7)
    given: {explorer.tile: g6, cultist.tile: h6}
    rolls: <rolls>
    steps:
      - run: act(p1)
      - choose: <action>
      - not offered: a6
      - choose: b6
      - asked: nobody
      - expect: explorer.tile is b6

  - name: The Mole burrows under a wall, and comes up only on a free tile
    first: take_character(p1, explorer); take_character(p2, cultist); morph(p1, mole); place_chest(j7)
    given: {explorer.tile: h7, cultist.tile: j8, j6.ground: [part]}
    rolls: [3]
    steps:
      - run: movement(p1)
      - offered: [h7, l7]
      - not offered: [j7, j8, m7]
      - choose: j6
      - asked: Move up to 1
      - expect: p1.weapons is empty

  - name: A lassoed player cannot move on their next turn
    first: take_character(p1, rancher); take_character(p2, cultist)
    given: {rancher.tile: d6, cultist.tile: g6, p2.morph_wait: 9}
    rolls: [6, 1, 3]
    steps:
      - run: attack(rancher, cultist, lasso); turn(p2)
      - asked: nobody
      - expect: [cultist.tile is g6, cultist.hp is cultist.health - 10]
      - run: turn(p2)
      - asked: Move up to 3

  - name: The Rancher attacks monsters at +2 and Hunters at nothing, and defends at +1
    first: take_character(p1, rancher); take_character(p2, cultist); summon(ghoul, b6, p1)
    rolls: [3, 4, 4, 3, 3, 4]
    steps:
      - run: attack(rancher, ghoul, shotgun); attack(ghoul, rancher, nails); attack(rancher, cultist, shotgun)
      - expect: [ghoul.hp is ghoul.health - 15, rancher.hp is rancher.health, cultist.hp is cultist.health]

  - name: The Bull's charge from <from> does <loss> damage on a 3 against a 4
    each: [{from: b6, loss: 25}, {from: c6, loss: 0}]
    first: take_character(p1, rancher); take_character(p2, cultist); morph(p1, bull)
    given: {rancher.tile: <from>, cultist.tile: f6}
    rolls: [3, 3, 4]
    steps:
      - run: move_then_act(p1)
      - choose: e6
      - choose: attack
      - expect: cultist.hp is cultist.health - <loss>

  - name: First Aid works twice a game, never above full health, and is not renewed by a morph
    covers: HUQ-26
    players: 3
    first: take_character(p1, medic); take_character(p2, cultist); take_character(p3, rancher)
    given: {medic.hp: 10, rancher.hp: rancher.health - 10}
    steps:
      - run: act(p1)
      - choose: first_aid(p3)
      - run: act(p1)
      - choose: first_aid(p1)
      - expect: [rancher.hp is rancher.health, medic.hp is 35]
      - run: morph(p1, dryad); act(p1)
      - not offered: first_aid

  - name: The Dryad heals teammates within two tiles
    each: [{tile: c6, hp: 35}, {tile: d6, hp: 30}]
    players: 3
    first: take_character(p1, medic); take_character(p2, cultist); take_character(p3, rancher)
    given: {rancher.hp: 30, rancher.tile: <tile>}
    rolls: [1]
    steps:
      - run: turn(p1)
      - choose: dryad
      - choose: a6
      - expect: rancher.hp is <hp>
