"""Whatever is done to a bundled game's files, it is refused with diagnostics or can be played."""

import re
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rulewright.dsl import ContentError, GameFiles, check_game, read_game_files
from rulewright.dsl.reading.files import house_rules_of
from rulewright.dsl.source import SourceFile
from rulewright.engine import Game
from rulewright.workbench.games import bundled_games

TOKEN = re.compile(r"\w+|\n *| +|.")
ODDITIES = [
    *"()[]{}:;,.\"'#*&!|>-\\\té\u00a0\x00",
    "",
    "\n",
    "\n  ",
    "none",
    "yes",
    "0",
    "-1",
    "[]",
    "9" * 12,
]
DECISIONS = 10


@cache
def files_of(name, house_rule):
    return read_game_files(bundled_games()[name], [house_rule] if house_rule else [])


def mutated(text, random):
    lines, tokens = text.split("\n"), TOKEN.findall(text) or [""]
    line, at = random.randrange(len(lines)), random.randrange(len(tokens))
    match random.choice(["swap word", "swap word", "oddity", "insert", "drop line", "copy line"]):
        case "swap word":
            words = [n for n, token in enumerate(tokens) if token.isidentifier() or token.isdigit()] or [0]
            tokens[random.choice(words)] = tokens[random.choice(words)]
        case "oddity":
            tokens[at] = random.choice(ODDITIES)
        case "insert":
            tokens.insert(at, random.choice(ODDITIES))
        case "drop line":
            return "\n".join(lines[:line] + lines[line + 1 :])
        case _:
            return "\n".join([*lines[:line], random.choice(lines), *lines[line:]])
    return "".join(tokens)


def mutated_files(files, random):
    own, house_rules = dict(files.own), dict(files.house_rules)
    places = [(group, key) for group in (own, house_rules) for key in sorted(group)]
    for _ in range(random.randint(1, 2)):
        group, key = random.choice(places)
        group[key] = SourceFile(group[key].path, mutated(group[key].text, random))
    return GameFiles(own, house_rules)


def assert_refused_or_playable(files):
    texts = {file.path: file.text for file in (*files.own.values(), *files.house_rules.values())}
    try:
        checked = check_game(files)
    except ContentError as error:
        assert error.diagnostics
        for fault in error.diagnostics:
            assert fault.span.line <= texts.get(fault.span.file.path, fault.span.file.text).count("\n") + 1
            assert f"{fault.span}\n" in str(fault) or not str(fault.span).isprintable()
        return
    game = Game(checked)
    # Rules that are well formed can still go wrong in play, but only with a diagnostic.
    with suppress(ContentError):
        match = game.start(seed=1)
        for _ in range(DECISIONS):
            if not match.outcome:
                match.choose(match.suggest("random"))


@pytest.mark.parametrize("name", bundled_games())
@settings(
    max_examples=25, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
@given(random=st.randoms(use_true_random=True))
def test_a_mutated_game_is_refused_or_playable(name, random):
    house_rule = random.choice(["", *house_rules_of(bundled_games()[name])])
    assert_refused_or_playable(mutated_files(files_of(name, house_rule), random))
