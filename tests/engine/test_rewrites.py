"""A game plays the same with every rewrite, with any one left out, and with none."""

import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, find, given, settings
from hypothesis import strategies as st

from rulewright.dsl import check_game
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import Operation
from rulewright.engine import ContentError, Game, Simulation
from rulewright.engine.compiler.conditions import branch
from rulewright.engine.compiler.frame import Rewrite
from rulewright.engine.compiler.program import REWRITES, compile_game
from rulewright.workbench.games import find_game
from support import bundled, tiny_files

CONTENT = find_game("exams").parent
VARIANTS = [
    (manifest.parent.name, *house_rule)
    for manifest in sorted(CONTENT.rglob("game.yaml"))
    for house_rule in [(), *((path.stem,) for path in sorted(manifest.parent.glob("house-rules/*.yaml")))]
]


def results(game, bot):
    """Endings are numbered in the order that their code is written, so they are compared by their reasons."""
    simulation = Simulation(game, bots=bot)
    reasons = np.array([reason for reason, _ in simulation.endings])
    batches = [(reasons[b.endings], b.won, b.decisions, *b.reports.values()) for b in simulation.run(12)]
    return [np.concatenate(column).tolist() for column in zip(*batches, strict=True)]


@pytest.mark.parametrize("variant", VARIANTS, ids=" with ".join)
def test_a_bundled_game_plays_the_same_with_no_rewrites(variant):
    game = bundled(*variant)
    plain = Game(game.checked, rewrites=())
    for bot in ("random", "guided"):
        assert results(plain, bot) == results(game, bot)


MANIFEST = """
players: 2
fields: {total: {type: number, default: 1}}
kinds: {card: {starts_in: pile, fields: {rank: number, wear: number}}}
zones: {pile: {holds: card, seen_by: everyone}, spent: {holds: card, seen_by: everyone}}
"""
CARDS = "card: [{id: ace, rank: 1, wear: 0}, {id: two, rank: 2, wear: 1}, {id: pair, rank: 2, wear: 0, copies: 2}]"
# `{sort}` is a hole. `C` and `N` are a new card and a new number, which a hole may use if it has them after a
# colon. The forms with no holes come first, as a failure shrinks towards the first.
FORMS = {
    "number": [
        *(
            "1",
            "2",
            "total",
            "{card}.rank",
            "{card}.wear",
            "({card}.wear + {number})",
            "abs({number} - {number})",
        ),
        *("(6 / {number})", "min({number}, {number})", "(if {test} then {number} else {number})"),
        *("count(C in {cards} where {filter:C})", "sum(C.rank for C in {cards} where {filter:C})"),
        *("max({number:C} for C in {cards} plus ace)", "worth({card})", "scaled({number})"),
    ],
    "test": [
        *(
            "yes",
            "no",
            "{number} <= {number}",
            "{number} is {number}",
            "{card}.wear > {number}",
            "not ({test})",
        ),
        *(
            "({test} and {test})",
            "({test} or {test})",
            "{card} in pile",
            "{number} in [1, 2]",
            "fits({card})",
        ),
        *("any(C in {cards} where {filter:C})", "all(C in {cards} where {filter:C})"),
        *("{card} is a copy of {card}", "{card} is pair"),
    ],
    "filter": [
        *("C.rank is 2", "C.wear < total", "C.rank >= {number}", "{test}", "{filter} and {filter}"),
        *("(total > 1 or {filter})", "({filter} or {test})", "C is not {card}"),
    ],
    "card": ["ace", "two", "first(C in {cards} where {filter:C})", "first(C in {cards} by highest C.wear)"],
    "cards": ["pile", "spent", "[two, ace]", "[C in {cards} where {filter:C}]", "({cards} without {card})"],
    "step": [
        *("total += 1", 'say "{{number}}"', "total = {number} mod 5", "{card}.wear += 1", "use({card})"),
        *("move {card} to spent", "total = random(1 to 3)", "{step}\n{step}", "if {test}:\n  {step}"),
        *("for C in {cards} where {filter:C}:\n  {step:C}", "repeat 2 times:\n  {step}"),
        "start_player chooses C from {cards} where {filter:C}:\n  {step:C}",
        "start_player chooses C from {cards} preferring {filter:C}:\n  {step:C}",
        "start_player chooses N from [0, 1, 2] where N is 1 or {test:N}:\n  {step:N}",
        "until game ends:\n  modify scaled: add {number}",
        *("create two in pile", "destroy {card}", "ace becomes a copy of {card}"),
        "start_player chooses 1 to 2 picks from {cards} plus players: total += count(picks)",
        "for C in {cards} plus players where C not in players:\n  {step:C}",
        "if {test} or tries({card}):\n  {step}",
        "before next use({card}): total += 1",
        "during next use:\n  modify scaled: add 1",
    ],
}
OUTLINE = """\
value worth(C: card) = max(C.rank, {number:C})
value scaled(N) = {number:N}
value fits(C: card) = {filter:C}
event use(C: card):
  {step:C}
event tries(C: card):
  total += 1
  give {test:C}
phase game:
  {step}
  {step}
  say "{total} {[C.wear for C in every card]}"
  end game "Done"
"""
HOLE = re.compile(r"\{(number|test|filter|cards?|step)(?::(\w))?\}")
CALLS = ("worth(", "scaled", "fits(", "use", "tries(")


@st.composite
def filled(draw, form, names=(), depth=0, calls=True):
    """The form with its holes filled. `names` are the cards and numbers in scope, innermost last."""

    def fill(hole):
        sort, before = hole[1], hole.string[: hole.start()].rpartition("\n")[2]
        known = (*names, f"{hole[2].lower()}{depth}") if hole[2] else names
        forms = [form for form in FORMS[sort] if depth < 4 or not HOLE.search(form)]
        # Only the phase calls anything, so nothing is recursive.
        may_call = calls and (depth > 0 or "phase" in hole.string[: hole.start()])
        forms = [form for form in forms if may_call or not any(call in form for call in CALLS)]
        forms += [name for name in known if (name[0], sort) in (("c", "card"), ("n", "number"))] * 2
        chosen = draw(st.sampled_from(forms))
        if sort == "filter":
            chosen = chosen.replace("C", next(name for name in reversed(known) if name[0] == "c"))
        text = draw(filled(chosen, known, depth + 1, may_call))
        return text.replace("\n", "\n" + " " * (len(before) - len(before.lstrip())))

    return HOLE.sub(fill, re.sub(r"(?<!:)\b[CN]\b", lambda letter: f"{letter[0].lower()}{depth}", form))


def transcript(game):
    """All that is offered and logged in a match, and the kind of fault that ends it if one does."""
    lines = []
    try:
        match = game.start(seed=1)
        while not match.outcome and len(lines) < 20:
            lines.append([option.label for option in match.options()])
            match.choose(match.suggest("random"))
        return [*lines, *match.log()]
    except ContentError as error:
        return [*lines, error.diagnostics[0].code]


@cache
def checked(rules):
    return check_game(tiny_files(rules, MANIFEST, CARDS))


def plays_plainly(rules, rewrites):
    return transcript(Game(checked(rules), rewrites)) == transcript(Game(checked(rules), ()))


REPEATABLE = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))


@settings(REPEATABLE, max_examples=80)
@given(filled(OUTLINE), st.sampled_from(REWRITES))
def test_a_generated_game_plays_as_its_plain_code_does(rules, left_out):
    assert plays_plainly(rules, REWRITES)
    assert plays_plainly(rules, [rewrite for rewrite in REWRITES if rewrite is not left_out])


@pytest.mark.parametrize("rewrite", REWRITES, ids=lambda rewrite: rewrite.name)
def test_generated_games_give_each_rewrite_work(rewrite):
    def is_rewritten(rules):
        plain, rewritten = (compile_game(checked(rules), rewrites).code for rewrites in ([], [rewrite]))
        return plain["op"].tolist() != rewritten["op"].tolist()

    assert find(filled(OUTLINE), is_rewritten, settings=settings(REPEATABLE, phases=[Phase.generate]))


def test_a_planted_miscompile_is_caught_and_shrunk():
    def off_by_one(test, when, target, frame):
        if isinstance(test, Operation) and test.name is BuiltIn.AT_MOST:
            branch(replace(test, name=BuiltIn.LESS), when, target, frame)
            return True
        return None

    planted = [Rewrite("off by one", branch=off_by_one), *REWRITES]
    failures = []

    def fails(rules):
        failures.extend([] if plays_plainly(rules, planted) else [rules])
        return rules in failures

    outline = 'phase game:\n  total = {number} + {number}\n  if {test}:\n    say "Yes"\n  end game "Done"\n'
    smallest = find(filled(outline, calls=False), fails, settings=settings(REPEATABLE, max_examples=1000))
    assert smallest == outline.replace("{test}", "1 <= 1").replace("{number}", "1") != failures[0]


@pytest.mark.parametrize("rewrites", [REWRITES, ()], ids=["rewritten", "plain"])
def test_a_trace_indents_a_modifier_by_events_and_not_by_values(rewrites):
    rules = """\
value base = 1
value doubled = base * 2
value tripled = doubled * 3
rule bonus:
  modify base: add 1
event score: total = tripled
phase game:
  total = base
  total = tripled
  score
  end game "Done"
"""
    trace = Game(checked(rules), rewrites).start(seed=1, trace=True).trace
    direct, nested, in_event = (line.depth for line in trace if "modify" in line.text)
    assert (nested, in_event) == (direct, direct + 1)


@pytest.mark.parametrize("name", [name for name, *house_rule in VARIANTS if not house_rule])
def test_a_bundled_games_trace_reads_the_same_with_no_rewrites(name):
    def trace(game):
        match = game.start(seed=1, trace=True)
        while not match.outcome and match.choices_made < 60:
            match.choose(match.suggest("guided"))
        return list(map(str, match.trace))

    assert trace(Game(bundled(name).checked, rewrites=())) == trace(bundled(name))
