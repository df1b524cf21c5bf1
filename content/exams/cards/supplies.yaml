die:
  - {id: green-die, origin: printed, colour: green, copies: 20}
  - {id: purple-die, origin: printed, colour: purple, copies: 20}
  - {id: red-die, origin: printed, colour: red, copies: 14}

# Each player takes one slot of each place.
wound_slot:
  - {id: rattled, origin: printed, copies: 4, place: 1, penalty: lose_rerolls(2)}
  - {id: humbled, origin: printed, copies: 4, place: 2, penalty: lose_experience}
  - {id: slowed, origin: printed, copies: 4, place: 3, penalty: "lose_reflex(white, 3)"}
  - {id: battered, origin: printed, copies: 4, place: 4, penalty: damage(2)}

damage_card:
  - {id: setback, name: -2 experience, origin: printed, copies: 4, experience: -2}

licence:
  - {id: hunter-license, name: Hunter License, origin: printed, copies: 4}

helper_card:
  - id: round-summary
    origin: partly printed
    copies: 5
    text: Choose an enemy. Choose dice and roll. Reroll, use skills, spend reflex tokens. Claim one challenge.
