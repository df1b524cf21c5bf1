# Hisoka's abilities and skills.
cards:
  enemy:
    - {id: dummy, exam: pink, experience: 1, challenges: [{needs: [white 4]}, {needs: [white 6], reward: eliminate}]}
  final_card:
    - {id: hurdle, copies: 20, challenges: [{needs: [green 4]}, {needs: [purple 4], reward: heal(1)}]}

players: 2

scenarios:
  - name: Thrill gives Hisoka's dice of its colour +1 for each of his wounds, on a 3 or more
    given:
      p1.dashboard: [thrill]
      thrill.slots: [red die]
      p1.wounds: 2
      p2.wounds: 1
      p1.rolled: [red die with face 3 as r, red die with face 2 as low, green die with face 4 as g]
      p2.rolled: [red die with face 4 as ally]
    steps:
      - expect: [result(r) is 3 + 2, result(low) is 2, result(g) is 4, result(ally) is 4]
      - run: wound(p1)
      - expect: result(r) is 3 + 3

  - name: High Stakes with <held> turns a red <face> into <result>
    given:
      p1.dashboard: [high-stakes]
      high-stakes.slots: [<held>]
      p1.rolled: [red die with face <face> as r]
      p2.rolled: [red die with face <face> as ally]
    steps:
      - expect: result(r) is <result> and result(ally) is <face>
    each:
      - {held: red die, face: 1, result: 0}
      - {held: red die, face: 2, result: 1}
      - {held: red die, face: 3, result: 3}
      - {held: red die, face: 4, result: 4}
      - {held: red die, face: 5, result: 8}
      - {held: 2 red dice, face: 6, result: 12}
      - {held: 2 red dice, face: 2, result: 0}
      - {held: green die, face: 6, result: 6}

  - name: Blood Price trades a die for +2 on one of Hisoka's own, once a turn
    given:
      p1.dashboard: [blood-price]
      blood-price.slots: [purple die]
      p1.pool: [2 green dice]
      p1.rolled: [red die with face 2 as r]
      p2.rolled: [red die with face 2]
    steps:
      - run: boosts
      - only offered: [blood_price(r)]
      - choose: blood_price(r)
      - choose: [green die]
      - asked: nobody
      - expect: result(r) is 2 + 2 and count(p1.damaged) is 1

  - name: Relish pays after Hisoka's own wound, too late to go towards its penalty
    given:
      p1.skills: [relish]
      p1.rerolls: 1
      p1.free_wound_slots: [rattled]
    steps:
      - run: wound(p1); wound(p2)
      - expect:
          - p1.rerolls is 1 and p1.reflex[red] is 1 and reflex_tokens(p1, white) is 1
          - p2.rerolls is 0 and p2.reflex[red] is 0

  - name: Encore returns <ready> red dice when <case>
    given:
      p1.skills: [encore]
      in_force: <examiner>
      p1.damaged: [green die as g, 2 red dice]
      p2.damaged: [red die]
    steps:
      - run: eliminate(<who>)
      - expect: count(p1.pool) is <ready> and g in p1.damaged and p2.pool is empty
    each:
      - {case: Hisoka eliminates, who: p1, examiner: [], ready: 1}
      - {case: an ally eliminates, who: p2, examiner: [], ready: 0}
      - {case: healing is barred, who: p1, examiner: [no-rest], ready: 0}

  - name: Hidden Ace adds a damaged red die and two red tokens
    given:
      p1.pool: [2 green dice]
    steps:
      - run: unlock(p1, hidden-ace)
      - expect:
          - count(p1.pool) is 2 and count(p1.damaged) is 1 and p1.reflex[red] is 2
          - count(die in p1.damaged where die.colour is red) is 1

  - name: Coin Toss turns one of Hisoka's 4s into <result>, once a turn
    given:
      p1.skills: [coin-toss]
      p1.rolled: [red die with face 4 as r]
      p2.rolled: [red die with face 4]
    rolls: [<toss>]
    steps:
      - run: boosts
      - only offered: [coin_toss(r)]
      - choose: coin_toss(r)
      - asked: nobody
      - expect: result(r) is <result>
    each:
      - {toss: 5, result: 9}
      - {toss: -1, result: 3}

  - name: Last Laugh makes a 3 worth <result> on <wounds> wounds out of <limit>
    set: {wound_limit: <limit>}
    given:
      p1.skills: [last-laugh]
      p1.wounds: <wounds>
      p2.wounds: <wounds>
      p1.rolled: [green die with face 3 as g]
      p2.rolled: [green die with face 3 as ally]
    steps:
      - expect: result(g) is <result> and result(ally) is 3
    each:
      - {limit: 4, wounds: 2, result: 3}
      - {limit: 4, wounds: 3, result: 5}
      - {limit: 5, wounds: 3, result: 3}
