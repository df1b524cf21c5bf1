"""One entry that stands for a series of cards, such as a card `each` suit and rank."""

import re
from itertools import product
from math import prod

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.reading.card_schema import MOST_COMPONENTS
from rulewright.dsl.reading.yaml_tree import mapping, standing_for
from rulewright.dsl.source import Entry

RANGE = re.compile(r"(-?[0-9]{1,9}) +to +(-?[0-9]{1,9})")


def expand(entry: Entry, faults: Faults) -> list[Entry] | None:
    """A card for every combination of the fields under `each`, with their values added to its id."""
    each = entry["each"]
    if not each.values:
        faults.add(
            "shape", entry.keys["each"], "`each` should list fields.", "Write `each: {rank: 1 to 10}`."
        )
        return None
    if "{" in entry.text_of("id"):
        hint = "Leave out the braces, or the whole `id`: the values under `each` are added to it."
        faults.add("shape", entry["id"].span, "An id cannot quote a field.", hint)
        return None
    choices = [_values(listed, faults) for listed in each.values.values()]
    if prod(map(len, choices)) > MOST_COMPONENTS:
        faults.add("limit", each.span, f"A game has at most {MOST_COMPONENTS:,} components.")
        return None
    for name in each.keys.keys() & entry.keys.keys():
        faults.repeated(each.keys[name], entry.keys[name], name, "Keep only one.")
    shared = {name: value for name, value in entry.values.items() if name != "each"}
    cards = []
    for combination in product(*choices):
        words = [entry.text_of("id"), *(re.sub("^-", "minus", value.text) for value in combination)]
        id_ = standing_for("-".join(filter(None, words)), (entry.get("id") or each).span)
        own = {"id": id_, **dict(zip(each.values, combination, strict=True))}
        cards.append(mapping(entry.span, shared | own, {"id": id_.span} | entry.keys | each.keys))
    return cards or None


def _values(listed: Entry, faults: Faults) -> list[Entry]:
    if bounds := RANGE.fullmatch(listed.text):
        numbers = range(int(bounds[1]), int(bounds[2]) + 1)[: MOST_COMPONENTS + 1]
        values = [standing_for(str(number), listed.span) for number in numbers]
    else:
        values = list(listed.items)
    if not values:
        faults.add("shape", listed.span, "This should be a list of values, or a range such as `1 to 10`.")
    return values
