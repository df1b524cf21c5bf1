# A scenario sets up a moment of play and says what should happen. `rulewright test` plays them all.
# The players are p1, p2 and so on. To test a card of your own, copy a scenario and change it.

- name: A bakery pays extra on a low roll
  # What is where at the start. Numbers that are left out start at 0.
  given:
    p1.street: [bakery]
    market: [flower-cart, carousel]
  # What the die will show.
  rolls: [2]
  steps:
    - run: turn(p1)
    - expect: p1.coins is 4
    - not offered: carousel
    - choose: flower-cart
    - expect: [p1.coins is 1, total_fame(p1) is 2]

- name: A toll booth earns from other players' sixes only
  given: {p1.street: [toll-booth]}
  steps:
    - run: roll(p2, 6)
    - expect: p1.coins is 2
    - run: roll(p1, 6)
    - expect: p1.coins is 8

- name: A haggler lowers only its owner's prices
  given: {p1.street: [haggler], market: [flower-cart as cart]}
  steps:
    - expect: price(p1, cart) is 2
    - expect: price(p2, cart) is 3

- name: A town crier counts the other stalls
  given: {p1.street: [town-crier, 2 flower-carts]}
  steps:
    - expect: total_fame(p1) is 4

- name: With the house rule, a 1 is rolled again
  with: lucky-ones
  rolls: [5]
  steps:
    - run: roll(p1, 1)
    - expect: p1.coins is 6
