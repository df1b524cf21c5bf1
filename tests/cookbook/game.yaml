format: 1
name: Harbour
text: A small deck-builder. Hire crew, buy islands, and have the most points when the islands run out.
players: 2 to 4

options:
  hand_size: {default: 5, min: 3, max: 7}
  round_cap: {default: 60, min: 1}

types:
  sort: [money, crew, land, junk]

kinds:
  player:
    fields:
      coins: number
      plays: number
      buys: number
  card:
    starts_in: stock
    active_in: [hand, played]
    fields:
      sort: {type: sort, default: crew}
      cost: {type: number, default: 0}
      worth: {type: number, default: 0, text: The coins that it gives.}
      points: {type: number, default: 0}
      when_played: steps

zones:
  stock: {holds: card, seen_by: nobody}
  market: {holds: card, seen_by: everyone}
  supply: {holds: card, seen_by: everyone}
  deck: {holds: card, per: player, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
  played: {holds: card, per: player, seen_by: everyone}
  discard: {holds: card, per: player, seen_by: everyone}

table:
  detail: [market, hand]
