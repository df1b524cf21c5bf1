- name: If both check, the higher card wins the antes
  draws: {deck: [queen, king]}
  steps:
    - run: game
    - p1 chooses: check
    - p2 chooses: check
    - outcome: {reason: Showdown, winners: p2}
    - expect: [p1.chips is -1, p2.chips is 1]

- name: A called bet doubles the winnings
  draws: {deck: [king, jack]}
  steps:
    - run: game
    - p1 chooses: check
    - p2 chooses: bet
    - p1 chooses: call
    - expect: [p1.chips is 2, p2.chips is -2]

- name: A bluff that works is never shown
  draws: {deck: [jack, queen]}
  steps:
    - run: game
    - p1 chooses: bet
    - p2 chooses: fold
    - outcome: {reason: Fold, winners: p1}
    - p2 log lacks: Jack
