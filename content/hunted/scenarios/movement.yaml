active: all
players: 3
first: take_character(p1, medic); take_character(p2, beastmaster); take_character(p3, rancher)
given: {medic.tile: d6}
scenarios:
  - name: A roll of 4 allows anything up to four steps
    covers: [HU-32, HUQ-8]
    rolls: [4]
    steps:
      - run: movement(p1)
      - offered: [d6, e6, f6, g6, h6, f8]
      - not offered: [h5, g8]
      - choose: g6
      - expect: medic.tile is g6

  - name: A step is up, down, left or right
    covers: HU-33
    rolls: [1]
    steps:
      - run: movement(p1)
      - only offered: [d6, c6, e6, d5, d7]

  - name: An exact move uses every step
    covers: HUQ-8
    set: {exact_move: yes}
    rolls: [1]
    steps:
      - run: movement(p1)
      - only offered: [c6, e6, d5, d7]

  - name: Walls have to be walked round
    covers: HUQ-9
    given: {medic.tile: h6}
    steps:
      - expect:
          - j6 not in destinations(p1, 3)
          - j6 in destinations(p1, 4)

  - name: A player passes through a teammate, but cannot stop there
    covers: HUQ-9
    given: {rancher.tile: e6}
    rolls: [2]
    steps:
      - run: movement(p1)
      - offered: f6
      - not offered: e6

  - name: <thing> blocks the way
    covers: HUQ-9
    each:
      - {thing: An opponent, placing: beastmaster.tile = e6}
      - {thing: A chest, placing: place_chest(e6)}
      - {thing: A monster, placing: "summon(ghoul, e6, p2)"}
    rolls: [2]
    steps:
      - run: <placing>
      - run: movement(p1)
      - offered: [e5, e7]
      - not offered: [e6, f6]

  - name: Nobody can stand on <site>
    covers: HUQ-9
    each:
      - {site: the_void, from: h11, beyond: j11}
      - {site: the_machine, from: h3, beyond: j3}
    given: {medic.tile: <from>}
    steps:
      - expect:
          - <site> not in destinations(p1, 6)
          - <beyond> not in destinations(p1, 3)
          - <beyond> in destinations(p1, 4)
