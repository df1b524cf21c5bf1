format: 1
name: Night Market
text: Masked shoppers at a night market. Claim any mask that you like, and hope that nobody asks to see it.
players: 3 to 5

options:
  shame_limit: {default: 3, min: 1, max: 9, text: The shames that get a player thrown out.}

types:
  role: [fox, magpie, moth, tortoise, hound]

fields:
  rounds: {type: number, label: round}
  watch: {type: role, default: tortoise, text: A mask that blocks a grab this round.}
  second_watch: {type: role, default: hound, text: The other mask that does.}
  till: {type: number, text: It gains a coin at every sale.}

kinds:
  player:
    fields:
      coins: number
      savings: {type: number, text: Coins that come in on the next turn.}
      shame: {type: number, text: Challenges lost.}
  mask:
    starts_in: wardrobe
    fields:
      role: role
  ware:
    starts_in: crate
    active_in: [basket]
    label: "{name} ({price}¢, {charm}★)"
    fields:
      price: number
      charm: number
      bought: {type: steps, label: when bought}

zones:
  wardrobe: {holds: mask, seen_by: nobody}
  shown: {holds: mask, seen_by: everyone, label: shown masks}
  masks: {holds: mask, per: player, seen_by: owner}
  crate: {holds: ware, seen_by: nobody}
  stall: {holds: ware, seen_by: everyone}
  basket: {holds: ware, per: player, seen_by: everyone}

table:
  summary:
    - Collect wares for their charm (★). The market closes when a round ends with someone on {goal} or with no wares left, or after 12 rounds. The most charm wins, and coins break ties.
    - On your turn, claim any mask and use its power, or change your masks. Then you may buy a ware.
    - "Fox: take the till. Magpie: gain 2 coins and grab coins or a small ware. Moth: gain 2 coins and buy for 2 less. Tortoise: gain 2 coins now and 2 next turn. Hound: gain 3 coins, and a rival cannot buy next turn."
    - Each round, two masks are picked at random to keep watch. Claim either to block a Magpie's grab.
    - Any rival may challenge a claim. Whoever is wrong pays the other 2 coins and takes a shame, and with {shame_limit} shames is thrown out.
  goals:
    - "The most charm, after a round that ends with someone on {goal}"
  seats:
    - "{charm(player)}★"
    - "{player.coins}¢"
    - "shame {player.shame} of {shame_limit}"
  show: [charm]
  detail: [stall, masks]
  piles: [wardrobe, crate]
  colours: {fox: orange, magpie: blue, moth: purple, tortoise: green, hound: brown}
