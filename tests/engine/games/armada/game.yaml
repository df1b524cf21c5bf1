format: 1
name: Armada
text: A deck-builder. Buy ships and forts for your deck, and sink your rival.
players: 2

types:
  flag: [navy, pirate, guild]

kinds:
  player:
    fields:
      hull: {type: number, default: 12}
      gold: number
      cannon: number
  card:
    starts_in: stock
    active_in: [fleet]
    fields:
      flag: {type: flag, default: none}
      cost: {type: number, default: 0}
      walls: {type: number, default: 0}
      when_played: steps
      ally: steps
      scrap: steps

zones:
  stock: {holds: card, seen_by: nobody}
  market: {holds: card, seen_by: everyone}
  wrecks: {holds: card, seen_by: everyone}
  deck: {holds: card, per: player, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
  fleet: {holds: card, per: player, seen_by: everyone}
  discard: {holds: card, per: player, seen_by: everyone}

table:
  detail: [market]
