- name: Holding scores what has been rolled
  rolls: [4, 6]
  steps:
    - run: turn(p1)
    - choose: roll
    - choose: roll
    - choose: hold
    - expect: p1.score is 10

- name: A 1 loses what is at stake, but not the score
  given: {p1.score: 30}
  rolls: [5, 1]
  steps:
    - run: turn(p1)
    - choose: roll
    - choose: roll
    - expect: [p1.score is 30, p1.busts is 1]

- name: With enough to win, a player must hold
  given: {p2.score: 97}
  rolls: [3]
  steps:
    - run: turn(p2)
    - choose: roll
    - only offered: hold
    - choose: hold
    - outcome: {winners: p2}
