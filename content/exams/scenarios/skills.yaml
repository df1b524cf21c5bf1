# How skills unlock, shown with props, and Gon's two printed skills.
cards:
  enemy:
    - {id: small-fry, exam: pink, experience: 1, challenges: [{needs: [white 4], reward: eliminate}]}
    - {id: big-fish, exam: pink, experience: 3, challenges: [{needs: [white 4], reward: eliminate}]}
    - {id: minnow, exam: pink, experience: 1, challenges: [{needs: [white 4], reward: eliminate}]}
    - {id: veteran, exam: pink, experience: 4, challenges: [{needs: [white 4], reward: eliminate}]}
  skill:
    - {id: new-die, character: gon, threshold: 2, reward: add_die(green)}
    - {id: bandage, character: gon, threshold: 4, reward: heal(1)}
    - {id: strong, character: gon, threshold: 5, effect: "dice_get(green, 1)"}
    - {id: windfall, character: gon, threshold: 7, reward: gain_rerolls(2)}
    - id: bounty
      character: gon
      threshold: 1
      effect: |
        after eliminate(player) if player is me: gain_rerolls(1)

given:
  reserve: [3 blue enemies]

scenarios:
  - name: Going from 1 experience to 4 unlocks both the 2 and the 4, lowest first, and spends nothing
    covers: [EX-84, EX-85, EXQ-41]
    given:
      p1.locked: [strong, bandage, new-die]
      p1.trophies: [small-fry]
      row: [big-fish]
      p1.target: big-fish
      p1.rolled: [red die with face 4]
    steps:
      - run: claims
      - choose: white 4
      - expect:
          - new-die in p1.skills and bandage in p1.skills and strong in p1.locked
          - experience(p1) is 4
          # The new die came first, so the heal found it, and that in turn averted the wound for running out.
          - count(p1.pool) is 1 and first(p1.pool).colour is green and p1.wounds is 0

  - name: Another player's experience unlocks nothing
    covers: EX-85
    players: 2
    given:
      p1.locked: [new-die]
      p2.trophies: [veteran]
    steps:
      - run: unlock_skills(p1); unlock_skills(p2)
      - expect: new-die in p1.locked

  - name: A lasting skill works from its unlocking on
    covers: EX-86
    given:
      p1.locked: [strong]
      p1.trophies: [veteran, small-fry]
      p1.rolled: [green die with face 3 as g]
    steps:
      - expect: result(g) is 3
      - run: unlock_skills(p1)
      - expect: result(g) is 4

  - name: A skill's reward is paid once, even if its threshold is crossed again
    covers: [EX-84, EX-86, EXQ-41]
    given:
      p1.locked: [windfall]
      p1.trophies: [veteran, big-fish]
    steps:
      - run: unlock_skills(p1)
      - expect: p1.rerolls is 2
      - run: lose_experience(p1); unlock_skills(p1)
      - given:
          p1.setbacks: []
      - run: unlock_skills(p1)
      - expect: p1.rerolls is 2

  - name: Falling from 5 experience to 3 keeps the 5 skill, and the 7 skill takes 4 more
    covers: EX-87
    given:
      p1.skills: [strong]
      p1.locked: [windfall]
      p1.trophies: [veteran, small-fry]
      p1.rolled: [green die with face 3 as g]
    steps:
      - run: lose_experience(p1); unlock_skills(p1)
      - expect: [experience(p1) is 3, strong in p1.skills, result(g) is 4]
      - run: move big-fish to p1.trophies; unlock_skills(p1)
      - expect: windfall in p1.locked
      - run: move minnow to p1.trophies; unlock_skills(p1)
      - expect: windfall in p1.skills

  - name: Experience can go below zero
    covers: [EX-87, EXQ-41]
    given:
      p1.locked: [new-die]
    steps:
      - run: lose_experience(p1)
      - expect: experience(p1) is -2
      - run: move big-fish to p1.trophies; unlock_skills(p1)
      - expect: experience(p1) is 1 and new-die in p1.locked

  - name: A skill does not react to the claim that unlocks it, but does to the next
    covers: [EX-84, EXQ-41]
    given:
      p1.locked: [bounty]
      row: [small-fry, big-fish]
      p1.target: small-fry
    steps:
      - run: pay_out(p1, small-fry.challenges[1])
      - expect: bounty in p1.skills and p1.rerolls is 0
      - given:
          p1.target: big-fish
      - run: pay_out(p1, big-fish.challenges[1])
      - expect: p1.rerolls is 1

  - name: An Eliminate that comes too late for a card still pays the skills that follow one
    covers: [EX-93, EXQ-4]
    given:
      reserve: []
      p1.skills: [bounty]
      row: [small-fry]
      p1.target: small-fry
    steps:
      - run: pay_out(p1, small-fry.challenges[1])
      - expect: [p1.rerolls is 1, small-fry in row, experience(p1) is 0]

  # All In

  - name: With All In, a lone 6 counts 12, for its owner alone
    covers: EX-88
    players: 2
    given:
      p1.skills: [all-in]
      p1.rolled: [green die as g]
      p2.rolled: [green die as ally]
    rolls: [6, 6]
    steps:
      - run: throw(p1); throw(p2)
      - expect: result(g) is 12 and result(ally) is 6

  - name: All In survives a reroll, and rerolling one of two dice earns no doubling
    covers: [EX-88, EXQ-26]
    given:
      p1.skills: [all-in]
      p1.target: small-fry
      p1.rolled: [green die with face 1 as g, <others>]
      p1.rerolls: 1
    rolls: [5]
    steps:
      - run: rerolls
      - choose: reroll(g)
      - expect: result(g) is <result>
    each:
      - {others: [], result: 10}
      - {others: [red die with face 2], result: 5}

  - name: All In doubles the face, and then a -1 and a token apply
    covers: [EX-88, EXQ-9]
    given:
      p1.skills: [all-in]
      p1.rolled: [green die with face 5 as g]
      p1.reflex[green]: 1
    steps:
      - run: lasting_dice(p1, green, -1)
      - expect: result(g) is 9
      - run: spend_reflex(p1, g, green)
      - expect: result(g) is 10

  # Quick Learner

  - name: With Quick Learner, each six may slot an unrolled die, which works at once
    covers: [EX-89, EXQ-25]
    given:
      p1.skills: [quick-learner]
      p1.dashboard: [keen-senses, encourage]
      p1.target: small-fry
      p1.pool: [green die as a, green die as b, green die as spare, purple die, red die]
      p1.damaged: [red die]
    rolls: [6, 6]
    steps:
      - run: challenge
      - choose: [a, b]
      - only offered: [spare, purple die in p1.pool, red die in p1.pool]
      - choose: spare
      - choose: encourage
      - asked: Put a die on your dashboard
      - choose: pass
      - choose: encourage(a)
      - asked: Claim a challenge
      - expect: result(a) is 7 and count(slotted(p1)) is 1

  - name: Quick Learner <case>
    covers: [EX-89, EXQ-25]
    players: 2
    given:
      p1.skills: [quick-learner, strong]
      p1.dashboard: [keen-senses]
      p1.target: small-fry
      p1.pool: [purple die]
      p1.rolled: [green die with face <face> as g]
      p1.rerolls: 1
      p2.rolled: [green die with face 6]
    rolls: [<reroll>]
    steps:
      - run: rerolls
      - choose: reroll(g)
      - asked: <asked>
    each:
      - {case: counts a six from a reroll, face: 1, reroll: 6, asked: Put a die on your dashboard}
      - {case: ignores a six that is rerolled and an ally's six, face: 6, reroll: 2, asked: nobody}
      - {case: ignores a 5 that is worth 6, face: 1, reroll: 5, asked: nobody}
