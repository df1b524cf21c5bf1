# The rules are the printed ones. The names are invented.
examiner:
  - id: no-middle-ground
    name: No Middle Ground
    origin: partly printed
    text: Any die that shows 3 or 4 is rolled again.
    effect: reroll_faces(3, 4)

  - id: no-extremes
    name: No Extremes
    origin: partly printed
    text: Any die that shows 1 or 6 is rolled again.
    effect: reroll_faces(1, 6)

  - id: clean-slate
    name: Clean Slate
    origin: partly printed
    text: A reroll token rerolls its spender's whole roll.
    effect: |
      instead of reroll(die):
        for other in die.owner.rolled: roll(other)

  - id: heavy-limbs
    name: Heavy Limbs
    origin: partly printed
    text: Green dice are 1 lower, and green reflex tokens are worth 1 more.
    effect: favour_tokens(green)

  - id: thick-fog
    name: Thick Fog
    origin: partly printed
    text: Purple dice are 1 lower, and purple reflex tokens are worth 1 more.
    effect: favour_tokens(purple)

  - id: low-spirits
    name: Low Spirits
    origin: partly printed
    text: Red dice are 1 lower, and red reflex tokens are worth 1 more.
    effect: favour_tokens(red)

  - id: anything-goes
    name: Anything Goes
    origin: partly printed
    text: Every die is 1 lower, and takes reflex tokens of any colour.
    effect: |
      modify result: subtract 1
      modify token_fits: set to yes

  - id: battle-scars
    name: Battle Scars
    origin: partly printed
    text: Every die gains 1 for each wound that its owner has. Reflex tokens cannot be spent on dice.
    effect: |
      modify result(die): add die.owner.wounds
      forbid spend_reflex

  - id: no-rest
    name: No Rest
    origin: partly printed
    text: Nobody can heal, though a wound still refreshes dice.
    effect: forbid heal
