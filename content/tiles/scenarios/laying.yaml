given:
  middle.tiles: [heart]
scenarios:
  # Clockwise from the upper right, the Heart shows wood, water, meadow, wood, water and meadow.
  - name: A tile must match, and scores for the edge that it joins
    given: {p1.hand: [river as mine], rounds_left: 1}
    steps:
      - run: turn(p1)
      - offered: ["lay(mine, e2, 1)", "lay(mine, n1e1, 1)", "lay(mine, n1e1, 2)"]
      - not offered: ["lay(mine, e2, 0)", "lay(mine, n1w1, 0)", "lay(mine, e4, 0)", discard]
      - choose: lay(mine, e2, 1)
      - only offered: [post(forester), post(fisher)]
      - choose: pass
      - expect: [mine in e2.tiles, p1.points is 1]

  - name: Two matched edges score two
    given: {e2.tiles: [shore], p1.hand: [bank as mine]}
    steps:
      # The Heart shows s1e1 meadow on its side 6, and the Shore water on its side 1.
      - run: lay(p1, mine, s1e1, 0)
      - choose: pass
      - expect: p1.points is 2

  - name: An inn scores 1 more
    given: {p1.hand: [inn as mine]}
    steps:
      - expect: fits(mine, e2, 0) and laying_points(mine, e2, 0) is 2

  - name: A beacon adds a point beside it and nowhere else
    given: {e2.tiles: [beacon], p1.hand: [lake as mine]}
    steps:
      # Turned 5, the Lake has meadow on its side 5, towards the Beacon's.
      - expect: laying_points(mine, e4, 5) is 2
      - expect: laying_points(mine, w2, 0) is 1

  - name: A quarry goes anywhere, but scores nothing for a clash
    given: {p1.hand: [quarry as mine], rounds_left: 1}
    steps:
      - run: turn(p1)
      - choose: lay(mine, e2, 0)
      - choose: pass
      - expect: [mine in e2.tiles, p1.points is 0]
