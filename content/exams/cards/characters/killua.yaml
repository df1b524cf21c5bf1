# Killua rerolls often, and makes something of low faces.
character:
  - {id: killua, name: Killua, origin: invented, green_dice: 2, purple_dice: 3, red_dice: 1, random_dice: 1}

ability:
  - id: sidestep
    name: Sidestep
    origin: invented
    character: killua
    text: Twice a turn, reroll one of your dice with no token.
    effect: |
      action sidestep during rerolls called "Sidestep: reroll {die}":
        with die from me.rolled
        2 times per challenge
        roll(die)
        say "{me} now has {me.rolled}."

  - id: low-blow
    name: Low Blow
    origin: invented
    character: killua
    capacity: 2
    text: Each die here gives +3 to your dice of its colour that show 1 or 2.
    effect: faces_get(this, 1, 2, 3)

  - id: recharge
    name: Recharge
    origin: invented
    character: killua
    text: Whenever you eliminate an enemy, gain a reroll token, unless you have 2 or more.
    effect: |
      after eliminate(player) if player is me and me.rerolls < 2: gain_rerolls(1)

skill:
  - id: head-start
    name: Head Start
    origin: invented
    character: killua
    threshold: 3
    reward: gain_rerolls(1); add_die(purple)

  - id: static-charge
    name: Static Charge
    origin: invented
    character: killua
    threshold: 5
    text: Whenever you spend a reroll token on a die, it gets +1 for this roll.
    effect: |
      after spend_reroll(player, die) if player is me: boost(die, 1)

  - id: clean-finish
    name: Clean Finish
    origin: invented
    character: killua
    threshold: 8
    text: Whenever you eliminate an enemy, heal 1.
    effect: |
      after eliminate(player) if player is me: heal(1)

  - id: feint
    name: Feint
    origin: invented
    character: killua
    threshold: 10
    text: Your dice that show 1 get +3.
    effect: |
      modify result(die) if die.owner is me and die.face is 1: add 3

  - id: overdrive
    name: Overdrive
    origin: invented
    character: killua
    threshold: 13
    reward: gain_rerolls(2); heal(3)
