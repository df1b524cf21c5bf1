format: 1
name: Conjuring
text: A test game that creates, destroys and copies cards, in sight and out of it.
players: 2 to 3
limits: {created: 12}
kinds:
  player:
    fields: {score: number}
  card:
    starts_in: deck
    active_in: [table, worn, stack]
    fields:
      rank: {type: number, default: 1}
      wear: {type: number, default: 0}
      prey: {type: card, default: none}
      play: steps
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
  table: {holds: card, per: player, seen_by: everyone}
  stack: {holds: card, seen_by: everyone, keeps_owner: yes}
  worn: {holds: card, per: card, seen_by: everyone, keeps_owner: yes}
table:
  show: [might]
