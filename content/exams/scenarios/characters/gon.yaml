# Gon's invented skills. His printed cards are in dashboards.yaml and skills.yaml.
cards:
  enemy:
    - {id: dummy, exam: pink, experience: 1, challenges: [{needs: [white 4]}, {needs: [white 6], reward: eliminate}]}
  final_card:
    - {id: hurdle, copies: 20, challenges: [{needs: [green 4]}, {needs: [purple 4], reward: heal(1)}]}

players: 2

scenarios:
  - name: Growth Spurt adds a green die, which its heal of 1 can make ready
    given:
      p1.damaged: [3 purple dice]
    steps:
      - run: unlock(p1, growth-spurt)
      - choose: green die
      - expect: count(p1.pool) is 1 and count(p1.damaged) is 3

  - name: Wild Instinct earns two green tokens for Gon's eliminations alone
    given:
      p1.skills: [wild-instinct]
    steps:
      - run: eliminate(p1); eliminate(p2)
      - expect: p1.reflex[green] is 2 and reflex_tokens(p1, white) is 2 and reflex_tokens(p2, white) is 0

  - name: Sheer Will gives Gon's green dice +1
    given:
      p1.skills: [sheer-will]
      p1.rolled: [green die with face 3 as g, red die with face 3 as r]
      p2.rolled: [green die with face 3 as ally]
    steps:
      - expect: [result(g) is 4, result(r) is 3, result(ally) is 3]
