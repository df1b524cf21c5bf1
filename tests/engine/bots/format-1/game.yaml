format: 1
name: Pinned
players: 2 to 3
fields: {pot: number}
kinds:
  player: {fields: {score: number}}
  card: {fields: {rank: number}, starts_in: deck}
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, seen_by: owner, per: player}
  pile: {holds: card, seen_by: everyone}
