format: 1
name: Hearts
text: One deal. Each heart that you take costs a point and the queen of spades costs 13, unless you take them all.
players: 4

types:
  suit: [clubs, diamonds, hearts, spades]
  direction: [left, across, right, nowhere]

fields:
  leader: player
  led: {type: suit, label: suit led}
  hearts_broken: yes/no
  tricks_played: number

kinds:
  card:
    starts_in: deck
    fields:
      suit: suit
      rank: number

zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
  played: {holds: card, per: player, seen_by: everyone}
  taken: {holds: card, per: player, seen_by: everyone}

table:
  show: [points_taken]
  hide: [deck, taken, led, tricks_played, start_player]
  centre: [played]
  colours: {clubs: black, spades: black, hearts: red, diamonds: red}
  icons: {clubs: ♣, diamonds: ♦, hearts: ♥, spades: ♠, rank 11: J, rank 12: Q, rank 13: K, rank 14: A}
  summary:
    - First you pass three cards to another player, except in one deal out of four. The two of clubs leads.
    - Follow the suit that was led if you can. Its highest card takes the trick, and that player leads the next.
    - Hearts cannot be led until a heart or the queen of spades has been played, and neither may go on the first
      trick, unless you have nothing else.
    - The lowest score wins. Whoever takes all 26 points shoots the moon, scoring 0 while the others score 26.
  goals: ["Fewest points wins. {tricks_played} of 13 tricks played"]
  seats: ["points {points_taken(player)}"]
  scores: ["points {score(player)}", {text: shot the moon, if: shot_the_moon(player)}]
