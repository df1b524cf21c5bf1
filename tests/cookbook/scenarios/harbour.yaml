- name: Each player starts with seven pennies and three rocks
  players: 3
  steps:
    - run: set_up
    - expect:
        - all(player in players where count(player.hand) is 5 and count(player.deck) is 5)
        - all(player in players where sum(card.worth for card in owned(player)) is 7 and score(player) is 3)
        - count(market) is 5 and count(supply) is 38

- name: The discards are shuffled in only when the deck runs out
  given: {p1.deck: [rock as top_card], p1.discard: [3 pennies]}
  steps:
    - run: draw_cards(p1, 1)
    - expect: [top_card in p1.hand, count(p1.discard) is 3]
    - run: draw_cards(p1, 2)
    - expect: [count(p1.hand) is 3, count(p1.deck) is 1, p1.discard is empty]

- name: Only affordable cards are offered, and the market refills
  given: {market: [bosun, lookout], supply: [island], p1.hand: [3 pennies], p1.buys: 1}
  steps:
    - run: shop(p1)
    - only offered: buy(bosun)
    - choose: buy(bosun)
    - expect: [p1.coins is 0, count(p1.discard) is 1, count(market) is 5]

- name: Crew draw cards and give plays
  given: {p1.hand: [bosun, lookout, sea-wall], p1.deck: [8 rocks], supply: [barnacle]}
  steps:
    - run: turn(p1)
    - choose: [play(bosun), play(lookout), play(sea-wall)]
    - asked: Shopping
    - expect: [count(p1.hand) is 1 + 3 + 2, p1.plays is 0]

- name: A raid is <ending>
  given: {p1.hand: [pirate as raider], p2.hand: [2 pennies, 2 rocks, sea-wall]}
  steps:
    - run: play_card(p1, raider)
    - <answers>
    - expect: [count(p2.hand) is <left>, p1.coins is 2]
  each:
    - {ending: blocked, answers: [p2 chooses: yes], left: 5}
    - {ending: suffered, answers: [p2 chooses: no, p2 chooses: [2 rocks]], left: 3}
