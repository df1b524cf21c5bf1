format: 1
name: Lanes
text: Square tiles from hidden hands, on a drawn grid, which can be buried face down.
players: 2
types:
  ground: [lane, field]
kinds:
  player:
    fields: {score: number}
  plot: {}
  tile:
    starts_in: bag
    fields: {edges: list of ground}
zones:
  bag: {holds: tile, seen_by: nobody}
  hand: {holds: tile, per: player, seen_by: owner}
  buried: {holds: tile, per: plot, seen_by: nobody}
boards:
  land:
    holds: plot
    tiles: tile
    legend: {".": {}, "#": wall}
    grid: |
      . . .
      . . #
