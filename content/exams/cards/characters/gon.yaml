# Gon stakes a lot on single dice, and grows as his dashboard fills.
character:
  - {id: gon, name: Gon, origin: printed, green_dice: 3, purple_dice: 2, red_dice: 1, random_dice: 1}

ability:
  - id: keen-senses
    name: Keen Senses
    origin: partly printed
    character: gon
    capacity: 2
    text: Each die here makes your reflex tokens of its colour worth 1 more.
    effect: |
      modify token_worth(player, colour) if player is me: add holding(this, colour)

  - id: wind-up
    name: Wind Up
    origin: partly printed
    character: gon
    text: Roll the die from here to give anyone's die of its colour +1 for each die left on your dashboard.
    effect: |
      before commit(player, dice) if player is me and first(this.slots) in dice:
        let shade = first(this.slots).colour
        let bonus = count(slotted(me) without dice)
        if bonus > 0:
          until challenge ends:
            action wind_up during boosts called "Wind Up: {+bonus} to {die.owner}'s {die}":
              with die from dice_in_play where die.colour is shade
              once per challenge
              performs boost(die, bonus)

  - id: encourage
    name: Encourage
    origin: partly printed
    character: gon
    capacity: 2
    text: Once a turn, each die here can give +1 to anyone's die of its colour.
    effect: |
      action encourage during boosts called "Encourage: +1 to {die.owner}'s {die}":
        with die from dice_in_play
        costs tap(this, die.colour)
        performs boost(die, 1)

skill:
  - id: all-in
    name: All In
    origin: partly printed
    character: gon
    threshold: 1
    text: A die that you roll on its own counts double.
    effect: |
      modify result(die) if die.owner is me and count(me.rolled) is 1: multiply by 2

  - id: quick-learner
    name: Quick Learner
    origin: partly printed
    character: gon
    threshold: 2
    text: For each 6 that you show after rerolls, you may move a die from your pool to a free ability slot.
    effect: |
      after rerolls:
        for die in me.rolled where die.face is 6: offer_slot(me, me.pool)

  - id: growth-spurt
    name: Growth Spurt
    origin: invented
    character: gon
    threshold: 5
    reward: add_die(green); heal(1)

  - id: wild-instinct
    name: Wild Instinct
    origin: invented
    character: gon
    threshold: 8
    text: Whenever you eliminate an enemy, gain 2 green reflex tokens.
    effect: |
      after eliminate(player) if player is me: gain_reflex(green, 2)

  - id: sheer-will
    name: Sheer Will
    origin: invented
    character: gon
    threshold: 9
    text: Your green dice get +1.
    effect: dice_get(green, 1)
