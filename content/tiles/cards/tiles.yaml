# Edges go clockwise from the upper right.
tile:
  - {id: heart, starts_in: box, edges: [wood, water, meadow, wood, water, meadow]}

  - {id: shore, copies: 3, edges: [wood, wood, wood, water, water, water]}
  - {id: bank, copies: 3, edges: [water, water, water, meadow, meadow, meadow]}
  - {id: verge, copies: 3, edges: [meadow, meadow, meadow, wood, wood, wood]}

  - {id: forest, copies: 2, edges: [wood, wood, wood, wood, meadow, water]}
  - {id: lake, copies: 2, edges: [water, water, water, water, wood, meadow]}
  - {id: plain, copies: 2, edges: [meadow, meadow, meadow, meadow, water, wood]}

  - {id: ride, copies: 2, edges: [wood, meadow, meadow, wood, meadow, meadow]}
  - {id: river, copies: 2, edges: [water, wood, wood, water, wood, wood]}
  - {id: causeway, copies: 2, edges: [meadow, water, water, meadow, water, water]}

  - {id: fen, copies: 3, edges: [wood, wood, water, water, meadow, meadow]}
  - {id: heath, copies: 3, edges: [wood, wood, meadow, meadow, water, water]}

  - id: old-oak
    name: Old Oak
    copies: 2
    edges: [wood, wood, water, water, water, meadow]
    text: Counts as 2 tiles of wood.
    effect: landmark(wood)
  - id: spring
    copies: 2
    edges: [water, water, meadow, meadow, meadow, wood]
    text: Counts as 2 tiles of water.
    effect: landmark(water)
  - id: fold
    copies: 2
    edges: [meadow, meadow, wood, wood, wood, water]
    text: Counts as 2 tiles of meadow.
    effect: landmark(meadow)
  - id: inn
    copies: 2
    edges: [wood, water, meadow, wood, water, meadow]
    text: Laying it scores 1 more.
    effect: |
      modify laying_points(tile, space, turns) if tile is this: add 1
  - id: beacon
    copies: 2
    edges: [wood, meadow, water, wood, meadow, water]
    text: Laying a tile next to it scores 1 more.
    effect: |
      modify laying_points(tile, space, turns) if any(this in other.tiles for other in space.neighbours): add 1
  - id: quarry
    copies: 2
    edges: [wood, wood, water, water, meadow, meadow]
    text: Its edges need not match. Only those that do score.
    effect: |
      modify fits(tile, space, turns) if tile is this: set to yes

warden:
  - {id: forester, land: wood}
  - {id: fisher, land: water}
  - {id: shepherd, land: meadow}
