card:
  - {id: penny, sort: money, worth: 1, copies: 7, starts_in: deck}
  - {id: rock, sort: land, points: 1, copies: 3, starts_in: deck}
  - {id: crown, sort: money, cost: 3, worth: 2, copies: 20, starts_in: supply}
  - {id: island, sort: land, cost: 6, points: 4, copies: 8, starts_in: supply}
  - {id: barnacle, sort: junk, points: -1, copies: 10, starts_in: supply}
  - id: lookout
    cost: 4
    copies: 4
    text: Draw 3 cards.
    when_played: draw_cards(3)
  - id: bosun
    cost: 3
    copies: 4
    text: Draw a card. You may play 2 more crew.
    when_played: draw_cards(1); me.plays += 2
  - id: pirate
    cost: 4
    copies: 4
    text: Gain 2 coins. Each other player discards down to 3 cards.
    when_played: |
      me.coins += 2
      for victim in clockwise(me) without me: raid(me, victim)
  - id: sea-wall
    cost: 2
    copies: 4
    text: Draw 2 cards. When you are raided, you may show this from your hand to be spared.
    when_played: draw_cards(2)
    effect: |
      instead of raid if victim is me and this in me.hand:
        me may block asking "Show Sea wall?": reveal this
        else: go on
