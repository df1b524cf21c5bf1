name: The dead rise
text: >
  The first Innocent killed drops their parts on that tile, and returns beside the void next round as a
  Hunter with half health, winning with the Hunters. Anyone who steps on dropped parts takes them.
fields:
  revenant: player
table:
  hide: [revenant]
rules: |
  rule the_dead_rise:
    before die(player) if player.side is innocents and revenant is none:
      revenant = player
      if player.parts is not empty: drop_loot(player)
    before round if revenant is not none and revenant.side is innocents: rise(revenant)

  event rise(player):
    player.figure.tile = first(tile in map where is_free(tile) by lowest distance(tile, the_void))
    player.figure.hp = full_health(player.figure) / 2
    player.side = hunters
    rejoin(player)
    say "{player} rises at {player.figure.tile} as a Hunter."
