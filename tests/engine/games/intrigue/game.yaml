format: 1
name: Intrigue
text: A test game that hides as much as the language can.
players: 2 to 4
options:
  rounds: {default: 4, min: 1, max: 9}
types:
  suit: [sun, moon, star]
fields:
  round_number: number
  trump: {type: card, default: none}
kinds:
  player:
    fields:
      score: number
      creed: {type: suit, default: sun, seen_by: owner}
      favourite: {type: token, default: none, seen_by: owner}
  card:
    starts_in: deck
    active_in: [hand, table]
    label: "{name} {rank}"
    fields:
      rank: number
      suit: suit
      late: {type: yes/no, default: no}
      curse: {type: number, default: 0, seen_by: nobody}
      play: steps
  token:
    starts_in: bag
    fields: {worth: number}
zones:
  deck: {holds: card, seen_by: nobody}
  discard: {holds: card, seen_by: everyone}
  hand: {holds: card, per: player, seen_by: owner}
  bid: {holds: card, per: player, seen_by: owner}
  table: {holds: card, per: player, seen_by: everyone}
  bag: {holds: token, seen_by: nobody}
  market: {holds: token, seen_by: everyone}
  purse: {holds: token, per: player, seen_by: owner}
  wager: {holds: token, per: card, seen_by: everyone}
table:
  show: [strength, hand_worth]
