# Questions for `rulewright odds`.
first: take_character(p1, gon)
given:
  p1.target: spear-dancer
  p1.rerolls: 2

scenarios:
  - name: Gon, two green dice, two reroll tokens and No Middle Ground. How likely is the green 9?
    given:
      in_force: no-middle-ground
      p1.rolled: [2 green dice]
    steps:
      - run: throw(p1); rerolls
    odds: can_claim(p1, spear-dancer.challenges[2])

  - name: Five dice and two reroll tokens under Heavy Limbs. How likely is the green 9?
    given:
      in_force: heavy-limbs
      p1.rolled: [2 green dice, 2 purple dice, red die]
    steps:
      - run: throw(p1); rerolls
    odds: can_claim(p1, spear-dancer.challenges[2])

  - name: What is one die worth with All In and exploding sixes?
    with: exploding-sixes
    given:
      p1.skills: all-in
      p1.rolled: [green die as g]
    steps:
      - run: throw(p1)
    odds: result(g)
