active: all
scenarios:
  - name: The game master sets out the chests before anyone chooses a character
    covers: [HU-09, HU-10, HUQ-4]
    steps:
      - run: setup
      - game_master chooses: no
      - game_master asked: Set out 32 chests
      - choose: [a1, c1, e1, g1, k1, m1, o1, q1]
      - p1 asked: Choose your character
      - expect:
          - count(chests) is 32
          - all(chest in chests where chest.tile.nook and chest.tile.row > 1)
          - game_master not in seats

  - name: The game master may put chests on any open floor, but not in a camp
    covers: [HU-10, HUQ-4]
    set: {chest_count: 2}
    steps:
      - run: place_chests
      - choose: yes
      - game_master asked: Where does chest 1 of 2 go
      - not offered: [a6, q7, the-machine, the-void]
      - choose: f7
      - not offered: f7
      - choose: a1
      - asked: nobody
      - expect: [count(chests) is 2, f7 in scenery, a1 in scenery, f7.stocked, not f7.nook]

  - name: No chest may cut off <what>
    covers: [HU-10, HUQ-4, HUQ-9]
    each:
      - {what: a corner of the floor, there: b1, last: a2}
      - {what: another chest, there: "a1, b1", last: a2}
      - {what: the machine, there: "h3, j3, i2", last: i4}
    steps:
      - run: |
          for tile in [<there>]: place_chest(tile)
      - expect: [<last> not in chest_sites, f7 in chest_sites]

  - name: The number of chests is an option
    set: {chest_count: 39}
    steps:
      - run: place_chests
      - choose: no
      - choose: [e7]
      - expect: [count(chests) is 39, is_free(e7), not is_free(h7)]

  - name: With every nook filled, all the floor, every chest and both sites can be reached
    covers: [HU-29, HUQ-9, HUQ-19]
    set: {chest_count: 40}
    steps:
      - run: place_chests
      - choose: no
      - expect:
          - count(chests) is count(nooks)
          - count(reach(a6, 999, scenery)) is count(map) - count(scenery)
          - all(tile in scenery where any(other in tile.neighbours where is_free(other)))
          - count(tile in the_void.neighbours where is_free(tile)) is 4
          - count(tile in the_machine.neighbours where is_free(tile)) is 4

  - name: The loot deck holds 14 parts and 6 monsters
    covers: [HU-17, HU-18, HUQ-11, HUQ-40]
    steps:
      - expect: [count(deck) is 20, count(card in deck where card.monster is none) is 14]

  - name: Each player picks a free character of their own side, and the Engineer may go unpicked
    covers: [HU-01, HU-08, HUQ-3]
    players: 3
    set: {chest_count: 40}
    steps:
      - run: setup
      - choose: no
      - p1 only offered: [engineer, explorer, medic, rancher, thief]
      - choose: thief
      - p2 only offered: [beastmaster, cultist, deadeye, necromancer, poacher]
      - choose: deadeye
      - p3 only offered: [engineer, explorer, medic, rancher]
      - choose: medic
      - expect: [p1.side is innocents, p2.side is hunters, p3.side is innocents, engineer.owner is none]
      - invariants hold

  - name: The odd player joins the <side>
    covers: [HU-01, HUQ-2, HUQ-3]
    players: 5
    set: {larger_side: <side>}
    each: [{side: innocents}, {side: hunters}]
    steps:
      - expect:
          - side_of_seat(p1) is innocents and side_of_seat(p3) is innocents
          - side_of_seat(p2) is hunters and side_of_seat(p4) is hunters
          - side_of_seat(p5) is <side>

  - name: A character starts in camp with the health, weapons and abilities on its card
    covers: [HU-06, HU-07]
    steps:
      - run: take_character(p1, rancher)
      - expect:
          - rancher.hp is rancher.health and rancher.tile.camp is innocents
          - count(p1.weapons) is 2 and shotgun in p1.weapons and lasso in p1.weapons
          - count(p1.abilities) is 1 and wrangler in p1.abilities

  - name: With <n> players and more <larger>, health is scaled once the characters are chosen
    covers: [HU-07, HUQ-42]
    players: <n>
    set:
      {larger_side: <larger>, chest_count: 40, medic.health: 50, poacher.health: 65,
       health_3: 150, outnumbered_3: 400, health_4: 230}
    each:
      - {n: 2, larger: innocents, others: [], medic: 50, poacher: 65}
      - {n: 3, larger: innocents, others: [{choose: any}], medic: 75, poacher: 260}
      - {n: 3, larger: hunters, others: [{choose: any}], medic: 200, poacher: 100}
      - {n: 4, larger: innocents, others: [{choose: any}, {choose: any}], medic: 115, poacher: 150}
    steps:
      - run: setup
      - choose: no
      - choose: medic
      - choose: poacher
      - <others>
      - expect: [medic.hp is <medic>, poacher.hp is <poacher>]
      - run: hurt(medic, 10, none); heal(medic, 20); summon(ghoul, f6, p1)
      - expect: [medic.hp is <medic>, ghoul.hp is ghoul.health]
      - invariants hold

  - name: With <n> players, each side's health has its own option
    covers: HUQ-42
    players: <n>
    set: {health_5: 105, outnumbered_5: 205, health_6: 106, health_7: 107, outnumbered_7: 207, health_8: 108}
    each:
      - {n: 5, innocents: 105, hunters: 205}
      - {n: 6, innocents: 106, hunters: 106}
      - {n: 7, innocents: 107, hunters: 207}
      - {n: 8, innocents: 108, hunters: 108}
    steps:
      - run: |
          for player in players: player.side = side_of_seat(player)
      - expect: [health_percent(p1) is <innocents>, health_percent(p2) is <hunters>]

  - name: Each side has five characters, and every one can morph
    covers: HU-37
    steps:
      - expect:
          - count(figure in cast where figure.side is innocents and figure.forms is not empty) is 5
          - count(figure in cast where figure.side is hunters and figure.forms is not empty) is 5
