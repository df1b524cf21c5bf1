"""The house rules that designers try first change one thing in a main game, and break none of its invariants."""

import shutil
from textwrap import dedent

import pytest

from rulewright.engine import load_game
from rulewright.workbench.games import find_game
from rulewright.workbench.scenarios.running import run_scenarios

ORDINARY = {
    "exams": {
        "no-no-rest": "remove: [no-rest]",
        "fewer-enemies": "remove: [pickpocket, herbalist]",
        "fewer-finals": "remove: [finishing-blow]",
        "fewer-skills": "remove: [feint]",
        "fewer-dice": "change: {red-die: {copies: 10}}",
        "no-helpers": "remove: [round-summary]",
        "three-bouts": "rules: replace value final_bouts = 3",
        "wide-row": "rules: replace value row_size = player_count + 3",
        "own-licence": "rules: replace value winners = [player in seats where licensed(player)]",
    },
    "hunted": {
        "fewer-parts": "change: {part: {copies: 10}}",
        "no-monsters": "remove: [ghoul-card, hound-card, leech-card, mimic-card, spider-card, wisp-card]",
        "no-shapes": "change: {beastmaster: {forms: []}}",
        "survivors-win": "rules: replace value winners(side) = survivors(side)",
        "stiff-north": "rules: replace value chest_lock(chest) = if chest.tile.row is 1 then 6 else lock",
        "bandages": """
            cards: {loot: [{id: bandage, copies: 4}]}
            rules: |
              rule bandages:
                modify is_part(loot) if loot is bandage: set to no
                after find_item(player, loot) if loot is bandage: heal(player.figure, 10)
            """,
    },
}
NARROW_ROW = "rules: replace value row_size = 1"

SCENARIOS = {
    "exams": """
        - name: A wider row leaves the deck its size
          with: wide-row
          players: 2
          steps:
            - run: build_decks; deal_row
            - expect: [count(row) is 5, count(deck) is 4, starting_deck_size is 9]
        - name: Whoever finds the row taken sits the round out
          with: narrow-row
          players: 2
          steps:
            - run: build_decks; deal_row; pick_enemy(p1); pick_enemy(p2)
            - expect: [p1.target in row, p2.target is none]
        - name: Only the licensed win
          with: own-licence
          players: 3
          given: {p1.licences: [licence], p3.licences: [licence], final_deck: []}
          steps:
            - run: |
                for player in players: drop_out(player)
                final_exam
            - outcome: {reason: Passed the exam, winners: [p1, p3]}
        """,
    "hunted": """
        active: all
        players: 3
        first: take_character(p1, medic); take_character(p2, beastmaster); take_character(p3, thief)
        scenarios:
          - name: The dead do not win
            with: survivors-win
            steps:
              - run: hurt(medic, 999, none); hurt(beastmaster, 999, none); check_survivors
              - outcome: {winners: [p3]}
          - name: One chest has its own lock, and the Thief keeps her bonus against it
            with: stiff-north
            rolls: [5, 4, 5]
            steps:
              - run: place_chest(a1); try_chest(p1, first(chests))
              - asked: nobody
              - run: place_chest(e7); try_chest(p1, first(chests))
              - choose: no
              - run: place_chest(a1); try_chest(p3, first(chests))
              - asked: The chest opens
          - name: A bandage heals, and is no part
            with: bandages
            given: {deck: [bandage], medic.hp: 5}
            steps:
              - run: draw_loot(p1, e7)
              - expect: [medic.hp is 15, p1.parts is empty, count(all_parts) is 14]
        """,
}


def write(folder, rules):
    folder.mkdir(exist_ok=True)
    for name, text in rules.items():
        (folder / f"{name}.yaml").write_text(f"name: {name}\n{dedent(text)}")
    return [folder / f"{name}.yaml" for name in rules]


@pytest.mark.parametrize("name", ORDINARY)
def test_all_of_them_together_break_no_invariant(name, tmp_path):
    game = load_game(find_game(name), write(tmp_path, ORDINARY[name]))
    for players in (2, 3):
        match = game.start(players, players, {"round_cap": 30})
        while not match.outcome:
            assert match.broken_invariants() == []
            match.choose(match.suggest("guided"))


@pytest.mark.parametrize("name", ORDINARY)
def test_each_changes_only_what_it_names(name, tmp_path):
    folder = shutil.copytree(
        find_game(name), tmp_path / name, ignore=shutil.ignore_patterns("scenarios", "*.bot")
    )
    write(folder / "house-rules", {**ORDINARY[name], "narrow-row": NARROW_ROW})
    (folder / "scenarios").mkdir()
    (folder / "scenarios" / "ordinary.yaml").write_text(dedent(SCENARIOS[name]))
    report = run_scenarios(folder)
    assert len(report.results) == 3
    assert [f"{result.name}: {result.failure.message}" for result in report.failed] == []
