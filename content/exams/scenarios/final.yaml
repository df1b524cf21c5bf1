# The final exam: when it comes, how it is fought and who wins.
cards:
  enemy:
    - {id: dummy, exam: pink, experience: 1, challenges: [{needs: [white 4]}, {needs: [white 6], reward: eliminate}]}
  final_card:
    - {id: hurdle, copies: 20, challenges: [{needs: [green 4]}, {needs: [purple 4], reward: heal(1)}]}

scenarios:
  # When it comes

  - name: With the reserve empty, an Eliminate shrinks the deck from 15 to 14
    covers: EX-91
    players: 4
    given:
      row: [dummy, 4 pink enemies]
      deck: [10 pink enemies]
      p1.target: dummy
    steps:
      - run: eliminate(p1)
      - expect: dummy in p1.trophies and circulation is 14

  - name: With <players> playing and the threshold at <threshold>, the final is due below <limit> enemies
    covers: [EX-92, EXQ-2, EXQ-3]
    players: <players>
    set: {final_threshold: <threshold>}
    given:
      row: [dummy]
      deck: [blue enemy]
      discard: [<discard> pink enemies]
    steps:
      - expect: circulation is <limit> and not final_due
      - run: move dummy to p1.trophies
      - expect: final_due
      - given:
          reserve: [white enemy]
      - expect: not final_due
    each:
      - {players: 1, threshold: ten, limit: 10, discard: 8}
      - {players: 4, threshold: ten, limit: 10, discard: 8}
      - {players: 1, threshold: scaled, limit: 4, discard: 2}
      - {players: 2, threshold: scaled, limit: 6, discard: 4}
      - {players: 3, threshold: scaled, limit: 8, discard: 6}
      - {players: 4, threshold: scaled, limit: 10, discard: 8}

  - name: A round that ends with <left> enemies is followed by <what>
    covers: EX-92
    given:
      row: [2 pink enemies]
      deck: [<deck> pink enemies]
    steps:
      - run: end_round
      - expect: count(row) is <row> and circulation is <left>
    each:
      - {left: 10, deck: 8, what: a new row, row: 2}
      - {left: 9, deck: 7, what: no new row, row: 0}

  - name: The game plays the closing round out, and then goes to the final
    covers: [EX-92, EX-94, EXQ-39]
    players: 2
    given:
      cast: [gon, killua]
    rolls: any
    defaults: [pass, any]
    steps:
      - run: |
          # Leaves ten enemies and no reserve once the game has been set up.
          until setup ends:
            after next_examiner:
              move every enemy to box
              move dummy to row
              for enemy in enemies_of(pink) without dummy where circulation < 10: move enemy to row
              for player in players: move undamaged(player) to bag; take_dice(player, red, 2)
              lasting_dice(p1, red, 6)
          game
      - choose: gon
      - p1 chooses: dummy
      - p1 chooses: [red die]
      - p1 chooses: white 6
      - until: begin_battle
      - log has: Killua wins nothing
      - log has: The final exam begins
      - asked: p2
      - expect: in_final and rounds is 1 and in_force is empty

  - name: With cap_last_eliminate at <cap>, the Eliminate after the one that brings on the final takes <cards> cards
    covers: [EX-93, EXQ-4]
    players: 3
    set: {cap_last_eliminate: <cap>}
    given:
      row: [dummy, blue enemy as second]
      deck: [8 pink enemies]
      p1.target: dummy
      p2.target: second
    steps:
      - run: eliminate(p1); eliminate(p2)
      - expect: dummy in p1.trophies and count(p2.trophies) is <cards> and circulation is 9 - <cards>
    each:
      - {cap: yes, cards: 0}
      - {cap: no, cards: 1}

  - name: An Eliminate that takes no card leaves the rest of the reward whole
    covers: [EX-93, EXQ-4]
    given:
      row: [knife-thrower]
      p1.target: knife-thrower
    steps:
      - run: claim(p1, knife-thrower.challenges[2])
      - expect: p1.reflex[purple] is 3 and p1.trophies is empty

  # Getting ready

  - name: The examiner leaves as the final begins
    covers: EX-94
    given:
      in_force: [heavy-limbs]
      deck: [dummy]
      p1.pool: [purple die]
      p1.rolled: [green die with face 4 as g]
    steps:
      - expect: result(g) is 3
      - run: prepare_final
      - expect: in_force is empty and result(g) is 4

  - name: Of nine surviving enemies, four players are dealt one each at random
    covers: EX-95
    players: 4
    given:
      deck: [4 pink enemies]
      discard: [4 pink enemies, dummy]
      p1.pool: [green die]
      p2.pool: [green die]
      p3.pool: [green die]
      p4.pool: [green die]
    draws:
      deck: [any, dummy]
    steps:
      - run: prepare_final
      - expect:
          - all(player in players where count(player.opponent) is 1)
          - dummy in p2.opponent
          - circulation is 5

  - name: When a top-up empties the reserve and brings on the final, the row just dealt is shuffled in too
    covers: [EX-95, EXQ-1]
    players: 2
    set: {replace: reshuffle_only}
    given:
      discard: [2 pink enemies]
      reserve: [white enemy]
      p1.pool: [green die]
      p2.pool: [green die]
    steps:
      - run: end_round
      - expect: final_due
      - run: prepare_final
      - expect: count(p1.opponent) is 1 and count(p2.opponent) is 1 and row is empty

  - name: A player who is out is dealt no opponent and no final card
    covers: [EX-95, EX-96, EXQ-40]
    players: 3
    given:
      deck: [3 pink enemies]
      p1.pool: [green die]
      p2.out: yes
      p3.pool: [green die]
    steps:
      - run: prepare_final; bout
      - asked: p1
      - expect:
          - p2.opponent is empty and p2.trial is empty
          - count(p3.opponent) is 1 and count(p3.trial) is 1

  - name: With rest_before_final at <rest>, <ready> of four dice are ready, and all else carries over
    covers: EXQ-44
    set: {rest_before_final: <rest>}
    given:
      deck: [dummy]
      p1.dashboard: [wind-up]
      wind-up.slots: [green die as held]
      p1.pool: [green die]
      p1.damaged: [purple die, red die]
      p1.wounds: 1
      p1.rerolls: 2
      p1.reflex[red]: 3
    steps:
      - run: prepare_final
      - expect:
          - count(undamaged(p1)) is <ready>
          - held in wind-up.slots
          - p1.wounds is 1 and p1.rerolls is 2 and p1.reflex[red] is 3
    each:
      - {rest: no, ready: 2}
      - {rest: yes, ready: 4}

  # A bout

  - name: Everyone is dealt a face-up card from the shuffled final deck before anyone acts
    covers: [EX-96, EX-99, EXQ-16]
    players: 2
    given:
      deck: [2 pink enemies]
      final_deck: [2 hurdle, opening-jab]
      p1.pool: [green die]
      p2.pool: [green die]
    draws:
      final_deck: [hurdle, opening-jab]
    steps:
      - run: prepare_final; bout
      - p1 asked: Take a wound
      - expect: count(p1.trial) is 1 and opening-jab in p2.trial

  - name: All roll together, use tokens, skills and abilities, and beat either challenge
    covers: [EX-97, EXQ-39, EXQ-52]
    players: 2
    given:
      final_deck: [2 hurdle]
      p1.skills: [all-in]
      p1.dashboard: [encourage]
      encourage.slots: [purple die]
      p1.pool: [green die as g]
      p1.rerolls: 1
      p2.pool: [purple die as p, red die]
      p2.reflex[purple]: 1
    rolls: [1, 2, 2]
    steps:
      - run: bout
      - p1 chooses: no
      - p2 chooses: no
      - p1 chooses: [g]
      - expect: g.face is 0
      - p2 chooses: [p]
      - p1 chooses: reroll(g)
      - p1 chooses: encourage(p)
      - p2 chooses: reflex(purple, p)
      - p1 only offered: [green 4]
      - p1 chooses: green 4
      - p2 chooses: purple 4
      - expect:
          - count(p1.passed) is 1 and count(p2.passed) is 1
          - p1.wounds is 0 and p2.wounds is 0
          - g in p1.damaged
          # The purple challenge pays a heal.
          - p in p2.pool
          - start_player is p2

  - name: Every final card has two challenges, and none eliminates
    covers: [EX-97, EXQ-52]
    steps:
      - expect:
          - all(card in every final_card where count(card.challenges) is 2)
          - not any(challenge.reward includes eliminate for card in every final_card for challenge in card.challenges)

  - name: Missing both challenges costs one wound, with its refresh and penalty, <case>
    covers: [EX-98, EXQ-45]
    players: 3
    given:
      p1.trial: [hurdle]
      p1.rolled: [green die with face 3, purple die with face 3]
      p1.pool: <pool>
      p1.free_wound_slots: [rattled]
      p1.rerolls: 2
    steps:
      - run: claims
      - expect: [p1.wounds is 1, p1.damaged is empty, p1.rerolls is 0, p1.passed is empty]
    each:
      - {case: with dice to spare, pool: [red die]}
      - {case: even with the last dice, pool: []}

  - name: A player may take a wound to refresh after seeing their final card
    covers: [EX-99, EXQ-16]
    given:
      final_deck: [hurdle]
      p1.pool: [purple die]
      p1.damaged: [red die as r]
    steps:
      - run: bout
      - choose: yes
      - asked: Choose dice to roll
      - offered: [r]
      - expect: p1.wounds is 1

  - name: A miss on top of three earlier wounds puts a player out, and the others go on
    covers: [EX-101, EXQ-43]
    players: 3
    given:
      deck: [3 pink enemies]
      p1.wounds: 3
      p1.pool: [green die]
      p2.pool: [green die]
      p3.pool: [green die]
    steps:
      - run: prepare_final
      - given:
          p1.trial: [hurdle]
      - run: claims
      - expect: p1.out
      - outcome: none

  # Licences

  - name: Four players who beat five cards each use twenty, and all pass
    covers: [EX-100, EX-102, EX-103]
    players: 4
    first: |
      # With three wounds nobody is offered another, and with +3 any green die beats a hurdle.
      for player in players:
        take_dice(player, green, 5)
        lasting_dice(player, green, 3)
        player.wounds = 3
    given:
      deck: [4 pink enemies]
      final_deck: [20 hurdle]
    rolls: any
    steps:
      - run: final_exam
      - <bout>
      - <bout>
      - <bout>
      - <bout>
      - expect: not any(player in players where licensed(player))
      - <bout>
      - expect:
          - bouts is 5 and final_deck is empty
          - all(player in seats where count(player.passed) is 5 and count(player.licences) is 1)
      - outcome: {reason: Passed the exam, winners: everyone}
    each:
      - bout: [{choose: [green die]}, {choose: [green die]}, {choose: [green die]}, {choose: [green die]},
               {choose: green 4}, {choose: green 4}, {choose: green 4}, {choose: green 4}]

  - name: Beating the fifth card with the last die, on three wounds, still earns the licence
    covers: [EX-102, EXQ-46]
    set: {runout_check: <check>}
    given:
      p1.passed: [4 hurdle]
      p1.trial: [hurdle]
      p1.rolled: [green die with face 4]
      p1.wounds: 3
    steps:
      - run: claims
      - choose: green 4
      - expect: licensed(p1) and not p1.out and p1.wounds is 3
    each: [{check: after}, {check: before}]

  - name: Beating the fourth card with the last die is a wound as usual
    covers: EXQ-46
    given:
      p1.passed: [3 hurdle]
      p1.trial: [hurdle]
      p1.rolled: [green die with face 4]
    steps:
      - run: claims
      - choose: green 4
      - expect: not licensed(p1) and p1.wounds is 1

  - name: With final_failure at <failure>, four wins and a miss earn <licences> licences
    covers: [EX-102, EXQ-5]
    players: 3
    set: {final_failure: <failure>}
    given:
      p1.passed: [3 hurdle]
      p1.missed: [hurdle]
      p1.trial: [hurdle]
      p1.rolled: [green die with face 4]
      p1.pool: [red die]
    steps:
      - run: claims
      - choose: green 4
      - expect: count(p1.licences) is <licences>
    each:
      - {failure: strict, licences: 0}
      - {failure: survive, licences: 1}

  - name: A player who has missed a card plays on, and can still help
    covers: [EX-100, EXQ-5]
    players: 3
    given:
      final_deck: [3 hurdle]
      p1.missed: [hurdle]
      p1.dashboard: [encourage]
      encourage.slots: [green die]
      p2.pool: [green die as g]
    rolls: [3]
    steps:
      - run: bout
      - expect: count(p1.trial) is 1
      - p1 chooses: no
      - p2 chooses: no
      - p3 chooses: no
      - p1 chooses: []
      - p2 chooses: [g]
      - p1 offered: [encourage(g)]

  - name: A player with no card to retry can still help
    covers: [EX-97, EXQ-5]
    players: 2
    set: {final_failure: retry}
    given:
      p1.dashboard: [encourage]
      encourage.slots: [green die]
      p2.trial: [hurdle]
      p2.pool: [green die as g]
    rolls: [3]
    steps:
      - run: attempt
      - p2 chooses: no
      - p2 chooses: [g]
      - p1 offered: [encourage(g)]

  - name: With final_failure at retry, only the player who missed goes again, on the same card
    covers: [EX-98, EXQ-5]
    players: 2
    set: {final_failure: retry}
    given:
      final_deck: [3 hurdle]
      p1.pool: [green die as g, red die]
      p2.pool: [2 green dice]
    rolls: [1, 4, 4]
    steps:
      - run: bout
      - p1 chooses: no
      - p2 chooses: no
      - p1 chooses: [g]
      - p2 chooses: [green die]
      - p2 chooses: green 4
      - p1 chooses: no
      - p1 chooses: [g]
      - p1 chooses: green 4
      - asked: nobody
      - expect:
          - p1.wounds is 1 and count(p1.passed) is 1 and p1.missed is empty
          - count(p2.passed) is 1 and count(final_deck) is 1

  - name: With final_failure at survive, missing the fifth card on <wounds> wounds earns <licences> licences
    covers: [EX-101, EXQ-5]
    players: 3
    set: {final_failure: survive}
    given:
      p1.passed: [4 hurdle]
      p1.trial: [hurdle]
      p1.pool: [red die]
      p1.wounds: <wounds>
    steps:
      - run: claims
      - expect: p1.wounds is <wounds> + 1 and count(p1.licences) is <licences>
    each:
      - {wounds: 2, licences: 1}
      - {wounds: 3, licences: 0}

  - name: Alone, with final_failure at <failure>, a miss leaves the outcome at <outcome>
    covers: [EX-102, EXQ-5, EXQ-6]
    set: {final_failure: <failure>}
    given:
      in_final: yes
      p1.trial: [hurdle]
      p1.pool: [red die]
    steps:
      - run: claims
      - outcome: <outcome>
    each:
      - {failure: strict, outcome: Failed the final exam}
      - {failure: retry, outcome: none}
      - {failure: survive, outcome: none}

  # The result. The final deck is empty here, so the bouts change nothing.

  - name: With win at <win>, <passes> licences among <players> players is a win for <winners>
    covers: [EX-103, EX-104, EXQ-6]
    players: <players>
    set: {win: <win>}
    given:
      final_deck: [4 hurdle]
    steps:
      - run: |
          for player in players:
            take_dice(player, green, 1)
            if player.seat <= <passes>: draw from spare_licences to player.licences
            else: draw from final_deck to player.missed
          move final_deck to box
          final_exam
      - outcome: {winners: <winners>}
    each:
      - {win: majority, players: 1, passes: 1, winners: everyone}
      - {win: majority, players: 1, passes: 0, winners: nobody}
      - {win: majority, players: 2, passes: 2, winners: everyone}
      - {win: majority, players: 2, passes: 1, winners: nobody}
      - {win: majority, players: 3, passes: 2, winners: everyone}
      - {win: majority, players: 3, passes: 1, winners: nobody}
      - {win: majority, players: 4, passes: 3, winners: everyone}
      - {win: majority, players: 4, passes: 2, winners: nobody}
      - {win: half, players: 1, passes: 0, winners: nobody}
      - {win: half, players: 2, passes: 1, winners: everyone}
      - {win: half, players: 3, passes: 1, winners: nobody}
      - {win: half, players: 4, passes: 2, winners: everyone}
      - {win: half, players: 4, passes: 1, winners: nobody}
      - {win: all, players: 3, passes: 2, winners: nobody}
      - {win: all, players: 4, passes: 3, winners: nobody}
      - {win: all, players: 4, passes: 4, winners: everyone}

  - name: A player who is out still counts towards the majority, and shares the win
    covers: [EX-103, EXQ-6, EXQ-40]
    players: 4
    given:
      final_deck: []
      p1.licences: [licence]
      p2.licences: [licence]
      <third>: [<card>]
      p4.out: yes
    steps:
      - run: |
          for player in players: take_dice(player, green, 1)
          final_exam
      - outcome: {winners: <winners>}
    each:
      - {third: p3.licences, card: licence, winners: everyone}
      - {third: p3.missed, card: hurdle, winners: nobody}
