name: Everyone passes
text: The group wins only if every player earns a License.
set:
  win: all
rules: |
  # The game stops as soon as one player can no longer pass.
  report let_us_down(player) = not hopeful(player)
