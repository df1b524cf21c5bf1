# Killua's abilities and skills.
cards:
  enemy:
    - {id: dummy, exam: pink, experience: 1, challenges: [{needs: [white 4]}, {needs: [white 6], reward: eliminate}]}
  final_card:
    - {id: hurdle, copies: 20, challenges: [{needs: [green 4]}, {needs: [purple 4], reward: heal(1)}]}

players: 2

scenarios:
  - name: Sidestep rerolls one of Killua's dice of any colour, twice a turn and with no token
    given:
      p1.dashboard: [sidestep]
      sidestep.slots: [purple die]
      p1.target: dummy
      p1.rolled: [purple die with face 1 as p, green die with face 1 as g]
      p2.rolled: [purple die with face 1]
    rolls: [2, 5]
    steps:
      - run: rerolls
      - only offered: [sidestep(p), sidestep(g)]
      - choose: sidestep(g)
      - choose: sidestep(g)
      - asked: nobody
      - expect: result(g) is 5 and p1.rerolls is 0

  - name: Sidestep is no token, so it works where tokens are barred and rerolls one die under Clean Slate
    given:
      in_force: [clean-slate]
      p1.opponent: [treetop-sniper]
      p1.dashboard: [sidestep]
      sidestep.slots: [purple die]
      p1.target: dummy
      p1.rolled: [purple die with face 1 as p, green die with face 6 as g]
    rolls: [4]
    steps:
      - run: rerolls
      - choose: sidestep(p)
      - choose: done
      - expect: result(p) is 4 and result(g) is 6

  - name: Low Blow with <held> turns a green <face> into <result>
    given:
      p1.dashboard: [low-blow]
      low-blow.slots: [<held>]
      p1.rolled: [green die with face <face> as g]
      p2.rolled: [green die with face <face> as ally]
    steps:
      - expect: result(g) is <result> and result(ally) is <face>
    each:
      - {held: green die, face: 1, result: 4}
      - {held: 2 green dice, face: 2, result: 8}
      - {held: green die, face: 3, result: 3}
      - {held: red die, face: 1, result: 1}

  - name: Recharge earns a reroll token for Killua's eliminations alone
    given:
      p1.dashboard: [recharge]
      recharge.slots: [green die]
    steps:
      - run: eliminate(p1); eliminate(p2); claim(p1, dummy.challenges[1])
      - expect: p1.rerolls is 1 and p2.rerolls is 0

  - name: Recharge takes Killua from <before> reroll tokens to <after>
    given:
      p1.dashboard: [recharge]
      recharge.slots: [green die]
      p1.rerolls: <before>
    steps:
      - run: eliminate(p1)
      - expect: p1.rerolls is <after>
    each:
      - {before: 1, after: 2}
      - {before: 2, after: 2}

  - name: Head Start gives a reroll token and a damaged purple die
    steps:
      - run: unlock(p1, head-start)
      - expect: [p1.rerolls is 1, p2.rerolls is 0, count(p1.damaged) is 1, first(p1.damaged).colour is purple]

  - name: Static Charge adds 1 for each of Killua's reroll tokens, and nothing for Sidestep
    given:
      p1.skills: [static-charge]
      p1.dashboard: [sidestep]
      sidestep.slots: [green die]
      p1.target: dummy
      p2.target: dummy
      p1.rolled: [green die with face 1 as g]
      p2.rolled: [green die with face 1 as ally]
      p1.rerolls: 2
      p2.rerolls: 1
    rolls: [1, 2, 3, 3]
    steps:
      - run: rerolls
      - p1 chooses: [sidestep(g), reroll(g), reroll(g)]
      - p2 chooses: reroll(ally)
      - expect: result(g) is 3 + 2 and result(ally) is 3

  - name: Clean Finish heals 1 for Killua's eliminations alone
    given:
      p1.skills: [clean-finish]
      p1.damaged: [3 green dice]
      p2.damaged: [3 green dice]
    steps:
      - run: eliminate(p1); eliminate(p2)
      - expect: count(p1.pool) is 1 and p2.pool is empty

  - name: Feint makes Killua's 1s worth 4
    given:
      p1.skills: [feint]
      p1.rolled: [red die with face 1 as one, red die with face 2 as two]
      p2.rolled: [red die with face 1 as ally]
    steps:
      - expect: [result(one) is 4, result(two) is 2, result(ally) is 1]

  - name: Overdrive gives two reroll tokens and heals 3
    given:
      p1.damaged: [4 green dice]
    steps:
      - run: unlock(p1, overdrive)
      - expect: [p1.rerolls is 2, count(p1.pool) is 3, count(p1.damaged) is 1]
