format: 1
name: "Hunter X Hunter: The 287th Exams"
text: A co-operative dice game. Defeat other examinees to grow stronger, then pass the final exam together.
players: 1 to 4

goals:
  - win 55 to 80%
  - {goal: win at least 15%, bot: guided}
  - {goal: win at most 5%, bot: random}
  - each character wins 50 to 85%
  - unfinished at most 2%
  - {goal: no character beyond 5 points, players: 4}
  - {goal: no enemy beyond 5 points, players: 4}
  - {goal: no final_card beyond 5 points, players: 4}

options:
  win:
    text: How many of the players need a licence. `all` is the hard mode.
    choices: [majority, half, all]
    default: majority
  wound_limit: {text: The wound that puts a player out., default: 4, min: 1, max: 9}
  replace:
    text: When reserve enemies come in, with each elimination and at a reshuffle, or only at a reshuffle.
    choices: [both, reshuffle_only]
    default: both
  final_threshold:
    text: The final starts below ten enemies, or below two rows of them.
    choices: [ten, scaled]
    default: ten
  cap_last_eliminate: {text: The elimination that brings on the final is the last to take a card., default: yes}
  final_failure:
    text: A missed final card costs the licence, must be tried again, or costs only its wound.
    choices: [strict, retry, survive]
    default: strict
  damage:
    text: Which dice a challenge damages, all that were rolled or only those that the claim needed.
    choices: [rolled, counted]
    default: rolled
  min_dice: {text: The fewest dice that a player may roll., default: 0, min: 0, max: 1}
  round_cap: {text: The game stops unfinished after this many rounds., default: 200, min: 1, max: 1000}
  examiner_reroll:
    text: An examiner's forced reroll repeats until the face is allowed, or happens once.
    choices: [repeat, once]
    default: repeat
  runout_check:
    text: Running out of dice is checked after a claim's rewards, or before them.
    choices: [after, before]
    default: after
  rest_before_final: {text: Everyone's dice are refreshed for free before the final., default: no}

types:
  # No die or token is white. On a card, white means any colour.
  colour: [green, purple, red, white]
  shade_word: [green, purple, red, any_colour, all]
  exam: [pink, blue, purple, red, white]

fields:
  rounds: {type: number, label: round}
  bouts: {type: number, label: final bout}
  in_final: yes/no

kinds:
  player:
    label: "{character}"
    fields:
      character: character
      wounds: number
      rerolls: {type: number, label: reroll tokens}
      reflex: {type: number, per: colour, label: reflex tokens}
      target: {type: enemy, label: facing}

  die:
    label: "{colour} die"
    starts_in: bag
    fields:
      colour: colour
      face: {type: number, default: 0}
      from_help: {type: number, default: 0, text: What skills and abilities have added to this roll.}
      from_tokens: {type: number, default: 0, text: What reflex tokens have added to this roll.}
      tapped: {type: yes/no, text: A slotted die that has had its once-a-turn use.}

  character:
    text: "{green_dice} green, {purple_dice} purple, {red_dice} red and {random_dice} random dice"
    starts_in: cast
    active_in: [playing_as]
    fields:
      green_dice: number
      purple_dice: number
      red_dice: number
      random_dice: number

  ability:
    active_in: [dashboard]
    active_if: this.slots is not empty
    fields:
      character: character
      capacity: {type: number, default: 1, text: How many dice it can hold.}

  skill:
    text: "{reward}"
    active_in: [skills]
    fields:
      character: character
      threshold: {type: number, label: XP, text: The experience that unlocks it.}
      reward: {type: steps, text: Paid once on unlocking.}

  wound_slot:
    text: "{penalty}"
    starts_in: spare_wound_slots
    fields:
      place: {type: number, text: Each dashboard has one slot of each place.}
      penalty: steps

  enemy:
    text: "{experience} XP. {challenges}"
    active_in: [opponent]
    fields:
      exam: exam
      experience: number
      min_players: {type: number, default: 1}
      challenges: list of challenge
      condition: {type: effect, text: Binds the player who faces this enemy in the final.}

  final_card:
    text: "{challenges}"
    starts_in: final_deck
    fields:
      challenges: list of challenge

  examiner:
    starts_in: examiner_deck
    active_in: [in_force]

  damage_card:
    starts_in: spare_damage_cards
    fields:
      experience: number

  licence:
    starts_in: spare_licences

  helper_card:

  challenge:
    part: yes
    label: "{needs} → {reward}"
    fields:
      needs: list of need
      reward: {type: steps, default: no_reward}

  need:
    part: yes
    written: "{colour} {number}"
    label: "{shade_name(colour)} {number}"
    fields:
      colour: colour
      number: number

zones:
  in_force: {holds: examiner, seen_by: everyone, label: examiner}
  row: {holds: enemy, seen_by: everyone}
  deck: {holds: enemy, seen_by: nobody}
  discard: {holds: enemy, seen_by: everyone}
  reserve: {holds: enemy, seen_by: nobody}
  bag: {holds: die, seen_by: everyone}
  examiner_deck: {holds: examiner, seen_by: nobody}
  past_examiners: {holds: examiner, seen_by: everyone}
  final_deck: {holds: final_card, seen_by: nobody}
  cast: {holds: character, seen_by: everyone}
  spare_wound_slots: {holds: wound_slot, seen_by: everyone}
  spare_damage_cards: {holds: damage_card, seen_by: everyone}
  spare_licences: {holds: licence, seen_by: everyone}

  playing_as: {holds: character, per: player, seen_by: everyone}
  rolled: {holds: die, per: player, seen_by: everyone, item_label: "{colour} {result(this)}"}
  pool: {holds: die, per: player, seen_by: everyone}
  damaged: {holds: die, per: player, seen_by: everyone}
  dashboard: {holds: ability, per: player, seen_by: everyone}
  slots: {holds: die, per: ability, seen_by: everyone}
  skills: {holds: skill, per: player, seen_by: everyone}
  locked: {holds: skill, per: player, seen_by: everyone, item_label: "{name} ({threshold} XP)"}
  free_wound_slots: {holds: wound_slot, per: player, seen_by: everyone}
  filled_wound_slots: {holds: wound_slot, per: player, seen_by: everyone}
  trophies: {holds: enemy, per: player, seen_by: everyone}
  setbacks: {holds: damage_card, per: player, seen_by: everyone}
  opponent: {holds: enemy, per: player, seen_by: everyone, item_label: "{name}: {condition}"}
  trial: {holds: final_card, per: player, seen_by: everyone, label: final card}
  passed: {holds: final_card, per: player, seen_by: everyone}
  missed: {holds: final_card, per: player, seen_by: everyone}
  licences: {holds: licence, per: player, seen_by: everyone}

phrases:
  enemy.condition: in the final

print:
  kinds:
    die: die
    character:
      - {as: sheet, show: [text], with: [ability, skill]}
      - standee
    ability: {as: none, show: [capacity, text]}
    skill: {as: none, show: [threshold, text]}
    wound_slot: {size: mini, show: [place, penalty]}
    enemy: {show: [experience, exam, min_players, challenges, condition]}
    final_card: {show: [challenges]}
    damage_card: {size: mini}
    licence: {size: mini}
  tokens:
    - {name: Reroll, icon: ↻, colour: blue, copies: 24}
    - {name: Green reflex, icon: ⚡, colour: green, copies: 20}
    - {name: Purple reflex, icon: ⚡, colour: purple, copies: 20}
    - {name: Red reflex, icon: ⚡, colour: red, copies: 20}
    - {name: The Mark, icon: ★, colour: black}
    - {name: Wound, icon: ✚, colour: red, copies: 20}

table:
  show: [experience, next_skill_at]
  detail: [in_force, row, dashboard, skills, trial]
  hide: [in_final, character, face, from_help, from_tokens, tapped, cast, playing_as, examiner_deck,
         past_examiners, final_deck, spare_wound_slots, spare_damage_cards, spare_licences,
         bag, locked, free_wound_slots, filled_wound_slots, trophies]
  order: [in_force, deck, reserve, discard, row, pool, damaged, dashboard, skills]
  centre: [opponent, trial, rolled]
  piles: [deck, reserve, discard, passed, missed]
  dice: [die]
  crossed_out: [ignored]
  totals:
    - {each: numbers_faced, has: total_rolled, needs: number_needed}
  colours: {examiner: black, enemy: brown, final_card: orange, ability: teal, skill: blue, wound_slot: red,
            damage_card: red, licence: yellow, character: teal,
            gon: green, hisoka: pink, killua: purple, kurapika: blue, leorio: brown}
  icons: {wounds: ✚, rerolls: ↻, experience: ✦}
  summary:
    - Each round you pick an enemy from the row and choose which of your dice to roll against it. Then you may spend
      reroll tokens, use skills and abilities on anyone's dice, and spend reflex tokens to raise your own.
    - Each line on an enemy is a challenge. Claim one whose number your dice of that colour add up to, and take its
      reward. A red die counts as any colour. An enemy that you eliminate gives experience (XP), which unlocks skills.
    - Dice that you roll are damaged, and cannot be rolled again until they are healed or refreshed. Taking a wound
      refreshes them all but costs a penalty, and running out of dice forces one. Wound {wound_limit} puts you out.
    - An ability on your dashboard works while a die lies on it. The examiner's rule binds everyone until the next
      reshuffle.
    - When the enemies run low, the final starts. Each player faces {final_bouts} cards, under the condition of one
      enemy, and earns a licence by clearing them all. Everyone wins if the group earns {licences_needed}.
  goals:
    - "Licences: {count(player in seats where licensed(player))} of the {licences_needed} needed to win"
    - text: "{count(reserve) + circulation} enemies left. The final starts below
        {if final_threshold is scaled then 2 * row_size else 10}."
      if: rounds > 0 and not in_final
    - {text: "Final: bout {bouts} of {final_bouts}", if: bouts > 0}
  seats:
    - "wounds {player.wounds} of {wound_limit}"
    - {text: "dice {count(undamaged(player)) + count(player.rolled)}", if: not player.out}
    - {text: "{experience(player)} XP", if: not in_final}
    - {text: "cleared {bouts_cleared(player)} of {final_bouts}", if: in_final and hopeful(player)}
    - {text: no licence, if: not hopeful(player)}
    - text: "faces {[need for challenge in challenges(player) for need in challenge.needs]}"
      if: player.rolled is empty and (player.target is not none or player.trial is not empty)
  scores:
    - {text: earned a licence, if: licensed(player)}
    - {text: "knocked out by wound {player.wounds}", if: player.out}
    - {text: missed a final card and so lost the licence, if: player.missed is not empty and final_failure is strict}
    - {text: "cleared {bouts_cleared(player)} of {final_bouts}", if: in_final}
    - "{experience(player)} XP"
