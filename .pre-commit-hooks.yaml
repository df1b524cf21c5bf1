- id: rulewright-check
  name: rulewright check
  description: Check every Rulewright game in the repository.
  entry: rulewright check --all
  language: python
  # A game is checked as a whole, and deleting a file can break it too.
  pass_filenames: false
  always_run: true
