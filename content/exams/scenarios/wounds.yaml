# Wounds and their penalties.
props: dummies

scenarios:
  # Taking a wound

  - name: Each player is offered one wound, just before their own pick
    covers: [EX-54, EXQ-16]
    players: 2
    given:
      row: [dummy, inn, knife-thrower]
      p1.damaged: [2 green dice]
      p2.damaged: [2 green dice]
    steps:
      - run: pick_enemies
      - p1 asked: Take a wound
      - p1 chooses: yes
      - p1 chooses: dummy
      - p2 asked: Take a wound
      - p2 chooses: no
      - p2 chooses: inn
      - expect: [p1.wounds is 1, count(p1.pool) is 2, p2.wounds is 0, count(p2.damaged) is 2]

  - name: A third wound may be taken with nothing damaged, but a fourth is not offered
    covers: [EX-54, EXQ-17]
    given:
      p1.wounds: 2
      p1.pool: [3 green dice]
    steps:
      - run: offer_wound(p1)
      - choose: yes
      - expect: [p1.wounds is 3, not p1.out]
      - run: offer_wound(p1)
      - asked: nobody

  - name: Failing with the last die brings a wound at once
    covers: EX-55
    given:
      p1.target: dummy
      p1.pool: [green die]
      p1.damaged: [2 purple dice]
    rolls: [1]
    steps:
      - run: challenge
      - choose: [green die]
      - expect: [p1.wounds is 1, count(p1.pool) is 3]

  - name: A player with a die on the dashboard has not run out
    covers: [EX-55, EXQ-14]
    first: take_character(p1, gon)
    given:
      p1.target: dummy
      p1.rolled: [green die with face 1]
      keen-senses.slots: [purple die]
    steps:
      - run: claims
      - expect: [p1.pool is empty, p1.wounds is 0]

  - name: With `runout_check` at <check>, <case>
    covers: [EX-55, EXQ-15]
    set: {runout_check: <check>}
    given:
      p1.target: inn
      p1.rolled: [green die with face 1]
      p1.damaged: [2 red dice]
    steps:
      - run: claims
      - choose: white 1
      - expect: [p1.wounds is <wounds>, count(p1.pool) is <pool>]
    each:
      - {check: after, case: healing the last die averts the wound, wounds: 0, pool: 1}
      - {check: before, case: the wound comes before the healing, wounds: 1, pool: 3}

  - name: With `runout_check` at <check>, a last die that brings the fourth wound wins <rerolls> tokens
    covers: [EX-55, EX-64, EXQ-15]
    set: {runout_check: <check>}
    players: 3
    given:
      p1.wounds: 3
      p1.target: dummy
      p1.rolled: [green die with face 3]
    steps:
      - run: claims
      - choose: green 3
      - expect: [p1.out, p1.wounds is 4, p1.rerolls is <rerolls>]
    each:
      - {check: after, rerolls: 1}
      - {check: before, rerolls: 0}

  - name: With `runout_check` at <check>, a reward that damages the last die brings a wound
    covers: [EX-55, EXQ-21]
    set: {runout_check: <check>}
    given:
      p1.target: inn
      p1.rolled: [green die with face 2]
      p1.pool: [2 purple dice]
    steps:
      - run: damage(p1, 1); claims
      - choose: white 2
      - expect: [p1.wounds is 1, count(p1.pool) is 3]
    each: [{check: after}, {check: before}]

  # The refresh

  - name: A wound returns 3 green and 2 red dice
    covers: EX-56
    given:
      p1.damaged: [3 green dice, 2 red dice]
    steps:
      - run: wound(p1)
      - expect: [count(p1.pool) is 5, p1.damaged is empty, p1.wounds is 1]

  - name: One of the returned dice may fill an empty slot, and the penalty comes after that
    covers: [EX-57, EX-58, EXQ-19]
    first: take_character(p1, gon)
    given:
      p1.pool: [purple die]
      p1.damaged: [green die as g, red die as r]
      wind-up.slots: [purple die as slotted_before]
    steps:
      - run: wound(p1)
      - only offered: [g, r]
      - choose: r
      - only offered: [keen-senses, encourage]
      - choose: keen-senses
      - asked: Choose a wound slot
      - expect: [r in keen-senses.slots, g in p1.pool, slotted_before in wind-up.slots]

  - name: Slotting a returned die is optional
    covers: EX-57
    first: take_character(p1, gon)
    given:
      p1.damaged: [3 green dice]
    steps:
      - run: wound(p1)
      - choose: pass
      - choose: humbled
      - expect: [count(p1.pool) is 3, slotted(p1) is empty]

  # Penalties

  - name: The player picks a slot and pays for that one alone, and cannot pick it again
    covers: [EX-58, EX-60, EXQ-18]
    given:
      p1.free_wound_slots: [rattled, humbled, slowed, battered]
      p1.rerolls: 5
      p1.reflex[green]: 3
      p1.pool: [3 green dice]
    steps:
      - run: wound(p1)
      - only offered: [rattled, humbled, slowed, battered]
      - not offered: pass
      - choose: rattled
      - expect: p1.rerolls is 3 and p1.reflex[green] is 3 and experience(p1) is 0 and p1.damaged is empty
      - run: wound(p1)
      - only offered: [humbled, slowed, battered]

  - name: With <rerolls> reroll tokens and <green> + <red> reflex tokens, the slots open are <open>
    covers: [EX-59, EXQ-18]
    given:
      p1.free_wound_slots: [rattled, humbled, slowed, battered]
      p1.rerolls: <rerolls>
      p1.reflex[green]: <green>
      p1.reflex[red]: <red>
      # The two-dice penalty is payable, as these return first.
      p1.damaged: [3 green dice]
    steps:
      - run: wound(p1)
      - only offered: <open>
    each:
      - {rerolls: 1, green: 1, red: 1, open: [humbled, battered]}
      - {rerolls: 2, green: 1, red: 1, open: [rattled, humbled, battered]}
      - {rerolls: 1, green: 2, red: 1, open: [humbled, slowed, battered]}

  - name: A player with a single die cannot pick the two-dice penalty
    covers: EX-59
    given:
      p1.free_wound_slots: [rattled, humbled, battered]
      p1.rerolls: 2
      p1.pool: [green die]
    steps:
      - run: wound(p1)
      - only offered: [rattled, humbled]

  - name: When no free slot is affordable, the player picks <slot> and pays what they have
    covers: [EX-59, EXQ-18]
    given:
      p1.free_wound_slots: [rattled, slowed]
      p1.rerolls: 1
      p1.reflex[purple]: 2
    steps:
      - run: wound(p1)
      - only offered: [rattled, slowed]
      - choose: <slot>
      - expect: p1.rerolls is <rerolls> and p1.reflex[purple] is <reflex>
    each:
      - {slot: rattled, rerolls: 0, reflex: 2}
      - {slot: slowed, rerolls: 1, reflex: 0}

  - name: The reroll penalty takes 3 tokens down to 1
    covers: EX-60
    given:
      p1.free_wound_slots: [rattled]
      p1.rerolls: 3
    steps:
      - run: wound(p1)
      - expect: p1.rerolls is 1

  - name: The experience penalty takes 5 down to 3
    covers: [EX-61, EXQ-54]
    given:
      p1.free_wound_slots: [humbled]
      p1.trophies: [inn]
    steps:
      - run: wound(p1)
      - expect: [experience(p1) is 3, count(p1.setbacks) is 1, inn in p1.trophies]

  - name: Two green tokens and a red one pay the reflex penalty
    covers: EX-62
    given:
      p1.free_wound_slots: [slowed]
      p1.reflex[green]: 3
      p1.reflex[red]: 2
    steps:
      - run: wound(p1)
      - only offered: [green, red]
      - choose: green
      - choose: red
      - choose: green
      - expect: p1.reflex[green] is 1 and p1.reflex[red] is 1

  - name: The dice penalty leaves 5 of 7 refreshed dice usable
    covers: EX-63
    given:
      p1.free_wound_slots: [battered]
      p1.damaged: [4 green dice, 3 purple dice]
    steps:
      - run: wound(p1)
      - choose: [green die, purple die]
      - expect: [count(p1.pool) is 5, count(p1.damaged) is 2]

  - name: A die on the dashboard can go towards the dice penalty
    covers: [EX-63, EXQ-21]
    first: take_character(p1, gon)
    given:
      p1.free_wound_slots: [battered]
      p1.pool: [2 green dice]
      keen-senses.slots: [red die as r]
    steps:
      - run: wound(p1)
      - choose: [r, green die]
      - expect: [r in p1.damaged, count(p1.pool) is 1]

  # Going out

  - name: The fourth wound puts a player out, with no refresh and no penalty, and their things stay with them
    covers: [EX-64, EXQ-18, EXQ-40]
    players: 3
    given:
      p1.wounds: 3
      p1.free_wound_slots: [humbled]
      p1.damaged: [3 green dice]
      p1.trophies: [inn]
    steps:
      - run: wound(p1)
      - expect: [p1.out, count(p1.damaged) is 3, experience(p1) is 5]
      - outcome: none

  - name: A player who is out cannot help an ally
    covers: [EX-64, EXQ-40]
    players: 3
    first: take_character(p1, gon)
    given:
      p1.wounds: 3
      encourage.slots: [green die]
      p2.target: dummy
      p2.rolled: [green die with face 1 as g]
    steps:
      - run: boosts
      - p1 offered: encourage(g)
      - choose: done
      - run: wound(p1); boosts
      - asked: nobody

  - name: Of <n> players, losing <lost> leaves a majority, and losing one more ends the game
    covers: [EX-65, EXQ-6]
    players: <n>
    given:
      p1.wounds: 3
    steps:
      - run: |
          for player in players where player.seat > <n> - <lost>:
            player.wounds = 3
            wound(player)
      - outcome: none
      - run: wound(p1)
      - outcome: {reason: Knocked out before the final, winners: nobody}
    each:
      - {n: 1, lost: 0}
      - {n: 2, lost: 0}
      - {n: 3, lost: 1}
      - {n: 4, lost: 1}

  - name: With `wound_limit` at <limit>, that wound is not offered, and puts the player out
    covers: [EX-64, EXQ-17]
    set: {wound_limit: <limit>}
    given:
      p1.wounds: <limit> - 1
    steps:
      - run: offer_wound(p1)
      - asked: nobody
      - run: wound(p1)
      - expect: p1.out
    each: [{limit: 1}, {limit: 2}, {limit: 3}, {limit: 5}, {limit: 6}, {limit: 7}, {limit: 8}, {limit: 9}]

  - name: With `wound_limit` at 6, a fifth wound finds every slot filled, and only refreshes
    covers: EXQ-18
    set: {wound_limit: 6}
    given:
      p1.wounds: 4
      p1.filled_wound_slots: [rattled, humbled, slowed, battered]
      p1.rerolls: 2
      p1.damaged: [3 green dice]
    steps:
      - run: offer_wound(p1)
      - choose: yes
      - expect: [not p1.out, count(p1.pool) is 3, p1.rerolls is 2, experience(p1) is 0]
