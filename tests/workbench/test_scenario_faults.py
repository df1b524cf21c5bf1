"""A scenario that fails, or is written wrongly, is reported at the right line for the right reason."""

import pytest
from scenario_game import game_with

from command_line import run_json
from rulewright.workbench.scenarios.running import run_scenarios

# Each is named after its code and part of what it must say. The line at fault is marked.
FAILING = """
- name: "expectation: `bonus(p1)` is 2, and `p1.score` is 0"
  given: {p1.hand: lucky-charm}
  steps:
    - expect: bonus(p1) is p1.score  # here
- name: "expectation: +2 Lucky charm"
  given: {p1.hand: lucky-charm}
  steps: [expect: bonus(p1) is 3]  # here
- name: "expectation: `active` does not list them: cursed-idol, lucky-charm"
  given: {p1.hand: [3 cards]}
  steps: [expect: bonus(p1) is 2]  # here
- name: "expectation: passes with other luck"
  steps: [run: deal(p1), expect: first(p1.hand).worth is not 2]  # here
- name: "expectation: never happens: the run is over"
  steps: [run: "gain(p1, 1)", until: grab]  # here
- name: "unscripted: None of the `defaults` fits this choice, whose name is `bid.amount`"
  defaults: {Discard: any}
  steps: [run: bid; grab(p1), until: grab]  # here
- name: "not-offered: `king` is not offered"
  given: {p1.hand: [king, cursed-idol]}
  defaults: any
  steps: [run: bid; discard(p1), asked: p1, choose: king]  # here
- name: "vacuous: expects nothing"  # here
  steps: [run: "gain(p1, 1)"]
- name: "vacuous: could ever offer `polsh`"
  given: {p1.purse: red coin}
  steps: [run: act(p1), not offered: polsh]  # here
- name: "expectation: `polish` is offered"
  given: {p1.purse: red coin}
  steps: [run: act(p1); act(p1), not offered: polish]  # here
- name: "expectation: `blue coin` is offered too"
  given: {p1.purse: [red coin, blue coin]}
  steps: [run: spend(p1), only offered: red coin]  # here
- name: "expectation: `2 red coins` is not offered"
  given: {p1.purse: [red coin, blue coin]}
  steps: [run: spend(p1), offered: 2 red coins]  # here
- name: "expectation: `polish(red coin)` is not offered"
  cards: {card: [{id: polish, worth: 0}]}
  given: {p1.hand: [polish, king]}
  steps: [run: discard(p1), offered: polish(red coin)]  # here
- name: "unscripted: Spend coins"
  given: {p1.purse: red coin}
  steps: [run: spend(p1), expect: p1.score is 0]  # here
- name: "unscripted: no roll left"
  rolls: [1]
  steps:
    - run: throw(p1); throw(p1)  # here
    - expect: p1.score > 0
- name: "unused: roll was never made"
  rolls: [1, 2]  # here
  steps: [run: throw(p1), expect: p1.score is 1]
- name: "unused: draw was never made"
  draws: {bag: red coin}  # here
  steps: [expect: p1.score is 0]
- name: "unused: `bag` is not shuffled"
  draws: {bag: red coin}  # here
  steps: [run: grab(p1), expect: count(p1.purse) is 1]
- name: "expectation: A choice is still open, so the run is not over. p1 is"
  given: {p1.purse: red coin}
  steps: [run: spend(p1), asked: Spend coins, outcome: Goal]  # here
- name: "expectation: A choice is still open, so the run is not over. p1 is asked"
  given: {p1.purse: red coin}
  steps: [run: spend(p1), expect: p1.purse is empty]  # here
- name: "expectation: `first(p1.hand)` is Lucky charm"
  given: {p1.hand: king, deck: [lucky-charm]}
  steps:
    - run: discard(p1); move deck to p1.hand; discard(p1)
    - choose: king
    - expect: first(p1.hand) is king  # here
- name: "unused: nobody has a choice"
  steps:
    - expect: p1.score is 0
    - choose: done  # here
- name: "unused: takes no more picks"
  given: {p1.purse: [3 red coins]}
  steps: [run: spend(p1), choose: 3 red coins, outcome: none]  # here
- name: "impossible: cannot come up"
  rolls: [7]  # here
  steps: [run: throw(p1), outcome: none]
- name: "ambiguous: blue coin"
  given: {p1.purse: [red coin, blue coin]}
  steps: [run: spend(p1), choose: coin, outcome: none]  # here
- name: "not-offered: - King"
  given: {p1.hand: [king, cursed-idol]}
  steps: [run: discard(p1), choose: lucky-charm, outcome: none]  # here
- name: "expectation: for p1 and p2, not for p2"
  players: 2
  steps: [run: bid, asked: p2]  # here
- name: "expectation: won by p1"
  rolls: 6
  steps: [run: game, outcome: {winners: nobody}]  # here
- name: "expectation: has not ended"
  steps: [outcome: Goal]  # here
- name: "expectation: does not have this"
  steps: [run: boast(p1), log has: King]  # here
- name: "expectation: `modest` is broken"
  given: {p1.score: 100}
  steps: [invariants hold]  # here
- name: "given: The game has 4"
  given: {p1.purse: 5 red coins}  # here
  steps: [outcome: none]
- name: "division-by-zero: The rules failed here"
  steps: [run: crash(p1), outcome: none]  # here
- name: "expectation: With this row"
  steps: [expect: p1.score is <n>]  # here
  each: [n: 1]
"""

MISTAKES = """
- name: a
  players: 9  # shape: for 1 to 3 players
  set: {gaol: 1}  # unknown-name: Did you mean `goal`
  given:
    purse: [red coin]  # unknown-name: Did you mean `p1.purse`
    p1.hand: [red coin]  # type: holds the kind `card`
    p2.hand: [lucky-chram]  # unknown-name: Did you mean `lucky-charm`
    p1.purse: [rde coin]  # unknown-name: Did you mean `red`
    p2.purse: [red coin with shien 2]  # unknown-name: Did you mean `shine`
    p3.purse: [red coin as bag]  # duplicate: already means something
    p1.score: red  # type: should be a number
  steps:
    - expect: p1.scor is 1  # unknown-name: Did you mean `score`
    - run: throw(p1); ~  # syntax: ~
    - p7 chooses: done  # unknown-name: no seat `p7`
    - challenge  # shape: run: challenge
- name: a2
  from: ../game.json  # unknown-name: no saved match called
  steps: []
- name: b
  steps:
    - expcet: yes  # unknown-name: Did you mean `expect`
- name: c
  steps:
    - expect: [max(1, 2) is 2]  # yaml: a line of its own
- name: d
  with: genrous  # unknown-name: Did you mean `generous`
  steps: []
- name: e
  steps: [expect: <a> is <b>]
  each:
    - {a: 1}  # missing-field: has no `b`
    - {a: 1, b: 1, c: 1}  # unused: never uses `<c>`
- name: f
  with: generous
  steps:
    - choose: polsh(red coin)  # unknown-name: Did you mean `polish`
    - choose: polish(red coin, 2)  # arguments: polish(coin)
    - until: trhow  # unknown-name: Did you mean `throw`
    - until: throw(3)  # arguments: throw(player)
    - until: the throw is over  # shape: `round ends`
"""


def test_each_failure_is_placed_and_explained(tmp_path):
    results = run_scenarios(game_with(tmp_path, all=FAILING)).results
    marked = [number for number, line in enumerate(FAILING.split("\n"), 1) if line.endswith("# here")]
    for result, line in zip(results, marked, strict=True):
        code, _, words = result.name.removesuffix(" (1)").partition(": ")
        assert result.failure, result.name
        failure = result.failure
        assert (failure.code, failure.span.line) == (code, line), str(failure)
        assert words in " ".join([failure.message, failure.hint, *(note.message for note in failure.notes)])


@pytest.mark.parametrize("command", ["check", "test"])
def test_every_mistake_is_reported_in_one_call(tmp_path, command):
    folder = game_with(tmp_path, a=MISTAKES, b="- name: x\n  steps:\n    - expect: [p1.purse[1] is none]\n")
    *found, bracket = run_json(command, folder, exit_code=1)["diagnostics"]
    marked = [
        (n, *line.partition("  # ")[2].split(": ", 1))
        for n, line in enumerate(MISTAKES.split("\n"), 1)
        if "#" in line
    ]
    assert [(fault["line"], fault["code"]) for fault in found] == [(line, code) for line, code, _ in marked]
    for fault, (_, _, words) in zip(found, marked, strict=True):
        assert words in f"{fault['message']} {fault['hint']}"
    assert (bracket["line"], "a line of its own" in bracket["hint"]) == (3, True)


def test_a_fault_after_a_filled_blank_keeps_its_column(tmp_path):
    line = "    - expect: <a> is p1.scor"
    folder = game_with(tmp_path, a=f"- name: x\n  steps:\n{line}\n  each: [a: 1 + 2 + 3 + 4]\n")
    (fault,) = run_json("check", folder, exit_code=1)["diagnostics"]
    assert (fault["line"], fault["column"]) == (3, line.index("scor") + 1)


def test_a_scenario_cannot_use_the_prop_of_another(tmp_path):
    text = """
    - {name: a, cards: {card: [{id: one, worth: 1}]}, steps: [expect: one.worth is 1]}
    - {name: b, cards: {card: [{id: two, worth: 2}]}, steps: [expect: one.worth is 1]}
    """
    assert [
        f["line"] for f in run_json("check", game_with(tmp_path, a=text), exit_code=1)["diagnostics"]
    ] == [3]
