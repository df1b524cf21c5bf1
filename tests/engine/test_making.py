"""Components that are created, destroyed or copied, as the rest of the engine sees them."""

import shutil
from pathlib import Path

import pytest

from command_line import game_folder, run_json
from rulewright.engine import Simulation, load_game, load_match
from rulewright.engine.bots.dealing.redealing import unswappable_secret
from rulewright.engine.inspection.printed import PrintedCards
from rulewright.engine.stepping import FieldSet, Moved
from rulewright.workbench.export.quantities import printed_copies
from rulewright.workbench.play.web.scenario_file import write_scenario
from support import learned_chances, tiny_game

CONJURING = Path(__file__).parent / "games/conjuring"
MANIFEST = """
players: 2
kinds:
  card:
    starts_in: deck
    active_in: [hand, table]
    fields: {rank: {type: number, default: 1}, wear: {type: number, default: 0}}
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
  table: {holds: card, per: player, seen_by: everyone}
  stack: {holds: card, seen_by: everyone, keeps_owner: yes}
"""
CARDS = """
card:
  - {id: ace, rank: 5}
  - {id: two, rank: 2}
  - {id: rat, copies: 0}
  - {id: wall, copies: 0, effect: "before raid:\\n  me may block: move this to box"}
"""


def game_of(*steps, declared=""):
    lines = ["let p1 = seats[1]", "let p2 = seats[2]", *steps, "p2 chooses n from [1, 2]", 'end game "Done"']
    return tiny_game(
        "phase game:\n  " + "\n  ".join(lines) + f"\nevent raid: stop\n{declared}", MANIFEST, CARDS
    )


def things(view, seat, zone):
    return next(z.things for z in (view.players[seat - 1] if seat else view).zones if z.name == zone)


def test_a_view_says_what_a_copy_is_and_whose_a_card_is():
    game = game_of(
        "move ace to p2.hand", "move ace to stack", "ace becomes a copy of two", "create two in p1.table"
    )
    view = game.start(seed=1).view(1)
    (copy,), (made,) = things(view, None, "stack"), things(view, 1, "table")
    assert (copy.label, made.label) == ("Two", "Two") and copy.id != made.id
    assert {field.label: field.text for field in copy.fields if field.shown} == {
        "owner": "Player 2",
        "really": "Ace",
    }
    assert next(field.value for field in copy.fields if field.name == "rank") == 2


def test_created_cards_can_be_changed_by_hand_and_saved(tmp_path):
    match = game_of("create rat in p1.table as rat_one", "rat_one.wear += 1").start(seed=1)
    first = match.true_id(things(match.view(1), 1, "table")[0].id, 1)
    for edit in (FieldSet(first, "wear", "7"), Moved(first, "p2.table"), Moved("rat", "p2.table")):
        match.edit(edit)
    match.save(tmp_path / "saved.json")
    rats = things(load_match(tmp_path / "saved.json").view(1), 2, "table")
    assert [(rat.label, rat.fields[1].value) for rat in rats] == [("Rat", 0), ("Rat", 7)]


def test_a_report_of_a_created_card_is_of_its_design():
    game = game_of("create 2 rat in p1.table", declared="report last = seats[1].table[2]")
    simulation = Simulation(game, bots="random")
    (batch,) = simulation.run(1)
    assert simulation.answers_of(game.checked.reports["last"])[batch.reports["last"][0]] == ("rat", "Rat")


@pytest.mark.parametrize(
    "step",
    [
        "create a copy of card in p1.hand",
        "destroy card; draw from deck to p1.hand",
        "create rat in p1.hand as made; made becomes a copy of card",
        "create rat in p1.hand; card becomes a copy of rat; card becomes itself",
    ],
)
def test_what_is_done_with_an_unseen_card_does_not_tell_which_it_is(step):
    game = game_of("shuffle deck", "draw from deck to p1.hand as card", step)
    matches = {match.steps[0].outcome: match for match in (game.start(seed=seed) for seed in range(8))}
    one, other = matches["ace"], matches["two"]
    assert one.view(2) == other.view(2) and one.view(1) != other.view(1)
    assert learned_chances(one, 2) == learned_chances(other, 2)
    deals = [[match.redealt(2, seed).view(1) for seed in range(8)] for match in (one, other)]
    assert deals[0] == deals[1] and one.view(1) in deals[0] and other.view(1) in deals[0]


def test_being_asked_does_not_show_whether_a_created_reaction_was_drawn():
    game = game_of("create wall in deck", "shuffle deck", "draw from deck to p1.hand", "raid")
    matches = [game.start(seed=seed) for seed in range(12)]
    assert {len(match.options(1)) for match in matches} == {1, 2}
    assert all(match.view(2) == matches[0].view(2) for match in matches)


def test_making_cards_in_the_open_leaves_a_game_quick_to_deal_again():
    assert not unswappable_secret(load_game(CONJURING).program)


def test_a_position_does_not_depend_on_what_was_created_and_destroyed_before():
    game = game_of(
        "repeat random(1 to 3) times:", "  create rat in stack as made", "  made.wear = 1", "  destroy made"
    )
    matches = [game.start(seed=seed) for seed in range(8)]
    assert len({match.steps[0].outcome for match in matches}) == 3
    assert len({match.position() for match in matches}) == 1


@pytest.mark.parametrize(
    ("steps", "text"),
    [
        ("create 2 rat in me.table", "Create 2 Rats in your table."),
        ("create rat in me.hand", "Create a Rat."),
        ("this becomes a copy of two", "This becomes a Two."),
        ("destroy this", "Remove this from the game."),
    ],
)
def test_the_new_steps_have_words(steps, text):
    manifest = MANIFEST.replace("fields: {", "fields: {play: steps, ")
    game = tiny_game(
        'phase game: end game "Done"\nevent raid: stop', manifest, f"{CARDS}  - {{id: spell, play: {steps}}}"
    )
    assert PrintedCards(game, {}).text(game.checked.catalogue.cards["spell"], True, ()) == text


@pytest.mark.parametrize("step", ["create rat in deck", "ace becomes a copy of rat"])
def test_a_token_is_printed_though_it_has_no_copies(step):
    game = game_of(step)
    cards, printed = game.checked.catalogue.cards, PrintedCards(game, {})
    assert [(printed.label(cards[id_]), printed.fields(cards[id_])["rank"]) for id_ in ("rat", "ace")] == [
        ("Rat", 1),
        ("Ace", 5),
    ]
    assert {card.id: n for card, n in printed_copies(game.checked, {}).items()} == {
        "ace": 1,
        "two": 1,
        "rat": 4,
        "wall": 0,
    }


def test_odds_and_scenarios_follow_what_is_created_and_destroyed(tmp_path):
    """Each time round, the rat is replaced on a 1 and kept on a 2, until a 3. So the first lasts one time in two."""
    rules = """
    phase game: breed; end game "Done"
    event raid: stop
    event breed:
      let roll = 0
      repeat until roll is 3:
        roll = random(1 to 3)
        if roll is 1: destroy stack; create rat in stack
    """
    folder = game_folder(tmp_path, rules, MANIFEST, CARDS)
    (folder / "scenarios").mkdir()
    (folder / "scenarios/odds.yaml").write_text("""
- name: The first rat lasts
  given: {stack: [rat as old], old.owner: p2}
  steps: [run: breed]
  odds: old in stack and old.owner is p2
  answer: 1/2
""")
    assert run_json("test", folder)["failed"] == 0


def test_a_position_with_tokens_and_owners_is_written_as_a_scenario(tmp_path):
    folder = shutil.copytree(CONJURING, tmp_path / "game")
    match = load_game(folder).start(2, seed=1)
    for edit in (Moved("imp", "p2.table"), Moved("imp", "p2.table"), Moved("new_card#1", "new_card#2.worn")):
        match.edit(edit)
    path = write_scenario(match, [], "Imps", folder / "scenarios")
    path.write_text(path.read_text() + "      - expect: first(first(p2.table).worn).owner is p2\n")
    assert run_json("test", folder)["failed"] == 0
