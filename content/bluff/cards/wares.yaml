ware:
  - {id: paper-lantern, name: Paper Lantern, copies: 7, price: 3, charm: 2}
  - {id: silk-fan, name: Silk Fan, copies: 7, price: 5, charm: 3}
  - {id: jade-cricket, name: Jade Cricket, copies: 6, price: 7, charm: 4}
  - id: tea-cart
    name: Tea Cart
    copies: 3
    price: 3
    charm: 2
    text: Gain 1 coin at the start of each of your turns.
    effect: |
      before turn if player is me: me.coins += 1
  - id: brass-gong
    name: Brass Gong
    copies: 3
    price: 4
    charm: 2
    text: Whenever anyone is caught in a lie, gain 1 coin.
    effect: |
      after challenge if not answer: me.coins += 1
  - id: padlock
    name: Padlock
    copies: 2
    price: 3
    charm: 2
    text: Your coins cannot be grabbed.
    effect: |
      forbid snatch if target is me
  - id: spyglass
    name: Spyglass
    copies: 3
    price: 3
    charm: 2
    text: When you buy this, look at a rival's masks.
    bought: |
      me chooses rival from rivals(me) asking "Look at whose masks?":
        reveal rival.masks to me
        say "{rival} holds {rival.masks}." to me
  - id: thick-veil
    name: Thick Veil
    copies: 3
    price: 4
    charm: 2
    text: When you buy this, the next challenge that you lose costs you nothing.
    bought: |
      instead of next lose_face(me): say "{me} blushes unseen, and pays nothing."
