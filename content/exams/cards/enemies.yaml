# In the final, a surviving enemy of any exam can be dealt to a player for its condition.
# The player marks even out the game: enemies for 3 or more are harsher, and those for 2 or 4 kinder.
enemy:
  # First exam: one or two dice eliminate, and rewards build a stock of tokens.

  - id: knife-thrower
    name: Knife Thrower
    origin: partly printed
    exam: pink
    experience: 1
    min_players: 1
    condition: ignore(green, 5)
    challenges:
      - {needs: [white 4], reward: "gain_rerolls(1); heal(1)"}
      - {needs: [green 7], reward: "gain_reflex(purple, 3); eliminate"}

  - id: nervous-rookie
    name: Nervous Rookie
    origin: invented
    exam: pink
    experience: 1
    min_players: 1
    condition: dice_get(white, 1)
    challenges:
      - {needs: [white 3], reward: "gain_reflex(white, 1); heal(1)"}
      - {needs: [white 4], reward: "eliminate"}

  - id: pickpocket
    name: Pickpocket
    origin: invented
    exam: pink
    experience: 1
    min_players: 1
    condition: start_without_rerolls(3)
    challenges:
      - {needs: [purple 3], reward: "gain_rerolls(1); eliminate"}
      - {needs: [purple 6], reward: "gain_rerolls(2); eliminate"}

  - id: farmhand
    name: Farmhand
    origin: invented
    exam: pink
    experience: 1
    min_players: 1
    condition: dice_get(green, 1)
    challenges:
      - {needs: [green 3], reward: "gain_reflex(green, 1); eliminate"}
      - {needs: [green 6], reward: "add_die(green); eliminate"}

  - id: card-sharp
    name: Card Sharp
    origin: invented
    exam: pink
    experience: 1
    min_players: 1
    condition: dice_get(purple, 1)
    challenges:
      - {needs: [green 4], reward: "gain_reflex(green, 2); heal(1)"}
      - {needs: [purple 5], reward: "gain_rerolls(1); eliminate"}

  - id: street-preacher
    name: Street Preacher
    origin: invented
    exam: pink
    experience: 1
    min_players: 1
    condition: dice_get(red, 1)
    challenges:
      - {needs: [white 4], reward: "train(2); heal(1)"}
      - {needs: [red 3], reward: "gain_reflex(red, 2); eliminate"}
      - {needs: [white 6], reward: "eliminate"}

  - id: marathon-runner
    name: Marathon Runner
    origin: invented
    exam: pink
    experience: 2
    min_players: 2
    condition: start_without_reflex(green, 2)
    challenges:
      - {needs: [purple 2], reward: "heal(1)"}
      - {needs: [green 4], reward: "gain_reflex(green, 1); eliminate"}

  - id: bookworm
    name: Bookworm
    origin: invented
    exam: pink
    experience: 2
    min_players: 2
    condition: start_without_reflex(purple, 2)
    challenges:
      - {needs: [purple 4], reward: "gain_reflex(purple, 1); eliminate"}
      - {needs: [white 7], reward: "add_random_die; heal(1); eliminate"}

  - id: loudmouth
    name: Loudmouth
    origin: invented
    exam: pink
    experience: 2
    min_players: 2
    condition: start_without_reflex(red, 2)
    challenges:
      - {needs: [white 3], reward: "damage(1); eliminate"}
      - {needs: [white 6], reward: "gain_rerolls(1); heal(1); eliminate"}

  - id: bouncer
    name: Bouncer
    origin: invented
    exam: pink
    experience: 1
    min_players: 3
    condition: dice_get(green, -1)
    challenges:
      - {needs: [purple 3], reward: "gain_reflex(purple, 2); heal(1)"}
      - {needs: [green 8], reward: "gain_rerolls(1); eliminate"}

  - id: fortune-teller
    name: Fortune Teller
    origin: invented
    exam: pink
    experience: 1
    min_players: 3
    condition: ignore(purple, 3)
    challenges:
      - {needs: [white 2], reward: "gain_rerolls(2)"}
      - {needs: [purple 7], reward: "gain_rerolls(1); eliminate"}

  - id: stowaway
    name: Stowaway
    origin: invented
    exam: pink
    experience: 1
    min_players: 3
    condition: dice_get(white, 1)
    challenges:
      - {needs: [white 7], reward: "gain_reflex(white, 1); eliminate"}
      - {needs: [red 6], reward: "add_die(red); eliminate"}

  - id: rope-climber
    name: Rope Climber
    origin: invented
    exam: pink
    experience: 1
    min_players: 4
    condition: dice_get(green, 1)
    challenges:
      - {needs: [green 3], reward: "heal(1); eliminate"}
      - {needs: [green 5], reward: "gain_reflex(green, 2); heal(2); eliminate"}

  - id: map-seller
    name: Map Seller
    origin: invented
    exam: pink
    experience: 1
    min_players: 4
    condition: dice_get(purple, 1)
    challenges:
      - {needs: [green 2], reward: "train(2); heal(1)"}
      - {needs: [purple 3], reward: "gain_reflex(white, 1); heal(2); eliminate"}

  - id: repeat-candidate
    name: Repeat Candidate
    origin: invented
    exam: pink
    experience: 1
    min_players: 4
    condition: ignore(red, 3)
    challenges:
      - {needs: [white 3], reward: "gain_reflex(white, 2)"}
      - {needs: [white 4], reward: "train(2); heal(1); eliminate"}

  # Second exam: about two dice, and the first lasting rewards.

  - id: camp-cook
    name: Camp Cook
    origin: invented
    exam: blue
    experience: 1
    min_players: 1
    condition: no_healing
    challenges:
      - {needs: [white 7], reward: "heal(2)"}
      - {needs: [white 9], reward: "add_random_die; eliminate"}

  - id: boar-wrestler
    name: Boar Wrestler
    origin: invented
    exam: blue
    experience: 2
    min_players: 1
    condition: no_red_for(green)
    challenges:
      - {needs: [green 6], reward: "damage(1); eliminate"}
      - {needs: [green 9], reward: "gain_rerolls(1); eliminate"}

  - id: herbalist
    name: Herbalist
    origin: invented
    exam: blue
    experience: 2
    min_players: 1
    condition: dice_get(purple, -1)
    challenges:
      - {needs: [green 6], reward: "gain_reflex(white, 1); heal(1)"}
      - {needs: [purple 8], reward: "eliminate"}
      - {needs: [purple 11], reward: "lasting_tokens(purple, 1); heal(1); eliminate"}

  - id: cliff-diver
    name: Cliff Diver
    origin: invented
    exam: blue
    experience: 3
    min_players: 2
    condition: no_rerolls
    challenges:
      - {needs: [purple 4], reward: "gain_rerolls(2); heal(1)"}
      - {needs: [green 6], reward: "gain_rerolls(1); heal(1); eliminate"}

  - id: poison-taster
    name: Poison Taster
    origin: invented
    exam: blue
    experience: 3
    min_players: 2
    condition: start_damaged(2)
    challenges:
      - {needs: [white 3], reward: "lasting_tokens(red, -1); eliminate"}
      - {needs: [purple 6], reward: "add_die(purple); heal(1); eliminate"}

  - id: fire-eater
    name: Fire Eater
    origin: invented
    exam: blue
    experience: 1
    min_players: 3
    condition: dice_get(red, -1)
    challenges:
      - {needs: [red 6], reward: "lasting_tokens(red, 1); gain_reflex(red, 2); eliminate"}
      - {needs: [white 11], reward: "eliminate"}

  - id: net-caster
    name: Net Caster
    origin: invented
    exam: blue
    experience: 2
    min_players: 4
    condition: start_without_reflex(white, 2)
    challenges:
      - {needs: [purple 5], reward: "gain_reflex(purple, 1); heal(1); eliminate"}
      - {needs: [white 6], reward: "train(2); heal(3); eliminate"}

  - id: woodcutter
    name: Woodcutter
    origin: invented
    exam: blue
    experience: 2
    min_players: 4
    condition: dice_get(red, 1)
    challenges:
      - {needs: [white 4], reward: "gain_reflex(green, 2); heal(1)"}
      - {needs: [green 4], reward: "heal(2); eliminate"}
      - {needs: [green 9], reward: "lasting_tokens(green, 1); heal(2); eliminate"}

  # Third exam: the first challenges with two numbers.

  - id: lock-breaker
    name: Lock Breaker
    origin: invented
    exam: purple
    experience: 1
    min_players: 1
    condition: no_red_for(purple)
    challenges:
      - {needs: [white 6], reward: "train(3); heal(1)"}
      - {needs: [purple 9], reward: "gain_rerolls(1); eliminate"}

  - id: twin-jugglers
    name: Twin Jugglers
    origin: invented
    exam: purple
    experience: 2
    min_players: 1
    condition: no_reflexes
    challenges:
      - {needs: [green 5, purple 3], reward: "eliminate"}
      - {needs: [white 12], reward: "add_random_die; gain_reflex(white, 1); heal(1); eliminate"}

  - id: stone-mason
    name: Stone Mason
    origin: invented
    exam: purple
    experience: 1
    min_players: 1
    condition: dice_get(green, 1)
    challenges:
      - {needs: [purple 7], reward: "gain_reflex(purple, 2); heal(1)"}
      - {needs: [green 9], reward: "eliminate"}
      - {needs: [green 13], reward: "lasting_dice(green, 1); heal(1); eliminate"}

  - id: riddle-master
    name: Riddle Master
    origin: invented
    exam: purple
    experience: 3
    min_players: 2
    condition: dice_get(purple, 1)
    challenges:
      - {needs: [purple 4], reward: "lasting_dice(green, -1); eliminate"}
      - {needs: [purple 7], reward: "heal(1); eliminate"}
      - {needs: [purple 11], reward: "lasting_dice(purple, 1); heal(1); eliminate"}

  - id: tunnel-rat
    name: Tunnel Rat
    origin: invented
    exam: purple
    experience: 3
    min_players: 2
    condition: ignore(red, 3)
    challenges:
      - {needs: [green 5], reward: "gain_rerolls(2); heal(1)"}
      - {needs: [white 4, white 4], reward: "add_die(green); heal(1); eliminate"}

  - id: candle-keeper
    name: Candle Keeper
    origin: invented
    exam: purple
    experience: 1
    min_players: 3
    condition: start_without_reflex(red, 2)
    challenges:
      - {needs: [red 7], reward: "add_die(red); eliminate"}
      - {needs: [white 11], reward: "gain_reflex(red, 2); eliminate"}

  - id: debt-collector
    name: Debt Collector
    origin: invented
    exam: purple
    experience: 2
    min_players: 4
    condition: start_without_reflex(white, 2)
    challenges:
      - {needs: [white 5], reward: "damage(1); eliminate"}
      - {needs: [green 3, purple 3], reward: "gain_reflex(white, 2); heal(3); eliminate"}

  - id: chain-swinger
    name: Chain Swinger
    origin: invented
    exam: purple
    experience: 2
    min_players: 4
    condition: ignore(green, 5)
    challenges:
      - {needs: [white 5], reward: "gain_reflex(white, 1); heal(1)"}
      - {needs: [green 5], reward: "gain_reflex(green, 2); heal(2); eliminate"}

  # Fourth exam: two or three dice, or a lasting price for a cheap win.

  - id: treetop-sniper
    name: Treetop Sniper
    origin: invented
    exam: red
    experience: 3
    min_players: 1
    condition: no_rerolls
    challenges:
      - {needs: [green 7], reward: "gain_rerolls(1); heal(1)"}
      - {needs: [purple 10], reward: "gain_rerolls(2); eliminate"}

  - id: trap-setter
    name: Trap Setter
    origin: invented
    exam: red
    experience: 3
    min_players: 1
    condition: start_damaged(2)
    challenges:
      - {needs: [white 8], reward: "damage(2); eliminate"}
      - {needs: [green 6, purple 4], reward: "gain_rerolls(1); heal(1); eliminate"}

  - id: spear-dancer
    name: Spear Dancer
    origin: invented
    exam: red
    experience: 3
    min_players: 1
    condition: dice_get(green, -1)
    challenges:
      - {needs: [white 8], reward: "heal(2)"}
      - {needs: [green 10], reward: "gain_reflex(green, 2); eliminate"}
      - {needs: [red 10], reward: "lasting_dice(red, 1); heal(1); eliminate"}

  - id: hornet-tamer
    name: Hornet Tamer
    origin: invented
    exam: red
    experience: 4
    min_players: 2
    condition: dice_get(green, 1)
    challenges:
      - {needs: [purple 5], reward: "lasting_tokens(green, -1); eliminate"}
      - {needs: [white 10], reward: "gain_reflex(white, 2); heal(2); eliminate"}

  - id: silent-tracker
    name: Silent Tracker
    origin: invented
    exam: red
    experience: 2
    min_players: 3
    condition: no_red_for(purple)
    challenges:
      - {needs: [green 5], reward: "train(3); heal(1)"}
      - {needs: [purple 7, white 5], reward: "gain_rerolls(1); eliminate"}

  - id: mud-stalker
    name: Mud Stalker
    origin: invented
    exam: red
    experience: 2
    min_players: 3
    condition: dice_get(white, -1)
    challenges:
      - {needs: [green 8], reward: "lasting_dice(purple, -1); eliminate"}
      - {needs: [green 7, white 5], reward: "gain_rerolls(1); eliminate"}

  - id: night-archer
    name: Night Archer
    origin: invented
    exam: red
    experience: 3
    min_players: 4
    condition: start_without_rerolls(3)
    challenges:
      - {needs: [white 7], reward: "heal(2); eliminate"}
      - {needs: [red 3, white 7], reward: "lasting_tokens(white, 1); heal(2); eliminate"}

  # Fifth exam: the hardest numbers, and the last heals before the final.

  - id: masked-duellist
    name: Masked Duellist
    origin: invented
    exam: white
    experience: 4
    min_players: 1
    condition: dice_get(white, -1)
    challenges:
      - {needs: [white 8], reward: "gain_reflex(white, 2); heal(1)"}
      - {needs: [green 7, purple 5], reward: "heal(2); eliminate"}

  - id: old-champion
    name: Old Champion
    origin: invented
    exam: white
    experience: 4
    min_players: 1
    condition: dice_get(red, -1)
    challenges:
      - {needs: [purple 7], reward: "gain_rerolls(1); heal(1)"}
      - {needs: [green 11], reward: "heal(1); eliminate"}
      - {needs: [white 17], reward: "lasting_dice(white, 1); heal(2); eliminate"}

  - id: mind-reader
    name: Mind Reader
    origin: invented
    exam: white
    experience: 4
    min_players: 1
    condition: no_reflexes
    challenges:
      - {needs: [green 7], reward: "gain_reflex(green, 2); heal(1)"}
      - {needs: [purple 11], reward: "gain_reflex(purple, 2); heal(1); eliminate"}

  - id: iron-monk
    name: Iron Monk
    origin: invented
    exam: white
    experience: 5
    min_players: 2
    condition: dice_get(white, 1)
    challenges:
      - {needs: [white 7], reward: "lasting_dice(red, -1); eliminate"}
      - {needs: [white 11], reward: "gain_rerolls(2); heal(2); eliminate"}

  - id: smiling-stranger
    name: Smiling Stranger
    origin: invented
    exam: white
    experience: 3
    min_players: 3
    condition: start_without_reflex(purple, 2)
    challenges:
      - {needs: [white 6], reward: "heal(2)"}
      - {needs: [green 4, purple 4, red 4], reward: "gain_reflex(white, 3); eliminate"}
      - {needs: [white 14], reward: "eliminate"}

  - id: glass-fencer
    name: Glass Fencer
    origin: invented
    exam: white
    experience: 3
    min_players: 3
    condition: dice_get(white, -1)
    challenges:
      - {needs: [purple 9], reward: "damage(2); eliminate"}
      - {needs: [purple 7, white 7], reward: "gain_rerolls(2); heal(1); eliminate"}

  - id: top-seed
    name: Top Seed
    origin: invented
    exam: white
    experience: 4
    min_players: 4
    condition: no_healing
    challenges:
      - {needs: [red 7], reward: "add_die(red); heal(3); eliminate"}
      - {needs: [white 3, white 3, white 3], reward: "gain_reflex(white, 2); heal(4); eliminate"}
