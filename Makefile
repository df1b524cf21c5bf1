PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
FOLDERS := schemas content dsl engine workbench

.PHONY: install demo test lint bench bots

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -c constraints.txt -e '.[dev]'
	touch $@

demo: $(INSTALLED)
	$(BIN)/rulewright sim exams --games 2000

test: $(INSTALLED)
	$(BIN)/pytest -q -rfEs -n 2

# mypy and import-linter cannot follow the editable install, so they read a folder of links.
build/linked/rulewright:
	mkdir -p $@
	touch $@/__init__.py
	for folder in $(FOLDERS); do ln -sfn ../../../$$folder $@/$$folder; done

lint: $(INSTALLED) build/linked/rulewright
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	cd build/linked && ../../$(BIN)/mypy --config-file ../../pyproject.toml -p rulewright
	PYTHONPATH=build/linked $(BIN)/lint-imports
	$(BIN)/python tests/lint_statements.py

bench: $(INSTALLED)
	$(BIN)/python tests/benchmarks/run.py

# Each bundled game, with the decisions of one run of its bot from nothing. Rebuild one with `make bot-pig`.
# The bots of tiles and bluff were adapted from earlier rules, as their pages say, so this makes other ones for those.
EFFORT_exams := 18000000
EFFORT_hunted := 7000000
EFFORT_duel := 1600000
EFFORT_tiles := 400000
EFFORT_bluff := 5000000
EFFORT_hearts := 8000000
EFFORT_goofspiel := 2000000
EFFORT_kuhn-poker := 5000000
EFFORT_pig := 6000000
EFFORT_tic-tac-toe := 4000000
GAMES := $(patsubst %/game.yaml,%,$(wildcard content/*/game.yaml content/*/*/game.yaml))

bots: $(addprefix bot-,$(notdir $(GAMES)))

bot-%: $(INSTALLED)
	$(BIN)/rulewright train $* --afresh --decisions $(EFFORT_$*) --out $(filter %/$*,$(GAMES))/learned.bot

# These two have had more training than is worth repeating (see docs/learning.md), so they go on from the present bot.
FURTHER_exams := 2000000
FURTHER_hunted := 2500000

bot-exams bot-hunted: bot-%: $(INSTALLED)
	$(BIN)/rulewright train $* --decisions $(FURTHER_$*) --out content/$*/learned.bot
