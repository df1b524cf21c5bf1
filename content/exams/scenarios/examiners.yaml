# The nine printed examiners.
given:
  p1.target: knife-thrower

scenarios:
  # Forced rerolls

  - name: Under <examiner>, rolls of <rolls> end on <face>
    covers: [<rule>, EXQ-11]
    given:
      in_force: [<examiner>]
      p1.rolled: [green die as g]
    rolls: <rolls>
    steps:
      - run: throw(p1)
      - expect: result(g) is <face>
    each:
      - {rule: EX-45, examiner: no-middle-ground, rolls: [3, 4, 2], face: 2}
      - {rule: EX-45, examiner: no-middle-ground, rolls: [4, 4, 3, 5], face: 5}
      - {rule: EX-46, examiner: no-extremes, rolls: [6, 1, 5], face: 5}
      - {rule: EX-46, examiner: no-extremes, rolls: [1, 1, 6, 2], face: 2}

  - name: Under <examiner>, the other four faces stand
    covers: <rule>
    given:
      in_force: [<examiner>]
      p1.rolled: [2 green dice, purple die, red die]
    rolls: <rolls>
    steps:
      - run: throw(p1)
      - expect: sum(result(die) for die in p1.rolled) is 14
    each:
      - {rule: EX-45, examiner: no-middle-ground, rolls: [1, 2, 5, 6]}
      - {rule: EX-46, examiner: no-extremes, rolls: [2, 3, 4, 5]}

  - name: A token's reroll that shows a barred face is rolled again for free
    covers: [EX-45, EXQ-11]
    given:
      in_force: [no-middle-ground]
      p1.rerolls: 2
      p1.rolled: [green die with face 1 as g]
    rolls: [4, 3, 6]
    steps:
      - run: rerolls
      - choose: [reroll(g)]
      - expect: [result(g) is 6, p1.rerolls is 1]

  - name: The face decides a forced reroll, so with +1 a 4 goes again and a 2 stays
    covers: [EX-45, EXQ-11]
    given:
      in_force: [no-middle-ground]
      p1.rolled: [green die as g]
    rolls: [4, 2]
    steps:
      - run: lasting_dice(p1, green, 1); throw(p1)
      - expect: result(g) is 3

  - name: With `examiner_reroll` at once, <examiner> rerolls once for each roll, a token's included
    covers: [<rule>, EXQ-11]
    set: {examiner_reroll: once}
    given:
      in_force: [<examiner>]
      p1.rerolls: 1
      p1.rolled: [green die as g]
    rolls: [<low>, <high>, <high>, <low>]
    steps:
      - run: throw(p1); rerolls
      - expect: result(g) is <high>
      - choose: reroll(g)
      - expect: result(g) is <low>
    each:
      - {rule: EX-45, examiner: no-middle-ground, low: 3, high: 4}
      - {rule: EX-46, examiner: no-extremes, low: 1, high: 6}

  - name: Under Clean Slate, one token rerolls all of 6, 6 and 1, and none of an ally's dice
    covers: EX-47
    players: 2
    given:
      in_force: [clean-slate]
      p1.rerolls: 2
      p1.rolled: [green die with face 6 as g, red die with face 6 as r, purple die with face 1 as p]
      p2.rolled: [green die with face 5 as theirs]
    rolls: [2, 3, 4]
    steps:
      - run: rerolls
      - choose: [reroll(p)]
      - expect: [result(g) is 2, result(r) is 3, result(p) is 4, result(theirs) is 5, p1.rerolls is 1]

  # Weaker dice and stronger tokens

  - name: Under <examiner>, a <colour> 4 and two tokens make 7, and other colours are as usual
    covers: [<rule>, EX-25]
    given:
      in_force: [<examiner>]
      p1.rolled: [<colour> die with face 4 as hit, <second> die with face 4 as b, <third> die with face 4 as c]
      p1.reflex[<colour>]: 2
      p1.reflex[<second>]: 1
      p1.reflex[<third>]: 1
    steps:
      - run: reflexes
      - expect: [result(hit) is 3, result(b) is 4, result(c) is 4]
      - choose: reflex(<colour>, hit)
      - choose: reflex(<colour>, hit)
      - choose: reflex(<second>, b)
      - choose: reflex(<third>, c)
      - expect: [result(hit) is 7, result(b) is 5, result(c) is 5]
    each:
      - {rule: EX-48, examiner: heavy-limbs, colour: green, second: purple, third: red}
      - {rule: EX-49, examiner: thick-fog, colour: purple, second: red, third: green}
      - {rule: EX-50, examiner: low-spirits, colour: red, second: green, third: purple}

  - name: Under Low Spirits, two red 6s make 10, for every player
    covers: EX-50
    players: 2
    given:
      in_force: [low-spirits]
      p1.rolled: [2 red dice with face 6]
      p2.rolled: [2 red dice with face 6]
    steps:
      - expect: all(player in players where sum(result(die) for die in player.rolled) is 10)

  - name: A red die that stands in for green is still red, so Heavy Limbs leaves it alone
    covers: [EX-48, EXQ-27]
    given:
      in_force: [heavy-limbs]
      p1.rolled: [red die with face 3, green die with face 5]
    steps:
      - run: claims
      - offered: green 7

  - name: Under Anything Goes, a <die> 4 with a <token> token is 4 again
    covers: [EX-26, EX-51, EXQ-28]
    given:
      in_force: [anything-goes]
      p1.reflex[<token>]: 1
      p1.rolled: [<die> die with face 4 as d]
    steps:
      - run: reflexes
      - expect: result(d) is 3
      - choose: reflex(<token>, d)
      - expect:
          - result(d) is 4
          - p1.reflex[<token>] is 0
    each:
      - {die: green, token: purple}
      - {die: purple, token: red}
      - {die: red, token: green}

  - name: Under Anything Goes, a token has the bonuses of the die's colour, and loses its own
    covers: [EX-51, EXQ-28]
    given:
      in_force: [anything-goes]
      p1.reflex[purple]: 1
      p1.rolled: [green die with face 4 as g]
    steps:
      - run: lasting_tokens(p1, green, 1); lasting_tokens(p1, purple, 5); reflexes
      - choose: reflex(purple, g)
      - expect: result(g) is 5

  # Wounds and healing

  - name: Under Battle Scars, two wounds make 1 and 3 into 3 and 5, and an unhurt ally gains nothing
    covers: EX-52
    players: 2
    given:
      in_force: [battle-scars]
      p1.wounds: 2
      p1.rolled: [green die with face 1 as g, red die with face 3 as r]
      p2.rolled: [green die with face 1 as theirs]
    steps:
      - expect: [result(g) is 3, result(r) is 5, result(theirs) is 1]

  - name: Under Battle Scars, reflex tokens cannot go on dice
    covers: [EX-52, EXQ-29]
    given:
      in_force: [battle-scars]
      p1.reflex[green]: 1
      p1.rolled: [green die with face 1]
    steps:
      - run: reflexes
      - asked: nobody

  - name: Under Battle Scars, reflex tokens can still be gained, paid to train and lost to a wound
    covers: [EX-52, EXQ-29]
    given:
      in_force: [battle-scars]
      p1.free_wound_slots: [slowed, humbled]
    steps:
      - run: gain_reflex(p1, green, 5); train(p1, 2); wound(p1)
      - choose: yes
      - choose: slowed
      - expect:
          - p1.reflex[green] is 0
          - count(p1.pool) is 1

  - name: Under No Rest, heal 3 returns nothing, but a wound refreshes
    covers: EX-53
    given:
      in_force: [no-rest]
      p1.damaged: [2 green dice, purple die]
    steps:
      - run: heal(p1, 3)
      - expect: count(p1.damaged) is 3
      - run: wound(p1)
      - expect: count(p1.pool) is 3

  - name: An examiner has no effect before its turn or after it
    covers: [EX-14, EX-44]
    given:
      in_force: [heavy-limbs]
      examiner_deck: [thick-fog]
      p1.rolled: [green die with face 4 as g, purple die with face 4 as p]
    steps:
      - expect: [result(g) is 3, result(p) is 4]
      - run: next_examiner
      - expect: [result(g) is 4, result(p) is 3]
