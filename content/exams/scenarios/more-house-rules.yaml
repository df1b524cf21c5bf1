# Everyone passes, The generous Examiner and Underdog first. Props keep real cards' numbers out of it.
cards:
  enemy:
    - {id: novice, exam: pink, experience: 1, challenges: [{needs: [white 4], reward: gain_rerolls(1)}]}
    - {id: veteran, exam: pink, experience: 3, challenges: [{needs: [white 4], reward: gain_rerolls(1)}]}

scenarios:
  - name: Without Everyone passes, three players can lose one of their number
    covers: everyone-passes
    players: 3
    given:
      p2.wounds: 3
    steps:
      - run: wound(p2)
      - expect: [p2.out, licences_needed is 2]
      - outcome: none

  - name: With Everyone passes, the first player out loses the game for all
    covers: everyone-passes
    with: everyone-passes
    players: 3
    given:
      p2.wounds: 3
    steps:
      - run: wound(p2)
      - expect: licences_needed is 3
      - outcome: {reason: Knocked out before the final, winners: nobody}

  - name: The generous Examiner gives a token of any colour for a failure
    covers: generous-examiner
    with: generous-examiner
    given:
      in_force: [generous-examiner]
      p1.target: novice
      p1.rolled: [green die with face 3]
      p1.pool: [red die]
    steps:
      - run: claims
      - only offered: [green, purple, red]
      - choose: purple
      - expect: ["p1.reflex[purple] is 1", "p1.reflex[green] is 0", p1.rerolls is 0]

  - name: The generous Examiner gives nothing for a success
    covers: generous-examiner
    with: generous-examiner
    given:
      in_force: [generous-examiner]
      p1.target: novice
      p1.rolled: [green die with face 4]
      p1.pool: [red die]
    steps:
      - run: claims
      - choose: white 4
      - asked: nobody
      - expect: ["sum(p1.reflex[colour] for colour in dice_colours) is 0", p1.rerolls is 1]

  - name: Rolling no dice is a failure too, so a token can be had for a turn
    covers: generous-examiner
    with: generous-examiner
    given:
      in_force: [generous-examiner]
      p1.target: novice
      p1.pool: [red die]
    steps:
      - run: challenge
      - choose: []
      - choose: red
      - expect: ["p1.reflex[red] is 1", count(p1.pool) is 1]

  - name: The generous Examiner does nothing from the deck
    covers: generous-examiner
    with: generous-examiner
    given:
      examiner_deck: [generous-examiner]
    steps:
      - run: fail(p1)
      - asked: nobody
      - expect: sum(p1.reflex[colour] for colour in dice_colours) is 0

  - name: Underdog first, <case>
    covers: underdog-first
    with: underdog-first
    players: 3
    given:
      start_player: <mark>
      p1.trophies: <p1_has>
      p2.trophies: <p2_has>
      row: [3 blue enemies]
    steps:
      - run: pick_enemies
      - <first> chooses: no
      - <first> chooses: any blue enemy
      - <second> chooses: no
      - <second> chooses: any blue enemy
      - asked: <last>
    each:
      - {case: from least experience to most, mark: p1, p1_has: [veteran], p2_has: [novice], first: p3, second: p2, last: p1}
      - {case: a tie goes to the Mark, mark: p1, p1_has: [], p2_has: [novice], first: p1, second: p3, last: p2}
      - {case: a tie goes clockwise from the Mark, mark: p2, p1_has: [], p2_has: [novice], first: p3, second: p1, last: p2}

  - name: With Underdog first, the Mark stays where it is
    covers: underdog-first
    with: underdog-first
    players: 3
    given:
      start_player: p2
      deck: [12 pink enemies]
    steps:
      - run: end_round
      - expect: start_player is p2
