# Each card has a white challenge, or a green and a purple way through, so that no condition closes it.
final_card:
  - id: opening-jab
    name: Opening Jab
    origin: invented
    challenges:
      - {needs: [green 12]}
      - {needs: [white 14]}

  - id: sizing-up
    name: Sizing Up
    origin: invented
    challenges:
      - {needs: [purple 12]}
      - {needs: [white 14]}

  - id: stare-down
    name: Stare Down
    origin: invented
    challenges:
      - {needs: [red 8], reward: "gain_reflex(red, 1)"}
      - {needs: [white 14]}

  - id: body-blow
    name: Body Blow
    origin: invented
    challenges:
      - {needs: [green 12]}
      - {needs: [white 14]}

  - id: false-opening
    name: False Opening
    origin: invented
    challenges:
      - {needs: [purple 12]}
      - {needs: [white 14]}

  - id: battle-cry
    name: Battle Cry
    origin: invented
    challenges:
      - {needs: [red 8]}
      - {needs: [white 14]}

  - id: leg-sweep
    name: Leg Sweep
    origin: invented
    challenges:
      - {needs: [green 12], reward: "gain_reflex(green, 1)"}
      - {needs: [purple 14]}

  - id: bluff
    name: Bluff
    origin: invented
    challenges:
      - {needs: [purple 12], reward: "gain_reflex(purple, 1)"}
      - {needs: [green 14]}

  - id: grapple
    name: Grapple
    origin: invented
    challenges:
      - {needs: [green 13]}
      - {needs: [white 15]}

  - id: mind-game
    name: Mind Game
    origin: invented
    challenges:
      - {needs: [purple 13]}
      - {needs: [white 15]}

  - id: test-of-nerve
    name: Test of Nerve
    origin: invented
    challenges:
      - {needs: [red 9], reward: "gain_reflex(white, 2)"}
      - {needs: [white 15]}

  - id: quick-exchange
    name: Quick Exchange
    origin: invented
    challenges:
      - {needs: [green 7, purple 5]}
      - {needs: [white 15], reward: "gain_rerolls(1)"}

  - id: circling
    name: Circling
    origin: invented
    challenges:
      - {needs: [white 13]}
      - {needs: [white 17], reward: "heal(2)"}

  - id: breather
    name: Breather
    origin: invented
    challenges:
      - {needs: [white 13]}
      - {needs: [white 17], reward: "gain_rerolls(1); heal(2)"}

  - id: shoulder-charge
    name: Shoulder Charge
    origin: invented
    challenges:
      - {needs: [green 13], reward: "gain_rerolls(1)"}
      - {needs: [purple 13]}

  - id: counterstroke
    name: Counterstroke
    origin: invented
    challenges:
      - {needs: [purple 13], reward: "gain_rerolls(1)"}
      - {needs: [green 13]}

  - id: flurry
    name: Flurry
    origin: invented
    challenges:
      - {needs: [white 7, white 6]}
      - {needs: [green 14]}

  - id: double-feint
    name: Double Feint
    origin: invented
    challenges:
      - {needs: [white 7, white 6]}
      - {needs: [purple 14]}

  - id: arm-lock
    name: Arm Lock
    origin: invented
    challenges:
      - {needs: [green 14]}
      - {needs: [white 16]}

  - id: hidden-blade
    name: Hidden Blade
    origin: invented
    challenges:
      - {needs: [purple 14]}
      - {needs: [white 16]}

  - id: burning-resolve
    name: Burning Resolve
    origin: invented
    challenges:
      - {needs: [red 9], reward: "heal(2)"}
      - {needs: [white 16], reward: "gain_reflex(white, 1)"}

  - id: high-and-low
    name: High and Low
    origin: invented
    challenges:
      - {needs: [green 7, purple 6]}
      - {needs: [white 16]}

  - id: cornered
    name: Cornered
    origin: invented
    challenges:
      - {needs: [green 13]}
      - {needs: [white 16], reward: "gain_reflex(green, 2)"}

  - id: blind-spot
    name: Blind Spot
    origin: invented
    challenges:
      - {needs: [purple 13]}
      - {needs: [white 16], reward: "gain_reflex(purple, 2)"}

  - id: desperate-lunge
    name: Desperate Lunge
    origin: invented
    challenges:
      - {needs: [white 12], reward: "damage(1)"}
      - {needs: [white 16]}

  - id: long-stalemate
    name: Long Stalemate
    origin: invented
    challenges:
      - {needs: [white 14]}
      - {needs: [green 8, purple 7], reward: "gain_reflex(white, 1); heal(2)"}

  - id: crushing-grip
    name: Crushing Grip
    origin: invented
    challenges:
      - {needs: [green 15], reward: "heal(2)"}
      - {needs: [purple 8, white 6]}

  - id: perfect-read
    name: Perfect Read
    origin: invented
    challenges:
      - {needs: [purple 15], reward: "heal(2)"}
      - {needs: [green 8, white 6]}

  - id: clash-of-wills
    name: Clash of Wills
    origin: invented
    challenges:
      - {needs: [red 7, white 6], reward: "gain_rerolls(1)"}
      - {needs: [white 17]}

  - id: finishing-blow
    name: Finishing Blow
    origin: invented
    challenges:
      - {needs: [green 8, purple 7]}
      - {needs: [white 17], reward: "heal(2)"}
