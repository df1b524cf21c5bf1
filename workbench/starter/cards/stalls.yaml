# To add a card, copy one and give it a new id. `text` is what players read, and `effect` is what happens.
# In an effect, `me` is the card's owner and `this` is the card.
stall:
  - id: flower-cart
    copies: 6
    cost: 3
    fame: 1

  - id: puppet-theatre
    copies: 5
    cost: 7
    fame: 3

  - id: carousel
    copies: 3
    cost: 11
    fame: 5

  - id: bakery
    copies: 3
    cost: 4
    fame: 1
    text: When you roll a 1 or a 2, gain 2 more coins.
    effect: |
      after roll if player is me and face <= 2: earn(me, 2)

  - id: toll-booth
    copies: 3
    cost: 4
    fame: 1
    text: When another player rolls a 6, gain 2 coins.
    effect: |
      after roll if player is not me and face is 6: earn(me, 2)

  - id: haggler
    copies: 2
    cost: 5
    fame: 1
    text: Stalls cost you 1 less.
    effect: |
      modify price if player is me: subtract 1

  - id: town-crier
    copies: 2
    cost: 8
    fame: 0
    text: Worth 1 fame for each of your other stalls.
    effect: |
      modify total_fame if player is me: add count(me.street without this)
