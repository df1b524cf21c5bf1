# What each distinct reward on the enemies and final cards pays. Challenge `n` is claimed with no roll, so its
# numbers do not matter. `ready` is the change in the pool, and `taken` is 1 if it eliminates the enemy being faced.
given:
  row: [pink enemy as faced]
  reserve: [blue enemy]
  p1.target: faced
  p1.pool: [3 green dice]
  p1.damaged: [5 green dice]

scenarios:
  - name: Challenge <n> of <card> pays in tokens, healing or damage
    steps:
      - run: claim(p1, <card>.challenges[<n>])
      - expect:
          - p1.reflex[<colour>] is <tokens> and reflex_tokens(p1, white) is <tokens> and p1.rerolls is <rerolls>
          - count(p1.pool) - 3 is <ready> and count(p1.pool plus p1.damaged) is 8
          - count(p1.trophies) is <taken>
    each:
      - {card: knife-thrower, n: 1, colour: green, tokens: 0, rerolls: 1, ready: 1, taken: 0}
      - {card: knife-thrower, n: 2, colour: purple, tokens: 3, rerolls: 0, ready: 0, taken: 1}
      - {card: nervous-rookie, n: 2, colour: green, tokens: 0, rerolls: 0, ready: 0, taken: 1}
      - {card: pickpocket, n: 1, colour: green, tokens: 0, rerolls: 1, ready: 0, taken: 1}
      - {card: pickpocket, n: 2, colour: green, tokens: 0, rerolls: 2, ready: 0, taken: 1}
      - {card: farmhand, n: 1, colour: green, tokens: 1, rerolls: 0, ready: 0, taken: 1}
      - {card: card-sharp, n: 1, colour: green, tokens: 2, rerolls: 0, ready: 1, taken: 0}
      - {card: street-preacher, n: 2, colour: red, tokens: 2, rerolls: 0, ready: 0, taken: 1}
      - {card: marathon-runner, n: 1, colour: green, tokens: 0, rerolls: 0, ready: 1, taken: 0}
      - {card: bookworm, n: 1, colour: purple, tokens: 1, rerolls: 0, ready: 0, taken: 1}
      - {card: loudmouth, n: 1, colour: green, tokens: 0, rerolls: 0, ready: -1, taken: 1}
      - {card: loudmouth, n: 2, colour: green, tokens: 0, rerolls: 1, ready: 1, taken: 1}
      - {card: bouncer, n: 1, colour: purple, tokens: 2, rerolls: 0, ready: 1, taken: 0}
      - {card: fortune-teller, n: 1, colour: green, tokens: 0, rerolls: 2, ready: 0, taken: 0}
      - {card: rope-climber, n: 1, colour: green, tokens: 0, rerolls: 0, ready: 1, taken: 1}
      - {card: rope-climber, n: 2, colour: green, tokens: 2, rerolls: 0, ready: 2, taken: 1}
      - {card: camp-cook, n: 1, colour: green, tokens: 0, rerolls: 0, ready: 2, taken: 0}
      - {card: cliff-diver, n: 1, colour: green, tokens: 0, rerolls: 2, ready: 1, taken: 0}
      - {card: net-caster, n: 1, colour: purple, tokens: 1, rerolls: 0, ready: 1, taken: 1}
      - {card: woodcutter, n: 2, colour: green, tokens: 0, rerolls: 0, ready: 2, taken: 1}
      - {card: trap-setter, n: 1, colour: green, tokens: 0, rerolls: 0, ready: -2, taken: 1}
      - {card: spear-dancer, n: 2, colour: green, tokens: 2, rerolls: 0, ready: 0, taken: 1}
      - {card: mind-reader, n: 2, colour: purple, tokens: 2, rerolls: 0, ready: 1, taken: 1}
      - {card: iron-monk, n: 2, colour: green, tokens: 0, rerolls: 2, ready: 2, taken: 1}
      - {card: glass-fencer, n: 2, colour: green, tokens: 0, rerolls: 2, ready: 1, taken: 1}
      - {card: stare-down, n: 1, colour: red, tokens: 1, rerolls: 0, ready: 0, taken: 0}
      - {card: leg-sweep, n: 1, colour: green, tokens: 1, rerolls: 0, ready: 0, taken: 0}
      - {card: bluff, n: 1, colour: purple, tokens: 1, rerolls: 0, ready: 0, taken: 0}
      - {card: quick-exchange, n: 2, colour: green, tokens: 0, rerolls: 1, ready: 0, taken: 0}
      - {card: circling, n: 2, colour: green, tokens: 0, rerolls: 0, ready: 2, taken: 0}
      - {card: breather, n: 2, colour: green, tokens: 0, rerolls: 1, ready: 2, taken: 0}
      - {card: cornered, n: 2, colour: green, tokens: 2, rerolls: 0, ready: 0, taken: 0}
      - {card: blind-spot, n: 2, colour: purple, tokens: 2, rerolls: 0, ready: 0, taken: 0}
      - {card: desperate-lunge, n: 1, colour: green, tokens: 0, rerolls: 0, ready: -1, taken: 0}

  - name: Challenge <n> of <card> pays tokens of the player's choice
    steps:
      - run: claim(p1, <card>.challenges[<n>])
      - <picks>
      - expect:
          - p1.reflex[red] is <tokens> and reflex_tokens(p1, white) is <tokens> and p1.rerolls is 0
          - count(p1.pool) - 3 is <ready> and count(p1.trophies) is <taken>
    each:
      - {card: nervous-rookie, n: 1, ready: 1, taken: 0, tokens: 1, picks: [{choose: red}]}
      - {card: stowaway, n: 1, ready: 0, taken: 1, tokens: 1, picks: [{choose: red}]}
      - {card: map-seller, n: 2, ready: 2, taken: 1, tokens: 1, picks: [{choose: red}]}
      - {card: repeat-candidate, n: 1, ready: 0, taken: 0, tokens: 2, picks: [{choose: red}, {choose: red}]}
      - {card: debt-collector, n: 2, ready: 3, taken: 1, tokens: 2, picks: [{choose: red}, {choose: red}]}
      - {card: hornet-tamer, n: 2, ready: 2, taken: 1, tokens: 2, picks: [{choose: red}, {choose: red}]}
      - {card: masked-duellist, n: 1, ready: 1, taken: 0, tokens: 2, picks: [{choose: red}, {choose: red}]}
      - {card: smiling-stranger, n: 2, ready: 0, taken: 1, tokens: 3, picks: [{choose: red}, {choose: red}, {choose: red}]}
      - {card: top-seed, n: 2, ready: 4, taken: 1, tokens: 2, picks: [{choose: red}, {choose: red}]}
      - {card: test-of-nerve, n: 1, ready: 0, taken: 0, tokens: 2, picks: [{choose: red}, {choose: red}]}
      - {card: burning-resolve, n: 2, ready: 0, taken: 0, tokens: 1, picks: [{choose: red}]}
      - {card: long-stalemate, n: 2, ready: 2, taken: 0, tokens: 1, picks: [{choose: red}]}

  - name: Challenge <n> of <card> pays a new die
    given:
      bag: [2 green dice, 2 purple dice, 2 red dice]
    shuffled: bag
    draws:
      bag: <drawn>
    steps:
      - run: claim(p1, <card>.challenges[<n>])
      - <picks>
      - expect:
          - count(p1.pool plus p1.damaged) is 9 and count(die in bag where die.colour is <new>) is 1
          - reflex_tokens(p1, white) is <tokens> and p1.rerolls is 0
          - count(p1.pool) - 3 is <ready> and count(p1.trophies) is <taken>
    each:
      - {card: farmhand, n: 2, drawn: [], new: green, tokens: 0, ready: 0, taken: 1, picks: []}
      - {card: bookworm, n: 2, drawn: [red die], new: red, tokens: 0, ready: 1, taken: 1, picks: []}
      - {card: stowaway, n: 2, drawn: [], new: red, tokens: 0, ready: 0, taken: 1, picks: []}
      - {card: camp-cook, n: 2, drawn: [red die], new: red, tokens: 0, ready: 0, taken: 1, picks: []}
      - {card: poison-taster, n: 2, drawn: [], new: purple, tokens: 0, ready: 1, taken: 1, picks: [{choose: [purple die]}]}
      - {card: twin-jugglers, n: 2, drawn: [red die], new: red, tokens: 1, ready: 1, taken: 1, picks: [{choose: red}]}
      - {card: tunnel-rat, n: 2, drawn: [], new: green, tokens: 0, ready: 1, taken: 1, picks: []}
      - {card: top-seed, n: 1, drawn: [], new: red, tokens: 0, ready: 3, taken: 1, picks: []}

  - name: Challenge <n> of <card> offers training
    given:
      p1.reflex[green]: 5
    shuffled: bag
    draws:
      bag: [red die]
    steps:
      - run: claim(p1, <card>.challenges[<n>])
      - choose: yes
      - expect:
          - p1.reflex[green] is 5 - <price> and count(p1.pool plus p1.damaged) is 9
          - count(p1.pool) - 3 is <ready> and count(p1.trophies) is <taken>
    each:
      - {card: street-preacher, n: 1, price: 2, ready: 1, taken: 0}
      - {card: repeat-candidate, n: 2, price: 2, ready: 1, taken: 1}
      - {card: net-caster, n: 2, price: 2, ready: 3, taken: 1}
      - {card: lock-breaker, n: 1, price: 3, ready: 1, taken: 0}

  - name: Challenge <n> of <card> changes dice or tokens for good
    given:
      p1.rolled: [green die with face 3, purple die with face 3, red die with face 3]
    steps:
      - run: claim(p1, <card>.challenges[<n>])
      - expect:
          - all(die in p1.rolled where result(die) - 3 is (if <colour> in [white, die.colour] then <to_dice> else 0))
          - all(c in dice_colours where token_worth(p1, c) - 1 is (if <colour> in [white, c] then <to_tokens> else 0))
          - reflex_tokens(p1, <colour>) is <tokens> and p1.rerolls is 0
          - count(p1.pool) - 3 is <ready> and count(p1.trophies) is <taken>
    each:
      - {card: herbalist, n: 3, colour: purple, to_dice: 0, to_tokens: 1, tokens: 0, ready: 1, taken: 1}
      - {card: poison-taster, n: 1, colour: red, to_dice: 0, to_tokens: -1, tokens: 0, ready: 0, taken: 1}
      - {card: fire-eater, n: 1, colour: red, to_dice: 0, to_tokens: 1, tokens: 2, ready: 0, taken: 1}
      - {card: woodcutter, n: 3, colour: green, to_dice: 0, to_tokens: 1, tokens: 0, ready: 2, taken: 1}
      - {card: stone-mason, n: 3, colour: green, to_dice: 1, to_tokens: 0, tokens: 0, ready: 1, taken: 1}
      - {card: riddle-master, n: 1, colour: green, to_dice: -1, to_tokens: 0, tokens: 0, ready: 0, taken: 1}
      - {card: riddle-master, n: 3, colour: purple, to_dice: 1, to_tokens: 0, tokens: 0, ready: 1, taken: 1}
      - {card: spear-dancer, n: 3, colour: red, to_dice: 1, to_tokens: 0, tokens: 0, ready: 1, taken: 1}
      - {card: hornet-tamer, n: 1, colour: green, to_dice: 0, to_tokens: -1, tokens: 0, ready: 0, taken: 1}
      - {card: mud-stalker, n: 1, colour: purple, to_dice: -1, to_tokens: 0, tokens: 0, ready: 0, taken: 1}
      - {card: night-archer, n: 2, colour: white, to_dice: 0, to_tokens: 1, tokens: 0, ready: 2, taken: 1}
      - {card: old-champion, n: 3, colour: white, to_dice: 1, to_tokens: 0, tokens: 0, ready: 2, taken: 1}
      - {card: iron-monk, n: 1, colour: red, to_dice: -1, to_tokens: 0, tokens: 0, ready: 0, taken: 1}
