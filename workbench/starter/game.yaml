# This file lists what is in the box. The rules are in rules/, and the cards in cards/.
# Anything after a # is a note for people. Indent with spaces, and keep things lined up.
format: 1
name: Market Day
text: Roll for coins and spend them on stalls. Whoever has the most fame at the end wins.
players: 2 to 4

# Numbers to experiment with. The rules use them by name, and `--set goal=20` changes one for a single run.
options:
  goal: {text: The fame that makes this round the last., default: 12, min: 1}
  market_size: {text: How many stalls are for sale at once., default: 4, min: 1}
  round_limit: {text: The game ends after this many rounds at the latest., default: 30, min: 1}

# What the game as a whole keeps count of. A number starts at 0.
fields:
  rounds: {type: number, label: round}

# The kinds of thing in the game, and what is written on each.
kinds:
  player:
    fields:
      coins: number
  stall:
    label: "{name} (costs {cost}, {fame} fame)"
    starts_in: deck
    # A stall's effect works only while it is in one of these zones.
    active_in: [street]
    fields:
      cost: number
      fame: number

# The places where cards can be. `seen_by` is everyone, owner or nobody.
zones:
  deck: {holds: stall, seen_by: nobody}
  market: {holds: stall, seen_by: everyone}
  street: {holds: stall, per: player, seen_by: everyone}

# What `rulewright play` shows besides: each player's total fame, and the text of these zones' cards.
table:
  show: [total_fame]
  detail: [market, street]
  # The rules in brief, how to win, and each player's key numbers.
  summary:
    - On your turn, roll a die and gain that many coins. Then you may buy one stall from the market.
    - Once someone has {goal} fame, the round is played out and the game ends.
  goals: ["Most fame wins. The game ends at {goal}"]
  seats: ["fame {total_fame(player)} of {goal}", "coins {player.coins}"]
