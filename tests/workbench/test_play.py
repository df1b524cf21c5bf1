"""`play` and `replay`, driven as a person would: by typing."""

import json
import re
from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner

from command_line import game_folder
from rulewright.engine import Simulation, load_game, load_match
from rulewright.workbench.cli import rulewright
from rulewright.workbench.play.terminal.screen import Screen
from support import bundled

WIPED = "<wiped>"
HANDS = """
players: 2
kinds:
  player: {fields: {score: number}}
  card: {fields: {rank: number}}
zones:
  hand: {holds: card, per: player, seen_by: owner}
  pile: {holds: card, seen_by: everyone}
table: {show: [worth]}
"""
CARDS = """
card:
  - {id: ant, name: Ant, rank: 1, text: "[bold]Small[/bold] :smile:"}
  - {id: bee, name: Bee, rank: 2}
  - {id: cat, name: Cat, rank: 3}
  - {id: dog, name: Dog, rank: 4}
"""
DUEL = """
phase game:
  move [ant, bee] to first(players).hand
  move [cat, dog] to next_player(first(players)).hand
  repeat 2 times:
    for player in players: turn(player)
  end game "Hands are empty" won by first(player in players by highest player.score)

phase turn(player):
  player chooses card from player.hand asking "Play a card"
  move card to pile
  player.score += card.rank

value base(player) called "scored" = player.score
value worth(player) = base(player) + 1
rule luck called "luck": modify base(player): add 2
rule fame called "fame": modify worth(player): multiply by 3
"""
BIDS = """
phase game:
  repeat 2 times:
    each player in players secretly chooses bid from [3, 5, 7] asking "Bid":
      reveal bid
      say "{player} bid {bid}."
  end game "Done"
"""

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


@pytest.fixture(autouse=True)
def wipes_show(monkeypatch):
    monkeypatch.setattr(Screen, "clear", lambda _: print(WIPED))


def write_game(rules=DUEL, manifest=HANDS, cards=CARDS):
    game_folder(Path("duel"), rules, manifest, cards)


def run(call, *typed, code=0):
    result = CliRunner().invoke(
        rulewright,
        call.split(),
        input="".join(f"{line}\n" for line in typed),
        env={"COLUMNS": "80", "LINES": "24"},
        catch_exceptions=False,
    )
    assert result.exit_code == code, result.output
    return result.output


def picks(path):
    return [step["pick"] for step in json.loads(Path(path).read_text())["steps"] if "pick" in step]


def test_one_person_is_asked_only_real_choices_and_sees_only_their_own_hand():
    write_game()
    output = run("play duel --seats human,guided", "look cat", "look hand", "be", "")
    before, after = output.split("Player 1> be\n")
    assert "hand: Ant, Bee" in before and "hand: 2 unseen" in before
    assert "Cat" not in before and "Dog" not in before and "seed" not in before.lower()
    assert "Player 1>" not in after and "Player 1: Play a card → Ant" in after
    assert "Hands are empty. Player 2 wins!" in after
    assert not list(Path().glob("*.json"))


def test_a_big_hand_is_sorted_and_a_long_shared_zone_is_a_count():
    cards = "card:\n" + "".join(f"  - {{id: card-{n}, name: Card {n}, rank: {20 - n}}}\n" for n in range(20))
    rules = """
    phase game:
      move every card to pile
      move [card in pile where card.rank <= 7 by highest card.rank] to first(players).hand
      turn(first(players))
    """
    write_game(dedent(rules) + DUEL[DUEL.index("phase turn") :], cards=cards)
    output = run("play duel --seats human,guided")
    assert "hand: Card 19, Card 18, Card 17" in output and "pile: 13 in all" in output


def test_card_text_is_neither_markup_nor_control_codes():
    write_game(manifest=HANDS.replace("seen_by: owner", 'seen_by: owner, label: "paw\\e[2J"'))
    output = run("play duel --seats human,guided", "look ant", "table")
    assert "[bold]Small[/bold] :smile:" in output
    assert "paw" in output and "\x1b" not in output


def test_bad_answers_and_looks_change_nothing_and_redraw_nothing():
    write_game()
    output = run(
        "play duel --seats human,guided",
        "9",
        "zebra",
        "1 2",
        "log x",
        "hint guided",
        "help",
        "undo",
        "look",
        "/zz",
        "9" * 5000,
    )
    assert picks("duel-1.json") == []
    assert output.count("Play a card") == 1
    for message in ("no option 9", "No option matches `zebra`", "just one", "no choice to take back"):
        assert message in output


def test_enter_takes_a_hint_only_straight_after_it():
    write_game(DUEL + "advice turn.card = card.rank\n")
    output = run("play duel --seats human,human", "", "hint guided", "log", "", "hint guided", "")
    assert "Try 2 (Bee)" in output
    assert picks("duel-1.json") == ["bee"]


def test_a_whole_label_beats_a_command_unless_it_has_a_slash():
    write_game(cards=CARDS.replace("name: Bee", "name: Help"))
    output = run("play duel --seats human,guided", "/help", "help", "")
    assert output.count("Show the whole table") == 1
    assert "Play a card → Help" in output


def test_why_gives_parts_inner_values_and_source_lines():
    write_game()
    output = run("play duel --seats human,guided", "why is this 9?", "why score", "why 8")
    assert "9 = 3 by the rules, ×3 fame" in output and "base(player) + 1" in output
    assert "2 = 0 scored, +2 luck" in output
    line = DUEL.split("\n").index('rule luck called "luck": modify base(player): add 2') + 1
    assert f"game.rules:{line} rule luck" in output
    assert "not worked out" in output and "You can ask about" in output


def test_why_says_when_a_value_is_hidden_from_the_seat():
    rules = DUEL + "value threat = sum(card.rank for card in seats[2].hand)"
    manifest = HANDS.replace("[worth]", "[threat]").replace(
        "score: number", "score: number, plan: {type: number, seen_by: nobody}"
    )
    write_game(rules, manifest)
    output = run("play duel --seats human,guided", "why threat", "why plan")
    assert "threat is hidden from you" in output and "'s plan is hidden from you" in output


def test_undo_passes_over_bots_and_forced_choices_even_after_resuming():
    write_game()
    run("play duel --save done.json --seats human,guided", "ant", "")
    assert len(picks("done.json")) == 4
    run("play done.json --seats human,guided", "undo", "save back")
    assert picks("back.json") == []


def test_people_with_hands_get_a_hand_over_and_a_wiped_screen():
    write_game()
    screens = run("play duel --seats me,me", "", "ant", "", "dog", "", "1", "", "1", "").split(WIPED)
    assert len(screens) == 5
    assert "Bee" in screens[0] and "Cat" not in screens[0]
    assert "Pass the screen to Player 2" in screens[1] and "Bee" not in screens[1]
    assert screens[1].index("Press Enter when ready") < screens[1].index("Cat")
    # The last card is forced, but skipping it would say so.
    assert "1  Bee" in screens[2] and "Cat" not in screens[2]


def test_secret_bids_are_hidden_until_all_are_in_and_numbers_stand_for_themselves():
    write_game(BIDS, "players: 2", "")
    screens = run("play duel --seats h,h", "", "1", "7", "", "3", "", "5", "", "5", "").split(WIPED)
    assert "There is no option 1." in screens[0]
    assert (
        "Pass the screen to Player 2" in screens[1]
        and "→ 7" not in screens[1]
        and "Player 1 bid" not in screens[1]
    )
    assert "Player 1 bid 7." in screens[2] and "Player 2 bid 3." in screens[2]


def test_people_without_secrets_are_not_nagged_or_told_things_twice():
    write_game(manifest=HANDS.replace("seen_by: owner", "seen_by: everyone"))
    output = run("play duel --seats human,human", "ant", "dog", "")
    assert "Pass the screen" not in output and WIPED not in output
    assert output.count("Play a card → Ant") == 1 and "Player 2 wins" in output


def test_a_private_message_waits_for_a_hand_over():
    rules = """
    phase game:
      say "Psst." to first(players)
      for player in players:
        player may wave asking "Wave?": say "Waves."
      end game "Done"
    """
    write_game(rules, "players: 2", "")
    first, second = run("play duel --seats human,human", "", "y", "log", "n", "").split(WIPED)
    assert first.index("Press Enter when ready") < first.index("Psst.")
    assert "Psst." not in second and "Pass the screen" not in second


@pytest.mark.parametrize(("stop", "code"), [(EOFError, 0), (KeyboardInterrupt, 130)])
def test_an_interruption_saves_to_a_new_file_and_says_how_to_resume(stop, code, monkeypatch):
    write_game()
    Path("duel-1.json").write_text("mine")
    answers = ["", "bee"]

    def typing(_prompt):
        if not answers:
            raise stop
        return answers.pop(0)

    with monkeypatch.context() as patch:
        patch.setattr("builtins.input", typing)
        output = run("play duel --seats human,human", code=code)
    assert Path("duel-1.json").read_text() == "mine"
    command = re.search(r"rulewright (play .*)", output)[1]
    assert command == "play --resume duel-2.json --seats human,human"
    assert "hand: Cat, Dog" in run(command, "")
    assert picks("duel-2.json") == ["bee"] and not Path("tiny-1.json").exists()


def test_a_fault_saves_the_match_which_carries_on_under_mended_rules():
    write_game(DUEL.replace("+= card.rank", "+= 12 / (card.rank - 2)"))
    output = run("play duel --seats human,guided", "bee", code=1)
    assert "divides by zero" in output and "rulewright play duel --resume duel-1.json" in output
    write_game()
    assert "divides by zero" in run("play duel-1.json --seats human,guided", "bee", code=1)
    assert "Player 2 wins" in run("play duel --resume duel-1.json --seats human,guided", "bee", "")


SAYING = DUEL.replace("move card to pile", 'move card to pile; say "{12 / (card.rank - 2)} points"')


@pytest.mark.parametrize(("card", "picks"), [("bee", 0), ("ant", 2)])
def test_a_line_that_fails_is_saved_without_its_choice(card, picks):
    write_game(SAYING)
    output = run("play duel --seats human,guided", card, code=1)
    assert "divides by zero" in output and "saved as it stood before the fault" in output
    assert load_match("duel-1.json").choices_made == picks
    assert "Tiny" in run("replay duel-1.json")
    assert "divides by zero" in run("play duel-1.json --seats human,guided", "bee", code=1)


def test_bots_stop_before_a_line_that_fails():
    write_game(SAYING)
    output = run("play duel --seats guided", code=1)
    assert output.count("divides by zero") == 1 and "saved as it stood before the fault" in output
    assert "Bee" not in run("replay duel-1.json")


def test_a_save_that_is_past_a_line_that_fails_needs_mended_rules():
    write_game(SAYING)
    match = load_game("duel").start()
    match.choose(match.options()[1])
    match.save("past.json")
    for call in ("replay past.json", "play past.json", "play duel --resume past.json"):
        output = run(call, code=1)
        assert "12 / (card.rank - 2)" in output and "is saved" not in output
    write_game()
    assert "Player 2 wins" in run("play duel --resume past.json --seats human,guided", "")


def test_rules_that_no_longer_fit_a_save_are_refused():
    write_game()
    run("play duel --save done.json --seats human,guided", "ant", "")
    write_game(DUEL.replace("[ant, bee]", "[bee]"))
    assert "does not fit" in run("play duel --resume done.json --seats human,guided", code=1)


def test_a_resumed_match_keeps_its_house_rules():
    write_game()
    Path("odd.yaml").write_text('name: Odd\nrules: |\n  rule odd:\n    after turn: say "Odd!"\n')
    run("play duel --with odd.yaml --seats human,guided")
    Path("odd.yaml").unlink()
    assert "Odd!" in run("play duel --resume duel-1.json --seats human,guided", "ant", "")


def test_saving_replaces_only_this_matchs_save_unasked():
    write_game()
    run("play duel --seed 1 --save other.json --seats human,guided", "ant", "")
    Path("notes.json").write_text("{}")
    typed = [
        "save other.json",
        "",
        "save notes",
        "save duel",
        "save no/where",
        "save own",
        "save own",
        "quit",
    ]
    output = run("play duel --seed 2 --seats human,guided", *typed)
    assert load_match("other.json").seed == 1 and Path("notes.json").read_text() == "{}"
    assert output.count("Replace it?") == 1 and output.count("Saved.") == 2
    assert "is a folder" in output and "Cannot write" in output and "Save the match first?" not in output
    run("play duel --seed 2 --seats human,guided", "save other.json", "yes", "quit")
    assert load_match("other.json").seed == 2
    run("play duel --save other.json --seats human,guided", code=2)


def test_quit_offers_to_save():
    write_game()
    run("play duel --seats human,guided", "quit", "no")
    assert not Path("duel-1.json").exists()
    run("play duel --seed 5 --seats human,guided", "q", "")
    assert load_match("duel-1.json").seed == 5


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("play", "Name a game"),
        ("play duel --seats humna", "Did you mean `human`?"),
        ("play duel --seats h,h,h", "not 3"),
        ("play duel --players 2 --seats h,h,h", "names 3 seats"),
        ("play gone.json", "Cannot read"),
        ("play gone.json --seed 1", "keeps its own"),
        ("replay gone.json --trace --seat 1", "cannot go with"),
    ],
)
def test_wrong_calls(call, message):
    write_game()
    assert message in run(call, code=2)


def test_bots_stop_at_the_limit_of_decisions():
    rules = """
    phase game:
      repeat until no: first(players) chooses step from [1, 2] asking "Step"
    """
    write_game(rules, "players: 2\nlimits: {decisions: 7}", "")
    output = run("play duel --seats random")
    assert output.count("Step →") == 7 and "limit of 7 decisions" in output


def test_a_board_is_drawn_and_a_referee_is_a_bot():
    manifest = """
    players: 1
    referees: [keeper]
    kinds:
      player: {fields: {spot: square}}
      square:
    boards:
      map: {holds: square, grid: "..\\n..", legend: {".": {}}}
    """
    rules = """
    phase game:
      first(players).spot = first(square in map where square.row is 2 and square.column is 1)
      keeper chooses gate from [1, 2] asking "Keep"
      first(players) chooses step from [1, 2] asking "Step"
      end game "Done"
    """
    write_game(rules, manifest, "")
    output = run("play duel --seats human")
    assert "    a b\n  1 . .\n  2 1 .\n" in output
    assert "Keeper: Keep →" in output and "Keeper>" not in output


@pytest.mark.parametrize("bot", ["random", "guided"])
def test_bots_repeat_a_game_of_sim(bot):
    batch = next(Simulation(bundled("exams"), 2, bot, seed=3).run(1))
    run(f"play exams --players 2 --seats {bot} --seed {batch.seeds[0]} --save bots.json")
    assert len(picks("bots.json")) == batch.decisions[0]


def test_hints_play_a_whole_game_within_eighty_columns():
    run("play exams --players 1 --seats guided --seed 4 --save bot.json")
    output = run(
        "play exams --seats human --seed 4 --save me.json", *["hint guided", ""] * len(picks("bot.json"))
    )
    assert "Press Enter to leave" in output
    assert load_match("me.json").outcome
    drawn = [line for line in output.splitlines() if line.startswith("  ")]
    assert drawn and max(map(len, drawn)) <= 80


def test_replay_keeps_secrets_until_the_match_is_over():
    write_game(BIDS, "players: 2", "")
    run("play duel --seats h,h --seed 77", "", "7")
    public = run("replay duel-1.json")
    assert "7" not in public and "Unfinished" in public
    assert "Bid → 7" in run("replay duel-1.json --seat 1")
    assert "Bid → 7" not in run("replay duel-1.json --seat 2")
    assert "Bid → 7  [rules/game.rules:4]" in run("replay duel-1.json --trace")
    assert "no seat 3" in run("replay duel-1.json --seat 3", code=2)

    run("play duel-1.json --seats random --save over.json")
    story = json.loads(run("replay over.json --format json"))
    assert story["log"][0] == "Player 1: Bid → 7" and story["seed"] == "77"
    assert story["outcome"] == {"reason": "Done", "winners": [], "unfinished": False}


@pytest.mark.parametrize("command", ["replay", "play"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:200],
        lambda text: text.replace('"pick": "ant"', '"pick": "elk"'),
        lambda text: text.replace('"players": 2', '"players": 3'),
    ],
)
def test_a_damaged_save_is_a_clear_message(command, damage):
    write_game()
    run("play duel --save done.json --seats human,guided", "ant", "")
    Path("done.json").write_text(damage(Path("done.json").read_text()))
    assert re.match(r"Error: .*(damaged|does not fit)", run(f"{command} done.json", code=1))


@pytest.mark.parametrize(("typed", "finished"), [("", False), ("1\n", True)])
def test_the_end_of_input_saves_to_the_file_that_was_asked_for(typed, finished):
    game_folder(Path("asked"), DUEL.replace("repeat 2 times", "repeat 1 times"), HANDS, CARDS)
    words = ["play", "asked", "--seats", "human,guided", "--save", "mine.json"]
    assert CliRunner().invoke(rulewright, words, input=typed).exit_code == 0
    assert [path.name for path in Path().glob("*.json")] == ["mine.json"]
    assert bool(load_match(Path("mine.json")).outcome) == finished


def test_a_match_that_cannot_be_replayed_is_explained_and_can_go_on_from_now():
    write_game()
    run("play duel --save half.json --seats human,human", "", "ant", "quit")
    write_game(DUEL.replace("[ant, bee]", "[bee]"))
    output = " ".join(run("play duel --resume half.json", code=1).split())
    assert "In turn 1, Player 1 chose Ant." in output and "--from-now" in output
    assert "Player 2 wins" in run("play duel --resume half.json --from-now --seats guided,guided")


def test_again_starts_the_same_set_up_and_replaces_no_save_of_the_last_match():
    write_game(manifest=HANDS + "options: {goal: {default: 1}}")
    typed = ["/again", "save half.json", "ant", "again", "bee", "save", ""]
    output = run("play duel --seats human,guided --set goal=5 --seed 1 --save first.json", *typed)
    assert "not over yet" in output and output.count("Player 2 wins") == 2
    matches = [load_match(path) for path in ("first.json", "half.json", "duel-1.json")]
    assert [[step.pick for step in match.steps[:1]] for match in matches] == [["ant"], [], ["bee"]]
    assert matches[2].settings == {"goal": 5} and matches[2].seed != 1


def test_a_recap_in_the_open_has_nobodys_secret_pick():
    rules = """
        phase game:
          seats[1] secretly chooses bid from [31, 57] asking "Bid"
          say "Only you know of {bid}." to seats[1]
          say "The bid is in."
          seats[2] chooses n from [1, 2]
          end game "Done"
    """
    write_game(rules, "players: 2", "")
    output = run("play duel --seats human,human", "", "57", "1", "recap", "")
    recap = output.split("> recap")[1]
    assert "The bid is in." in recap and "57" not in recap


def test_an_edit_from_now_that_breaks_an_invariant_is_pointed_out():
    rules = DUEL + "invariant scored = sum(p.score for p in players) is sum(card.rank for card in pile)"
    write_game(rules)
    run("play duel --save half.json --seats human,human", "", "ant", "quit")
    write_game(rules, cards=CARDS.replace("rank: 1", "rank: 9"))
    output = " ".join(run("play duel --resume half.json --from-now --seats guided,guided").split())
    assert "Ant is changed. Under the edit, this position breaks the invariant “scored”" in output
