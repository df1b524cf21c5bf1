# Leorio rolls plain dice, but heals them and keeps the others going.
character:
  - {id: leorio, name: Leorio, origin: invented, green_dice: 3, purple_dice: 3, red_dice: 1, random_dice: 1}

ability:
  - id: first-aid
    name: First Aid
    origin: invented
    character: leorio
    text: Whenever you eliminate an enemy, a player of your choice heals 1.
    effect: |
      after eliminate(player) if player is me:
        me chooses patient from players where any(die in patient.damaged where die.colour is not red)
          performing heal(patient, 1) asking "Choose a player to heal":
          say "{me} patches up {patient}."

  - id: pep-talk
    name: Pep Talk
    origin: invented
    character: leorio
    capacity: 2
    text: Once a turn, each die here can give +2 to an ally's die of its colour.
    effect: |
      action pep_talk during boosts called "Pep Talk: +2 to {die.owner}'s {die}":
        with die from dice_in_play where die.owner is not me
        costs tap(this, die.colour)
        performs boost(die, 2)

  - id: steady-hands
    name: Steady Hands
    origin: invented
    character: leorio
    capacity: 2
    text: Each die here gives +2 to your dice of its colour that show 3 or less.
    effect: faces_get(this, 1, 3, 2)

skill:
  - id: house-call
    name: House Call
    origin: invented
    character: leorio
    threshold: 2
    text: Every player heals 1 now.
    reward: |
      for patient in clockwise(me): heal(patient, 1)

  - id: bedside-manner
    name: Bedside Manner
    origin: invented
    character: leorio
    threshold: 4
    text: After any player takes a wound and pays for it, they gain a reflex token of any colour.
    effect: |
      after wound(player) if not player.out: gain_reflex(player, white, 1)

  - id: restock
    name: Restock
    origin: invented
    character: leorio
    threshold: 7
    reward: add_random_die; heal(4)

  - id: strong-medicine
    name: Strong Medicine
    origin: invented
    character: leorio
    threshold: 10
    text: Whenever you heal your own dice, heal 1 more.
    effect: |
      instead of heal(player, amount) if player is me: go on with amount = amount + 1

  - id: check-up
    name: Check-up
    origin: invented
    character: leorio
    threshold: 13
    text: As the final exam begins, every player heals 2.
    effect: |
      before begin_battle(player) priority 1: heal(player, 2)
