active: all
players: 3
first: take_character(p1, medic); take_character(p2, beastmaster); take_character(p3, engineer)
given: {medic.tile: h3, engineer.tile: j3}
scenarios:
  - name: The <builder> rolls <roll>, fits <fitted> and loses <loss> HP
    covers: [HU-23, HU-24, HU-25, HU-26, HUQ-20, HUQ-22, HUQ-41]
    each:
      - {builder: engineer, who: p3, roll: 2, fitted: 0, loss: 10}
      - {builder: engineer, who: p3, roll: 3, fitted: 1, loss: 0}
      - {builder: medic, who: p1, roll: 4, fitted: 0, loss: 10}
      - {builder: medic, who: p1, roll: 5, fitted: 1, loss: 0}
    given: {<who>.parts: [2 parts]}
    rolls: [<roll>]
    steps:
      - run: act(<who>)
      - choose: fit
      - asked: nobody
      - expect:
          - count(fitted) is <fitted>
          - count(<who>.parts) is 2 - <fitted>
          - <builder>.hp is <builder>.health - <loss>

  - name: Holding six parts is no win
    covers: [HU-02, HUQ-12]
    given: {p1.parts: [6 parts]}
    steps:
      - run: check_survivors
      - outcome: none

  - name: The fifth part does not finish the machine, and the sixth wins on the spot
    covers: [HU-02, HU-28, HUQ-10, HUQ-12, HUQ-13]
    given: {fitted: [4 parts], p1.parts: [part], p3.parts: [part]}
    rolls: [5, 3]
    steps:
      - run: act(p1)
      - choose: fit
      - outcome: none
      - run: act(p3)
      - choose: fit
      - outcome: {reason: The machine is built, winners: [p1, p3]}

  - name: Fitting takes a part, an Innocent and a place beside the machine
    covers: [HUQ-19, HUQ-21]
    given: {p2.parts: [part], beastmaster.tile: i2, p3.parts: [part], engineer.tile: k3}
    each: [{who: p1}, {who: p2}, {who: p3}]
    steps:
      - run: act(<who>)
      - not offered: fit

  - name: The machine can be built anywhere
    covers: HUQ-19
    set: {machine: anywhere}
    given: {p1.parts: [part], medic.tile: a6}
    steps:
      - run: act(p1)
      - offered: fit

  - name: Building can be kept for a living Engineer
    covers: HUQ-20
    set: {engineer_only: yes}
    given: {p1.parts: [part], p3.parts: [part]}
    steps:
      - expect: [may_build(p3), not may_build(p1)]
      - run: hurt(engineer, engineer.health, none)
      - run: act(p1)
      - offered: fit

  - name: A lethal shock sends every part to the closest player, even a Hunter, with death_loot <setting>
    covers: [HU-27, HUQ-24]
    each: [{setting: closest}, {setting: killer}, {setting: dropped}]
    set: {death_loot: <setting>}
    given: {p1.parts: [3 parts], medic.hp: 10, beastmaster.tile: f3, engineer.tile: k3}
    rolls: [4]
    steps:
      - run: act(p1)
      - choose: fit
      - expect: [p1.out, count(p2.parts) is 3, p3.parts is empty]

  - name: A player hands any number of parts to a teammate beside them
    covers: HUQ-23
    given: {p1.parts: [3 parts], engineer.tile: h4, beastmaster.tile: g3}
    steps:
      - run: act(p1)
      - offered:
          - hand_over(p3, 1)
          - hand_over(p3, 3)
      - not offered: hand_over(p2, 1)
      - choose: hand_over(p3, 2)
      - expect: [count(p1.parts) is 1, count(p3.parts) is 2]

  - name: Parts are not handed over <when>
    covers: HUQ-23
    each:
      - {when: from two tiles away, handover: yes, tile: h5}
      - {when: with the option off, handover: no, tile: h4}
    set: {handover: <handover>}
    given: {p1.parts: [part], engineer.tile: <tile>}
    steps:
      - run: act(p1)
      - not offered: hand_over
