active: all
players: 3
first: take_character(p1, medic); take_character(p2, beastmaster); take_character(p3, rancher)
given: {medic.tile: d6}
scenarios:
  - name: A drawn monster appears beside the opener, where the chest stood
    covers: [HU-18, HU-19, HUQ-28]
    rolls: [5]
    shuffled: deck
    draws: {deck: [ghoul-card]}
    steps:
      - run: place_chest(d7); act(p1)
      - choose: open
      - choose: yes
      - expect: [ghoul.tile is d7, ghoul.hp is ghoul.health, ghoul.quarry is p1, p1.parts is empty, medic.hp is medic.health]

  - name: The game master picks among a monster's shortest routes
    covers: [HU-09, HU-11, HUQ-4, HUQ-29]
    rolls: [2]
    steps:
      - run: summon(ghoul, g8, p1); monsters_act
      - game_master only offered: [e8, f7, g6]
      - choose: f7
      - expect: ghoul.tile is f7

  - name: A monster goes past a nearer player to reach its quarry, stops beside them and attacks once
    covers: [HU-11, HU-20, HU-22, HUQ-29, HUQ-30]
    each: [{quarry: medic, other: beastmaster}, {quarry: beastmaster, other: medic}]
    rolls: [6, 4, 3]
    steps:
      - run: <quarry>.tile = d6; <other>.tile = h7
      - run: summon(ghoul, h6, <quarry>.owner); monsters_act
      - expect: [ghoul.tile is e6, <quarry>.hp is <quarry>.health - nails.damage, <other>.hp is <other>.health]

  - name: A monster goes round what is in its way
    covers: HUQ-29
    rolls: [2]
    steps:
      - run: place_chest(e6); summon(ghoul, f6, p1); monsters_act
      - expect: ghoul.tile is e7

  - name: A monster with no open route stays put
    covers: HUQ-29
    given: {medic.tile: a5, rancher.tile: a6, beastmaster.tile: b5}
    steps:
      - run: summon(ghoul, f6, p1); monsters_act
      - expect: ghoul.tile is f6

  - name: Several monsters share a quarry, and the oldest acts first
    covers: [HUQ-29, HUQ-30]
    rolls: [6, 1, 1, 6]
    steps:
      - run: summon(mimic, e6, p1); summon(ghoul, c6, p1); monsters_act
      - expect: medic.hp is medic.health - lid.damage

  - name: Monsters act after every player, from the round that they appear
    covers: [HUQ-2, HUQ-29]
    given: {p1.morph_wait: 2, p2.morph_wait: 2, p3.morph_wait: 2}
    rolls: [1, 1, 1, 6, 1]
    steps:
      - run: summon(ghoul, e6, p1); round
      - choose: d6
      - choose: done
      - choose: p6
      - asked: p3
      - expect: medic.hp is medic.health
      - choose: b7
      - expect: medic.hp is medic.health - nails.damage

  - name: Monsters can act straight after their quarry
    covers: HUQ-29
    set: {monster_timing: after_quarry}
    given: {p1.morph_wait: 2}
    rolls: [1, 6, 1]
    steps:
      - run: summon(ghoul, e6, p1); round
      - choose: d6
      - choose: done
      - asked: p2
      - expect: medic.hp is medic.health - nails.damage

  - name: Anyone may slay a monster, which ends the pursuit and drops nothing
    covers: [HU-21, HU-22, HUQ-30]
    given: {beastmaster.tile: f6}
    rolls: [6, 1]
    steps:
      - run: summon(ghoul, e6, p1); ghoul.hp = whip.damage; act(p2)
      - choose: attack(ghoul, whip)
      - expect: [monsters is empty, is_free(e6), p2.parts is empty]

  - name: With orphan_monster <setting>, a monster that kills its quarry <fate>
    covers: [HU-21, HUQ-31]
    each:
      - {setting: vanish, fate: leaves play, test: monsters is empty and is_free(e6)}
      - {setting: idle, fate: stands idle, test: ghoul.tile is e6 and ghoul.quarry is none}
      - {setting: retarget, fate: takes the closest player, test: ghoul.quarry is p3}
    set: {orphan_monster: <setting>}
    given: {medic.hp: nails.damage}
    rolls: [6, 1]
    steps:
      - run: summon(ghoul, e6, p1); monsters_act
      - expect: [p1.out, <test>]
      - invariants hold

  - name: An idle monster does nothing
    covers: HUQ-31
    set: {orphan_monster: idle}
    steps:
      - run: summon(ghoul, e6, p1); hurt(medic, medic.health, ghoul); monsters_act
      - expect: ghoul.tile is e6

  - name: A monster's kill can end the game
    covers: [HU-04, HUQ-27]
    given: {medic.hp: nails.damage}
    rolls: [6, 1]
    steps:
      - run: hurt(rancher, rancher.health, none); summon(ghoul, e6, p1); monsters_act
      - outcome: {reason: Every Innocent is dead, winners: p2}

  - name: On a <roll> the <monster> gets to <tile>
    each:
      - {monster: ghoul, roll: 1, tile: g6}
      - {monster: hound, roll: 1, tile: e6}
      - {monster: mimic, roll: 6, tile: g6}
    given: {medic.tile: b6}
    rolls: [<roll>]
    steps:
      - run: summon(<monster>, h6, p1); monsters_act
      - expect: <monster>.tile is <tile>

  - name: The Leech feeds on its hits
    rolls: [6, 1]
    steps:
      - run: summon(leech, e6, p1); leech.hp = 5; monsters_act
      - expect: [leech.hp is 10, medic.hp is medic.health - 5]

  - name: The Spider's web holds a player for one turn
    given: {p1.morph_wait: 9}
    rolls: [6, 1]
    steps:
      - run: summon(spider, e6, p1); monsters_act; turn(p1)
      - asked: Take an action
      - choose: done
      - log has: Medic cannot move.
      - expect: can walk(p1, 1)

  - name: The Wisp slips a roll that beats it by one
    rolls: [4, 3]
    steps:
      - run: summon(wisp, e6, p1); attack(medic, wisp, scalpel)
      - expect: wisp.hp is 10
