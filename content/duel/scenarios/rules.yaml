given: {p1.mana: 8, p2.mana: 8}
scenarios:
  - name: Each seat takes its deck, and the second starts with a Wolf and 2 more life
    set: {deck_1: ember, deck_2: tide}
    steps:
      - run: game
      - asked: p1
      - expect:
          - count(p1.hand) is 5 and count(p2.hand) is 4 and count(p2.deck) is 26 and p2.life is 22
          - p1.mana is 2 and p1.field is empty and first(p2.field) is wolf
          - all(card.colour in [tide, none] for card in p2.hand)

  - name: A turn readies creatures and fills the mana, up to 8
    given: {p1.wells: 8, p1.mana: 0, p1.field: [pedlar as c], p1.deck: [deny]}
    steps:
      - run: turn(p1)
      - expect: p1.mana is 8 and c.ready and count(p1.hand) is 1
      - choose: done

  - name: The log tells of a turn, the damage on both sides and a death
    given: {p1.field: [pedlar], p2.field: [wolf]}
    steps:
      - run: turn(p1)
      - choose: Attack Wolf 2/2 with Pedlar 3/3 for 3 damage
      - log has: Player 1's turn.
      - log has: Wolf 2/2 takes 3 damage.
      - log has: Pedlar 3/3 takes 2 damage.
      - log has: Wolf dies.

  - name: A card needs its mana and, unless it is a creature, a target
    given: {p1.mana: 4, p1.hand: [doom as d, wave-rider as w, flame-caller as f, elder-bear as e]}
    steps:
      - run: p1 chooses action during main
      - only offered: [play(f)]

  - name: A trick answers a trick, and the last to be cast resolves first
    given: {p1.hand: [lava-bolt as bolt, deny as mine], p2.hand: [deny as theirs]}
    steps:
      - run: p1 chooses action during main
      - choose: play(bolt)
      - p2 chooses: theirs
      - expect: theirs.owner is p2 and bolt.owner is p1
      - p1 chooses: mine
      - p1 chooses: theirs
      - expect: p2.life is 16 and theirs in p2.grave and count(p1.grave) is 2

  - name: A card whose target has gone does nothing
    given: {p1.hand: [bark-skin as skin], p1.field: [rat as r], p2.hand: [spark as s]}
    steps:
      - run: p1 chooses action during main
      - p2 chooses: s
      - p2 chooses: r
      - expect: r.destroyed and skin in p1.grave and count(p1.grave) is 1

  - name: <attacker> can attack <targets>
    given:
      p1.field: [<attacker> with ready yes as x, pedlar]
      p2.field: [pedlar with ready yes as safe, wolf as open, <third> with ready yes as z]
    steps:
      - run: p1 chooses action during main
      - only offered: <offers>
    each:
      - {attacker: wolf, third: rat, targets: the player and what is not ready, offers: ["attack(x, p2)", "attack(x, open)"]}
      - {attacker: wolf, third: sentry, targets: only a guard, offers: ["attack(x, z)"]}
      - {attacker: cloud-serpent, third: sentry, targets: past a guard, offers: ["attack(x, p2)", "attack(x, open)"]}

  - name: Creatures strike each other, and wounds last
    given: {p1.field: [pedlar with ready yes as x], p2.field: [wolf as z]}
    steps:
      - run: attack(x, z); turn(p2)
      - expect: health(x) is 1 and not x.ready and p2.field is empty and p2.grave is empty

  - name: Venom kills and drain heals
    given: {p1.field: [dawn-stag with ready yes as x], p2.field: [thorn-adder as z]}
    steps:
      - run: attack(x, z)
      - expect: x in p1.grave and z in p2.grave and p1.life is 24 and x.wounds is 0

  - name: An attacker that is answered by its return strikes nothing
    given: {p1.field: [pedlar with ready yes as x], p2.hand: [undertow as u]}
    steps:
      - run: attack(x, p2)
      - p2 chooses: u
      - expect: x in p1.hand and p2.life is 20

  - name: Only a swift creature is ready at once
    given: {p1.hand: [forge-hound as x, pedlar as z]}
    steps:
      - run: p1 chooses any actions during main
      - choose: [play(x), play(z)]
      - expect: x.ready and not z.ready

  - name: An aura goes to its own player's grave with its creature
    given: {p2.field: [pedlar as host], host.auras: [tithe as t], t.owner: p1}
    steps:
      - run: dies(host)
      - expect: t in p1.grave and host in p2.grave

  - name: A copy has its model's effects, and is itself again in the grave
    given: {p1.hand: [mirror-mimic as m], p1.field: [wolf as w], p2.field: [pack-leader as model]}
    steps:
      - run: p1 chooses action during main
      - choose: model
      - expect: m is pack-leader and health(m) is 4 and power(w) is 3
      - run: dies(m)
      - expect: m is mirror-mimic and m in p1.grave and power(w) is 2

  - name: The last life ends the game
    given: {p2.life: 2}
    steps:
      - run: hurt(p2, 2)
      - outcome: {reason: Out of life, winners: [p1]}
