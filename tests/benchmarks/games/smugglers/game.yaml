format: 1
name: Smugglers
text: >
  Roll two dice in secret for your cargo, then bid on how heavy everyone's cargo is together. Raise the bid or doubt it.
  Whoever was wrong loses a favour, and the last with any favours wins.
players: 2 to 4

options:
  starting_favours: {default: 3, min: 1, max: 5, text: How often a player can be wrong.}

types:
  call: [raise, doubt, inspect]

fields:
  bid: {type: number, text: The cargo is said to weigh at least this in all.}
  bidder: player

kinds:
  player:
    fields:
      favours: number
      crate: {type: number, seen_by: owner}
      barrel: {type: number, seen_by: owner}
      shown_crate: {type: number, text: "The crate's weight once it is inspected, or else 0."}
      claim: {type: number, text: The player's latest bid in this round.}
      has_warrant: {type: yes/no, default: yes, text: "Once a game, makes the bidder show their crate."}
