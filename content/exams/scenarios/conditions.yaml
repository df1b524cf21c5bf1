# The final exam conditions. Each of the 22 variants is shown on one enemy that carries it.
cards:
  enemy:
    - {id: dummy, exam: pink, experience: 1, challenges: [{needs: [white 4]}, {needs: [white 6], reward: eliminate}]}
  final_card:
    - {id: hurdle, copies: 20, challenges: [{needs: [green 4]}, {needs: [purple 4], reward: heal(1)}]}

players: 2
given:
  p1.pool: [3 purple dice]
  p2.pool: [3 purple dice]

scenarios:
  - name: A condition binds nobody until its enemy is dealt in the final
    covers: EX-95
    given:
      row: [knife-thrower]
      p1.target: knife-thrower
      p1.rolled: [green die with face 5 as g]
    steps:
      - expect: counts(g)
      - run: move knife-thrower to p1.trophies
      - expect: counts(g)
      - run: move knife-thrower to p1.opponent
      - expect: not counts(g)

  - name: Against <enemy>, green 2 and 3 come to <green>, two purple 4s to <purple> and a red 5 to <red>
    covers: [EX-95, EX-105, EX-106, EXQ-48]
    given:
      p1.opponent: [<enemy>]
      p1.rolled: [green die with face 2, green die with face 3, 2 purple dice with face 4, red die with face 5]
      p2.rolled: [green die with face 2, purple die with face 2, red die with face 2]
    steps:
      - expect:
          - sum(result(die) for die in p1.rolled where die.colour is green) is <green>
          - sum(result(die) for die in p1.rolled where die.colour is purple) is <purple>
          - sum(result(die) for die in p1.rolled where die.colour is red) is <red>
          - all(die in p2.rolled where result(die) is 2)
    each:
      - {enemy: farmhand, green: 7, purple: 8, red: 5}
      - {enemy: card-sharp, green: 5, purple: 10, red: 5}
      - {enemy: street-preacher, green: 5, purple: 8, red: 6}
      - {enemy: nervous-rookie, green: 7, purple: 10, red: 6}
      - {enemy: spear-dancer, green: 3, purple: 8, red: 5}
      - {enemy: herbalist, green: 5, purple: 6, red: 5}
      - {enemy: old-champion, green: 5, purple: 8, red: 4}
      - {enemy: masked-duellist, green: 3, purple: 6, red: 4}

  - name: A red die that stands in for green takes no green bonus
    covers: [EX-105, EXQ-27]
    given:
      p1.opponent: [farmhand]
      p1.trial: [hurdle as card]
      p1.rolled: [red die with face 3]
    steps:
      - expect: not can_claim(p1, card.challenges[1])

  - name: <enemy> ignores a <colour> <face>, and no other face, colour or player
    covers: [EX-107, EXQ-49]
    given:
      p1.opponent: [<enemy>]
      p1.rolled: [<colour> die with face <face>, <colour> die with face 2, <other> die with face <face>]
      p2.rolled: [<colour> die with face <face>]
    steps:
      - expect:
          - total_towards(first(dummy.challenges[1].needs), p1.rolled) is 2 + <face>
          - total_towards(first(dummy.challenges[1].needs), p2.rolled) is <face>
    each:
      - {enemy: knife-thrower, colour: green, face: 5, other: red}
      - {enemy: tunnel-rat, colour: red, face: 3, other: purple}
      - {enemy: fortune-teller, colour: purple, face: 3, other: green}

  - name: An ignored die cannot take one number of a challenge that has two
    covers: [EX-107, EXQ-31, EXQ-49]
    given:
      p1.opponent: [knife-thrower]
      p1.rolled: [green die with face <face>, red die with face 6]
    steps:
      - expect: meets(p1.rolled, dummy.challenges[1].needs plus dummy.challenges[1].needs) is <met>
    each:
      - {face: 5, met: no}
      - {face: 4, met: yes}

  - name: An ignored die can be rerolled, takes no boosts or tokens, and is damaged all the same
    covers: [EX-107, EXQ-26, EXQ-49]
    given:
      p1.opponent: [knife-thrower]
      p1.trial: [hurdle]
      p1.skills: [all-in]
      p1.dashboard: [encourage]
      encourage.slots: [green die]
      p1.pool: [green die as five, green die as four]
      p1.rerolls: 1
      p1.reflex[green]: 1
    rolls: [5, 4]
    steps:
      - run: challenge
      - choose: [five, four]
      - offered: [reroll(five)]
      - choose: done
      - only offered: [encourage(four)]
      - choose: encourage(four)
      # It is the face that is judged. Two dice were rolled, so All In does not double the other.
      - expect: result(four) is 5 and counts(four)
      - only offered: ["reflex(green, four)"]
      - choose: done
      - choose: green 4
      - expect: five in p1.damaged

  - name: Against <enemy>, tokens start at <green> green, <purple> purple, <red> red and <rerolls> rerolls
    covers: [EX-108, EX-109, EXQ-47, EXQ-48]
    first: |
      for player in players:
        player.rerolls = 4
        for colour in dice_colours: player.reflex[colour] = 3
    given:
      deck: [<enemy>, dummy]
    draws:
      deck: [<enemy>]
    steps:
      - run: prepare_final
      - <choices>
      - expect:
          - p1.reflex[green] is <green> and p1.reflex[purple] is <purple> and p1.reflex[red] is <red>
          - p1.rerolls is <rerolls>
          - reflex_tokens(p2, white) is 9 and p2.rerolls is 4
    each:
      - {enemy: marathon-runner, green: 1, purple: 3, red: 3, rerolls: 4, choices: []}
      - {enemy: bookworm, green: 3, purple: 1, red: 3, rerolls: 4, choices: []}
      - {enemy: loudmouth, green: 3, purple: 3, red: 1, rerolls: 4, choices: []}
      - {enemy: net-caster, green: 2, purple: 3, red: 2, rerolls: 4, choices: [{choose: green}, {choose: red}]}
      - {enemy: pickpocket, green: 3, purple: 3, red: 3, rerolls: 1, choices: []}

  - name: <enemy> takes as many tokens as there are, and none in later bouts
    covers: [EX-108, EX-109, EXQ-47]
    given:
      deck: [<enemy>]
      <tokens>: <had>
    steps:
      - run: prepare_final
      - expect: <tokens> is 0
      - given:
          <tokens>: 3
      - run: bout
      - asked: Take a wound
      - expect: <tokens> is 3
    each:
      - {enemy: pickpocket, tokens: p1.rerolls, had: 2}
      - {enemy: marathon-runner, tokens: "p1.reflex[green]", had: 1}
      - {enemy: net-caster, tokens: "p1.reflex[red]", had: 1}

  - name: <enemy> bars its opponent's <tokens>, and nobody else's
    covers: [EX-110, EX-112]
    first: |
      for player in players: player.rerolls = 1; player.reflex[green] = 1
    given:
      p1.opponent: [<enemy>]
      p1.trial: [hurdle]
      p2.trial: [hurdle]
      p1.rolled: [green die with face 1]
      p2.rolled: [green die with face 1]
    steps:
      - run: <barred>
      - asked: p2
      - choose: done
      - run: <free>
      - asked: p1
    each:
      - {enemy: treetop-sniper, tokens: reroll tokens, barred: rerolls, free: reflexes}
      - {enemy: twin-jugglers, tokens: reflex tokens, barred: reflexes, free: rerolls}

  - name: Barred <tokens> can still be gained, and paid
    covers: [EX-110, EX-112, EXQ-29]
    given:
      p1.opponent: [<enemy>]
      p1.free_wound_slots: [<slot>, humbled]
    steps:
      - run: <gain>; pay_penalty(p1)
      - choose: <slot>
      - expect: <left> is 1
    each:
      - {enemy: treetop-sniper, tokens: rerolls, gain: "gain_rerolls(p1, 3)", slot: rattled, left: p1.rerolls}
      - {enemy: twin-jugglers, tokens: reflexes, gain: "gain_reflex(p1, red, 4)", slot: slowed, left: "p1.reflex[red]"}

  - name: Against <enemy>, a red 6 fails <barred> 4 and still meets <open> 4 and white 4
    covers: [EX-111, EXQ-53]
    given:
      p1.opponent: [<enemy>]
      p1.trial: [hurdle]
      p2.trial: [hurdle]
      p1.rolled: [red die with face 6]
      p2.rolled: [red die with face 6]
    steps:
      - expect: can_claim(p1, dummy.challenges[1])
      - run: claims
      - p1 only offered: [<open> 4]
      - p1 chooses: <open> 4
      - p2 chooses: <barred> 4
      - given:
          p1.trial: [hurdle]
          p1.rolled: [<barred> die with face 4]
      - run: resolve(p1)
      - offered: [<barred> 4]
    each:
      - {enemy: boar-wrestler, barred: green, open: purple}
      - {enemy: lock-breaker, barred: purple, open: green}

  - name: Starting damaged turns six dice into four, with no wound
    covers: [EX-113, EXQ-50]
    given:
      deck: [trap-setter, dummy]
      p1.pool: [3 green dice, 3 purple dice]
    draws:
      deck: [trap-setter]
    steps:
      - run: prepare_final
      - choose: [green die, purple die]
      - expect: [count(p1.pool) is 4, count(p1.damaged) is 2, p1.wounds is 0, p2.damaged is empty]

  - name: Starting damaged can run a player out of dice
    covers: [EX-113, EXQ-50]
    given:
      deck: [trap-setter, dummy]
      p1.pool: [2 green dice]
    draws:
      deck: [trap-setter]
    steps:
      - run: prepare_final
      - expect: p1.wounds is 1 and count(p1.pool) is 2

  - name: With healing barred, a challenge that heals can be claimed but heals nothing, and a wound still refreshes
    covers: [EX-114, EXQ-51]
    given:
      p1.opponent: [camp-cook]
      p1.trial: [hurdle]
      p2.trial: [hurdle]
      p1.rolled: [purple die with face 4 as mine]
      p2.rolled: [purple die with face 4 as theirs]
    steps:
      - run: claims
      - p1 chooses: purple 4
      - p2 chooses: purple 4
      - expect: [count(p1.passed) is 1, mine in p1.damaged, theirs in p2.pool]
      - run: wound(p1)
      - expect: mine in p1.pool
