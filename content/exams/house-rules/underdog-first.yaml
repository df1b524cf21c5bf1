name: Underdog first
text: >
  The Hunter's Mark no longer rotates. Players choose enemies from least experience to most,
  and ties go clockwise from the Mark.
rules: |
  rule fixed_mark:
    forbid pass_mark

  replace phase pick_enemies:
    for player in turn_order by lowest experience(player):
      offer_wound(player)
      pick_enemy(player)
