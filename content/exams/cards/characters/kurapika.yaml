# Kurapika gathers reflex tokens and gets more from each, so leaves little to luck.
character:
  - {id: kurapika, name: Kurapika, origin: invented, green_dice: 3, purple_dice: 3, red_dice: 1, random_dice: 0}

ability:
  - id: study
    name: Study
    origin: invented
    character: kurapika
    text: Whenever you eliminate an enemy worth 3 XP or more, gain a reflex token of this colour.
    effect: |
      after eliminate(player) if player is me and me.target is not none and me.target.experience >= 3:
        for die in this.slots: gain_reflex(die.colour, 1)

  - id: adapt
    name: Adapt
    origin: invented
    character: kurapika
    text: Your dice of this colour take reflex tokens of any colour. Your tokens add 1 more to any die of this colour.
    effect: |
      modify token_fits(token, die) if die.owner is me and holding(this, die.colour) > 0: set to yes
      modify token_worth(player, colour) if player is me: add holding(this, colour)

  - id: shared-plan
    name: Shared Plan
    origin: invented
    character: kurapika
    text: You may spend your reflex tokens of this colour on allies' dice of any colour. Each adds 1 more.
    effect: |
      action shared_plan during boosts called "Shared Plan: spend a {token} token on {die.owner}'s {die}":
        with token from dice_colours where me.reflex[token] > 0 and holding(this, token) > 0
        with die from dice_in_play where die.owner is not me
        performs spend_reflex(me, die, token)
        boost(die, 1)

skill:
  - id: cold-logic
    name: Cold Logic
    origin: invented
    character: kurapika
    threshold: 2
    text: Gain 2 purple reflex tokens now. Your purple reflex tokens are worth 1 more.
    reward: gain_reflex(purple, 2)
    effect: tokens_get(purple, 1)

  - id: composure
    name: Composure
    origin: invented
    character: kurapika
    threshold: 3
    text: The first time each turn that you spend a reflex token on a die, heal 1.
    effect: |
      after spend_reflex(player) if player is me once per challenge: heal(1)

  - id: take-notes
    name: Take Notes
    origin: invented
    character: kurapika
    threshold: 4
    text: Whenever you eliminate an enemy, gain a reflex token of any colour.
    effect: |
      after eliminate(player) if player is me: gain_reflex(white, 1)

  - id: well-prepared
    name: Well Prepared
    origin: invented
    character: kurapika
    threshold: 6
    reward: gain_reflex(white, 3); gain_rerolls(2)

  - id: iron-vow
    name: Iron Vow
    origin: invented
    character: kurapika
    threshold: 9
    text: Gain a red die now. All your reflex tokens are worth 1 more.
    reward: add_die(red)
    effect: tokens_get(white, 1)
