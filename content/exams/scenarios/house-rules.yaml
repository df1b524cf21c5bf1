# The three house rules. Two props stand in for enemies, so that no real card's numbers matter.
cards:
  enemy:
    - id: dummy
      exam: pink
      experience: 1
      challenges:
        - {needs: [white 4], reward: gain_rerolls(1)}
    - id: decoy
      exam: pink
      experience: 1
      challenges:
        - {needs: [purple 2], reward: gain_rerolls(2)}

scenarios:
  # Second wind

  - name: Without Second wind, the fourth wound puts a player out
    covers: second-wind
    given:
      p1.wounds: 3
    steps:
      - run: wound(p1)
      - expect: p1.out
      - outcome: {reason: Knocked out before the final, winners: nobody}

  - name: Second wind adds a fifth wound slot to the dashboard
    covers: second-wind
    with: second-wind
    steps:
      - run: take_character(p1, gon)
      - expect: count(p1.free_wound_slots) is 5

  - name: With Second wind, the fourth wound refreshes and the extra slot costs nothing
    covers: second-wind
    with: second-wind
    given:
      p1.wounds: 3
      p1.rerolls: 2
      p1.reflex[green]: 3
      p1.damaged: [2 green dice]
      p1.free_wound_slots: [battered, second-wind]
    steps:
      - run: wound(p1)
      - only offered: [battered, second-wind]
      - choose: second-wind
      - expect:
          - not p1.out
          - count(p1.pool) is 2
          - p1.rerolls is 2
          - p1.reflex[green] is 3
          - experience(p1) is 0
      - outcome: none

  - name: With Second wind, a player may take a fourth wound by choice, but not a fifth
    covers: second-wind
    with: second-wind
    given:
      p1.wounds: 3
      p1.free_wound_slots: [second-wind]
    steps:
      - run: offer_wound(p1)
      - choose: yes
      - expect: p1.wounds is 4
      - run: offer_wound(p1)
      - asked: nobody

  - name: With Second wind, the fifth wound puts a player out
    covers: second-wind
    with: second-wind
    given:
      p1.wounds: 4
    steps:
      - run: wound(p1)
      - expect: p1.out
      - outcome: {reason: Knocked out before the final, winners: nobody}

  # Exploding sixes

  - name: Rolls of <rolls> come to <total>
    covers: exploding-sixes
    with: exploding-sixes
    given:
      p1.rolled: [green die as g]
    rolls: <rolls>
    steps:
      - run: throw(p1)
      - expect: result(g) is <total>
    each:
      - {rolls: [5], total: 5}
      - {rolls: [6, 2], total: 8}
      - {rolls: [6, 6, 6, 1], total: 19}

  - name: Each die explodes on its own
    covers: exploding-sixes
    with: exploding-sixes
    given:
      p1.rolled: [green die as g, purple die as p]
    rolls: [6, 3, 6, 1]
    steps:
      - run: throw(p1)
      - expect: [result(g) is 9, result(p) is 7]

  - name: A 5 that a bonus makes 6 does not explode
    covers: exploding-sixes
    with: exploding-sixes
    given:
      p1.skills: [sheer-will]
      p1.rolled: [green die as g]
    rolls: [5]
    steps:
      - run: throw(p1)
      - expect: result(g) is 6

  - name: A 3 that the examiner's reroll turns into a 6 explodes once
    covers: exploding-sixes
    with: exploding-sixes
    given:
      in_force: [no-middle-ground]
      p1.rolled: [green die as g]
    rolls: [3, 6, 2]
    steps:
      - run: throw(p1)
      - expect: result(g) is 8

  - name: The examiner who rerolls 6s comes first, so nothing explodes
    covers: exploding-sixes
    with: exploding-sixes
    given:
      in_force: [no-extremes]
      p1.rolled: [green die as g]
    rolls: [6, 4]
    steps:
      - run: throw(p1)
      - expect: result(g) is 4

  - name: Gon doubles the whole total
    covers: exploding-sixes
    with: exploding-sixes
    given:
      p1.skills: [all-in]
      p1.rolled: [green die as g]
    rolls: [6, 6, 3]
    steps:
      - run: throw(p1)
      - expect: result(g) is 30

  - name: A reroll token throws away all that exploded
    covers: exploding-sixes
    with: exploding-sixes
    given:
      p1.target: dummy
      p1.rerolls: 1
      p1.rolled: [green die as g]
    rolls: [6, 5, 2]
    steps:
      - run: throw(p1); rerolls
      - expect: result(g) is 11
      - choose: reroll(g)
      - expect: result(g) is 2

  - name: Second wind and Exploding sixes stack
    covers: [second-wind, exploding-sixes]
    with: [second-wind, exploding-sixes]
    given:
      p1.target: dummy
      p1.wounds: 3
      p1.free_wound_slots: [second-wind]
      p1.pool: [green die as g]
    rolls: [6, 1]
    steps:
      - run: challenge
      - choose: g
      - expect: result(g) is 7
      - choose: white 4
      # That was the last die, so running out brings the fourth wound.
      - expect: [p1.rerolls is 1, p1.wounds is 4, not p1.out, g in p1.pool]

  # Secret picks

  - name: Everyone picks at once, and nobody sees a pick early
    covers: secret-picks
    with: secret-picks
    players: 2
    given:
      row: [dummy, decoy]
    steps:
      - run: pick_enemies
      - p1 chooses: no
      - p2 chooses: no
      - asked: [p1, p2]
      - p2 chooses: decoy
      - p1 only offered: [dummy, decoy]
      - p1 log lacks: Decoy
      - expect: p2.target is none
      - p1 chooses: dummy
      - log has: goes for Decoy
      - expect: [p1.target is dummy, p2.target is decoy, collisions is 0]

  - name: Two players can pick the same enemy
    covers: secret-picks
    with: secret-picks
    players: 2
    given:
      row: [dummy, decoy]
    steps:
      - run: pick_enemies
      - p1 chooses: no
      - p2 chooses: no
      - p1 chooses: dummy
      - p2 chooses: dummy
      - expect: [p1.target is dummy, p2.target is dummy, collisions is 1]

  - name: On one enemy, <case>
    covers: secret-picks
    with: secret-picks
    players: 3
    given:
      start_player: <mark>
      p1.target: dummy
      p3.target: dummy
      p1.rolled: [green die with face <p1_face>]
      p3.rolled: [green die with face <p3_face>]
      p1.pool: [red die]
      p3.pool: [red die]
    steps:
      - run: claims
      - <winner> chooses: white 4
      - expect:
          - <winner>.rerolls is 1
          - p1.rerolls + p3.rerolls is 1
          - count(p1.damaged) is 1 and count(p3.damaged) is 1
    each:
      - {case: the higher total wins, mark: p1, p1_face: 4, p3_face: 6, winner: p3}
      - {case: a tie goes to the Mark, mark: p1, p1_face: 5, p3_face: 5, winner: p1}
      - {case: a tie goes clockwise from the Mark, mark: p2, p1_face: 5, p3_face: 5, winner: p3}

  - name: A higher total that meets no challenge does not block a success
    covers: secret-picks
    with: secret-picks
    players: 2
    given:
      p1.target: decoy
      p2.target: decoy
      p1.rolled: [green die with face 6]
      p2.rolled: [purple die with face 2]
      p1.pool: [red die]
      p2.pool: [red die]
    steps:
      - run: claims
      - p2 chooses: purple 2
      - expect: [p1.rerolls is 0, p2.rerolls is 2]

  - name: Players on different enemies do not compete
    covers: secret-picks
    with: secret-picks
    players: 2
    given:
      p1.target: dummy
      p2.target: decoy
      p1.rolled: [green die with face 6]
      p2.rolled: [purple die with face 2]
      p1.pool: [red die]
      p2.pool: [red die]
    steps:
      - run: claims
      - p1 chooses: white 4
      - p2 chooses: purple 2
      - expect: [p1.rerolls is 1, p2.rerolls is 2]
