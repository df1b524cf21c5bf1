# Picking enemies, the end of a round, and the reshuffle. An enemy is only a stand-in here.
given:
  reserve: [blue enemy]
  p1.pool: [2 green dice]

scenarios:
  - name: Picks go clockwise from the Mark, and the last of four has two cards left
    covers: [EX-17, EX-18]
    players: 4
    given:
      start_player: p3
      row: [pink enemy as a, pink enemy as b, pink enemy as c, pink enemy as d, pink enemy as e]
    steps:
      - run: pick_enemies
      - p3 chooses: no
      - p3 only offered: [a, b, c, d, e]
      - not offered: pass
      - p3 chooses: c
      - p4 chooses: no
      - p4 chooses: a
      - p1 chooses: no
      - p1 chooses: e
      - p2 chooses: no
      - p2 only offered: [b, d]
      - p2 chooses: d
      - expect: [p1.target is e, p2.target is d, p3.target is c, p4.target is a]

  - name: All pick, then all commit their dice, and only then does anyone roll
    covers: [EX-19, EXQ-30]
    players: 2
    given:
      start_player: p2
      row: [3 pink enemies]
      p1.pool: [green die as mine, purple die]
      p2.pool: [green die as theirs, purple die]
      p2.rerolls: 1
    rolls: [2, 5]
    steps:
      - run: round
      - p2 chooses: no
      - p2 chooses: any
      - p1 chooses: no
      - p1 chooses: any
      - p2 chooses: [theirs]
      - p1 asked: Choose dice to roll
      - log lacks: rolls
      - p1 chooses: [mine]
      - p2 asked: Spend reroll tokens
      - expect: [theirs.face is 2, mine.face is 5]

  - name: A round in which the player rolls nothing costs nothing, and ends with a new row
    covers: [EX-20, EX-36, EX-39, EX-40, EXQ-8]
    given:
      row: [pink enemy as old, pink enemy]
      deck: [pink enemy as new, 3 pink enemies]
    steps:
      - run: round
      - choose: no
      - choose: old
      - choose: []
      - expect: [count(p1.pool) is 2, p1.wounds is 0, old in discard, new in row, rounds is 1]

  - name: Two of five are eliminated, so the other three are discarded, picked or not
    covers: [EX-39, EX-40, EXQ-1]
    players: 4
    given:
      row: [pink enemy as a, pink enemy as b, pink enemy as c, pink enemy as d, pink enemy as e]
      deck: [pink enemy as top, 8 pink enemies, pink enemy as bottom]
      reserve: [3 blue enemies]
      p1.target: a
      p2.target: b
      p3.target: c
      p4.target: d
    steps:
      - run: eliminate(p1); eliminate(p2); end_round
      - expect:
          - c in discard and d in discard and e in discard
          - a in p1.trophies and b in p2.trophies
          # The three from the row, and one from the reserve for each elimination.
          - count(discard) is 5
          - all(player in players where player.target is none)
          - count(row) is 5 and top in row and bottom in deck

  - name: After round <n> of a four-player game, <mark> holds the Mark
    covers: [EX-41, EXQ-39]
    players: 4
    given:
      row: [5 pink enemies]
      deck: [10 pink enemies]
    steps:
      - run: |
          repeat <n> times: end_round
      - expect: start_player is <mark>
    each:
      - {n: 1, mark: p2}
      - {n: 3, mark: p4}
      - {n: 4, mark: p1}

  - name: The Mark also passes on the way into the final
    covers: [EX-41, EXQ-39]
    players: 2
    given:
      row: [3 pink enemies]
      reserve: []
    steps:
      - run: end_round
      - expect: [start_player is p2, row is empty]

  - name: A player who is out is skipped, but the row stays its size
    covers: [EX-17, EX-41, EXQ-40]
    players: 3
    given:
      deck: [12 pink enemies]
      p2.out: yes
    steps:
      - run: end_round
      - expect: [start_player is p3, count(row) is 4, starting_deck_size is 12]
      - run: pick_enemies
      - p3 chooses: no
      - p3 chooses: any
      - p1 chooses: no
      - p1 chooses: any
      - asked: nobody

  # The reshuffle

  - name: With <n> playing, a discard of <discard> is topped up by <added> and dealt from
    covers: [EX-10, EX-42, EX-43]
    players: <n>
    given:
      discard: [<discard> pink enemies]
      reserve: [4 blue enemies]
    steps:
      - run: deal_row
      - expect:
          - count(reserve) is 4 - <added>
          - count(row) is <row> and count(deck) is <deck>
          - discard is empty
    each:
      - {n: 1, discard: 4, added: 2, row: 2, deck: 4}
      - {n: 2, discard: 8, added: 1, row: 3, deck: 6}
      - {n: 3, discard: 12, added: 0, row: 4, deck: 8}
      - {n: 4, discard: 12, added: 3, row: 5, deck: 10}

  - name: A top-up takes what the reserve has, even if that is too little
    covers: EX-42
    players: 4
    given:
      discard: [12 pink enemies]
    steps:
      - run: deal_row
      - expect: [reserve is empty, count(row) is 5, count(deck) is 8]

  - name: The card that tops up the discard is shuffled in, so it can come out first
    covers: EX-43
    given:
      discard: [5 pink enemies]
      reserve: [blue enemy as newcomer, purple enemy]
    draws:
      deck: [blue enemy]
    steps:
      - run: deal_row
      - expect: first(row) is newcomer

  - name: The first examiner lasts three rounds and the second three more, though no card is added
    covers: [EX-43, EX-44, EXQ-36, EXQ-38]
    given:
      row: [2 pink enemies]
      deck: [4 pink enemies]
      in_force: [heavy-limbs]
      examiner_deck: [thick-fog, low-spirits]
    steps:
      - run: end_round; end_round
      # The deal for round 3 empties the deck, but nothing is reshuffled until a card is wanted.
      - expect: [deck is empty, count(discard) is 4, heavy-limbs in in_force]
      - run: end_round
      - expect: [thick-fog in in_force, count(in_force) is 1, count(deck) is 4, count(reserve) is 1]
      - run: end_round; end_round
      - expect: thick-fog in in_force
      - run: end_round
      - expect: [low-spirits in in_force, count(in_force) is 1]

  - name: When the deck runs out in the middle of a row, the cards already dealt stay
    covers: [EX-43, EX-44, EXQ-38]
    players: 4
    given:
      deck: [pink enemy as a, pink enemy as b]
      discard: [10 pink enemies]
      reserve: []
      in_force: [heavy-limbs]
      examiner_deck: [thick-fog]
    steps:
      - run: deal_row
      - expect:
          - count(row) is 5 and row[1] is a and row[2] is b
          - count(deck) is 7
          - thick-fog in in_force

  - name: Cards already dealt to the row count towards the size that a top-up restores
    covers: [EX-42, EXQ-1, EXQ-38]
    players: 4
    given:
      deck: [2 pink enemies]
      discard: [12 pink enemies]
      reserve: [4 blue enemies]
    steps:
      - run: deal_row
      - expect: [count(row) is 5, count(deck) is 10, count(reserve) is 3]

  - name: When the examiners run out, all but the present one make a new deck
    covers: [EX-44, EXQ-37]
    given:
      examiner_deck: []
      past_examiners: [thick-fog, low-spirits]
      in_force: [heavy-limbs]
    draws:
      examiner_deck: [low-spirits]
    steps:
      - run: next_examiner
      - expect:
          - low-spirits in in_force
          - count(examiner_deck) is 1 and thick-fog in examiner_deck
          - heavy-limbs in past_examiners

  - name: With `replace` at <replace>, an elimination brings in one card, <when>
    covers: [EX-42, EXQ-1]
    set: {replace: <replace>}
    given:
      row: [pink enemy as beaten, pink enemy]
      discard: [4 pink enemies]
      reserve: [3 blue enemies]
      p1.target: beaten
    steps:
      - run: eliminate(p1)
      - expect: count(reserve) is <reserve>
      - run: end_round
      - expect: [count(reserve) is 2, count(row) + count(deck) is 6]
    each:
      - {replace: both, when: at once, reserve: 2}
      - {replace: reshuffle_only, when: at the reshuffle, reserve: 3}

  # The round cap

  - name: The game goes on after round 199, and stops unfinished after round 200
    covers: EXQ-8
    given:
      rounds: 199
      deck: [6 pink enemies]
    steps:
      - run: end_round
      - outcome: none
      - given: {rounds: 200}
      - run: end_round
      - outcome: {unfinished: yes, winners: nobody}

  - name: With `round_cap` at 2, a player who always passes gets two rounds
    covers: EXQ-8
    set: {round_cap: 2}
    defaults: [pass, any]
    steps:
      - run: game
      - choose: gon
      - outcome: unfinished
      - expect: rounds is 2

  - name: A final that falls due in the last round allowed is still played
    covers: EXQ-8
    set: {round_cap: 2}
    given:
      rounds: 2
      row: [2 pink enemies]
      reserve: []
    steps:
      - run: end_round
      - outcome: none
