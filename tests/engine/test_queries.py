"""Queries and offers, against the same thing worked out in Python. Many take one instruction, and some do not."""

import operator
from types import SimpleNamespace

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rulewright.engine.vm.memory import Head
from support import tiny_game

MANIFEST = """
players: 1
fields: {bar: number}
kinds: {card: {starts_in: pile, fields: {rank: number, wear: number}}}
zones: {pile: {holds: card, seen_by: everyone}, table: {holds: card, per: player, seen_by: everyone}}
"""
SIGNS = {"is": operator.eq, "is not": operator.ne, "<": operator.lt, "<=": operator.le}
SIGNS |= {">": operator.gt, ">=": operator.ge}
# A printed field, a changing one, a value of what is printed, and what is no plain field.
MEASURES = {
    "c.rank": lambda card: card.rank,
    "c.wear": lambda card: card.wear,
    "worth(c)": lambda card: max(card.rank, 0),
    "c.wear - c.rank": lambda card: card.wear - card.rank,
}
BAR = 1
COMPARANDS = {"0": 0, "bar": BAR, "named": -1, "bar + 1": BAR + 1}
EXCUSES = {"bar is 1": True, "named > 0": False}

numbers = st.integers(-2, 2)
measures = st.sampled_from(list(MEASURES))


@st.composite
def conditions(draw):
    """As rules, and as a function of a card."""
    measure, sign, other = draw(measures), *(draw(st.sampled_from(list(d))) for d in (SIGNS, COMPARANDS))
    negated, excuse = draw(st.booleans()), draw(st.sampled_from([None, None, *EXCUSES]))
    text = f"{'not ' * negated}({measure} {sign} {other})"
    parts = draw(st.permutations([text, excuse])) if excuse else [text]
    return (
        f"({' or '.join(parts)})",
        lambda card: (
            SIGNS[sign](MEASURES[measure](card), COMPARANDS[other]) != negated or EXCUSES.get(excuse)
        ),
    )


def shown(answer):
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    if isinstance(answer, list):
        return ", ".join(map(shown, answer)) or "nothing"
    return "none" if answer is None else str(getattr(answer, "name", answer))


def answers(source, cards, where, kept, measure):
    loop, key = f"c in {source} {where}", MEASURES[measure]
    found = {
        f"count(c for {loop})": len(kept),
        f"sum({measure} for {loop})": sum(map(key, kept)),
        f"any({measure} > 0 for {loop})": any(key(card) > 0 for card in kept),
        f"all({measure} > 0 for {loop})": all(key(card) > 0 for card in kept),
        f"first(c for {loop})": next(iter(kept), None),
        f"first({loop} by highest {measure})": max(kept, key=key, default=None),
        f"first({loop} by lowest {measure})": min(kept, key=key, default=None),
        f"[c for {loop}]": kept,
        f"[{loop} by highest {measure}]": sorted(kept, key=key, reverse=True),
    }
    if where:
        found |= {f"any({loop})": bool(kept), f"all({loop})": len(kept) == len(cards)}
    if kept:
        found |= {f"{best.__name__}({measure} for {loop})": best(map(key, kept)) for best in (max, min)}
    return found


@settings(
    derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
@given(
    st.lists(st.tuples(numbers, numbers, st.booleans()), min_size=1, max_size=8),
    st.lists(conditions(), max_size=3),
    conditions(),
    measures,
)
def test_queries_and_offers_come_out_as_in_python(drawn, tests, preferred, measure):
    cards = [
        SimpleNamespace(id=f"c{n}", name=f"C{n}", rank=rank, wear=wear, is_played=is_played)
        for n, (rank, wear, is_played) in enumerate(drawn)
    ]
    table, pile = [c for c in reversed(cards) if c.is_played], [c for c in cards if not c.is_played]
    sources = {"pile": pile, "start_player.table": table, "listed": table + pile, "(every card)": cards}
    where = f"where {' and '.join(text for text, _ in tests)}" if tests else ""
    steps = [f"bar = {BAR}", "let named = -1", *(f"{card.id}.wear = {card.wear}" for card in cards)]
    steps += [f"move {card.id} to top of start_player.table" for card in cards if card.is_played]
    steps += ["let listed = start_player.table plus pile"]

    queries, offers, choices = {}, [], []
    for source, items in sources.items():
        kept = [card for card in items if all(passes(card) for _, passes in tests)]
        queries |= answers(source, items, where, kept, measure)
        offers += [kept, [card for card in kept if preferred[1](card)] or kept]
        choices += [
            f'start_player may choose c from {source} {where} {wish}: say "{{c}}"'
            for wish in ("", f"preferring {preferred[0]}")
        ]
    # All are worked out before any is said, so that a list freed too early is overwritten.
    steps += [f"let v{n} = {query}" for n, query in enumerate(queries)]
    steps += ['say "' + "|".join(f"{{v{n}}}" for n in range(len(queries))) + '"', *choices, 'end game "Done"']
    rules = "value worth(card) = max(card.rank, 0)\nphase game:\n" + "".join(f"  {s}\n" for s in steps)
    printed = ", ".join(f"{{id: {card.id}, rank: {card.rank}, wear: 0}}" for card in cards)
    match = tiny_game(rules, MANIFEST, f"card: [{printed}]").start()

    said = dict(zip(queries, match.log()[0].split("|"), strict=True))
    assert said == {query: shown(answer) for query, answer in queries.items()}
    lists_end = match.machine[Head.ARENA_TOP]
    for choice, offered in zip(choices, offers, strict=True):
        assert match.machine[Head.ARENA_TOP] == lists_end, f"A list is left over from: {choice}"
        assert [option.label for option in match.options()] == [*map(shown, offered), "Pass"], choice
        match.choose(match.options()[-1])
