# A house rule changes the game only when you ask for it, by its file's name: `--with lucky-ones`.
# To try an idea of your own, copy this file under a new name. Each part below can be left out.
name: Lucky ones
text: A roll of 1 earns another roll. There is a new stall, carousels are cheaper, and the game is longer.

# Change the options of game.yaml.
set:
  goal: 15

# Change cards, by id.
change:
  carousel: {cost: 10}

# Add cards.
cards:
  stall:
    - {id: fortune-teller, copies: 2, cost: 5, fame: 2}

# Add rules.
rules: |
  rule lucky_ones:
    after roll if face is 1: roll(player, random(1 to 6))
