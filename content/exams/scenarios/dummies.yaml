# Enemies with round numbers, for tests that should not rest on a real card.
cards:
  enemy:
    - id: dummy
      exam: pink
      experience: 1
      challenges:
        - {needs: [green 3], reward: gain_rerolls(1)}
        - {needs: [purple 3]}
        - {needs: [red 3]}
        - {needs: [white 6]}
        - {needs: [green 7], reward: gain_rerolls(2)}
        - {needs: [green 4, purple 4]}
    - id: inn
      exam: pink
      experience: 5
      challenges:
        - {needs: [white 1], reward: heal(1)}
        - {needs: [white 2], reward: damage(1)}
        - {needs: [white 3], reward: heal(1); damage(1)}
