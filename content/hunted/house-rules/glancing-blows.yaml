name: Glancing blows
text: A tied combat roll deals half the weapon's damage, rounded down. This goes for monsters too.
set:
  tie: miss
rules: |
  rule glancing_blows:
    instead of tied_attack(attacker, defender, weapon):
      say "A glancing blow."
      hurt(defender, weapon.damage / 2, attacker)
