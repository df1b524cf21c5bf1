- name: A Tea Cart pays as its owner's turn starts
  given: {p1.basket: [tea-cart]}
  steps:
    - run: turn(p1)
    - asked: p1
    - expect: p1.coins is 1

- name: A Brass Gong pays for a lie, and not for a false accusation
  given: {p3.basket: [brass-gong], p1.masks: [fox-mask, moth-mask]}
  steps:
    - run: challenge(p2, p1, fox)
    - expect: p3.coins is 0
    - given: {p1.masks: [moth-mask]}
    - run: challenge(p2, p1, fox)
    - expect: p3.coins is 1

- name: A Padlock keeps coins safe, but not wares
  given: {p2.basket: [padlock, paper-lantern]}
  steps:
    - run: p1 chooses action during main
    - choose: rob
    - p2 chooses: no
    - p3 chooses: no
    - only offered: [p3, padlock, paper-lantern]

- name: A Spyglass shows one rival's masks to its buyer alone
  given: {stall: [spyglass as glass], p1.coins: 3, p2.masks: [fox-mask, moth-mask]}
  steps:
    - run: buy(p1, glass, 3)
    - choose: p2
    - p1 log has: Fox, Moth
    - p3 log lacks: Fox

- name: A Thick Veil forgives one lost challenge
  given: {stall: [thick-veil as veil], p1.coins: 6}
  steps:
    - run: buy(p1, veil, veil.price); lose_face(p1, p2)
    - expect: [p1.shame is 0, p1.coins is 2]
    - run: lose_face(p1, p2)
    - expect: [p1.shame is 1, p1.coins is 0]

- name: Enough charm closes the market, but only once the round is over
  given: {p1.basket: [3 jade-cricket, spyglass], p1.masks: [fox-mask], p1.coins: 1, stall: [paper-lantern]}
  steps:
    - expect: not is_closing
    - run: turn(p1)
    - choose: change
    - choose: paper-lantern
    - expect: [charm(p1) is 16, is_closing]
    - run: turn(p2)
    - asked: p2

- name: When the market closes the most charm wins, and coins break a tie
  given:
    p1.basket: [3 jade-cricket, paper-lantern]
    p2.basket: [3 jade-cricket, paper-lantern]
    p1.coins: 2
    p2.coins: 3
    p3.coins: 9
  steps:
    - run: closing_time
    - outcome: {reason: The market closes, winners: p2}
