- name: The highest card of the suit led takes the trick and its points
  given:
    leader: p1
    tricks_played: 5
    p1.hand: [five-of-clubs, two-of-diamonds]
    p2.hand: [nine-of-clubs, ace-of-spades]
    p3.hand: [queen-of-spades, three-of-diamonds]
    p4.hand: [ace-of-hearts, four-of-diamonds]
  steps:
    - run: trick
    - p1 chooses: five-of-clubs
    - p2 only offered: nine-of-clubs
    - p2 chooses: nine-of-clubs
    - p3 chooses: queen-of-spades
    - p4 chooses: ace-of-hearts
    - expect: [leader is p2, points_taken(p2) is 14, hearts_broken]

- name: Hearts are not led until they are broken
  given: {tricks_played: 5, p1.hand: [two-of-hearts, queen-of-spades, six-of-clubs]}
  steps:
    - run: lead(p1)
    - only offered: [queen-of-spades, six-of-clubs]

- name: Points stay out of the first trick
  given: {led: clubs, p2.hand: [two-of-hearts, queen-of-spades, king-of-spades, six-of-diamonds]}
  steps:
    - run: follow(p2)
    - only offered: [king-of-spades, six-of-diamonds]

- name: Taking every point gives 26 to everyone else
  given: {p3.taken: [13 hearts cards, queen-of-spades]}
  steps:
    - expect: [score(p3) is 0, score(p1) is 26, score(p2) is 26, score(p4) is 26]
