"""Builds tiny games in memory, and plays matches out."""

from functools import cache
from textwrap import dedent

from rulewright.dsl import GameFiles, check_game
from rulewright.dsl.source import SourceFile
from rulewright.engine import Game, load_game
from rulewright.workbench.games import find_game

HEADER = "format: 1\nname: Tiny\n"


def tiny_files(rules, manifest="players: 2", cards="", house_rules=None):
    own = {
        "game.yaml": HEADER + dedent(manifest),
        "rules/game.rules": dedent(rules),
        "cards/cards.yaml": dedent(cards),
    }
    overlays = {name: SourceFile(f"{name}.yaml", dedent(text)) for name, text in (house_rules or {}).items()}
    return GameFiles({path: SourceFile(path, text) for path, text in own.items()}, overlays)


def tiny_game(*args, **kwargs):
    return Game(check_game(tiny_files(*args, **kwargs)))


@cache
def bundled(name, *house_rules):
    return load_game(find_game(name), house_rules)


def play_out(match, bot="random"):
    while not match.outcome:
        match.choose(match.suggest(bot))
    return match


def learned_chances(match, seat=None):
    """How likely the learned bot thinks each of the seat's options, before it leaves the unlikely ones out."""
    match.suggest("learned", seat)
    count = len(match.options(seat))
    return match.game.seated(match.settings).player().chances[:count].tolist() if count > 1 else [1.0]
