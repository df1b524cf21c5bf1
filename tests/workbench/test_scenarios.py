"""Scenarios pass when they should, and `test` says what they did and did not reach."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from scenario_game import CARDS, game_with

from command_line import run, run_json
from rulewright.workbench.games import find_game
from rulewright.workbench.scenarios.running import run_scenarios

PASSING = """
- name: rolls are given in order
  players: 2
  rolls: [2, 6]
  steps: [run: game, expect: [p1.score is 2, p2.score is 6], outcome: {reason: Goal, winners: p1}]
- {name: options, set: {goal: 7}, rolls: 6, steps: [run: game, outcome: unfinished]}
- {name: house rules, with: generous, rolls: 1, steps: [run: throw(p1), expect: p1.score is 11, outcome: none]}
- {name: any roll, rolls: any, steps: [run: throw(p1), expect: p1.score > 0, invariants hold]}
- name: draws come from a shuffled pile
  shuffled: bag
  draws: {bag: [blue coin, 2 red coins]}
  steps:
    - run: grab(p1); grab(p1); grab(p1)
    - expect:
        - p1.purse[1].suit is blue and p1.purse[3].suit is red
- name: a zone holds exactly what is given
  given: {deck: [king, lucky-charm], bag: [], p1.purse: [2 blue coins, red coin with shine 4 as c]}
  steps: [expect: [first(deck) is king, cursed-idol in box, count(p1.purse) is 3, c.shine is 4, bag is empty]]
- name: a stand-in leaves named cards alone
  given: {p1.hand: [2 cards], deck: [king]}
  steps: [expect: [count(p1.hand) is 2, king in deck]]
- {name: named cards apply, given: {p1.hand: [Lucky Charm]}, steps: [expect: bonus(p1) is 2]}
- {name: stand-ins are silent, given: {p1.hand: [3 cards]}, steps: [expect: bonus(p1) is 0]}
- name: an active card brings those that name it
  active: king
  first: move every card to p1.hand
  steps:
    - expect:
        - bonus(p1) is 0
        - not can gain(p1, 1)
- name: props
  cards: {card: [{id: prop, worth: 0, effect: "modify bonus: add 7"}]}
  given: {p1.hand: prop}
  steps: [expect: bonus(p1) is 7]
- name: hidden zones stay hidden
  players: 2
  given: {p1.hand: [king]}
  steps: [run: boast(p1), p1 log has: King, p2 log lacks: King, log has: holds]
- name: an alias picks its own copy
  given: {p1.purse: [red coin as a, red coin as b, red coin as c]}
  steps: [run: spend(p1), choose: [c, red coin], expect: [c in bag, a in bag, b in p1.purse]]
- name: a choice of several is finished
  given: {p1.purse: [red coin, blue coin]}
  steps:
    - run: spend(p1)
    - only offered: [red coin, blue]
    - choose: blue coin as b
    - expect: [b in bag, count(p1.purse) is 1]
- {name: forced choices need no step, given: {p1.hand: king}, steps: [run: discard(p1), expect: king in deck]}
- name: forced choices can have steps
  given: {p1.hand: king}
  steps:
    - run: discard(p1)
    - not offered: lucky-charm
    - asked: Discard
    - expect: king in p1.hand
    - choose: king
    - asked: nobody
- name: a step that fits a forced choice can be for the next real one
  given: {p1.hand: king, deck: [lucky-charm]}
  steps:
    - run: discard(p1); move deck to p1.hand; discard(p1)
    - choose: king
    - expect: [king in deck, lucky-charm in p1.hand]
- name: or each can have its own
  given: {p1.hand: king, deck: [lucky-charm]}
  steps:
    - run: discard(p1); move deck to p1.hand; discard(p1)
    - choose: king
    - choose: lucky-charm
    - expect: [king in p1.hand, lucky-charm in deck]
- name: actions by name and by label
  given: {p1.purse: [red coin as r, blue coin as b]}
  steps: [run: act(p1), choose: polish(r), expect: r.shine is 1, choose: [Polish the blue], expect: b.shine is 10]
- name: done may follow the last possible action
  given: {p1.purse: [red coin with shine 1 as r]}
  steps: [run: act(p1), choose: polish, choose: done, expect: r.shine is 20]
- name: it may end at a choice that it looked at
  given: {p1.purse: [red coin with shine 2 as r, blue coin]}
  steps: [run: act(p1), not offered: polish(r)]
- name: seats answer in any order
  players: 3
  given: {p2.out: yes}
  steps: [run: bid, asked: [p1, p3], p3 chooses: 2, asked: p1, choose: 3, expect: [p1.score is 3, p3.score is 2]]
- name: first runs before given, and given can be a step
  first: gain(p1, 4)
  given: {p1.score: p1.score * 2}
  steps: [expect: p1.score is 8, given: {p1.score: 1}, expect: p1.score is 1]
- name: defaults answer all but what a step is about
  players: 2
  given: {p1.purse: [red coin, blue coin], p1.hand: [king, cursed-idol]}
  defaults: [pass, any]
  steps:
    - run: spend(p1); act(p1); discard(p1); bid
    - choose: cursed-idol
    - expect: [count(p1.purse) is 2, king in p1.hand, p1.score is 1, p2.score is 1]
- name: defaults go by the question, and pass over a choice that was looked at
  given: {p1.purse: [red coin as r, blue coin as b]}
  defaults: {Spend coins: [blue coin, done], bid.amount: [7, 3], others: any}
  steps:
    - run: spend(p1); act(p1); bid
    - asked: Act
    - expect: b in bag and r.shine is 0
    - asked: nobody
    - expect: r.shine is 20 and p1.score is 3
- name: until stops as an event starts or ends, and play can go on from there
  players: 3
  rolls: [1, 2, 3]
  steps:
    - run: game
    - until: throw(p2)
    - expect: [p1.score is 1, p2.score is 0]
    - given: {p2.score: 10}
    - until: throw ends
    - expect: [p2.score is 12, p3.score is 0]
    - outcome: none
    - asked: nobody
    - outcome: Goal
- name: until follows a choice and goes past defaults
  given: {p1.hand: [king, cursed-idol]}
  defaults: any
  steps:
    - run: discard(p1); gain(p1, 5); bid; gain(p1, 20); gain(p1, 40)
    - choose: cursed-idol
    - until: gain
    - expect: p1.score is 0
    - until: gain(p1, 40)
    - expect: p1.score is 26
- name: <card> pays
  steps: [run: p1 does <card>.prize, <then>]
  each:
    - {card: king, then: [expect: p1.score is 3, outcome: none]}
    - {card: lucky-charm, then: {expect: p1.score is 1}}
"""


def failures(report):
    return [f"{result.name}\n{result.failure}" for result in report.failed]


@pytest.mark.parametrize("extra", ["", '  - {id: aaa, worth: 9, effect: "forbid throw"}\n'])
def test_sound_scenarios_pass_whatever_other_cards_there_are(tmp_path, extra):
    report = run_scenarios(game_with(tmp_path, CARDS + extra, all=PASSING))
    assert len(report.results) == len(re.findall("^- ", PASSING, re.MULTILINE)) + 1
    assert failures(report) == []


def test_a_file_shares_its_defaults(tmp_path):
    text = """
    covers: shared
    players: 2
    cards: {card: [{id: one, worth: 1}]}
    given: {p1.score: 1, p2.score: 2}
    scenarios:
      - name: a
        covers: own
        cards: {card: [{id: two, worth: 2}]}
        given: {p1.score: 7}
        steps: [expect: [p1.score is 7, p2.score is 2, one.worth + two.worth is 3]]
    """
    (result,) = run_scenarios(game_with(tmp_path, a=text)).results
    assert (result.failure, result.covers) == (None, ("shared", "own"))


def test_files_share_props(tmp_path):
    uses = "props: {}\nscenarios: [{{name: a, steps: [expect: one.worth is 1]}}]"
    props = "cards: {card: [{id: one, worth: 1}]}"
    folder = game_with(tmp_path, a=uses.format("extras"), b=uses.format("[extras.yaml]"), extras=props)
    assert run_json("test", folder)["passed"] == 2
    game_with(folder, a=uses.format("extrsa"), b=uses.format("a"))
    found = run_json("test", folder, exit_code=1)["diagnostics"]
    assert [(fault["code"], fault["line"]) for fault in found] == [("unknown-name", 1), ("shape", 1)]
    assert "`extras`" in found[0]["hint"]


def test_a_trace_calls_components_by_their_aliases(tmp_path):
    text = """
    - name: a
      given: {p1.purse: [red coin as mine, red coin]}
      steps: [run: act(p1), choose: [polish(mine)], log lacks: mine]
    """
    (result,) = run_scenarios(game_with(tmp_path, a=text)).results
    assert result.passed
    assert all(line in str(result.trace) for line in ("red coin (mine): shine = 10", " red coin: shine = 0"))


def test_unreached_effects_are_listed_and_equal_texts_count_once(tmp_path):
    text = "- {name: a, given: {p1.hand: lucky-charm}, steps: [run: p1 does cursed-idol.prize, expect: bonus(p1) is 2]}"
    found = run_json("test", game_with(tmp_path, a=text))
    assert (found["passed"], found["failed"], found["effects"]) == (1, 0, 4)
    assert [(e["card"], e["field"], e["line"]) for e in found["unreached"]] == [
        ("cursed-idol", "effect", 7),
        ("king", "prize", 8),
    ]
    assert "cards.yaml:8  king: gain(3)" in run("test", tmp_path).stdout


@pytest.mark.parametrize(
    "prize",
    ["before next spend(me): gain(3)", "after next spend(me): gain(3)", "during next spend(me): forbid grab"],
)
def test_a_next_effect_is_listed_once(tmp_path, prize):
    cards = CARDS.replace("gain(3)", f'"{prize}"')
    report = run_scenarios(game_with(tmp_path, cards, a="- {name: a, steps: [expect: p1.score is 0]}"))
    (effect,) = (effect for effect in report.unreached if effect.card == "king")
    assert prize.endswith(effect.text)


def test_the_cards_of_a_scenarios_house_rule_are_counted_but_not_its_props(tmp_path):
    text = """
    - name: a
      with: knave
      cards: {card: [{id: prop, worth: 1, prize: gain(8)}]}
      steps: [expect: p1.score is 0]
    """
    game_with(tmp_path, a=text)
    rule = "cards: {card: [{id: knave, worth: 1, prize: gain(7)}]}"
    (tmp_path / "house-rules/knave.yaml").write_text(rule, encoding="utf-8")
    report = run_scenarios(tmp_path)
    assert report.effects == 4 + 1 and "knave" in [effect.card for effect in report.unreached]


def test_naming_a_card_with_copies_suggests_an_alias(tmp_path):
    cards = CARDS + "  - {id: penny, worth: 1, copies: 3}\n"
    result = run("test", game_with(tmp_path, cards, a="- {name: a, steps: [expect: penny in deck]}"))
    assert result.exit_code and "`penny as my_penny`" in " ".join(result.output.split())


def test_a_trace_tells_a_shuffle_from_a_move(tmp_path):
    text = """
    - name: a
      given: {p1.hand: king}
      steps: [run: shuffle deck; shuffle p1.hand under deck, expect: king in deck]
    """
    (result,) = run_scenarios(game_with(tmp_path, a=text)).results
    told = [line.partition("[")[0].strip() for line in result.trace if not line.startswith(">")]
    assert told == ["shuffle deck", "shuffle King → deck"]


def test_the_command_selects_sets_and_traces(tmp_path):
    good = "- {name: Five wins, covers: R-1, rolls: 5, steps: [run: game, outcome: Goal]}"
    bad = "- {name: One wins, covers: R-10, rolls: 1, steps: [run: game, outcome: Goal]}"
    folder = game_with(tmp_path, good=good, bad=bad)
    result = run("test", folder)
    assert (
        result.exit_code == 1 and "chance gives 1" in result.stdout and "chance gives 5" not in result.stdout
    )
    assert run_json("test", folder, "--set", "goal=1")["passed"] == 2
    assert run_json("test", folder, "--with", "generous")["passed"] == 2
    game_with(folder, broken="- name: [")
    assert [run_json("test", folder, "--only", text)["passed"] for text in ("five", "R-1", "good.yaml")] == [
        1,
        1,
        1,
    ]
    assert "chance gives 5" in run("test", folder, "--only", "good", "--trace").stdout
    (folder / "scenarios" / "broken.yaml").unlink()
    assert run("test", folder, "--only", "nothing like it").exit_code == 2


def test_checking_scenarios_does_not_load_the_engine(tmp_path):
    code = "import atexit, sys; atexit.register(lambda: print({'numpy', 'numba'} & set(sys.modules)))"
    code += "; from rulewright.workbench.cli import main; main()"
    call = [sys.executable, "-c", code, "check", game_with(tmp_path, a=PASSING)]
    assert subprocess.run(call, capture_output=True, text=True, check=True).stdout.endswith(
        "scenarios.\nset()\n"
    )


def test_the_house_rules_of_the_exams_do_what_they_say():
    report = run_scenarios(find_game("exams"), only=["house-rules.yaml"])
    assert {tag for result in report.results for tag in result.covers} >= {
        "second-wind",
        "exploding-sixes",
        "secret-picks",
    }
    assert failures(report) == []


def test_the_examples_in_the_manual_pass(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")
    folder = shutil.copytree(
        find_game("exams"), tmp_path / "exams", ignore=shutil.ignore_patterns("scenarios")
    )
    (folder / "scenarios").mkdir()
    examples = re.findall(r"^```yaml\n(- name.*?)^```", page, re.MULTILINE | re.DOTALL)
    (folder / "scenarios" / "manual.yaml").write_text("".join(examples), encoding="utf-8")
    report = run_scenarios(folder)
    assert (len(report.results), failures(report)) == (4, [])
