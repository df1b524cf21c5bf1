# Checks the game at every push and pull request. This folder must be the top of the repository.
name: Rulewright
on: [push, pull_request]

permissions:
  contents: read

env:
  # INSTALL SOURCE: where pip finds Rulewright. This is the only line that you may need to edit.
  # Give a Git address such as git+https://HOST/OWNER/rulewright@TAG, or a wheel's address or path.
  RULEWRIGHT_SOURCE: ""

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install Rulewright
        run: python -m pip install "${RULEWRIGHT_SOURCE:?Fill it in at the top of .github/workflows/rulewright.yml}"
      - name: Check the files, and let bots play
        run: rulewright check . --strict --play 20 --format github
      - name: Run the scenarios
        if: hashFiles('scenarios/**/*.yaml', 'scenarios/**/*.yml') != ''
        run: rulewright test .
      - name: Keep the games that failed
        if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: failed-games
          path: failed-games
          if-no-files-found: ignore
