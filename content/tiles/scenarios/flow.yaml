- name: With <count> players, each lays <rounds> tiles
  players: <count>
  steps:
    - run: set_up
    - expect: [rounds_left is <rounds>, heart in middle.tiles, count(row) is 3, count(p2.hand) is 1]
  each: [{count: 2, rounds: 12}, {count: 3, rounds: 12}, {count: 4, rounds: 9}]

- name: A tile that fits nowhere is lost, and the next comes from the row
  boards:
    map: {legend: {".": {}}, grid: ". ."}
  given:
    a1.tiles: [heart]
    p1.hand: [verge]
    row: [lake, plain]
    bag: [inn]
    rounds_left: 2
  steps:
    # The only space is across the Heart's water, and a Verge has none.
    - run: turn(p1)
    - only offered: [discard]
    - choose: lake
    - expect: [first(p1.hand) is lake, count(p1.hand) is 1, count(row) is 2, c1.tiles is empty]

- name: The island starts beside its mountain
  with: island
  steps:
    - run: set_up
    - expect: [count(map) is 43, heart in h4.tiles, count(open_spaces) is 5]

# The Heart has water there, as Shores and Banks do and Verges do not.
- name: How likely is it that a drawn tile can be laid east of the Heart?
  given:
    middle.tiles: [heart]
    bag: [3 shore, 2 bank, 3 verge]
  shuffled: bag
  steps:
    - run: draw from bag to p1.hand
  odds: any(fits(first(p1.hand), e2, turns) for turns in [0 to 5])
  answer: 5/8
