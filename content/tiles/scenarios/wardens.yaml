- name: A warden scores its area, where the <tile> counts as 2
  given:
    middle.tiles: [heart]
    <space>.tiles: [<tile> as landmark]
    landmark.turned: <turns>
    p1.wardens: [<warden> as mine]
    mine.post: middle
  steps:
    - expect: [worth(mine) is 1 + 2, score(p1) is 3]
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

- name: Only a player's two best wardens score
  given:
    middle.tiles: [heart]
    e2.tiles: [shore]
    w2.tiles: [lake]
    p1.wardens: [forester as first_one, fisher as second_one, shepherd as third_one]
    first_one.post: middle
    second_one.post: middle
    third_one.post: middle
  steps:
    - expect: [worth(first_one) is 1, worth(second_one) is 3, worth(third_one) is 1, score(p1) is 3 + 1]
