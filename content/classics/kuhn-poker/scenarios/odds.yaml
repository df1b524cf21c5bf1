# Questions for `rulewright odds`. Best play would see the other hand, so these name a bot.
- name: What does the first player win at random?
  steps:
    - run: game
  odds: p1.chips
  bot: random
  answer: 1/8
