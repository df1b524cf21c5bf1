# Rolling, changing and counting dice.
props: dummies

given:
  p1.target: dummy
  p1.pool: [purple die]

scenarios:
  # Choosing dice

  - name: Any mix of pool and dashboard dice may be rolled, whatever colours the enemy asks for
    covers: [EX-20, EX-37]
    first: take_character(p1, gon)
    given:
      p1.target: knife-thrower
      p1.pool: [purple die as p, red die as r, green die as kept]
      keen-senses.slots: [green die as g]
    rolls: [1, 1, 1]
    steps:
      - run: choose_dice(p1); throw(p1)
      - choose: [p, r, g]
      - expect: [p in p1.rolled, r in p1.rolled, g in p1.rolled, kept in p1.pool, keen-senses.slots is empty]

  - name: A damaged die cannot be rolled until it is healed
    covers: EX-38
    given:
      p1.damaged: [green die as g]
    steps:
      - run: choose_dice(p1)
      - not offered: g
      - choose: []
      - run: heal(p1, 1); choose_dice(p1)
      - offered: g

  - name: With `min_dice` at 1, a player cannot sit a round out
    covers: EXQ-8
    set: {min_dice: 1}
    given:
      p1.pool: [green die, purple die]
    steps:
      - run: choose_dice(p1)
      - not offered: done
      - choose: [green die]
      - expect: count(p1.rolled) is 1

  - name: A die can come up <face>
    covers: EX-20
    given:
      p1.rolled: [green die as g]
    rolls: [<face>]
    steps:
      - run: throw(p1)
      - expect: result(g) is <face>
    each: [{face: 1}, {face: 6}]

  - name: Forty dice can be rolled at once, and none shows less than 1 or more than 6
    covers: EX-20
    given:
      p1.pool: [20 green dice, 20 purple dice]
    rolls: any
    steps:
      - run: choose_dice(p1); throw(p1)
      - choose: [20 green dice, 20 purple dice]
      - expect: count(die in p1.rolled where die.face >= 1 and die.face <= 6) is 40

  # Reroll tokens

  - name: A reroll token turns the 2 of a 2 and a 5 into a 6
    covers: EX-21
    players: 2
    given:
      p1.rerolls: 1
      p1.rolled: [green die with face 2 as low, green die with face 5 as high]
      p2.target: inn
      p2.rolled: [green die with face 1]
    rolls: [6]
    steps:
      - run: rerolls
      # Neither the die in the pool nor the ally's.
      - only offered: [reroll(low), reroll(high)]
      - choose: reroll(low)
      - asked: nobody
      - expect: [result(low) is 6, result(high) is 5, p1.rerolls is 0]

  - name: Three tokens reroll one die three times, and the last face stands even if it is worse
    covers: [EX-22, EXQ-30]
    given:
      p1.rerolls: 3
      p1.rolled: [green die with face 2 as g]
    rolls: [4, 5, 1]
    steps:
      - run: rerolls
      - choose: reroll(g)
      - choose: reroll(g)
      - choose: reroll(g)
      - asked: nobody
      - expect: [result(g) is 1, p1.rerolls is 0]

  # Help and reflex tokens

  - name: Rerolls, help, reflex tokens and claims each go round the table from the Mark
    covers: [EX-23, EX-24, EXQ-30]
    players: 2
    first: take_character(p1, gon)
    given:
      start_player: p2
      encourage.slots: [green die]
      p1.pool: [purple die as mine]
      p1.rerolls: 1
      p1.reflex[purple]: 1
      p2.target: knife-thrower
      p2.pool: [green die as theirs, red die]
      p2.rerolls: 1
      p2.reflex[green]: 1
    rolls: [5, 3]
    steps:
      - run: challenge
      - p2 chooses: [theirs]
      - p1 chooses: [mine]
      - p2 asked: Spend reroll tokens
      - p2 chooses: done
      - p1 asked: Spend reroll tokens
      - p1 chooses: done
      - p2 asked: Use skills and abilities
      - p1 chooses: encourage(theirs)
      - expect: result(theirs) is 6
      - p2 chooses: reflex(green, theirs)
      - p1 asked: Spend reflex tokens
      - p1 chooses: done
      - p2 offered: green 7
      - p2 chooses: pass
      - p1 offered: purple 3

  - name: Green 3 and <tokens> green tokens make <total>
    covers: [EX-24, EXQ-10]
    given:
      p1.reflex[green]: 5
      p1.rolled: [green die with face 3 as g]
    steps:
      - run: reflexes
      - choose: <spent>
      - expect:
          - result(g) is <total>
          - p1.reflex[green] is 5 - <tokens>
    each:
      - {tokens: 2, total: 5, spent: [reflex, reflex]}
      - {tokens: 5, total: 8, spent: [reflex, reflex, reflex, reflex, reflex]}

  - name: A <colour> token goes only on its holder's rolled <colour> die
    covers: [EX-24, EX-26, EXQ-27, EXQ-35]
    players: 2
    given:
      p1.reflex[<colour>]: 1
      p1.rolled: [green die with face 1, purple die with face 1, red die with face 1]
      p2.target: inn
      p2.rolled: [<colour> die with face 2]
    steps:
      - run: reflexes
      - only offered: reflex(<colour>, <colour> die in p1.rolled)
    each: [{colour: green}, {colour: purple}, {colour: red}]

  - name: An examiner, an ability and a lasting reward each add to what a token is worth
    covers: [EX-25, EXQ-28]
    first: take_character(p1, gon)
    given:
      in_force: [heavy-limbs]
      keen-senses.slots: [green die]
      p1.reflex[green]: 1
      p1.rolled: [green die with face 3 as g]
    steps:
      - run: lasting_tokens(p1, green, 1); reflexes
      - choose: reflex(green, g)
      # 3, less 1 for the examiner, and a token worth 1 + 1 + 1 + 1.
      - expect: result(g) is 6

  - name: A lone 5 is doubled first, so that with -1 and a token it makes 10
    covers: [EX-23, EXQ-9]
    given:
      p1.skills: [all-in]
      p1.reflex[green]: 1
      p1.rolled: [green die with face 5 as g]
    steps:
      - run: lasting_dice(p1, green, -1); reflexes
      - choose: reflex(green, g)
      - expect: result(g) is 10

  - name: A die stops at 0, but only once its tokens have been counted
    covers: EXQ-10
    given:
      p1.reflex[green]: 2
      p1.rolled: [green die with face 1 as g]
    steps:
      - run: lasting_dice(p1, green, -2); reflexes
      - expect: result(g) is 0
      - choose: reflex(green, g)
      - expect: result(g) is 0
      - choose: reflex(green, g)
      - expect: result(g) is 1

  - name: A token is never worth less than nothing
    covers: [EX-25, EXQ-10]
    given:
      p1.reflex[green]: 1
      p1.rolled: [green die with face 3 as g]
    steps:
      - run: lasting_tokens(p1, green, -2); reflexes
      - choose: reflex(green, g)
      - expect: result(g) is 3

  - name: Help and tokens last for one roll only
    covers: [EX-23, EX-24]
    given:
      p1.reflex[green]: 1
      p1.rolled: [green die with face 1 as g]
    rolls: [2]
    steps:
      - run: boost(g, 1); spend_reflex(p1, g, green); claims
      - choose: green 3
      - run: heal(p1, 1)
      - run: choose_dice(p1); throw(p1)
      - choose: [g]
      - expect: result(g) is 2

  # Meeting numbers

  - name: <case>
    covers: <rules>
    given:
      p1.rolled: <dice>
    steps:
      - run: claims
      - only offered: <met>
    each:
      - case: A green 6 meets green and white numbers, but not purple 3, red 3 or green 7
        rules: [EX-27, EX-30, EX-32]
        dice: [green die with face 6]
        met: [green 3, white 6]
      - case: A purple 6 meets purple and white numbers only
        rules: [EX-28, EX-30]
        dice: [purple die with face 6]
        met: [purple 3, white 6]
      - case: A red 5 meets a number of any colour up to 5
        rules: [EX-29, EX-30, EX-32]
        dice: [red die with face 5]
        met: [green 3, purple 3, red 3]
      - case: Green 2, purple 3 and red 1 make white 6, but not red 3
        rules: [EX-30, EX-31, EX-33]
        dice: [green die with face 2, purple die with face 3, red die with face 1]
        met: [green 3, purple 3, white 6]
      - case: Green 3 and green 4 make exactly green 7
        rules: [EX-32, EX-33]
        dice: [green die with face 3, green die with face 4]
        met: [green 3, white 6, green 7]
      - case: A purple die adds nothing to a green number, and does not spoil it
        rules: EX-33
        dice: [green die with face 6, purple die with face 2]
        met: [green 3, white 6]
      - case: One red die worth 12 cannot serve two numbers
        rules: [EX-34, EXQ-31]
        dice: [red die with face 6 and from_tokens 6]
        met: [green 3, purple 3, red 3, white 6, green 7]
      - case: A red 2 that both numbers need goes to only one of them
        rules: [EX-34, EXQ-31]
        dice: [green die with face 2, purple die with face 2, red die with face 2]
        met: [green 3, purple 3, white 6]
      - case: Meeting the first of two numbers is not enough, and its excess is lost
        rules: [EX-34, EXQ-31]
        dice: [green die with face 6, purple die with face 3]
        met: [green 3, purple 3, white 6]
      - case: Red dice are shared out as two numbers need, the 1 to green 3 and the 2 to purple 2
        rules: [EX-34, EXQ-31]
        dice: [red die with face 2, red die with face 1, green die with face 3, purple die with face 2]
        met: [green 3, purple 3, red 3, white 6, "green 4, purple 4"]

  - name: Red 2 and green 3 reach green 7 with the second green token
    covers: [EX-24, EX-32, EX-33, EXQ-27]
    given:
      p1.pool: [red die, green die as g, purple die]
      p1.reflex[green]: 2
    rolls: [2, 3]
    steps:
      - run: challenge
      - choose: [red die, g]
      - only offered: reflex(green, g)
      - choose: reflex(green, g)
      - choose: reflex(green, g)
      - offered: green 7

  # Claiming

  - name: A roll that meets several challenges wins the reward of just one, on its own card
    covers: [EX-35, EXQ-32]
    given:
      row: [dummy, inn]
      p1.rolled: [green die with face 3, green die with face 4]
    steps:
      - run: claims
      - only offered: [green 3, white 6, green 7]
      - choose: <claim>
      - asked: nobody
      - expect: p1.rerolls is <rerolls>
    each:
      - {claim: green 3, rerolls: 1}
      - {claim: green 7, rerolls: 2}
      - {claim: pass, rerolls: 0}

  - name: Rewards are paid in the order printed, and a harmful one cannot be refused
    covers: [EX-35, EXQ-32]
    given:
      p1.target: inn
      p1.rolled: [green die with face 3 as g]
    steps:
      - run: claims
      - choose: white 3
      # The die that has just been healed is there to be damaged.
      - only offered: [g, purple die]
      - not offered: done
      - choose: purple die
      - expect: [g in p1.pool, count(p1.damaged) is 1]

  - name: A roll that meets nothing wins nothing and brings no wound, but its dice are damaged
    covers: [EX-36, EX-37, EXQ-7]
    given:
      p1.pool: [6 green dice]
    rolls: [1, 1]
    steps:
      - run: challenge
      - choose: [2 green dice]
      - expect: [p1.rerolls is 0, p1.wounds is 0, count(p1.pool) is 4, count(p1.damaged) is 2]

  - name: Every die rolled is damaged, even one that the claim did not need
    covers: [EX-37, EXQ-7]
    given:
      p1.rolled: [green die with face 5, purple die with face 1]
    steps:
      - run: claims
      - choose: green 3
      - expect: [count(p1.damaged) is 2, count(p1.pool) is 1, p1.rolled is empty]

  - name: With `damage` at counted, claiming <claim> damages <damaged> of green 5, green 2 and purple 1
    covers: [EX-37, EXQ-7]
    set: {damage: counted}
    given:
      p1.rolled: [green die with face 5, green die with face 2, purple die with face 1]
    steps:
      - run: claims
      - choose: <claim>
      - expect:
          - count(p1.damaged) is <damaged>
          - all(die in p1.damaged where die.colour is green)
          - count(p1.pool) is 4 - <damaged>
    each:
      - {claim: green 3, damaged: 1}
      - {claim: green 7, damaged: 2}
      - {claim: pass, damaged: 0}

  - name: With `damage` at counted, a red die is the first to be spared, as it cannot be healed
    covers: EXQ-7
    set: {damage: counted}
    given:
      p1.rolled: [green die with face 3 as g, red die with face 6 as r]
    steps:
      - run: claims
      - choose: green 3
      - expect: [g in p1.damaged, r in p1.pool]
