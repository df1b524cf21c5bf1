name: Exploding sixes
text: >
  When a die shows a natural 6, roll it again and add, as often as it happens.
  An examiner's forced reroll comes first, and doubling applies to the whole total.
kinds:
  die:
    fields:
      exploded: {type: number, default: 0}
table:
  hide: [exploded]
  marks: [exploding]
rules: |
  value exploding(die) = die.exploded > 0

  rule exploding_sixes:
    before roll(die): die.exploded = 0
    after roll(die) if die.face is 6 priority -1:
      roll(die)
      die.exploded += die.face
      die.face = 6
    modify natural(die) if die.exploded > 0: add die.exploded
    after spend_dice(player):
      for die in player.damaged plus player.pool: die.exploded = 0
