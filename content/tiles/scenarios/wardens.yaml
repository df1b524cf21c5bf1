- name: A warden scores its area, where the <tile> counts as 3
  given:
    middle.tiles: [heart]
    <space>.tiles: [<tile> as landmark]
    landmark.turned: <turns>
    p1.wardens: [<warden> as mine]
    mine.post: middle
  steps:
    - expect: [worth(mine) is 1 + 3, score(p1) is 4]
  each:
    - {tile: old-oak, warden: forester, space: n1e1, turns: 3}
    - {tile: spring, warden: fisher, space: e2, turns: 4}
    - {tile: fold, warden: shepherd, space: s1e1, turns: 5}

- name: No warden is posted in an area that has one
  given:
    middle.tiles: [heart]
    p1.hand: [shore as mine]
    p2.wardens: [fisher as theirs]
    theirs.post: middle
  steps:
    - run: lay(p1, mine, e2, 0)
    - only offered: [post(forester)]
    - choose: post(forester)
    - expect: [score(p1) is 1 + 1, score(p2) is 2]

- name: Wardens share areas that run together
  given:
    w2.tiles: [lake]
    e2.tiles: [shore]
    p1.hand: [heart]
    p1.wardens: [fisher as mine]
    p2.wardens: [fisher as theirs]
    mine.post: w2
    theirs.post: e2
  steps:
    - run: lay(p1, heart, middle, 0)
    - expect: count(area(middle, water)) is 3
    - expect: [worth(mine) is 1, worth(theirs) is 1]

- name: A warden that moves keeps nothing of its old area
  given:
    middle.tiles: [heart]
    w2.tiles: [lake]
    p1.hand: [river as tile]
    p1.wardens: [fisher as mine]
    mine.post: middle
  steps:
    - expect: worth(mine) is 2
    - run: lay(p1, tile, n1e1, 1)
    - choose: post(mine)
    - expect: [mine.post is n1e1, worth(mine) is 1]
