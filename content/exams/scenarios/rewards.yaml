# The ten kinds of reward, and the rulebook's worked turn.
cards:
  enemy:
    - {id: dummy, exam: pink, experience: 1, challenges: [{needs: [white 4]}, {needs: [white 6], reward: eliminate}]}
  final_card:
    - {id: hurdle, copies: 20, challenges: [{needs: [green 4]}, {needs: [purple 4], reward: heal(1)}]}

scenarios:
  - name: The rulebook's worked turn, from the pick to the trophy
    covers: [EX-90, EX-79, EX-80, EXQ-27]
    first: take_character(p1, gon)
    given:
      row: [knife-thrower, dummy]
      reserve: [2 blue enemies]
      p1.pool: [red die as r, green die as g, 2 purple dice]
      p1.reflex[green]: 2
    rolls: [2, 3]
    steps:
      - run: pick_enemies; challenge
      - choose: no
      - choose: knife-thrower
      - choose: [r, g]
      - expect: result(r) is 2 and result(g) is 3
      - only offered: ["reflex(green, g)"]
      - choose: reflex(green, g)
      - expect: not can_claim(p1, knife-thrower.challenges[2])
      - choose: reflex(green, g)
      - expect: result(r) + result(g) is 7
      - choose: green 7
      - expect:
          - p1.reflex[purple] is 3
          - p1.reflex[green] is 0
          - knife-thrower in p1.trophies
          - r in p1.damaged and g in p1.damaged
          - count(reserve) is 1 and count(discard) is 1

  # Tokens

  - name: A <colour> reflex reward adds tokens of that colour alone
    covers: EX-72
    players: 2
    given:
      p1.reflex[<colour>]: 1
    steps:
      - run: gain_reflex(p1, <colour>, 2)
      - expect:
          - p1.reflex[<colour>] is 3
          - reflex_tokens(p1, white) is 3
          - reflex_tokens(p2, white) is 0
    each: [{colour: green}, {colour: purple}, {colour: red}]

  - name: Each white reflex icon is a choice of the three colours
    covers: [EX-72, EXQ-35]
    steps:
      - run: gain_reflex(p1, white, 2)
      - only offered: [green, purple, red]
      - choose: red
      - choose: green
      - expect: p1.reflex[red] is 1 and p1.reflex[green] is 1 and p1.reflex[purple] is 0 and p1.reflex[white] is 0

  - name: Reroll tokens pile up without limit
    covers: [EX-73, EXQ-35]
    players: 2
    given:
      p1.rerolls: 40
    steps:
      - run: gain_rerolls(p1, 1)
      - expect: p1.rerolls is 41 and p2.rerolls is 0

  # Healing and damage

  - name: Heal 3 returns the one green die and neither red one
    covers: EX-74
    given:
      p1.damaged: [green die as g, 2 red dice]
    steps:
      - run: heal(p1, 3)
      - expect: [g in p1.pool, count(p1.pool) is 1, count(p1.damaged) is 2]

  - name: Heal 2 returns two dice of the player's choice
    covers: EX-74
    given:
      p1.damaged: [2 green dice, purple die as p, red die]
    steps:
      - run: heal(p1, 2)
      - not offered: [red die]
      - choose: [green die, p]
      - expect: [p in p1.pool, count(p1.pool) is 2, count(p1.damaged) is 2]

  - name: Damage takes a die of the player's choice, from the pool or the dashboard
    covers: [EX-75, EXQ-21]
    given:
      p1.dashboard: [keen-senses]
      keen-senses.slots: [purple die as held]
      p1.pool: [green die as g]
      p1.damaged: [red die]
    steps:
      - run: damage(p1, 1)
      - only offered: [g, held]
      - choose: held
      - expect: [held in p1.damaged, g in p1.pool]

  - name: Damage beyond the dice that are left is lost
    covers: [EX-75, EXQ-21]
    given:
      p1.pool: [green die]
    steps:
      - run: damage(p1, 2)
      - expect: p1.pool is empty and count(p1.damaged) is 1

  # New dice

  - name: A random die is drawn blind and arrives damaged
    covers: EX-76
    given:
      p1.pool: [7 green dice]
    shuffled: bag
    draws:
      bag: [<colour> die]
    steps:
      - run: add_random_die(p1)
      - expect:
          - count(p1.pool) is 7 and count(p1.damaged) is 1
          - first(p1.damaged).colour is <colour>
    each: [{colour: purple}, {colour: red}]

  - name: A <colour> die is picked out of the shuffled bag and arrives damaged
    covers: EX-77
    given:
      bag: [3 green dice, 3 purple dice, 3 red dice]
    steps:
      - run: shuffle bag; add_die(p1, <colour>)
      - expect:
          - p1.pool is empty and count(p1.damaged) is 1 and count(bag) is 8
          - first(p1.damaged).colour is <colour>
    each: [{colour: green}, {colour: purple}, {colour: red}]

  - name: A new red die cannot be healed, so it waits for a wound
    covers: [EX-77, EX-74]
    steps:
      - run: add_die(p1, red); heal(p1, 1)
      - expect: p1.pool is empty
      - run: wound(p1)
      - expect: count(p1.pool) is 1

  - name: With <bag> in the bag, <reward> gives nothing
    covers: [EX-76, EX-77, EX-78, EXQ-33]
    given:
      bag: <bag>
      p1.reflex[green]: 3
    steps:
      - run: <reward>
      - asked: nobody
      - expect: p1.damaged is empty and p1.reflex[green] is 3
    each:
      - {bag: [], reward: add_random_die(p1)}
      - {bag: [], reward: "train(p1, 3)"}
      - {bag: [2 green dice], reward: "add_die(p1, red)"}

  - name: Train 3 with seven tokens buys one damaged die, in any mix, and only once
    covers: EX-78
    given:
      p1.reflex[green]: 4
      p1.reflex[red]: 3
    shuffled: bag
    draws:
      bag: [purple die]
    steps:
      - run: train(p1, 3)
      - choose: yes
      - choose: green
      - choose: red
      - choose: red
      - asked: nobody
      - expect:
          - p1.reflex[green] is 3 and p1.reflex[red] is 1
          - count(p1.damaged) is 1 and first(p1.damaged).colour is purple and p1.pool is empty

  - name: Training can be declined
    covers: [EX-78, EXQ-32]
    given:
      p1.reflex[green]: 3
    steps:
      - run: train(p1, 3)
      - choose: no
      - expect: p1.reflex[green] is 3 and p1.damaged is empty

  - name: Training is not offered to a player who is a token short
    covers: EX-78
    given:
      p1.reflex[green]: 2
      p1.rerolls: 3
    steps:
      - run: train(p1, 3)
      - asked: nobody
      - expect: p1.reflex[green] is 2 and p1.damaged is empty

  # Eliminating

  - name: Eliminate gives the card to its defeater and feeds the discard from the top of the reserve
    covers: [EX-79, EX-80, EXQ-1]
    players: 4
    given:
      row: [dummy, 4 pink enemies]
      deck: [10 pink enemies]
      reserve: [blue enemy as next, 2 purple enemies]
      p2.target: dummy
      p2.rolled: [green die with face 6]
      p2.pool: [green die]
    steps:
      - run: claims
      - p2 chooses: white 6
      - expect:
          - dummy in p2.trophies and experience(p2) is 1
          - experience(p1) is 0
          - next in discard and count(reserve) is 2
          - circulation is 15

  - name: A win without Eliminate gives no experience, and the card goes round again
    covers: EX-81
    given:
      row: [dummy]
      deck: [2 pink enemies]
      reserve: [blue enemy]
      p1.target: dummy
      p1.rolled: [green die with face 6]
      p1.pool: [green die]
    steps:
      - run: claims; end_round
      - choose: white 4
      - expect: [experience(p1) is 0, dummy in discard, count(discard) is 1, count(reserve) is 1]

  # Lasting rewards

  - name: "After <rewards>, green 2 and 3 come to <green> and a purple 4 to <purple>"
    covers: [EX-82, EXQ-42]
    players: 2
    given:
      p1.rolled: [green die with face 2 as a, green die with face 3 as b, purple die with face 4 as p]
      p2.rolled: [green die with face 2 as ally]
    steps:
      - run: <rewards>
      - expect:
          - result(a) + result(b) is <green>
          - result(p) is <purple>
          - result(ally) is 2
    each:
      - {rewards: "lasting_dice(p1, green, 1)", green: 7, purple: 4}
      - {rewards: "lasting_dice(p1, purple, -1)", green: 5, purple: 3}
      - {rewards: "lasting_dice(p1, white, 1)", green: 7, purple: 5}
      - {rewards: "lasting_dice(p1, green, 1); lasting_dice(p1, green, 1)", green: 9, purple: 4}

  - name: "After <rewards>, three purple tokens add <added>"
    covers: [EX-83, EXQ-10, EXQ-42]
    players: 2
    given:
      p1.target: dummy
      p1.rolled: [purple die with face 4 as p]
      p1.reflex[purple]: 3
    steps:
      - run: <rewards>; reflexes
      - choose: ["reflex(purple, p)", "reflex(purple, p)", "reflex(purple, p)"]
      - expect:
          - result(p) is 4 + <added>
          - token_worth(p2, purple) is 1
    each:
      - {rewards: "lasting_tokens(p1, purple, 1)", added: 6}
      - {rewards: "lasting_tokens(p1, green, 1)", added: 3}
      - {rewards: "lasting_tokens(p1, purple, 1); lasting_tokens(p1, white, 1)", added: 9}
      - {rewards: "lasting_tokens(p1, purple, -1)", added: 0}
      - {rewards: "lasting_tokens(p1, purple, -1); lasting_tokens(p1, purple, -1)", added: 0}

  - name: Lasting rewards outlive the round and count in the final
    covers: [EX-82, EX-83, EXQ-42]
    given:
      row: [dummy]
      final_deck: [hurdle]
      p1.pool: [green die as g, red die]
      p1.reflex[green]: 1
    rolls: [1]
    steps:
      - run: lasting_dice(p1, green, 1); lasting_tokens(p1, green, 1); round; prepare_final; bout
      - choose: no
      - choose: dummy
      - choose: []
      - choose: no
      - choose: [g]
      - choose: reflex(green, g)
      - expect: in_final and result(g) is 4
      - offered: [green 4]
