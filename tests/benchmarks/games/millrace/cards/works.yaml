work:
  - id: field
    trade: farm
    cost: 2
    copies: 7
    text: Harvest 1 more grain.
    effect: "after harvest if player is me: me.grain += 1"
  - id: water-meadow
    trade: farm
    cost: 5
    points: 1
    copies: 4
    text: Harvest 2 more grain.
    effect: "after harvest if player is me: me.grain += 2"
  - id: quern
    trade: mill
    cost: 2
    copies: 5
    text: Each turn, grind 1 grain into flour.
    effect: "after grinding if player is me and me.grain > 0: me.grain -= 1; me.flour += 1"
  - id: waterwheel
    trade: mill
    cost: 6
    points: 1
    copies: 4
    text: Each turn, grind up to 3 grain into flour.
    effect: |
      after grinding if player is me:
        let ground = min(3, me.grain)
        me.grain -= ground
        me.flour += ground
  - id: bakery
    trade: shop
    cost: 3
    copies: 5
    text: Each turn, you may sell 1 flour for 4 coins.
    effect: |
      after selling if player is me and me.flour > 0:
        me may bake asking "Sell 1 flour for 4 coins?": me.flour -= 1; me.coins += 4
  - id: almshouse
    trade: shop
    cost: 4
    copies: 4
    text: Each turn, you may give 1 flour for 2 fame.
    effect: |
      after selling if player is me and me.flour > 0:
        me may donate asking "Give 1 flour for 2 fame?": me.flour -= 1; me.fame += 2
  - id: toll-bridge
    trade: shop
    cost: 4
    copies: 3
    text: Take 1 coin whenever a rival builds.
    effect: "after buy if player is not me: me.coins += 1"
  - id: timber-yard
    trade: shop
    cost: 3
    copies: 3
    text: Works cost you 1 less.
    effect: |
      modify price if player is me: subtract 1
      modify price if player is me: at least 0
  - id: tithe-barn
    trade: monument
    cost: 6
    copies: 3
    text: Worth 2 for each of your farms.
    effect: "modify renown if player is me: add 2 * count(work in me.estate where work.trade is farm)"
  - id: guildhall
    trade: monument
    cost: 7
    copies: 3
    text: Worth 2 for each of your mills and shops.
    effect: "modify renown if player is me: add 2 * count(work in me.estate where work.trade in [mill, shop])"
  - {id: fountain, trade: monument, cost: 4, points: 3, copies: 5}
  - {id: clock-tower, trade: monument, cost: 10, points: 9, copies: 4}
