# Kurapika's abilities and skills.
cards:
  enemy:
    - {id: dummy, exam: pink, experience: 1, challenges: [{needs: [white 4]}, {needs: [white 6], reward: eliminate}]}
    - {id: journeyman, exam: pink, experience: 2, challenges: [{needs: [white 4], reward: eliminate}]}
    - {id: veteran, exam: pink, experience: 3, challenges: [{needs: [white 4], reward: eliminate}]}
  final_card:
    - {id: hurdle, copies: 20, challenges: [{needs: [green 4]}, {needs: [purple 4], reward: heal(1)}]}

players: 2

scenarios:
  - name: Study earns <tokens> of its colour when <who> eliminates an enemy worth <worth>
    given:
      p1.dashboard: [study]
      study.slots: [red die]
      <who>.target: <enemy>
    steps:
      - run: eliminate(<who>)
      - expect:
          - p1.reflex[red] is <tokens> and reflex_tokens(p1, white) is <tokens>
          - reflex_tokens(p2, white) is 0
    each:
      - {who: p1, enemy: veteran, worth: 3, tokens: 1}
      - {who: p1, enemy: journeyman, worth: 2, tokens: 0}
      - {who: p2, enemy: veteran, worth: 3, tokens: 0}

  - name: Adapt lets Kurapika's dice of its colour take any token, each worth 2
    given:
      p1.dashboard: [adapt]
      adapt.slots: [green die]
      p1.target: dummy
      p2.target: dummy
      p1.rolled: [green die with face 1 as g, purple die with face 1]
      p2.rolled: [green die with face 1]
      p1.reflex[red]: 1
      p2.reflex[red]: 1
    steps:
      - run: reflexes
      - only offered: ["reflex(red, g)"]
      - choose: reflex(red, g)
      - asked: nobody
      - expect:
          - result(g) is 3
          - token_worth(p1, purple) is 1 and token_worth(p2, green) is 1

  - name: Shared Plan spends Kurapika's tokens of its colour on an ally's die of any colour, each for 1 more
    given:
      p1.dashboard: [shared-plan]
      shared-plan.slots: [purple die]
      p1.rolled: [purple die with face 1]
      p2.rolled: [green die with face 1 as ally]
      p1.reflex[purple]: 2
      p1.reflex[green]: 1
      p2.reflex[purple]: 1
    steps:
      - run: boosts
      - only offered: ["shared_plan(purple, ally)"]
      - choose: shared_plan(purple, ally)
      - choose: shared_plan(purple, ally)
      - asked: nobody
      - expect: result(ally) is 1 + 2 + 2 and p1.reflex[purple] is 0 and p2.reflex[purple] is 1

  - name: A shared token is worth what Kurapika's tokens are on a die of that colour, and 1 more
    covers: EXQ-28
    given:
      p1.dashboard: [shared-plan, adapt]
      shared-plan.slots: [purple die]
      adapt.slots: [green die]
      p2.rolled: [green die with face 1 as ally]
      p1.reflex[purple]: 1
    steps:
      - run: boosts
      - choose: shared_plan(purple, ally)
      - expect: result(ally) is 1 + 2 + 1

  - name: Well Prepared gives three reflex tokens of any colours and two reroll tokens
    steps:
      - run: unlock(p1, well-prepared)
      - choose: green
      - choose: green
      - choose: red
      - expect: p1.reflex[green] is 2 and p1.reflex[red] is 1 and p1.rerolls is 2

  - name: Cold Logic gives two purple tokens
    steps:
      - run: unlock(p1, cold-logic)
      - expect: p1.reflex[purple] is 2 and reflex_tokens(p1, white) is 2

  - name: Iron Vow adds a damaged red die
    steps:
      - run: unlock(p1, iron-vow)
      - expect: count(p1.damaged) is 1 and first(p1.damaged).colour is red

  - name: With <skill>, Kurapika's purple tokens are worth <purple> and the others <others>
    given:
      p1.skills: [<skill>]
    steps:
      - expect:
          - token_worth(p1, purple) is <purple> and token_worth(p2, purple) is 1
          - token_worth(p1, green) is <others> and token_worth(p1, red) is <others>
    each:
      - {skill: cold-logic, purple: 2, others: 1}
      - {skill: iron-vow, purple: 2, others: 2}

  - name: Take Notes earns a token of any colour for Kurapika's eliminations alone
    given:
      p1.skills: [take-notes]
    steps:
      - run: eliminate(p1); eliminate(p2)
      - choose: red
      - expect: p1.reflex[red] is 1 and reflex_tokens(p2, white) is 0

  - name: Composure heals 1 for the first token that Kurapika spends in each turn
    given:
      p1.skills: [composure]
      p1.target: dummy
      p1.pool: [green die as a, green die as b]
      p1.damaged: [3 purple dice]
      p1.reflex[green]: 3
      p2.rolled: [green die with face 1 as ally]
      p2.reflex[green]: 1
    rolls: [1, 1]
    steps:
      - run: spend_reflex(p2, ally, green)
      - expect: count(p1.damaged) is 3
      - run: challenge
      - choose: [a]
      - choose: ["reflex(green, a)", "reflex(green, a)"]
      - expect: count(die in p1.pool where die.colour is purple) is 1
      - run: challenge
      - choose: [b]
      - choose: reflex(green, b)
      - choose: [purple die]
      - expect: count(p1.pool) is 2
