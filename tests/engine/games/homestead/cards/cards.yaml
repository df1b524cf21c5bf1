worker:
  - {id: farmhand, copies: 2}
site:
  - {id: forest, grows: 2, work: "gain(wood, this.pile); this.pile = 0"}
  - {id: quarry, grows: 1, work: "gain(stone, this.pile); this.pile = 0"}
  - {id: field, work: "gain(food, 3)"}
  - {id: pond, room: 9, work: "gain(food, 1)"}
  - id: market
    work: |
      me chooses good from every good: gain(good, 2)
  - id: town-hall
    text: Go first next round. Gain 1 wood.
    work: start_player = me; gain(wood, 1)
  - id: yard
    text: Put up a building from the offer.
    room: 2
    work: |
      me chooses building from offer performing build(me, building)
    effect: |
      forbid place if site is this and not any(building in offer where can build(player, building))
  - id: cottage
    work: |
      pay(wood, 3)
      create farmhand in me.home
building:
  - {id: hut, wood: 2, points: 2, copies: 4}
  - {id: manor, wood: 2, stone: 3, points: 7, copies: 3}
  - id: sawmill
    stone: 2
    points: 2
    copies: 2
    effect: |
      after place if player is me and site is forest: gain(wood, 1)
  - id: granary
    wood: 3
    points: 2
    copies: 2
    effect: |
      modify appetite if player is me: subtract 1
  - id: mason
    wood: 2
    points: 1
    effect: |
      modify price if player is me and good is stone: subtract 1
  - id: chapel
    stone: 3
    points: 2
    effect: |
      modify score if player is me: add count(me.farm)
  - id: inn
    wood: 2
    stone: 1
    points: 3
    effect: |
      after place if player is not me and site is market: gain(food, 1)
