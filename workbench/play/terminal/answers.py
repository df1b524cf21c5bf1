"""Reads what a person typed as picks among a decision's options."""

import re
from collections import Counter
from collections.abc import Sequence

from rulewright.engine import Decision, Option
from rulewright.workbench.play.picks import how_many

TOKEN = re.compile(r"(?<!\w)-[0-9]+\b|[^\W_]+|[^\w\x00-\x7f]")
NUMBER = re.compile(r"-?[0-9]{1,10}")
# `2 x 3`, `2x green` and `2*3` all give a count.
TIMES = re.compile(r"\b([0-9]{1,10})\s*(?:[×*]|x(?![^\W0-9]))", re.IGNORECASE)
DECLINING = ("none", "nothing", "no", "pass", "done", "skip")
MOST_LISTED = 5


class BadAnswer(ValueError):
    """What was typed cannot be acted on. The message says why, and nothing has changed."""


class NoSuchOption(BadAnswer):
    pass


def tokens(text: str) -> list[str]:
    return TOKEN.findall(text.casefold())


def fits(typed: str, word: str) -> bool:
    """A word can be cut short, but not a number."""
    return word == typed if NUMBER.fullmatch(typed) else word.startswith(typed)


def best_matches(typed: Sequence[str], labels: Sequence[str]) -> list[int]:
    """The labels that have the typed words in order. The whole of a label beats its start, which beats the rest."""
    ranks = {}
    for index, label in enumerate(labels):
        have = tokens(label)
        left = iter(have)
        if typed and all(any(fits(part, word) for word in left) for part in typed):
            ranks[index] = 0 if have == list(typed) else 1 if fits(typed[0], have[0]) else 2
    return [index for index, rank in ranks.items() if rank == min(ranks.values())]


def markers(decision: Decision) -> dict[str, Option]:
    """What to type for each option. Options that are numbers go by those, so that `3` cannot mean two things."""
    real = [option for option in decision.options if not option.is_done]
    numeric = all(NUMBER.fullmatch(option.label) for option in real)
    marked = {option.label if numeric else str(n): option for n, option in enumerate(real, 1)}
    return marked | {"none" if "0" in marked else "0": o for o in decision.options if o.is_done}


def read_answer(typed: str, decision: Decision) -> list[Option]:
    """One option, or for a choice of several each pick, with an option repeated for its copies."""
    return _several(typed, decision) if decision.several else [_one(typed, decision)]


def _one(typed: str, decision: Decision) -> Option:
    options = decision.options
    if NUMBER.fullmatch(typed):
        return _by_marker(typed, decision)
    labels = [option.label.casefold() for option in options]
    if typed.casefold() in labels:
        return options[labels.index(typed.casefold())]
    if typed.lower() in DECLINING and options[-1].is_done:
        return options[-1]
    found = best_matches(tokens(typed), labels) or [
        index for index, label in enumerate(labels) if typed.casefold() in label
    ]
    if len(found) == 1:
        return options[found[0]]
    if not found and len(parts := tokens(typed)) > 1 and all(map(NUMBER.fullmatch, parts)):
        raise BadAnswer("Choose just one here.")
    raise _unclear(typed, [options[index] for index in found], decision)


def _by_marker(number: str, decision: Decision) -> Option:
    marked = markers(decision)
    if (option := marked.get(str(int(number)))) is None:
        raise BadAnswer(f"There is no option {number}.")
    return option


def _unclear(typed: str, found: Sequence[Option], decision: Decision) -> BadAnswer:
    if not found:
        return NoSuchOption(f"No option matches `{typed}`. Type its number, or `help`.")
    named = [f"{mark} ({option.label})" for mark, option in markers(decision).items() if option in found]
    more = ["others"] * (len(named) > MOST_LISTED)
    return BadAnswer(f"`{typed}` could be {' or '.join(named[:MOST_LISTED] + more)}.")


def _several(typed: str, decision: Decision) -> list[Option]:
    real = [option for option in decision.options if not option.is_done]
    marked = markers(decision).get(typed)
    declined = marked.is_done if marked else typed.lower() in DECLINING
    picks = [] if marked else [o for o in real if o.label.casefold() == typed.casefold()][:1]
    if not picks and typed.lower() == "all":
        picks = [option for option in real for _ in range(option.copies)]
    elif not picks and not declined:
        if not tokens(typed):
            raise _unclear(typed, [], decision)
        for phrase in typed.split(","):
            _read_phrase(tokens(TIMES.sub(r"\1 × ", phrase)), decision, picks)
    if not decision.least <= len(picks) <= decision.most:
        raise BadAnswer(f"That is {len(picks)}. Choose {how_many(decision)}.")
    return picks


def _read_phrase(parts: list[str], decision: Decision, picks: list[Option]) -> None:
    """A number is a count if words follow it, unless it starts a label. Otherwise it is an option's number."""
    while parts:
        count = 1
        if parts[0] == "and" and not _longest_name(parts, decision)[1]:
            parts = parts[1:]
            continue
        before_words = len(parts) > 1 and NUMBER.fullmatch(parts[0]) and not NUMBER.fullmatch(parts[1])
        if before_words and parts[1] != "and" and not _longest_name(parts, decision)[1]:
            count, parts = int(parts[0]), parts[1 + (parts[1] == "×") :]
            if not parts or count < 0:
                raise BadAnswer("Give a count and then what to take, such as `2 x 1`.")
        length, found = _longest_name(parts, decision)
        if not found and NUMBER.fullmatch(parts[0]):
            found = [_by_marker(parts[0], decision)]
        if len({option.shared_label or option.label for option in found}) != 1:
            raise _unclear(" ".join(parts[:length]), found, decision)
        if found[0].is_done:
            raise BadAnswer("Nothing can go with the option that takes none.")
        _take(count, found, picks)
        parts = parts[length:]


def _longest_name(parts: list[str], decision: Decision) -> tuple[int, list[Option]]:
    real = [option for option in decision.options if not option.is_done]
    labels = [option.label for option in real]
    for length in range(min(len(parts), max((len(tokens(label)) for label in labels), default=0)), 0, -1):
        name = parts[:length]
        if not all(map(NUMBER.fullmatch, name)) and (found := best_matches(name, labels)):
            # A lone letter starts the next name, unless it is a word of this one.
            last = name[-1]
            if length == 1 or len(last) > 1 or all(last in tokens(labels[index]) for index in found):
                return length, [real[index] for index in found]
    return 1, []


def _take(count: int, alike: list[Option], picks: list[Option]) -> None:
    """Options that differ only in where they are give their copies in the order listed."""
    taken = Counter(picks)
    left = [option for option in alike for _ in range(option.copies - taken[option])]
    if count > len(left):
        name = alike[0].label if len(alike) == 1 else alike[0].shared_label or alike[0].label
        raise BadAnswer(f"You can take only {sum(option.copies for option in alike)} × {name}.")
    picks += left[:count]
