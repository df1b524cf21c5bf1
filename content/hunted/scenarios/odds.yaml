# Questions for `rulewright odds`.
players: 4
first: |
  take_character(p1, medic); take_character(p2, beastmaster)
  take_character(p3, rancher); take_character(p4, deadeye)
given: {medic.tile: d6, beastmaster.tile: e6}

scenarios:
  - name: Does a plain attack hit?
    steps:
      - run: attack(medic, beastmaster, scalpel)
    odds: beastmaster.hp < beastmaster.health
    answer: 5/12

  - name: Does it hit when ties are rolled again?
    set: {tie: reroll}
    steps:
      - run: attack(medic, beastmaster, scalpel)
    odds: beastmaster.hp < beastmaster.health
    answer: 1/2
