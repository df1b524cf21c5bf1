active: all
first: take_character(p1, medic); take_character(p2, beastmaster); place_chest(e7)
given: {medic.tile: d7, beastmaster.tile: h6}
scenarios:
  - name: Either side opens a chest on a 4, and draws one card
    covers: [HU-12, HU-13, HU-15, HUQ-15, HUQ-18]
    each: [{who: p1}, {who: p2}]
    rolls: [4]
    shuffled: deck
    draws: {deck: [part]}
    steps:
      - run: <who>.figure.tile = e6
      - run: act(<who>)
      - choose: open
      - choose: yes
      - expect: [count(<who>.parts) is 1, count(deck) is 19, chests is empty]

  - name: On a 3 the lock breaks, the chest goes and no card is drawn
    covers: [HU-13, HU-16, HUQ-14]
    rolls: [3]
    steps:
      - run: act(p1)
      - choose: open
      - asked: nobody
      - expect: [p1.parts is empty, count(deck) is 20, chests is empty, is_free(e7)]

  - name: A chest is tried from beside it, not from a corner
    covers: HUQ-9
    given: {medic.tile: d6}
    steps:
      - run: act(p1)
      - not offered: open

  - name: The opener may decline the card
    covers: [HU-15, HUQ-15]
    rolls: [6]
    steps:
      - run: act(p1)
      - choose: open
      - choose: no
      - expect: [count(deck) is 20, chests is empty]

  - name: An empty deck gives nothing
    covers: HUQ-15
    given: {deck: []}
    rolls: [6]
    steps:
      - run: act(p1)
      - choose: open
      - asked: nobody
      - expect: [p1.parts is empty, chests is empty]

  - name: The <character> opens a chest on a 3 but not on a 2
    covers: HU-14
    each: [{character: thief}, {character: poacher}]
    first: take_character(p1, <character>); place_chest(e7); place_chest(h7)
    rolls: [2, 3]
    steps:
      - run: try_chest(p1, first(chests))
      - asked: nobody
      - run: try_chest(p1, first(chests))
      - asked: The chest opens

  - name: A broken lock can leave the chest to be opened without a roll
    covers: HUQ-14
    set: {failed_chest: unlock}
    rolls: [1]
    shuffled: deck
    draws: {deck: [part]}
    steps:
      - run: act(p1)
      - choose: open
      - expect: [count(chests) is 1, p1.parts is empty]
      - run: act(p1)
      - choose: open
      - choose: yes
      - expect: [chests is empty, count(p1.parts) is 1]

  - name: A refill sets the first layout out again, on the tiles that are free
    covers: HUQ-16
    set: {chest_refill: yes}
    given: {h7.stocked: yes, j7.stocked: yes, beastmaster.tile: j7}
    rolls: [1]
    steps:
      - run: act(p1)
      - choose: open
      - expect: [count(chests) is 2, e7 in scenery, h7 in scenery]

  - name: There is no refill once the deck has no parts
    covers: HUQ-16
    set: {chest_refill: yes}
    given: {p2.parts: [14 parts]}
    rolls: [1]
    steps:
      - run: act(p1)
      - choose: open
      - expect: chests is empty
