active: all
players: 5
first: |
  take_character(p1, medic); take_character(p2, beastmaster); take_character(p3, thief)
  take_character(p4, deadeye); take_character(p5, rancher)
given: {beastmaster.tile: h11, p2.parts: [3 parts]}
scenarios:
  - name: A Hunter beside the void destroys one part on a 4
    covers: [HU-29, HU-30]
    rolls: [4]
    steps:
      - run: act(p2)
      - choose: destroy
      - asked: nobody
      - expect: [count(p2.parts) is 2, count(destroyed) is 1]

  - name: On a 3 the part goes to a living Innocent of the Hunter's choice, stealth or no
    covers: [HU-31, HUQ-37, HUQ-39]
    rolls: [3]
    steps:
      - run: hurt(rancher, rancher.health, none); morph(p3, shadow)
      - run: act(p2)
      - choose: destroy
      - p2 only offered: [p1, p3]
      - choose: p3
      - expect: [count(p2.parts) is 2, count(p3.parts) is 1, destroyed is empty]

  - name: Destroying takes a part, a Hunter and a place beside the void
    covers: [HU-29, HUQ-21]
    given: {beastmaster.tile: g11, medic.tile: i10, p1.parts: [part], deadeye.tile: j11}
    each: [{who: p1}, {who: p2}, {who: p4}]
    steps:
      - run: act(<who>)
      - not offered: destroy

  - name: Eight parts destroyed is no win, and the ninth wins for every Hunter
    covers: [HU-05, HUQ-10, HUQ-12]
    given: {destroyed: [7 parts]}
    rolls: [6, 6]
    steps:
      - run: act(p2)
      - choose: destroy
      - outcome: none
      - run: act(p2)
      - choose: destroy
      - outcome: {reason: The parts are destroyed, winners: [p2, p4]}

  - name: The number of parts to destroy is an option
    set: {parts_to_destroy: 1}
    rolls: [4]
    steps:
      - run: try_destroying(p2)
      - outcome: The parts are destroyed
