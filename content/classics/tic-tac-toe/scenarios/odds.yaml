# Questions for `rulewright odds`.
- name: Does the first player win if both play at random?
  steps:
    - run: game
  odds: p1 wins
  bot: random
  answer: 737/1260

- name: Does perfect play beat random play?
  steps:
    - run: game
  odds: p1 wins
  bot: [best, random]
  answer: 191/192
