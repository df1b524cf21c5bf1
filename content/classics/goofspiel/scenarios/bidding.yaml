- name: The higher bid takes the prize, and both bids are spent
  given:
    prizes: [prize-9, prize-2]
    p1.hand: [card-3, card-10]
    p2.hand: [card-4, card-11]
  steps:
    - run: round
    - asked: [p1, p2]
    - p2 chooses: card-4
    - p1 chooses: card-10
    - expect: [score(p1) is 9, score(p2) is 0, count(p1.hand) is 1, count(p2.hand) is 1]

- name: Nobody takes a prize on equal bids
  given:
    prizes: [prize-9, prize-2]
    p1.hand: [card-3, card-10]
    p2.hand: [card-4, card-10]
  steps:
    - run: round
    - p1 chooses: card-10
    - p2 chooses: card-10
    - expect: [score(p1) is 0, score(p2) is 0, count(unclaimed) is 1]

- name: The last round plays itself
  given:
    prizes: [prize-2]
    p1.hand: [card-3]
    p2.hand: [card-4]
  steps:
    - run: round
    - expect: score(p2) is 2
