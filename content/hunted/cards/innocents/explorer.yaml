figure:
  - id: explorer
    origin: partly printed
    role: Gets there first, and is gone before anyone answers.
    letter: X
    side: innocents
    health: 85
    weapons: [machete, flare-gun]
    abilities: [trailblazer, hit-and-run]
    forms: [mole]

weapon:
  - {id: machete, origin: invented, damage: 20}
  - {id: flare-gun, name: Flare Gun, origin: invented, damage: 15, range: 3}

ability:
  - {id: trailblazer, origin: invented, effect: moves(1)}

  - id: hit-and-run
    name: Hit and Run
    origin: invented
    text: After you attack or try a chest, move up to 5 tiles.
    effect: |
      after attack(attacker) if attacker.owner is me and opponents(me) is not empty: walk(me, 5)
      after try_chest(player) if player is me: walk(me, 5)

form:
  - id: mole
    origin: invented
    keeps: [trailblazer]
    good_for: travelling
    text: You burrow under walls and all else, and come up on any free tile. Keep Trailblazer, but no weapon.
    effect: |
      modify destinations(player, allowance) if player is me: set to tunnels(me.figure.tile, allowance)
      modify steps_taken(player, start, tile) if player is me: set to straight_distance(start, tile)
