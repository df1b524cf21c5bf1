format: 1
name: Kuhn poker
text: Poker with three cards and one bet. Each player antes a chip and is dealt a card, and the higher card wins.
players: 2

types:
  play: [check, bet, fold, call]

fields:
  pot: number

kinds:
  player:
    fields:
      chips: {type: number, text: Won or lost in this hand.}
  card:
    starts_in: deck
    fields:
      rank: number

zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}

table:
  icons: {rank 1: J, rank 2: Q, rank 3: K}
  summary:
    - The deck is a jack, a queen and a king. In turn, you may check or bet one more chip.
    - After a bet, the other player folds and loses the pot, or calls with a chip. If nobody folds, the cards are shown.
  goals: ["The higher card takes the pot, unless it folds"]
  seats: ["chips {+player.chips}"]
  scores: ["chips {+player.chips}", "held the {card_of(player)}"]
