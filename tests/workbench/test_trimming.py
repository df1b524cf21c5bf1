"""Scenarios are played on just the rules that they can reach, and go exactly as they do on the whole game."""

import pytest

from command_line import game_folder
from rulewright.workbench.games import find_game
from rulewright.workbench.scenarios import running
from rulewright.workbench.scenarios.playing import build
from rulewright.workbench.scenarios.running import run_scenarios
from rulewright.workbench.scenarios.suite import load_suite
from rulewright.workbench.scenarios.trimming import Trimmer

MANIFEST = """
players: 1
kinds:
  player: {fields: {score: number}}
  card: {starts_in: field, active_in: [field], fields: {prize: steps, fine: steps}}
zones: {field: {holds: card, seen_by: everyone}}
"""
RULES = """
phase game:
  rest
  end game "Done"
phase rest: start_player.score = 0
phase market: start_player chooses action during shop
event gain(player, amount): player.score += amount
event lose(player): player.score -= 1
event nap(player): player.score -= 2
event cheer(player): player.score += bonus
event vow(player):
  until nap ends:
    after gain: say "Someone has {mood}."
value bonus = 3
value mood = 4
value idle = 5
rule lucky:
  modify bonus: add 1
  modify idle: add 1
action leave during shop:
  me.score += 100
"""
CARDS = """
card:
  - {id: fan, effect: 'after gain(player): cheer(player)', prize: 'gain(me, 2)', fine: lose(me)}
  - {id: foe, effect: 'after gain(player): lose(player)', prize: vow(me)}
  - id: fair
    effect: |
      action haggle during shop:
        me.score += 1
"""


def with_scenarios(folder, text):
    game_folder(folder, RULES, MANIFEST, CARDS)
    (folder / "scenarios").mkdir()
    (folder / "scenarios/all.yaml").write_text(text)
    return folder


def on_the_whole_game(folder, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(running, "build_trimmed", lambda variant, _: build(variant))
        return run_scenarios(folder)


@pytest.mark.parametrize(
    ("step", "active", "names"),
    [
        ("gain(p1, 1)", [], {"gain"}),
        ("gain(p1, 1)", ["fan"], {"gain", "cheer", "bonus"}),
        ("lose(p1)", ["fan"], {"lose"}),
        ("p1 does fan.prize", [], {"gain", "vow", "nap", "mood"}),
        ("game", [], {"rest"}),
    ],
)
def test_only_what_can_be_reached_is_kept(tmp_path, step, active, names):
    (variant,) = load_suite(with_scenarios(tmp_path, f"- {{name: a, steps: [run: '{step}']}}")).variants
    game = Trimmer().trimmed(variant.game, {variant.game.catalogue.cards[id_] for id_ in active})
    assert {*game.events, *game.values} == {"game", *names}
    assert [hook.target.name for hook in game.rules["lucky"]] == ["bonus"] * ("bonus" in names)
    assert bool(game.events["game"].body) == (step == "game")


def test_failures_are_explained_from_the_whole_game(tmp_path, monkeypatch):
    folder = with_scenarios(
        tmp_path,
        """
- {name: before, steps: [run: "p1 does foe.prize; gain(p1, 1)", log has: has 4]}
- {name: unmeant, steps: [run: market, choose: haggle, expect: p1.score is 1]}
- {name: silent, steps: [run: "gain(p1, 1)", expect: p1.score is 5]}
- {name: after, active: fan, steps: [run: "gain(p1, 1)", expect: p1.score is 5]}
""",
    )
    report = run_scenarios(folder)
    assert [result.name for result in report.failed] == ["unmeant", "silent"]
    assert "`p1.score` is 1" in report.failed[1].failure.message
    assert "fair, fan, foe" in report.failed[1].failure.hint
    assert report == on_the_whole_game(folder, monkeypatch)


@pytest.mark.parametrize("name", ["exams", "hunted"])
def test_the_bundled_games_pass_with_the_same_traces_and_never_need_the_whole(name, monkeypatch):
    whole = on_the_whole_game(find_game(name), monkeypatch)
    monkeypatch.setattr(running, "build", lambda _: pytest.fail("A scenario failed on the trimmed game."))
    assert run_scenarios(find_game(name)) == whole
