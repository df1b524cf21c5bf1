given:
  p1.mana: 8
  p1.deck: [4 pedlar]
  p1.field: [wolf with ready yes as mine]
  p2.field: [cloud-serpent with ready yes as theirs]
scenarios:
  - name: Playing <card>
    given: {p1.hand: [<card> as it]}
    steps:
      - run: pay(p1, it); cast(p1, it)
      - <picks>
      - expect: <then>
    each:
      - {card: flame-caller, picks: [choose: p2], then: p2.life is 17}
      - {card: spark, picks: [choose: theirs], then: health(theirs) is 4}
      - {card: backdraft, picks: [], then: health(theirs) is 3 and p2.life is 18}
      - {card: lava-bolt, picks: [choose: p2], then: p2.life is 16}
      - {card: wildfire, picks: [], then: health(theirs) is 3 and health(mine) is 2 and p2.life is 19}
      - {card: war-drums, picks: [], then: power(mine) is 4 and power(theirs) is 5 and count(p1.hand) is 1}
      - {card: warbrand, picks: [], then: power(mine) is 6}
      - {card: tide-scholar, picks: [], then: count(p1.hand) is 1}
      - {card: wave-rider, picks: [], then: theirs in p2.hand and it in p1.field}
      - {card: insight, picks: [], then: count(p1.hand) is 2}
      - {card: reflection, picks: [], then: count(card in p1.field where card is wolf) is 2}
      - {card: pond-curse, picks: [], then: theirs is frog and power(theirs) is 0}
      - {card: kelp-shackles, picks: [], then: "not can attack(theirs, p1) and can attack(mine, p2)"}
      - {card: well-keeper, picks: [], then: p1.wells is 2}
      - {card: wolf-mother, picks: [], then: count(p1.field) is 3}
      - {card: elder-bear, picks: [], then: health(theirs) is 3}
      - {card: surge, picks: [], then: power(mine) is 4 and count(p1.hand) is 1}
      - {card: ambush, picks: [], then: count(p1.field) is 3}
      - {card: stampede, picks: [], then: health(theirs) is 4}
      - {card: spring-rain, picks: [], then: p1.life is 24 and count(p1.hand) is 1}
      - {card: bark-skin, picks: [], then: power(mine) is 4 and health(mine) is 5}
      - {card: moth-wings, picks: [], then: "has(mine, flying) and count(p1.hand) is 1"}
      - {card: piper, picks: [], then: "[power(card) for card in p1.field where card is rat][1] is 2 and power(mine) is 2"}
      - {card: leech, picks: [], then: health(theirs) is 4 and p1.life is 22}
      - {card: infestation, picks: [], then: count(card in p1.field where card is rat) is 3 and p1.life is 22}
      - {card: doom, picks: [], then: theirs in p2.grave}
      - {card: dark-bargain, picks: [], then: count(p1.hand) is 2 and p1.life is 16}
      - {card: pedlar, picks: [], then: p1.life is 22}

  - name: <card> in play
    given: {p1.field: [wolf with ready yes as mine, <card> with ready yes as it], p1.hand: [insight as spell_card, deny as trick_card]}
    steps:
      - run: <run>
      - expect: <then>
    each:
      - {card: cinder-pup, run: dies(it), then: p2.life is 18}
      - {card: powder-imp, run: dies(it), then: p2.life is 19}
      - {card: ash-raider, run: move spell_card to box, then: power(it) is 4}
      - {card: spark-juggler, run: "pay(p1, spell_card); cast(p1, spell_card)", then: p2.life is 18}
      - {card: slag-giant, run: "attack(it, p2)", then: health(theirs) is 5 and p2.life is 14}
      - {card: mist-sprite, run: dies(it), then: count(p1.hand) is 3}
      - {card: reef-warden, run: "pay(p1, trick_card); cast(p1, trick_card)", then: p1.life is 22}
      - {card: pearl-diver, run: "pay(p1, trick_card)", then: p1.mana is 7 and price(spell_card) is 2}
      - {card: moss-cub, run: p1.wells = 6, then: power(it) is 3}
      - {card: crypt-mouse, run: dies(it), then: "p1.field[2] is rat"}
      - {card: mourner, run: dies(mine); dies(theirs), then: p2.life is 19}
      - {card: bone-wall, run: dies(it), then: count(p1.hand) is 3}
      - {card: night-stalker, run: dies(mine); dies(theirs), then: p1.life is 21}
      - {card: sentry, run: create rat in p1.field, then: health(it) is 3}
      - {card: hill-ogre, run: dies(mine), then: "not can attack(it, p2)"}

  - name: <card> over a turn
    given: {p1.field: [<card>]}
    steps:
      - run: turn(p1)
      - choose: done
      - expect: <then>
    each:
      - {card: old-oak, then: p1.life is 21}
      - {card: rat-king, then: count(p1.field) is 3}

  - name: <card> against two Wolves and a serpent
    given: {p1.hand: [<card> as it], p2.field: [wolf as w, wolf, cloud-serpent as theirs]}
    steps:
      - run: pay(p1, it); cast(p1, it)
      - <picks>
      - expect: [count(p2.field) is 1, p2.hand is empty, <then>]
    each:
      - {card: leviathan, picks: [], then: mine in p1.field}
      - {card: contagion, picks: [choose: w], then: mine.destroyed}

  - name: Grave Robber takes back a creature
    given: {p1.hand: [grave-robber as it], p1.grave: [doom, piper as back]}
    steps:
      - run: pay(p1, it); cast(p1, it)
      - expect: back in p1.hand and count(p1.hand) is 1

  - name: Tithe pays the player who cast it, on another's creature
    given: {p1.hand: [tithe as it]}
    steps:
      - run: pay(p1, it); cast(p1, it)
      - run: attack(theirs, p1)
      - expect: p1.life is 17 and count(p1.hand) is 1 and p2.hand is empty
