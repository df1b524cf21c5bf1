name: Secret picks
text: >
  Everyone chooses an enemy in secret and reveals together. Players on the same enemy each roll, and only
  the highest successful total takes a reward. Ties go clockwise from the Mark.
kinds:
  player:
    fields:
      outbid: yes/no
fields:
  collisions: number
table:
  hide: [collisions]
rules: |
  remove invariant separate_enemies

  replace phase pick_enemies:
    for player in turn_order: offer_wound(player)
    each player in turn_order secretly chooses enemy from row asking "Choose an enemy in secret":
      reveal enemy
      say "{player} goes for {enemy}."
      if any(other in players where other.target is enemy): collisions += 1
      player.target = enemy

  # The bot cannot see the others' picks. It leans to the card in its own seat's place, to spread the group out.
  advice pick_enemies.enemy:
    let hand = ready_dice(me)
    let own = if count(players) > 1 and count(row) >= me.seat then row[me.seat] else none
    give best_appeal(me, enemy.challenges, hand) + (if enemy is own then 80 else enemy.experience)

  value succeeds(player) = any(challenge in challenges(player) where meets(player.rolled, challenge.needs))

  value victor(enemy) = first(player in contestants where player.target is enemy and succeeds(player)
                              by highest sum(result(die) for die in player.rolled where counts(die)))

  rule contested_enemies:
    before claims if not in_final:
      for player in contestants: player.outbid = succeeds(player) and victor(player.target) is not player
    modify can_claim(player) if player.outbid: set to no
    after claims:
      for player in seats: player.outbid = no

  report collisions = collisions
