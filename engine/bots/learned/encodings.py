"""How the tokens of a slot share what is learnt: each is a weighted mix of named facts.

So what is learnt of a score of 17 carries over to 18, and a new card starts out like those that it resembles.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from math import sqrt

from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import Card, Field, FieldValue
from rulewright.dsl.model.tree import Action, Assign, Call, Constant, FieldOf
from rulewright.dsl.model.walking import parts_of, walk
from rulewright.engine.bots.learned.plan import EXACT, MAGNITUDES, STEPS_AN_OCTAVE

Facts = dict[str, float]

# A ramp grows evenly over so many units, and then levels off.
RAMPS = ((2, 3), (6, 16), (24, 80), (96, 320))
LARGEST_TOLD_APART = 24
# The most weight that a design's printed facts have together, against 1 for being that very design.
PRINTED_WEIGHT = 2.0


@dataclass(frozen=True, eq=False)
class Encoding:
    """The name and the facts of each token."""

    tokens: dict[str, Facts]


def number_facts(number: int, name: str = "") -> Facts:
    size, sign = abs(number), "-" if number < 0 else "+"
    facts = {f"{name}{sign}/{unit}": min(size, most) / unit for unit, most in RAMPS}
    facts[f"{name}{sign}digits"] = size.bit_length() / 8
    if size <= LARGEST_TOLD_APART:
        facts[f"{name}={number}"] = 0.7
    for gap in (4, 16):
        below, nearness = size // gap * gap, 1 - size % gap / gap
        if size < EXACT:
            facts[f"{name}{sign}near {below} by {gap}"] = 0.7 * nearness * (below > 0)
            facts[f"{name}{sign}near {below + gap} by {gap}"] = 0.7 * (1 - nearness)
    return {fact: weight for fact, weight in facts.items() if weight >= 0.02}


def magnitude_of(token: int) -> int:
    """The least size of number that has this token."""
    octave, step = divmod(token - EXACT, STEPS_AN_OCTAVE)
    return token if token < EXACT else (EXACT + step * EXACT // STEPS_AN_OCTAVE) << octave


@cache
def numbers() -> Encoding:
    sizes = [magnitude_of(token) for token in range(MAGNITUDES)]
    return Encoding(
        {f"{sign}{size}": number_facts(int(f"{sign}{size}")) for sign in ("", "-") for size in sizes}
    )


@cache
def one_of(*names: str) -> Encoding:
    return Encoding({name: {name: 1.0} for name in names})


def pairs(first: Iterable[str], second: Iterable[str]) -> Encoding:
    others = list(second)
    return Encoding({f"{a} {b}": {f"{a} {b}": 1.0, f"any {b}": 0.5} for a in first for b in others})


def designs(game: CheckedGame, worked_out: dict[Card, Facts], changing: set[Field]) -> Encoding:
    """Its first token is for one that is unseen. Facts that all the designs share tell nothing, and are left out."""
    cards = list(worked_out)
    printed = {card: _printed_facts(game, card, changing) | worked_out[card] for card in cards}
    common = set.intersection(*(set(facts.items()) for facts in printed.values())) if cards else set()
    tokens = {"(unseen)": {"(unseen)": 1.0}}
    for card, facts in printed.items():
        tokens[card.id] = {fact: weight for fact, weight in facts.items() if (fact, weight) not in common}
    size = sqrt(max(sum(weight * weight for weight in facts.values()) for facts in tokens.values()))
    scale = min(1.0, PRINTED_WEIGHT / size)
    for card in cards:
        tokens[card.id] = {fact: weight * scale for fact, weight in tokens[card.id].items()}
        tokens[card.id] |= {"(any)": 0.5, f"#{card.id}": 1.0}
    return Encoding(tokens)


def _printed_facts(game: CheckedGame, card: Card, changing: set[Field]) -> Facts:
    facts: Facts = {}
    for field in card.kind.fields.values():
        if writing := game.writings.get((card, field)):
            found = _rule_facts(field.name, (writing.steps.body if writing.steps else (), *writing.hooks))
        elif field.is_writing or field in changing or field.name == "neighbours":
            continue
        else:
            found = _value_facts(game, field.name, card.values[field.name], changing)
        for fact, weight in found:
            facts[fact] = facts.get(fact, 0.0) + weight
    if card.kind.part:
        # A part is often an amount of something, and neither means much alone.
        sort = " ".join(value for value in card.values.values() if isinstance(value, str))
        facts |= {f"{sort} {fact}": weight for fact, weight in facts.items() if sort}
    return facts


def _value_facts(
    game: CheckedGame, name: str, value: FieldValue, changing: set[Field]
) -> Iterator[tuple[str, float]]:
    match value:
        case bool() | str():
            yield f"{name}={value}", 1.0
        case int():
            yield from number_facts(value, name).items()
        case Card() if value.kind.part:
            yield from (
                (f"{name}.{f}", weight / 2) for f, weight in _printed_facts(game, value, changing).items()
            )
        case Card():
            yield f"{name}={value.id}", 0.5
        case tuple():
            yield f"{name} count", min(len(value), 8) / 2
            for item in value:
                yield from _value_facts(game, name, item, changing)


def _rule_facts(name: str, written: tuple[object, ...]) -> Iterator[tuple[str, float]]:
    """What a card's rules hook, call and change, with the numbers and words that they give."""
    for whole in written:
        target = getattr(whole, "target", None)
        if target:
            hooked = target.window if isinstance(target, Action) else target.name
            yield f"{name} {getattr(whole, 'form', '')} {hooked}", 1.0
        for part in walk(tuple(parts_of(whole)) if target else whole):
            match part:
                case Call(routine=routine, arguments=given):
                    doing = routine.name
                case Assign(target=FieldOf(field=field), value=amount):
                    doing, given = f"{field.name} {part.operator}=", (amount,)
                case _:
                    continue
            values = [argument.value for argument in given if isinstance(argument, Constant)]
            words = " ".join(value for value in values if isinstance(value, str))
            amounts = [value for value in values if isinstance(value, int)]
            for fact in {f"{name} {doing}", f"{name} {doing} {words}".strip()}:
                yield fact, 1.0
                yield from ((f"{fact} by", max(-3.0, min(3.0, amount / 3))) for amount in amounts[:1])
