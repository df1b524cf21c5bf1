# Checks the game and its balance at every push and pull request. This folder must be the top of the repository.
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
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install Rulewright
        run: python -m pip install "${RULEWRIGHT_SOURCE:?Fill it in at the top of .github/workflows/rulewright.yml}"
      # The newest cache is a head start: a bot is used again while the rules stay the same, and adapted when they change.
      - name: Fetch the trained bots and the compiled engine
        uses: actions/cache/restore@v5
        with:
          path: ~/.cache/rulewright
          key: rulewright-${{ runner.os }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: rulewright-${{ runner.os }}-
      - name: Check the files, and let bots play
        run: rulewright check . --strict --play 20 --format github
      - name: Run the scenarios
        if: hashFiles('scenarios/**/*.yaml', 'scenarios/**/*.yml') != ''
        run: rulewright test .
      - name: Judge the balance by the goals in game.yaml
        run: rulewright goals . --report "$RUNNER_TEMP/goals.md"
      - name: Show the result in the job's summary
        if: ${{ !cancelled() }}
        run: if [ -f "$RUNNER_TEMP/goals.md" ]; then cat "$RUNNER_TEMP/goals.md" >> "$GITHUB_STEP_SUMMARY"; fi
      # A missed goal must not cost the bot that found it.
      - name: Keep the trained bots and the compiled engine
        if: ${{ !cancelled() }}
        uses: actions/cache/save@v5
        with:
          path: ~/.cache/rulewright
          key: rulewright-${{ runner.os }}-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Keep the games that failed
        if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: failed-games
          path: failed-games
          if-no-files-found: ignore
