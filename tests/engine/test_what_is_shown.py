"""A secret stays out of all that a seat is shown, however the rules keep it, until they reveal it."""

import json
from pathlib import Path
from textwrap import dedent, indent

import pytest

from rulewright.engine import ContentError, RecordError, load_match
from rulewright.engine.stepping import Moved, Picked
from rulewright.workbench.play.seating import PERSON
from rulewright.workbench.play.turns import past_forced
from rulewright.workbench.play.web.page_view import page_view
from support import tiny_game

SAVES = Path(__file__).parent / "saves"
MANIFEST = """
players: 3
fields: {pot: number}
kinds:
  player: {fields: {code: {type: number, seen_by: owner}, score: number}}
  card: {starts_in: deck, active_in: [hand, traps], fields: {rank: {type: number, default: 0}, reward: steps}}
zones:
  deck: {holds: card, seen_by: nobody}
  row: {holds: card, seen_by: everyone}
  hand: {holds: card, per: player, seen_by: owner}
  traps: {holds: card, seen_by: nobody}
table: {show: [power]}
"""
RANKS = "card: [{id: ace, rank: 1}, {id: two, rank: 2}]"
COMMON = """
value p1 = seats[1]
value p2 = seats[2]
value p3 = seats[3]
value power(player) = 0
event raid(player): say "{player} is raided."
event tell(amount): say "{amount}"
"""


def game_of(steps, rules="", cards=RANKS):
    body = indent(dedent(steps).strip(), "  ")
    ending = '  p1 chooses last from [1, 2]\n  end game "Done"\n'
    return tiny_game(f"{COMMON}{dedent(rules)}\nphase game:\n{body}\n{ending}", MANIFEST, cards)


def to_the_last_choice(game, seed=0):
    match = game.start(3, seed)
    while match.decision().name != "game.last":
        match.choose(match.options()[0])
    return match


def said(match, seat):
    return " ".join(line for line in match.log(seat) if not line.startswith("Player") or ":" not in line)


HELD = "move ace to box; shuffle deck; draw from deck to p1.hand as card\n"


@pytest.mark.parametrize(
    ("steps", "rules", "owner", "rival"),
    [
        ('let n = p1.code; let m = 2 * n + pot; say "{m} {n + 1}"', "", "14 8", "? ?"),
        ("tell(p1.code); tell(3)", "", "7 3", "? 3"),
        ("pass_on(p1.code)", "event pass_on(n): tell(n + 1)", "8", "?"),
        ("tell(1)", "rule r:\n  instead of tell: go on with amount = p1.code", "7", "?"),
        ("tell(p1.code)", "rule r:\n  instead of tell: go on with amount = 2", "2", "2"),
        ('let n = p1.code; n = 4; say "{n}"', "", "4", "4"),
        ('let n = 0\nif p1.code > 9: n = 1\nsay "{n}"', "", "0", "?"),
        ('let n = 0\nrepeat p1.code times: n += 2\nsay "{n}"', "", "14", "?"),
        ('let n = 0\nrepeat until n >= p1.code: n += 2\nsay "{n}"', "", "8", "?"),
        ('let n = random(p1.code to 7); say "{n}"', "", "7", "?"),
        ('let n = p1.code + p2.code; say "{n}"', "", "?", "?"),
        ('for n in [p1.code]: say "{n}"', "", "7", "?"),
        ('let n = p1.code\nuntil game ends: after tell: say "{n}"\ntell(1)', "", "1 7", "1 ?"),
        (HELD + 'let n = card.rank; say "{n}"', "", "2", "?"),
        (HELD + 'let n = 0\nfor c in p1.hand where c.rank > 5: n += 1\nsay "{n}"', "", "0", "?"),
        (HELD + 'let n = count(p1.hand); say "{n}"', "", "1", "1"),
        ('p1 secretly chooses n from [5, 6]; say "{n}"', "", "5", "?"),
        ('p1 secretly chooses who from [p3, p2]; say "{who}"', "", "Player 3", "a hidden player"),
        ('move deck to row; p1 secretly chooses c from row; say "{c}"', "", "Ace", "a hidden card"),
        ("p1 secretly chooses exactly 1 ns from [5, 6] performing tell(number)", "", "5", "?"),
        (
            "p1 secretly chooses action during w",
            "action a during w:\n  with n from [5, 6]\n  tell(n)",
            "5",
            "?",
        ),
        # The ways to reveal.
        ('let n = p1.code; reveal n; say "{n}"', "", "7", "7"),
        ('let n = p1.code; reveal n to p3; say "{n}"', "", "7", "?"),
        ('let n = p1.code; reveal n to p2; say "{n}"', "", "7", "7"),
        ('let n = p1.code; let m = n + 1; reveal n; say "{m}"', "", "8", "8"),
        ('let n = p1.code; pot = n; say "{n}"', "", "7", "7"),
        ('let n = p1.code; show(n); say "{n}"', "event show(k): reveal k", "7", "7"),
        ('let n = p1.code; show(n); say "{n}"', "phase show(k): reveal k", "7", "7"),
        (HELD + 'let n = card.rank; move card to row; say "{n}"', "", "2", "2"),
        (HELD + 'reveal card; let n = card.rank; shuffle card under deck; say "{n}"', "", "2", "2"),
        (HELD + 'p1 secretly chooses c from p1.hand; move p1.hand to row; say "{c}"', "", "Two", "Two"),
        ('p1 secretly chooses who from [p3]; who.score += 1; say "{who}"', "", "Player 3", "Player 3"),
    ],
)
def test_a_text_shows_a_name_to_those_who_know_what_it_holds(steps, rules, owner, rival):
    match = to_the_last_choice(game_of(f"p1.code = 7\n{steps}", rules))
    assert (said(match, 1), said(match, 2)) == (owner, rival)


def test_a_sealed_bid_is_each_bidder_s_own_until_it_is_revealed():
    steps = """
    each player in [p1, p2] secretly chooses bid from [player.seat]:
      say "{bid}"; reveal bid; say "{bid}"
    """
    match = to_the_last_choice(game_of(steps))
    assert [said(match, seat) for seat in (1, 2, None)] == ["1 1 ? 2", "? 1 2 2", "? 1 ? 2"]


def test_only_a_name_or_a_component_can_be_revealed():
    with pytest.raises(ContentError, match="let shown = p1"):
        game_of("reveal p1.code")


@pytest.mark.parametrize(
    "steps",
    [
        "let n = p1.code\nuntil game ends: modify power(player): add n",
        HELD + "until game ends: modify power(player): add card.rank + 5",
    ],
)
def test_a_lasting_modifier_that_keeps_a_secret_is_left_out_for_those_who_lack_it(steps):
    match = to_the_last_choice(game_of(f'p1.code = 7\n{steps}\nlet total = power(p3); say "{{total}}"'))
    shown = [match.view(seat).players[2].fields[-1].value for seat in (1, 2)]
    assert shown == [7, 0]
    assert [match.explain("power", "p3", seat=seat).value for seat in (1, 2)] == ["7", "0"]
    assert (said(match, 1), said(match, 2)) == ("7", "?")


def test_a_named_value_is_hidden_even_when_no_unseen_card_modifies_it():
    cards = 'card: [{id: plain}, {id: charm, effect: "modify power(player) if player is me: add 1"}]'
    game = game_of('shuffle deck; draw from deck to p1.hand; let n = power(p1); say "{n}"', cards=cards)
    readings = {tuple(said(game.start(3, seed), seat) for seat in (1, 2)) for seed in range(12)}
    assert readings == {("0", "?"), ("1", "?")}


def test_prompts_and_labels_hide_a_name_from_a_chooser_who_does_not_know_it():
    steps = """
    p1.code = 7; let n = p1.code
    until game ends:
      action bet during w called "Bet {n}":
        pot += 1
    p2 chooses action during w asking "Is it {n}?"
    p1 chooses action during w asking "Is it {n}?"
    """
    match = game_of(steps).start(3, 0)
    for expected in [("Is it ??", "Bet ?"), ("Is it 7?", "Bet 7")]:
        assert (match.decision().prompt, match.options()[0].label) == expected
        match.choose(match.options()[0])


def test_advice_cannot_use_a_secret_that_its_rule_was_given():
    rules = "phase guess(answer): p2 chooses n from [1 to 9]\nadvice guess.n = -abs(n - answer)"
    assert game_of("p2.code = 7; guess(p2.code)", rules).start(3, 0).suggest().label == "7"
    with pytest.raises(ContentError, match="cannot see"):
        game_of("p1.code = 7; guess(p1.code)", rules).start(3, 0).suggest()


GUESS = """
phase guess(player, answer): player chooses n from [1 to 9]
phase read_out(player, answer): player chooses n from [1 to 9] asking "Say {answer}"
advice guess.n = -abs(n - answer)
advice read_out.n = -abs(n - answer)
"""
ROLLED = "let who = p2; let other = p3; let n = random(7 to 7)\n"


@pytest.mark.parametrize(
    ("steps", "rules"),
    [
        ("guess(p2, random(1 to 6))", ""),
        (ROLLED + "pass_on(n + 1)", "event pass_on(k): guess(p2, k)"),
        (ROLLED + "let m = 0\nif n > 3: m = 1\nguess(who, m)", ""),
        (ROLLED + 'say "{n}" to other; guess(who, n)', ""),
        (ROLLED + 'if pot > 0: say "{n}"\nguess(who, n)', ""),
        (ROLLED + "until game ends: after tell: guess(p2, n)\ntell(1)", ""),
        ("for n in [random(1 to 6)]: guess(p2, n)", ""),
        ("guess(p2, 1)", "rule r:\n  instead of guess: go on with answer = random(1 to 6)"),
        ('let n = p2.code + random(1 to 6); say "{n}" to p3; guess(p2, n)', ""),
    ],
)
def test_advice_cannot_use_a_roll_that_its_seat_has_not_been_shown(steps, rules):
    with pytest.raises(ContentError, match="cannot see"):
        game_of(steps, GUESS + rules).start(3, 0).suggest()


@pytest.mark.parametrize(
    "showing",
    [
        'say "{n}"',
        'say "{n}" to who',
        "reveal n",
        "reveal n to who",
        "pot = n",
        "tell(n)",
        "read_out(who, n)",
    ],
)
def test_advice_can_use_a_roll_once_it_is_shown(showing):
    assert game_of(f"{ROLLED}{showing}; guess(who, n)", GUESS).start(3, 0).suggest().label == "7"


@pytest.mark.parametrize(
    ("steps", "prompt"),
    [
        ('p1 secretly chooses n from [5]; p1 chooses claim from [3] asking "You hid {n}."', "You hid 5."),
        ('if p1.code is 0: p1 chooses claim from [3] asking "You have none."', "You have none."),
        (HELD + "p1 does card.reward", "Stab whom?"),
    ],
)
def test_a_private_prompt_is_only_in_its_own_seat_s_log(steps, prompt):
    cards = """card: [{id: ace}, {id: two, reward: 'me chooses n from [3] asking "Stab whom?"'}]"""
    match = to_the_last_choice(game_of(steps, cards=cards))
    assert (match.log(1)[-1], match.log(2), match.log()) == (
        f"Player 1: {prompt} → 3",
        *[("Player 1: 3",)] * 2,
    )


# Reactions

WALL = """
card:
  - {id: blank, copies: 4}
  - id: wall
    copies: 2
    effect: |
      instead of raid if player is me:
        me OPENLY may block asking "Block?": reveal this
        else: go on
  - id: spy
    effect: |
      after raid:
        me OPENLY may listen: me.score += 1
"""
PLAIN = "card: [{id: blank, copies: 4}, {id: wall, copies: 2}]"
TRAP = "card: [{id: blank, copies: 7}, {id: pit, effect: 'before raid: player OPENLY may tell(1)'}]"
WARD = "phase ward(player): player OPENLY may tell(1)"
DEAL = "shuffle deck\nfor player in [p2, p3]: draw 2 from deck to player.hand\n"


def seen_while_all_decline(match):
    """What seat 1 is shown at each question, and whether anyone had a real choice."""
    seen, was_real = [], False
    while match.waiting != (1,):
        seen.append((match.view(1), json.dumps(page_view(match, 1))))
        was_real |= not match.decision().forced
        match.choose(match.options()[-1])
    return [*seen, (match.view(1), "")], was_real


@pytest.mark.parametrize(
    ("steps", "rules", "cards", "asked"),
    [
        ("raid(p2)", "", WALL, [2, 2, 2, 3]),
        ("drop_out(p3); raid(p2); rejoin(p3); raid(p3)", "", WALL, [2, 2, 2, 3, 3, 3, 2]),
        ("if any(c in p2.hand where c is wall): p2 OPENLY may raid(p1)", "", PLAIN, [2]),
        ("for c in p2.hand where c is wall: p2 OPENLY may raid(p1)", "", PLAIN, [2, 2]),
        (
            "for p in [p2, p3] where any(c in p.hand where c is wall): p OPENLY may raid(p1)",
            "",
            PLAIN,
            [2, 3],
        ),
        ("draw from deck to traps; raid(p2)", "", TRAP, [2, 2, 2]),
        (
            "raid(p3)",
            "event ward(player): player OPENLY may tell(1)\n"
            "rule r:\n  before raid if any(c in player.hand where c is wall): ward(player)",
            PLAIN,
            [3],
        ),
        ("if any(c in p2.hand where c is wall): ward(p2)", WARD, PLAIN, [2]),
        (
            "raid(p2)",
            WARD,
            "card: [{id: blank, copies: 5}, {id: wall, effect: 'before raid: ward(me)'}]",
            [2, 3],
        ),
    ],
)
def test_a_rival_is_shown_the_same_whoever_holds_a_reaction(steps, rules, cards, asked):
    def played(word):
        game = game_of(*(text.replace("OPENLY", word) for text in (DEAL + steps, rules, cards)))
        return [seen_while_all_decline(game.start(3, seed)) for seed in range(12)]

    (first, _), *others = runs = played("")
    assert all(seen == first for seen, _ in others)
    assert [view.asked[0] for view, _ in first] == [*asked, 1]
    assert any(was_real for _, was_real in runs)
    assert len({len(seen) for seen, _ in played("openly")}) > 1


def asked_while_all_accept(match):
    asked = []
    while match.waiting != (1,):
        asked.append(match.view(1))
        match.choose(match.options()[0])
    return [*asked, match.view(1)]


def secret_wall(steps):
    return f'card: [{{id: blank, copies: 4}}, {{id: wall, copies: 2, effect: "before raid:\\n  {steps}"}}]'


@pytest.mark.parametrize(
    ("steps", "cards", "asked"),
    [
        ("raid(p2)", secret_wall("me secretly chooses n from [1, 2]: me.code = n"), [2, 2, 3, 3]),
        ("raid(p2)", secret_wall("me secretly may choose n from [1, 2]: me.code = n"), [2, 2, 3, 3]),
        (
            "if any(c in p2.hand where c is wall):\n  p2 secretly chooses n from [1, 2]: p2.code = n",
            PLAIN,
            [2],
        ),
        (
            "p2.code = random(0 to 3)\nfor n in [1 to 3] where n <= p2.code:\n"
            "  p2 secretly may choose m from [1, 2]: p2.code += 0",
            PLAIN,
            [2, 2, 2],
        ),
    ],
)
def test_a_secret_answer_to_a_reaction_looks_like_a_pass(steps, cards, asked):
    game = game_of(DEAL + steps, cards=cards)
    first, *others = (asked_while_all_accept(game.start(3, seed)) for seed in range(16))
    assert [view.asked[0] for view in first] == [*asked, 1]
    assert all(seen == first for seen in others)


def test_a_secret_reaction_that_is_spent_does_not_show_whether_there_is_another():
    game = game_of(DEAL + "raid(p2)", cards=secret_wall("me secretly may spend: move this to row"))
    counts = {}
    for seed in range(60):
        match, asked = game.start(3, seed), 0
        if not match.decision(2).forced:
            while match.waiting == (2,):
                match.choose(match.options()[-1 if asked else 0])
                asked += 1
            counts["wall" in str(match.view(2).players[1].zones[0].things)] = asked
    assert counts == {False: 2, True: 2}


def test_one_who_declines_is_asked_once_and_nobody_is_asked_who_cannot_have_the_card():
    cards = WALL.replace("OPENLY", "").partition("  - id: spy")[0]
    match = game_of(
        "shuffle deck; move first(c in every card where c is wall) to p2.hand; raid(p2)", cards=cards
    ).start(3, 0)
    assert [option.label for option in match.options(2)] == ["Yes", "No"]
    blocked = match.clone()
    blocked.choose(blocked.options()[0])
    match.choose(match.options()[1])
    assert (match.waiting, blocked.log(1)) == ((1,), ("Player 2: Block? → Yes",))
    assert game_of("shuffle deck; raid(p2)", cards=cards).start(3, 0).waiting == (1,)
    all_seen = "move [c in deck where c is wall] to row\n" + DEAL + "raid(p2)"
    assert game_of(all_seen, cards=cards).start(3, 0).waiting == (1,)


def test_a_person_passes_once_for_all_the_reactions_that_they_lack():
    cards = WALL.replace("OPENLY", "").partition("  - id: spy")[0]
    steps = "shuffle deck; move [c in every card where c is blank] to p2.hand; raid(p2); raid(p2)"
    match, people, asked = game_of(steps, cards=cards).start(3, 0), [PERSON] * 3, 0
    while past_forced(match, people).waiting == (2,):
        match.choose(match.options()[0])
        asked += 1
    assert (asked, sum(isinstance(step, Picked) for step in match.steps)) == (2, 4)


# Copies

COINS = "card: [{id: coin, copies: 7}]"
PASSED = """
shuffle deck
for player in [p1, p2]: draw 3 from deck to player.hand
p1 secretly chooses gift from p1.hand: move gift to p2.hand
"""


@pytest.mark.parametrize(
    "back", ["move random(p2.hand) to p1.hand", "move [random(p2.hand)] to row", "reveal random(p2.hand)"]
)
def test_a_copy_cannot_be_followed_through_a_hidden_zone(back):
    game = game_of(f"{PASSED}{back}\np1 chooses c from p1.hand plus row", cards=COINS)
    shown, came_back = [], set()
    for seed in range(16):
        match = game.start(3, seed)
        match.choose(match.options()[0])
        shown.append((match.view(1), json.dumps(page_view(match, 1, brief=True))))
        came_back.add(match.steps[-2].pick == match.steps[-1].outcome)
    assert came_back == {True, False}
    assert all(seen == shown[0] for seen in shown)


def test_a_copy_in_a_view_can_be_explained_and_edited():
    game = game_of("shuffle deck; draw 2 from deck to p1.hand", "value worth(card) = 1", COINS)
    match = game.start(3, 1)
    drawn = [step.outcome for step in match.steps]
    hand = [thing.id for thing in match.view(1).players[0].zones[0].things]
    assert hand == ["coin#1", "coin#2"] != drawn == [match.true_id(shown, 1) for shown in hand]
    assert match.explain("worth", "coin#2", seat=1).value == "1"
    match.edit(Moved(match.true_id("coin#2", 1), "row"))
    assert [
        len(view.zones[index].things) for view, index in ((match.view(1), 1), (match.view(1).players[0], 0))
    ] == [1, 1]


def test_a_save_of_format_1_asks_and_says_what_it_did(tmp_path):
    """Version 0.1.0 made the save, and wrote down that log."""
    save = SAVES / "format-1-secrets.json"
    match = load_match(save)
    assert match.outcome and list(match.log()) == json.loads(
        (SAVES / "format-1-secrets-log.json").read_text()
    )
    (unmigrated := tmp_path / "saved.json").write_text(
        json.dumps(json.loads(save.read_text()) | {"format": 2})
    )
    with pytest.raises(RecordError):
        load_match(unmigrated)


def test_printed_fields_are_shown_unless_blank_or_told_by_the_label():
    manifest = """
players: 1
kinds: {card: {starts_in: row, fields: {power: {type: number, default: 0}}}}
zones:
  row: {holds: card, seen_by: everyone}
  field: {holds: card, seen_by: everyone, item_label: "{name} {power(this)}"}
table: {printed: [power]}
"""
    rules = 'value power(card) = card.power + 1\nphase game:\n  move ox to field\n  end game "Done"'
    game = tiny_game(rules, manifest, "card: [{id: elk, power: 2}, {id: ox, power: 3}, {id: spell}]")
    things = [thing for zone in game.start().view().zones for thing in zone.things]
    shown = {thing.label: [field.text for field in thing.fields if field.shown] for thing in things}
    assert shown == {"Elk": ["2"], "Spell": [], "Ox 4": []}
