# What docs/language.md says that its examples do. One with no name goes by its words.
with: examples
players: 3
scenarios:
  - name: <card> takes <before> gold to <gold>
    given: {p1.gold: <before>}
    steps:
      - run: p1 does <card>.when_played
      - expect: [p1.gold is <gold>, p1.life is <life>]
    each:
      - {card: windfall, before: 0, gold: 3, life: 20}
      - {card: windfall, before: 4, gold: 5, life: 20}
      - {card: windfall, before: 5, gold: 5, life: 21}
      - {card: repeat-until-me-gold-2-pay-2-heal-1, before: 1, gold: 1, life: 20}
      - {card: pay-99, before: 0, gold: -99, life: 20}

  - name: Green fighters are sold
    given: {p1.camp: [2 rats, wolf]}
    steps:
      - run: p1 does cull.when_played
      - expect: [p1.gold is 2, count(p1.camp) is 1]

  - name: Haggling with a <roll>
    rolls: [<roll>]
    steps:
      - run: p1 does bargain.when_played
      - expect: [p1.gold is <gold>, p1.life is <life>]
    each:
      - {roll: 5, gold: 3, life: 20}
      - {roll: 4, gold: 0, life: 19}

  - name: A curse stays yours
    given: {p1.camp: [hex], p2.camp: [hill-giant]}
    steps:
      - run: p1 does hex.when_played
      - expect: [hex in hill-giant.curses, hex.owner is p1]

  - name: With nothing to sell you are hurt
    given: {p1.hand: [rat]}
    steps:
      - run: p1 does sell.when_played
      - expect: p1.life is 19

  - name: Lightning can strike a card or a player
    given: {p2.camp: [hill-giant]}
    steps:
      - run: p1 does lightning.when_played
      - only offered: [p1, p2, p3, hill-giant]
      - choose: hill-giant
      - expect: hill-giant in discard

  - name: Multiplying comes before adding
    given: {p1.camp: [banner, wolf as w]}
    steps:
      - run: "until game ends: modify power: multiply by 2"
      - expect: power(w) is 5

  - name: Two blows with <card>
    given: {p1.camp: [<card>]}
    steps:
      - run: hurt(p1, 3); hurt(p1, 3)
      - expect: [p1.life is <life>, p1.gold is <gold>]
    each:
      - {card: instead-of-hurt-if-player-is-me-and-amount-1-go-on-with-amount-1, life: 18, gold: 0}
      - {card: after-hurt-if-player-is-me-once-per-turn-me-gold-1, life: 14, gold: 1}

  - name: Each turn is taken twice
    given: {deck: [], p1.camp: [after-turn-if-player-is-me-and-restarts-is-0-again]}
    steps:
      - run: turn(p1)
      - expect: p1.gold is 4

  - name: Only the next blow is ignored
    steps:
      - run: p1 does instead-of-next-hurt-me-stop.when_played; hurt(p1, 5); hurt(p1, 2)
      - expect: p1.life is 18

  - name: Sealed bids are told
    steps:
      - run: p1 does sealed-bid.when_played
      - p1 chooses: 2
      - p2 chooses: 0
      - p3 chooses: 0
      - p2 log has: Player 1 bids 2.
