"""A bundled bot after a brief adapting to a change, beside one that is trained on the changed game from nothing."""

import time
from dataclasses import replace

from strength import EFFORTS, win_rate

from rulewright.dsl import check_game
from rulewright.dsl.source import SourceFile
from rulewright.engine import Game, load_game
from rulewright.workbench.games import find_game

ADAPTING = 1_400_000
GIVING = """\
name: Giving
rules: |
  action lend during boosts called "Give a {token} token to {friend}":
    only if not in_final
    with token from dice_colours where me.reflex[token] > 0
    with friend from players without me
    once per round
    me.reflex[token] -= 1
    friend.reflex[token] += 1
"""


def with_a_stronger_club(game):
    files, path = game.checked.files, "cards/hunters/poacher.yaml"
    assert "damage: 20" in files.own[path].text
    edited = SourceFile(path, files.own[path].text.replace("damage: 20", "damage: 35"))
    return Game(check_game(replace(files, own=files.own | {path: edited})))


def with_giving(game):
    return Game(
        check_game(replace(game.checked.files, house_rules={"giving": SourceFile("giving.yaml", GIVING)}))
    )


def adapting_rows(scale):
    yield "Game", "Change", "Not adapted", "Adapted", "Its CPU time", "Afresh"
    exams, hunted, games = load_game(find_game("exams")), load_game(find_game("hunted")), round(2000 * scale)
    for name, change, game, is_trained_afresh in (
        ("exams", "None", exams, False),
        ("exams", "Tokens may be given", with_giving(exams), False),
        ("hunted", "The Club deals 35", with_a_stronger_club(hunted), True),
        ("exams", "exploding-sixes", load_game(find_game("exams"), ["exploding-sixes"]), True),
    ):
        bundled = (exams if name == "exams" else hunted).learned()
        start, began = replace(bundled, runs=bundled.runs[:1]), time.process_time()
        bots = [start, game.train(decisions=round(ADAPTING * scale), runs=1, start=start)]
        spent, rates = time.process_time() - began, []
        bots += [game.train(decisions=round(EFFORTS[name] * scale), runs=1)] if is_trained_afresh else []
        for bot in bots:
            game.use_bot(bot)
            sides = [[0, 1, 2, 3]] if name == "exams" else [[0, 2], [1, 3]]
            rates.append(f"{sum(win_rate(game, 4, seats, games) for seats in sides) / len(sides):.1%}")
        game.use_bot(bundled)
        yield name, change, *rates[:2], f"{spent:.0f} s", "".join(rates[2:])
