# Set-up. Piles are compared with the cards that the game has, so that adding a card breaks nothing here.
- name: The box holds at least the printed stock
  covers: [EX-01, EX-02, EX-03]
  steps:
    - expect:
        - count(every character) >= 5 and count(every skill) >= 25
        - count(every enemy) >= 45 and count(every final_card) >= 30 and count(every examiner) >= 9
        - count(every damage_card) >= 4 and count(every licence) >= 4 and count(every helper_card) >= 5
        - count(die in every die where die.colour is green) >= 20
        - count(die in every die where die.colour is purple) >= 20
        - count(die in every die where die.colour is red) >= 14

- name: Set-up for <n> deals a row of <row> from a first deck of <deck>
  covers: [EX-05, EX-10, EX-12, EXQ-12, EXQ-13]
  players: <n>
  steps:
    - run: build_decks; deal_row
    - expect:
        - count(row) is <row>
        - count(row) + count(deck) >= <deck>
        - starting_deck_size is <deck>
        - all(enemy in row where enemy.exam is pink)
        - discard is empty
  each:
    - {n: 1, row: 2, deck: 6}
    - {n: 2, row: 3, deck: 9}
    - {n: 3, row: 4, deck: 12}
    - {n: 4, row: 5, deck: 15}

- name: With <n> playing, pink enemies make the deck, the rest the reserve, and higher marks stay out
  covers: [EX-08, EX-09, EX-11]
  players: <n>
  steps:
    - run: build_decks
    - expect:
        - count(deck) is count(enemy in every enemy where enemy.exam is pink and enemy.min_players <= <n>)
        - count(reserve) is count(enemy in every enemy where enemy.exam is not pink and enemy.min_players <= <n>)
        - all(enemy in every enemy where (enemy in box) is (enemy.min_players > <n>))
        - all(exam in every exam where any(enemy in deck plus reserve where enemy.exam is exam))
  each: [{n: 1}, {n: 2}, {n: 3}, {n: 4}]

- name: The reserve gives up all its blue cards, then the purple, the red and the white
  covers: EX-11
  players: 4
  # Each layer is shuffled, so chance decides which blue card is first.
  draws:
    reserve: [blue enemy]
  steps:
    - run: build_decks
    - run: draw count(enemies_of(blue)) from reserve to p1.trophies
    - run: draw count(enemies_of(purple)) from reserve to p2.trophies
    - run: draw count(enemies_of(red)) from reserve to p3.trophies
    - expect:
        - all(enemy in p1.trophies where enemy.exam is blue)
        - all(enemy in p2.trophies where enemy.exam is purple)
        - all(enemy in p3.trophies where enemy.exam is red)
        - all(enemy in reserve where enemy.exam is white)

- name: Each player takes a different character, with its own dashboard and locked skills
  covers: [EX-01, EX-06, EX-16]
  players: 2
  steps:
    - run: choose_character(p1); choose_character(p2)
    - p1 chooses: gon
    - p2 not offered: gon
    - p2 chooses: any
    - expect:
        - p1.character is gon and gon in p1.playing_as
        - all(skill in every skill where (skill in p1.locked) is (skill.character is gon))
        - all(skill in every skill where (skill in p2.locked) is (skill.character is p2.character))
        - all(ability in every ability where (ability in p1.dashboard) is (ability.character is gon))
        - p1.skills is empty and p2.skills is empty

- name: Every dashboard has one wound slot for each of the four penalties
  covers: EXQ-18
  players: 4
  given:
    p4.rerolls: 2
    p4.reflex[red]: 3
    p4.pool: [3 green dice]
  steps:
    - run: |
        for player in players: take_character(player, first(cast))
    - expect: all(player in players where count(player.free_wound_slots) is 4)
    - run: pay_penalty(p4)
    - only offered: [rattled, humbled, slowed, battered]

- name: Gon draws a red die blind, and starts with 3 green, 2 purple and 2 red, all ready
  covers: [EX-06, EX-07, EXQ-34]
  given:
    p1.character: gon
    bag: [20 green dice, 20 purple dice, 14 red dice]
  draws:
    bag: [red die]
  steps:
    - run: deal_dice
    - expect:
        - count(die in p1.pool where die.colour is green) is 3
        - count(die in p1.pool where die.colour is purple) is 2
        - count(die in p1.pool where die.colour is red) is 2
        - p1.damaged is empty
        - count(bag) is 47

- name: Nobody draws blind until everyone has their listed dice
  covers: EXQ-34
  players: 4
  given:
    # Four Gons leave only red dice in this bag.
    bag: [12 green dice, 8 purple dice, 8 red dice]
    p1.character: gon
    p2.character: gon
    p3.character: gon
    p4.character: gon
  steps:
    - run: deal_dice
    - expect: all(player in players where count(die in player.pool where die.colour is red) is 2)

- name: A whole set-up, in which one starting die must go on the dashboard before the examiner is known
  covers: [EX-04, EX-12, EX-13, EX-14, EX-16, EXQ-20, EXQ-35]
  draws:
    bag: [green die]
    deck: [knife-thrower]
    examiner_deck: [heavy-limbs]
  steps:
    # Likewise, Heavy Limbs can come first only if the rules shuffle these.
    - given:
        examiner_deck: [no-rest, thick-fog, heavy-limbs]
    - run: setup
    - choose: gon
    - only offered: [green die, purple die, red die]
    - not offered: pass
    - expect: [count(row) is 2, knife-thrower in row, in_force is empty]
    - choose: purple die
    - only offered: [keen-senses, wind-up, encourage]
    - choose: encourage
    - expect:
        - count(p1.pool) is 6
        - count(slotted(p1)) is 1 and first(encourage.slots).colour is purple
        - heavy-limbs in in_force
        - count(examiner_deck) is 2
        - p1.rerolls is 0 and reflex_tokens(p1, white) is 0 and p1.wounds is 0
        - p1.skills is empty
    - invariants hold

- name: Everyone slots a die, and seat 1 opens the first round
  covers: [EX-13, EX-14, EX-15, EXQ-54]
  players: 2
  steps:
    - run: setup; round
    - p1 chooses: any
    - p2 chooses: any
    - p1 chooses: any die
    - p1 chooses: any ability
    - p2 chooses: any die
    - p2 chooses: any ability
    - p1 asked: Take a wound
    - expect: [start_player is p1, count(slotted(p1)) is 1, count(slotted(p2)) is 1]
    - expect: count(in_force) is 1 and count(examiner_deck) is count(every examiner) - 1
