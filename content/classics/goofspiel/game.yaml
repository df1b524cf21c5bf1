format: 1
name: Goofspiel
text: Thirteen prizes come up in random order. Both players bid a card for each in secret, and the higher bid takes it.
players: 2

kinds:
  card:
    label: "{rank}"
    starts_in: hand
    fields:
      rank: number
  prize:
    label: "prize of {points}"
    starts_in: prizes
    fields:
      points: number

zones:
  prizes: {holds: prize, seen_by: nobody}
  on_offer: {holds: prize, seen_by: everyone}
  unclaimed: {holds: prize, seen_by: everyone}
  # Anyone can work out a hand from the bids so far.
  hand: {holds: card, per: player, seen_by: everyone}
  bid: {holds: card, per: player, seen_by: everyone}
  winnings: {holds: prize, per: player, seen_by: everyone}

table:
  show: [score]
  hide: [start_player]
  centre: [bid]
  colours: {prize: red}
  icons: {prize: ♦}
  summary:
    - Each of you has the cards 1 to 13, and can bid each only once. A prize is worth its number in points.
    - If the bids are equal, nobody takes the prize. Whoever has more points after the last prize wins.
  goals: ["Most points wins. Prizes to come: {count(prizes)}"]
  seats: ["points {score(player)}"]
