# Leorio rolls plain dice, but heals them and keeps the others going.
character:
  - {id: leorio, name: Leorio, origin: invented, green_dice: 3, purple_dice: 3, red_dice: 1, random_dice: 1}

ability:
  - id: first-aid
    name: First Aid
    origin: invented
    character: leorio
    text: Whenever you eliminate an enemy, you may spend a reflex token to let a player of your choice heal 1.
    effect: |
      after eliminate(player) if player is me and reflex_tokens(me, white) > 0:
        me may choose patient from players where any(die in patient.damaged where die.colour is not red)
          performing heal(patient, 1) asking "Spend a reflex token to heal a player?":
          lose_reflex(white, 1)
          say "{me} patches up {patient}."

  - id: pep-talk
    name: Pep Talk
    origin: invented
    character: leorio
    capacity: 2
    text: Once a turn, each die here can give +3 to an ally's die of its colour.
    effect: |
      action pep_talk during boosts called "Pep Talk: +3 to {die.owner}'s {die}":
        with die from dice_in_play where die.owner is not me
        costs tap(this, die.colour)
        performs boost(die, 3)

  - id: steady-hands
    name: Steady Hands
    origin: invented
    character: leorio
    text: Your dice of this colour that show 4 or less get +1.
    effect: faces_get(this, 1, 4, 1)

skill:
  - id: house-call
    name: House Call
    origin: invented
    character: leorio
    threshold: 4
    text: Every player heals 1 now, and you heal 1 more for each player short of four.
    reward: |
      for patient in clockwise(me): heal(patient, care_for(patient, me))

  - id: strong-medicine
    name: Strong Medicine
    origin: invented
    character: leorio
    threshold: 5
    text: Whenever you heal your own dice, heal 1 more.
    effect: |
      instead of heal(player, amount) if player is me: go on with amount = amount + 1

  - id: restock
    name: Restock
    origin: invented
    character: leorio
    threshold: 8
    reward: add_random_die; heal(1)

  - id: bedside-manner
    name: Bedside Manner
    origin: invented
    character: leorio
    threshold: 11
    text: >-
      After any player takes a wound and pays for it, they gain a reflex token of any colour. After your own,
      gain 1 more for each player short of four.
    effect: |
      after wound(player) if not player.out: gain_reflex(player, white, care_for(player, me))

  - id: check-up
    name: Check-up
    origin: invented
    character: leorio
    threshold: 14
    text: As the final exam begins, every player heals 2, and you heal 1 more for each player short of four.
    effect: |
      before begin_battle(player) priority 1: heal(player, 1 + care_for(player, me))
