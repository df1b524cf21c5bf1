# Each card has a white challenge, or a green and a purple way through, so that no condition closes it.
final_card:
  - id: opening-jab
    name: Opening Jab
    origin: invented
    challenges:
      - {needs: [green 4], reward: "heal(1)"}
      - {needs: [white 6], reward: "heal(2)"}

  - id: sizing-up
    name: Sizing Up
    origin: invented
    challenges:
      - {needs: [purple 4], reward: "heal(1)"}
      - {needs: [white 6], reward: "heal(2)"}

  - id: stare-down
    name: Stare Down
    origin: invented
    challenges:
      - {needs: [red 3], reward: "gain_reflex(red, 1)"}
      - {needs: [white 6], reward: "heal(1)"}

  - id: body-blow
    name: Body Blow
    origin: invented
    challenges:
      - {needs: [green 5], reward: "heal(1)"}
      - {needs: [white 7]}

  - id: false-opening
    name: False Opening
    origin: invented
    challenges:
      - {needs: [purple 5], reward: "heal(1)"}
      - {needs: [white 7]}

  - id: battle-cry
    name: Battle Cry
    origin: invented
    challenges:
      - {needs: [red 4], reward: "heal(2)"}
      - {needs: [white 7], reward: "heal(1)"}

  - id: leg-sweep
    name: Leg Sweep
    origin: invented
    challenges:
      - {needs: [green 5], reward: "gain_reflex(green, 1)"}
      - {needs: [purple 7], reward: "heal(2)"}

  - id: bluff
    name: Bluff
    origin: invented
    challenges:
      - {needs: [purple 5], reward: "gain_reflex(purple, 1)"}
      - {needs: [green 7], reward: "heal(2)"}

  - id: grapple
    name: Grapple
    origin: invented
    challenges:
      - {needs: [green 6], reward: "heal(2)"}
      - {needs: [white 8], reward: "heal(1)"}

  - id: mind-game
    name: Mind Game
    origin: invented
    challenges:
      - {needs: [purple 6], reward: "heal(2)"}
      - {needs: [white 8], reward: "heal(1)"}

  - id: test-of-nerve
    name: Test of Nerve
    origin: invented
    challenges:
      - {needs: [red 5], reward: "gain_reflex(white, 2)"}
      - {needs: [white 8], reward: "heal(2)"}

  - id: quick-exchange
    name: Quick Exchange
    origin: invented
    challenges:
      - {needs: [green 2, purple 2], reward: "heal(1)"}
      - {needs: [white 7], reward: "gain_rerolls(1)"}

  - id: circling
    name: Circling
    origin: invented
    challenges:
      - {needs: [white 5]}
      - {needs: [white 9], reward: "heal(3)"}

  - id: breather
    name: Breather
    origin: invented
    challenges:
      - {needs: [white 4], reward: "heal(1)"}
      - {needs: [white 8], reward: "gain_rerolls(1); heal(3)"}

  - id: shoulder-charge
    name: Shoulder Charge
    origin: invented
    challenges:
      - {needs: [green 6], reward: "gain_rerolls(1)"}
      - {needs: [purple 6], reward: "heal(1)"}

  - id: counterstroke
    name: Counterstroke
    origin: invented
    challenges:
      - {needs: [purple 6], reward: "gain_rerolls(1)"}
      - {needs: [green 6], reward: "heal(1)"}

  - id: flurry
    name: Flurry
    origin: invented
    challenges:
      - {needs: [white 3, white 3], reward: "heal(1)"}
      - {needs: [green 7], reward: "heal(2)"}

  - id: double-feint
    name: Double Feint
    origin: invented
    challenges:
      - {needs: [white 3, white 3], reward: "heal(1)"}
      - {needs: [purple 7], reward: "heal(2)"}

  - id: arm-lock
    name: Arm Lock
    origin: invented
    challenges:
      - {needs: [green 7], reward: "heal(2)"}
      - {needs: [white 9], reward: "heal(2)"}

  - id: hidden-blade
    name: Hidden Blade
    origin: invented
    challenges:
      - {needs: [purple 7], reward: "heal(2)"}
      - {needs: [white 9], reward: "heal(2)"}

  - id: burning-resolve
    name: Burning Resolve
    origin: invented
    challenges:
      - {needs: [red 5], reward: "heal(3)"}
      - {needs: [white 9], reward: "gain_reflex(white, 1); heal(1)"}

  - id: high-and-low
    name: High and Low
    origin: invented
    challenges:
      - {needs: [green 3, purple 3], reward: "heal(2)"}
      - {needs: [white 9], reward: "heal(1)"}

  - id: cornered
    name: Cornered
    origin: invented
    challenges:
      - {needs: [green 5]}
      - {needs: [white 8], reward: "gain_reflex(green, 2); heal(1)"}

  - id: blind-spot
    name: Blind Spot
    origin: invented
    challenges:
      - {needs: [purple 5]}
      - {needs: [white 8], reward: "gain_reflex(purple, 2); heal(1)"}

  - id: desperate-lunge
    name: Desperate Lunge
    origin: invented
    challenges:
      - {needs: [white 5], reward: "damage(1)"}
      - {needs: [white 9], reward: "heal(2)"}

  - id: long-stalemate
    name: Long Stalemate
    origin: invented
    challenges:
      - {needs: [white 7], reward: "heal(1)"}
      - {needs: [green 4, purple 4], reward: "gain_reflex(white, 1); heal(3)"}

  - id: crushing-grip
    name: Crushing Grip
    origin: invented
    challenges:
      - {needs: [green 8], reward: "heal(3)"}
      - {needs: [purple 4, white 3], reward: "heal(1)"}

  - id: perfect-read
    name: Perfect Read
    origin: invented
    challenges:
      - {needs: [purple 8], reward: "heal(3)"}
      - {needs: [green 4, white 3], reward: "heal(1)"}

  - id: clash-of-wills
    name: Clash of Wills
    origin: invented
    challenges:
      - {needs: [red 3, white 3], reward: "gain_rerolls(1); heal(2)"}
      - {needs: [white 10], reward: "heal(2)"}

  - id: finishing-blow
    name: Finishing Blow
    origin: invented
    challenges:
      - {needs: [green 4, purple 4], reward: "heal(2)"}
      - {needs: [white 10], reward: "heal(3)"}
