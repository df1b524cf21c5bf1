format: 1
name: Skirmish
text: A test game of any target, answers, the next time and triggers that players order.
players: 2 to 3
order_triggers: yes
kinds:
  player:
    fields:
      health: {type: number, default: 4}
      grudge: card or player
  card:
    starts_in: deck
    active_in: [hand, field]
    fields:
      health: {type: number, default: 2}
      play: steps
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
  field: {holds: card, per: player, seen_by: everyone}
  grave: {holds: card, seen_by: everyone}
