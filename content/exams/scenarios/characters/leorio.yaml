# Leorio's abilities and skills.
cards:
  enemy:
    - {id: dummy, exam: pink, experience: 1, challenges: [{needs: [white 4]}, {needs: [white 6], reward: eliminate}]}
  final_card:
    - {id: hurdle, copies: 20, challenges: [{needs: [green 4]}, {needs: [purple 4], reward: heal(1)}]}

players: 2

scenarios:
  - name: First Aid trades a token for a heal of 1 to a player of Leorio's choice, after his own eliminations alone
    given:
      p1.dashboard: [first-aid]
      first-aid.slots: [green die]
      p1.reflex[red]: 2
      p1.damaged: [2 green dice]
      p2.damaged: [2 purple dice]
    steps:
      - run: eliminate(p1); eliminate(p2)
      - p1 only offered: [p1, p2, done]
      - p1 chooses: p2
      - expect: p1.pool is empty and count(p2.pool) is 1 and p1.reflex[red] is 1

  - name: First Aid costs nothing if it is declined
    given:
      p1.dashboard: [first-aid]
      first-aid.slots: [green die]
      p1.reflex[red]: 1
      p1.damaged: [2 green dice]
    steps:
      - run: eliminate(p1)
      - p1 chooses: done
      - expect: p1.pool is empty and p1.reflex[red] is 1

  - name: First Aid asks nothing when <case>
    given:
      p1.dashboard: [first-aid]
      first-aid.slots: [green die]
      p1.reflex[red]: <tokens>
      p1.damaged: [<damaged>]
    steps:
      - run: eliminate(p1)
      - asked: nobody
      - log lacks: patches up
    each:
      - {case: only red dice are damaged, tokens: 1, damaged: red die}
      - {case: Leorio has no token, tokens: 0, damaged: green die}

  - name: Each die on Pep Talk gives +3 to an ally's die of its colour
    given:
      p1.dashboard: [pep-talk]
      pep-talk.slots: [2 green dice]
      p1.rolled: [green die with face 1]
      p2.rolled: [green die with face 1 as ally, red die with face 1]
    steps:
      - run: boosts
      - only offered: [pep_talk(ally)]
      - choose: pep_talk(ally)
      - choose: pep_talk(ally)
      - asked: nobody
      - expect: result(ally) is 1 + 3 + 3

  - name: Steady Hands with <held> turns a green <face> into <result>
    given:
      p1.dashboard: [steady-hands]
      steady-hands.slots: [<held>]
      p1.rolled: [green die with face <face> as g]
      p2.rolled: [green die with face <face> as ally]
    steps:
      - expect: result(g) is <result> and result(ally) is <face>
    each:
      - {held: green die, face: 1, result: 2}
      - {held: green die, face: 4, result: 5}
      - {held: green die, face: 5, result: 5}
      - {held: purple die, face: 1, result: 1}

  - name: Among <players> players, House Call heals <own> for Leorio and 1 for an ally
    players: <players>
    given:
      p1.damaged: [5 green dice]
      p2.damaged: [3 purple dice]
    steps:
      - run: unlock(p1, house-call)
      - expect: count(p1.pool) is <own> and count(p2.pool) is 1
    each:
      - {players: 2, own: 3}
      - {players: 4, own: 1}

  - name: Alone, Leorio heals 4 with House Call
    players: 1
    given:
      p1.damaged: [5 green dice]
    steps:
      - run: unlock(p1, house-call)
      - expect: count(p1.pool) is 4

  - name: Bedside Manner gives <who> a token after a wound, too late to go towards its penalty
    players: 4
    given:
      p1.skills: [bedside-manner]
      <who>.free_wound_slots: [slowed]
    steps:
      - run: wound(<who>)
      - <who> chooses: red
      - expect: reflex_tokens(<who>, white) is 1 and reflex_tokens(<other>, white) is 0
    each:
      - {who: p1, other: p2}
      - {who: p2, other: p1}

  - name: Between two players, Bedside Manner gives Leorio three tokens for his own wound
    given:
      p1.skills: [bedside-manner]
      p1.free_wound_slots: [slowed]
    steps:
      - run: wound(p1)
      - choose: red
      - choose: red
      - choose: green
      - asked: nobody
      - expect: reflex_tokens(p1, white) is 3

  - name: Bedside Manner gives nothing for the wound that puts a player out
    players: 3
    given:
      p1.skills: [bedside-manner]
      p2.wounds: 3
    steps:
      - run: wound(p2)
      - asked: nobody
      - expect: p2.out and reflex_tokens(p2, white) is 0

  - name: Restock adds a random die, which its heal of 1 can make ready
    given:
      p1.damaged: [4 green dice]
    shuffled: bag
    draws:
      bag: [purple die]
    steps:
      - run: unlock(p1, restock)
      - choose: [purple die]
      - expect: count(p1.pool) is 1 and count(p1.damaged) is 4

  - name: Strong Medicine adds 1 to Leorio's own heals alone
    given:
      p1.skills: [strong-medicine]
      p1.damaged: [4 green dice]
      p2.damaged: [4 green dice]
    steps:
      - run: heal(p1, 2); heal(p2, 2)
      - expect: count(p1.pool) is 3 and count(p2.pool) is 2

  - name: Between two players, Check-up heals 4 for Leorio and 2 for his ally, ahead of a condition that damages
    given:
      p1.skills: [check-up]
      deck: [dummy, trap-setter]
      p1.damaged: [5 green dice]
      p2.pool: [2 green dice]
      p2.damaged: [5 green dice]
    draws:
      deck: [dummy]
    steps:
      - run: prepare_final
      - expect: count(p1.pool) is 4 and count(p2.pool) is 2 + 2 - 2 and p2.wounds is 0
