# Dashboard abilities, shown with Gon's three printed ones.
cards:
  enemy:
    - {id: dummy, exam: pink, experience: 1, challenges: [{needs: [white 4]}, {needs: [white 6], reward: eliminate}]}
  final_card:
    - {id: hurdle, copies: 20, challenges: [{needs: [green 4]}, {needs: [purple 4], reward: heal(1)}]}

given:
  p1.dashboard: [keen-senses, wind-up, encourage]
  p1.target: dummy

scenarios:
  - name: An ability works while it holds a die, and not before or after
    covers: EX-66
    given:
      p1.pool: [green die as g]
    steps:
      - expect: token_worth(p1, green) is 1
      - run: slot_die(p1, g)
      - choose: keen-senses
      - expect: token_worth(p1, green) is 2
      - run: damage(p1, 1)
      - expect: token_worth(p1, green) is 1

  - name: An ability that ignores its die's colour still needs a die
    covers: EX-66
    given:
      p1.dashboard: [recharge]
    steps:
      - run: claim(p1, dummy.challenges[1])
      - expect: p1.rerolls is 0

  - name: A slotted die stays from round to round
    covers: EX-66
    given:
      keen-senses.slots: [green die as held]
      p1.pool: [purple die, red die]
    rolls: [1]
    steps:
      - run: challenge; end_round
      - choose: [purple die]
      - expect:
          - held in keen-senses.slots
          - token_worth(p1, green) is 2

  - name: Rolling a slotted die ends its effect for that very roll, and it heals into the pool
    covers: [EX-67, EXQ-22]
    given:
      keen-senses.slots: [green die as held]
      p1.pool: [purple die]
      p1.reflex[green]: 1
    rolls: [3]
    steps:
      - run: challenge
      - choose: [held]
      - choose: reflex(green, held)
      - expect: result(held) is 4
      - choose: white 4
      - expect: held in p1.damaged
      - run: heal(p1, 1)
      - expect: held in p1.pool and keen-senses.slots is empty

  - name: With <held> on Keen Senses, a green token adds <green> and a purple one <purple>
    covers: [EX-68, EX-69]
    players: 2
    given:
      keen-senses.slots: <held>
      p1.rolled: [green die with face 1 as g, purple die with face 1 as p]
      p1.reflex[green]: 1
      p1.reflex[purple]: 1
    steps:
      - run: reflexes
      - choose: ["reflex(green, g)", "reflex(purple, p)"]
      - expect:
          - result(g) is 1 + <green>
          - result(p) is 1 + <purple>
          - token_worth(p2, green) is 1
    each:
      - {held: [green die], green: 2, purple: 1}
      - {held: [2 green dice], green: 3, purple: 1}
      - {held: [green die, purple die], green: 2, purple: 2}
      - {held: [red die], green: 1, purple: 1}

  - name: Gon's abilities hold two dice, one and two
    covers: [EX-68, EXQ-24]
    given:
      keen-senses.slots: [green die]
      wind-up.slots: [green die]
      encourage.slots: [green die]
      p1.pool: [purple die as a, purple die as b, red die as c]
    steps:
      - run: slot_die(p1, a)
      - only offered: [keen-senses, encourage]
      - choose: keen-senses
      - run: slot_die(p1, b)
      - expect: b in encourage.slots
      - run: offer_slot(p1, p1.pool)
      - asked: nobody

  - name: Wind Up gives one die of its colour, anyone's, +1 for each die still slotted
    covers: [EX-70, EXQ-23]
    players: 2
    given:
      wind-up.slots: [green die as wound_up]
      keen-senses.slots: [2 red dice]
      p1.pool: [purple die as p, 3 green dice]
      p2.target: dummy
      p2.pool: [green die as ally, red die]
    rolls: [1, 1, 2]
    steps:
      - run: challenge
      - p1 chooses: [wound_up, p]
      - p2 chooses: [ally]
      - p1 only offered: [wind_up(wound_up), wind_up(ally)]
      - p1 chooses: wind_up(ally)
      - p2 asked: Claim a challenge
      - expect: result(ally) is 4

  - name: Wind Up does not count slotted dice that are rolled along with it
    covers: [EX-70, EXQ-23]
    given:
      wind-up.slots: [green die as wound_up]
      keen-senses.slots: [red die as along, purple die]
    rolls: [3, 3]
    steps:
      - run: challenge
      - choose: [wound_up, along]
      - choose: wind_up(wound_up)
      - asked: Claim a challenge
      - expect: result(wound_up) is 4 and result(along) is 3

  - name: Wind Up gives nothing <when>
    covers: [EX-70, EXQ-23]
    given:
      wind-up.slots: [green die as wound_up]
      keen-senses.slots: <others>
      p1.pool: [green die as g, red die]
    rolls: [4]
    steps:
      - run: challenge
      - choose: [<rolled>]
      - asked: Claim a challenge
    each:
      - {when: while its die stays put, rolled: g, others: [red die]}
      - {when: with no other die slotted, rolled: wound_up, others: []}

  - name: Wind Up is Gon's to give, and lapses with the turn
    covers: EX-70
    players: 2
    given:
      wind-up.slots: [green die as wound_up]
      keen-senses.slots: [red die]
    rolls: [1]
    steps:
      - run: challenge
      - choose: [wound_up]
      - p1 chooses: done
      - asked: nobody
      - given:
          p1.rolled: [green die with face 1]
      - run: boosts
      - asked: nobody

  - name: Encourage gives +1 for each die on it, to anyone's die of that colour
    covers: [EX-71, EXQ-24]
    players: 2
    given:
      encourage.slots: [green die, purple die]
      p1.rolled: [green die with face 2 as g, red die with face 2 as r]
      p2.rolled: [purple die with face 4 as p]
    steps:
      - run: boosts
      - p1 only offered: [encourage(g), encourage(p)]
      - choose: encourage(g)
      - p1 only offered: [encourage(p)]
      - choose: encourage(p)
      - asked: nobody
      - expect: [result(g) is 3, result(p) is 5, result(r) is 2]

  - name: Two dice of a colour on Encourage stack on one die, and are ready again next turn
    covers: [EX-68, EX-71, EXQ-16, EXQ-24]
    given:
      encourage.slots: [2 green dice]
      p1.pool: [green die as a, green die as b]
    rolls: [2, 2]
    steps:
      - run: challenge
      - choose: [a]
      - choose: encourage(a)
      - choose: encourage(a)
      - asked: Claim a challenge
      - expect: result(a) is 4
      - choose: white 4
      - run: challenge
      - choose: [b]
      - choose: encourage(b)
      - choose: encourage(b)
      - asked: Claim a challenge
      - expect: result(b) is 4

  - name: A die that is used, damaged and slotted again is ready for use
    covers: EX-71
    given:
      p1.dashboard: [encourage]
      encourage.slots: [green die with tapped yes as held]
      p1.rolled: [green die with face 1 as g]
    steps:
      - run: damage(p1, 1)
      - run: refresh(p1); boosts
      - choose: held
      - offered: [encourage(g)]
