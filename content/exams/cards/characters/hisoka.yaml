# Hisoka gambles. Healing does little for his red dice, so he lives on wounds and gains from them.
character:
  - {id: hisoka, name: Hisoka, origin: invented, green_dice: 2, purple_dice: 1, red_dice: 3, random_dice: 1}

ability:
  - id: thrill
    name: Thrill
    origin: invented
    character: hisoka
    text: Your dice of this colour that show 3 or more get +1 for each wound that you have.
    effect: |
      modify result(die) if die.owner is me and die.face >= 3 and holding(this, die.colour) > 0: add me.wounds

  - id: high-stakes
    name: High Stakes
    origin: invented
    character: hisoka
    capacity: 2
    text: Each die here gives your dice of its colour +3 on a 5 or 6, and -1 on a 1 or 2.
    effect: |
      faces_get(this, 5, 6, 3)
      faces_get(this, 1, 2, -1)

  - id: blood-price
    name: Blood Price
    origin: invented
    character: hisoka
    text: Once a turn, damage one of your dice to give +2 to a die that you rolled.
    effect: |
      action blood_price during boosts called "Blood Price: damage a die for +2 to {die}":
        with die from me.rolled where counts(die)
        once per challenge
        costs damage(me, 1)
        performs boost(die, 2)

skill:
  - id: coin-toss
    name: Coin Toss
    origin: invented
    character: hisoka
    threshold: 3
    text: Once a turn, toss a coin for a die that you rolled. It gets +5 if you win and -1 if you lose.
    effect: |
      action coin_toss during boosts called "Coin Toss: +5 or -1 to {die}":
        with die from me.rolled where counts(die)
        once per challenge
        let swing = random([5, -1])
        boost(die, swing)
        say "{me} tosses a coin for {+swing}."

  - id: relish
    name: Relish
    origin: invented
    character: hisoka
    threshold: 4
    text: After you take a wound and pay for it, gain a red reflex token and a reroll token.
    effect: |
      after wound(player) if player is me: gain_reflex(red, 1); gain_rerolls(1)

  - id: hidden-ace
    name: Hidden Ace
    origin: invented
    character: hisoka
    threshold: 7
    reward: add_die(red); gain_reflex(red, 2)

  - id: encore
    name: Encore
    origin: invented
    character: hisoka
    threshold: 9
    text: Whenever you eliminate an enemy, a damaged red die returns to your pool, unless healing is barred.
    effect: |
      after eliminate(player) if player is me and can heal(me, 1):
        let spent = first(die in me.damaged where die.colour is red)
        if spent is not none: move spent to me.pool

  - id: last-laugh
    name: Last Laugh
    origin: invented
    character: hisoka
    threshold: 16
    text: While one more wound would put you out, your dice get +2.
    effect: |
      modify result(die) if die.owner is me and me.wounds + 1 is wound_limit: add 2
