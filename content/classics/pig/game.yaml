format: 1
name: Pig
text: Roll a die as often as you dare, then hold to score the total. A 1 loses it all.
players: 2

options:
  goal: {text: The score that wins., default: 100, min: 1}
  move_limit: {text: The game stops unfinished after this many rolls and holds., default: 1000, min: 1}

types:
  plan: [roll, hold]

fields:
  at_stake: {type: number, text: What has been rolled this turn.}
  moves: number

kinds:
  player:
    fields:
      score: number
      busts: number

print:
  tokens:
    - {name: Die, as: die, colour: white}

table:
  hide: [moves, busts, start_player]
  summary:
    - Each roll adds to what is at stake. Holding adds that to your score, and a 1 loses it. Either ends your turn.
  goals: ["The first to {goal} wins"]
  seats: ["{player.score} of {goal}"]
