name: The generous Examiner
text: One more Examiner, who hands out a reflex token for each failure.
cards:
  examiner:
    - id: generous-examiner
      name: The Generous Examiner
      origin: invented
      text: When you fail a Challenge, take a Reflex Token of your choice.
      effect: |
        after fail(player): gain_reflex(player, white, 1)
