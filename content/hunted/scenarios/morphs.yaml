active: all
first: take_character(p1, thief); take_character(p2, beastmaster)
given: {thief.tile: d6, beastmaster.tile: e6}
scenarios:
  - name: A morph lasts two turns, and can be used again two turns after that
    covers: HUQ-33
    steps:
      - run: morphing(p1)
      - choose: shadow
      - run: morphing(p1)
      - asked: nobody
      - expect: shadow in p1.form
      - run: morphing(p1)
      - asked: nobody
      - expect: p1.form is empty
      - run: morphing(p1)
      - asked: nobody
      - run: morphing(p1)
      - offered: shadow

  - name: The length of a morph and the wait after it are options
    covers: HUQ-33
    set: {morph_turns: 1, morph_cooldown: 1}
    steps:
      - run: morph(p1, shadow); morphing(p1)
      - asked: nobody
      - expect: p1.form is empty
      - run: morphing(p1)
      - offered: shadow

  - name: Morphing switches weapons and abilities off, and changing back switches them on
    covers: [HU-38, HU-40, HUQ-34]
    steps:
      - run: summon(ghoul, k6, p2); morph(p2, bear); act(p2)
      - only offered: attack(thief, paws)
      - choose: done
      - run: unmorph(p2); act(p2)
      - only offered:
          - attack(thief, whip)
          - sic(ghoul, p1)

  - name: A form keeps only what its card names
    covers: [HU-38, HU-39, HU-40, HUQ-34]
    first: take_character(p1, thief); take_character(p2, necromancer)
    given: {necromancer.tile: e6, p2.parts: [part]}
    steps:
      - run: place_chest(d7); morph(p2, wraith); morph(p1, shadow); act(p1)
      - expect: [lock_target(p1) is 4, raise_dead in p2.abilities, bone_staff not in p2.weapons]
      - only offered: open
      - choose: done
      - run: unmorph(p1)
      - expect: lock_target(p1) is 3

  - name: The morphed Engineer builds like anyone else
    covers: HUQ-35
    first: take_character(p1, engineer)
    steps:
      - expect: fitting_target(p1) is 3
      - run: morph(p1, exosuit)
      - expect: fitting_target(p1) is 5

  - name: The Beastmaster picks one of three forms
    covers: [HU-41, HUQ-36]
    steps:
      - run: morphing(p2)
      - only offered: [wolf, bear, hawk]
      - choose: hawk
      - run: morphing(p2)
      - asked: nobody
      - expect: [count(p2.form) is 1, hawk in p2.form]

  - name: Health, parts and pursuers stay through a morph
    covers: HUQ-36
    given: {beastmaster.hp: 25, p2.parts: [part]}
    steps:
      - run: summon(ghoul, h6, p2); morph(p2, wolf); hurt(beastmaster, 5, none); unmorph(p2)
      - expect: [beastmaster.hp is 20, count(p2.parts) is 1, ghoul.quarry is p2]

  - name: The morphed Thief cannot be attacked or targeted, but still blocks the way
    covers: [HU-42, HU-44, HUQ-37]
    steps:
      - run: summon(ghoul, k6, p2); morph(p1, shadow); act(p2)
      - not offered: [attack, sic]
      - expect: c6 not in destinations(p2, 2)

  - name: A monster follows a quarry with stealth, and waits
    covers: [HU-43, HUQ-32]
    rolls: [6]
    steps:
      - run: morph(p1, shadow); summon(ghoul, d9, p1); monsters_act; monsters_act
      - expect: [ghoul.tile is d7, ghoul.quarry is p1, thief.hp is thief.health]

  - name: Stealth does not stop a shock
    covers: HUQ-37
    given: {p1.parts: [part]}
    rolls: [1]
    steps:
      - run: morph(p1, shadow); try_fitting(p1)
      - expect: thief.hp is thief.health - 10

  - name: With attack_ends_stealth <setting>, stealth after an attack is <kept>
    covers: HUQ-38
    each: [{setting: no, kept: yes}, {setting: yes, kept: no}]
    set: {attack_ends_stealth: <setting>}
    first: take_character(p1, thief); take_character(p2, necromancer)
    given: {necromancer.tile: e6}
    rolls: [1, 6]
    steps:
      - run: morph(p2, wraith); attack(necromancer, thief, soul_drain)
      - expect: has_stealth(p2) is <kept>
      - run: unmorph(p2); morph(p2, wraith)
      - expect: has_stealth(p2)
