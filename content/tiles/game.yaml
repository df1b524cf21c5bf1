format: 1
name: Wardens
text: >
  Lay hex tiles so that their edges match, for a point an edge. Post your forester, fisher and shepherd on the tiles that you lay.
  At the end, your best two each score a point for every tile of its wood, water or meadow, shared with any other warden there.
players: 2 to 4

options:
  most_rounds: {default: 12, min: 1, max: 12, text: How many tiles each player lays. Four players lay 9 at most.}

types:
  land: [wood, water, meadow]

fields:
  rounds_left: number
  newest: {type: space, default: none, text: Where the last tile was laid.}

kinds:
  player:
    fields:
      points: {type: number, label: from tiles, text: What laying tiles has scored.}
  space: {}
  tile:
    starts_in: bag
    active_in: [hand, tiles]
    fields:
      edges: list of land
  warden:
    starts_in: wardens
    symbol: "{this.owner.seat}"
    text: Scores the {land} that it stands in.
    fields:
      land: land
      post: {type: space, default: none}

zones:
  bag: {holds: tile, seen_by: nobody}
  row: {holds: tile, seen_by: everyone}
  hand: {holds: tile, per: player, seen_by: everyone, label: next tile}
  wardens: {holds: warden, per: player, seen_by: everyone}

boards:
  map: {holds: space, shape: hex, grows: yes, tiles: tile}

table:
  show: [score, worth]
  hide: [newest, post]
  detail: [row, hand]
  colours: {wood: green, water: blue, meadow: yellow}
  icons: {wood: ♣, water: ≈, meadow: ✿, spring: ◉, old-oak: ♠, fold: ▣, inn: ⌂, beacon: ▲, quarry: ◆}
  summary:
    - Lay your tile next to the map, turned so that every edge matches the one that it touches. Each match scores 1.
    - You may then post a warden on that tile, in an area of its land that has no warden. One that moves gives up its old area.
    - Last, take your next tile from the row.
    - At the end, your two best wardens each score 1 for each tile of their area. Wardens whose areas have run together share it.
  goals: ["The highest score wins"]
  seats: ["score {score(player)}"]
  scores: ["from tiles {player.points}", "from wardens {score(player) - player.points}", "score {score(player)}"]

print:
  kinds:
    warden: token
