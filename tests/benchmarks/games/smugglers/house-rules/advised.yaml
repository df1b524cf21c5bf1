name: Advised
text: Open a little under the likely weight, raise by one, and doubt a bid that is over it. Inspect when it is close.
rules: |
  value likely(player) = player.crate + player.barrel + sum(
    if other.shown_crate > 0 then other.shown_crate + 3 else 7 for other in players where other is not player)

  advice opening.weight = -abs(weight - (likely(me) - 2))
  advice turn.weight = -weight
  advice turn.call:
    if call is inspect: give if abs(bid - likely(me)) <= 1 then 3 else 0
    if call is doubt: give if bid > likely(me) then 2 else 0
    give 1
