name: Advised
text: Build a balanced chain early and points late. Go to market when that pays better than labour.
rules: |
  value owned(player, trade) = count(work in player.estate where work.trade is trade)
  value spare_grain(player) = 1 + count(work in player.estate where work is field)
    + 2 * count(work in player.estate where work is water_meadow) - ground(player)
  value ground(player) = count(work in player.estate where work is quern)
    + 3 * count(work in player.estate where work is waterwheel)
  value spare_flour(player) = ground(player) + min(0, spare_grain(player))
    - count(work in player.estate where work in [bakery, almshouse])

  # Coins a turn, roughly.
  value income(player, work):
    if work is field: give if spare_grain(player) < 0 then 3 else 1
    if work is water_meadow: give if spare_grain(player) < 0 then 5 else 2
    if work is quern: give if spare_grain(player) > 0 then 2 else 0
    if work is waterwheel: give 2 * max(0, min(3, spare_grain(player)))
    if work in [bakery, almshouse]: give if spare_flour(player) > 0 then 3 else 0
    give if work.trade is shop then 1 else 0

  value worth(player, work):
    if work is tithe_barn: give 2 * owned(player, farm)
    if work is guildhall: give 2 * (owned(player, mill) + owned(player, shop))
    give work.points

  advice build = income(me, work) * (seasons - season) + worth(me, work) * (1 + season / 3) - price(me, work)
  advice labour = 2
  advice market = me.grain + 2 * me.flour
  advice bakery.bake = if season < seasons - 2 or not any(work in me.estate where work is almshouse) then 1 else -1
  advice almshouse.donate = 1
