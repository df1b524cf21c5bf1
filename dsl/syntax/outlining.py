"""Parses sound text from Lark's tables, several times as fast as Lark does. At any doubt, it gives up."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from rulewright.dsl.syntax.parse_tables import load_tables

DEEPEST_NESTING = 100
OPENERS, CLOSERS = ["LPAR", "LSQB"], ["RPAR", "RSQB"]
NESTING = dict.fromkeys(OPENERS, 1) | dict.fromkeys(CLOSERS, -1)

# A node apart from the place of its text: its kind, its parts, its start and its end.
Outline = tuple[str, tuple[Any, ...], int, int]
# The kinds that it could be, the likeliest first, with its start and its end.
_Token = tuple[tuple[str, ...], int, int]

_tables = cache(load_tables)


@cache
def _splitter() -> re.Pattern[str]:
    """Something matches wherever it is tried, so it neither skips a character nor goes back."""
    return re.compile(rf"(?:{_tables().ignored})*(?P<token>{_tables().token}|[\s\S]|\Z)")


@cache
def _widening() -> list[str]:
    """Most rules only say that a tight expression is a looser one too. This has their symbols, and no others."""
    return [
        symbol * (lone and size == 1 and picks == [0]) for symbol, size, _, picks, lone in _tables().rules
    ]


@lru_cache(maxsize=8192)
def _kinds_of(text: str) -> tuple[str, ...]:
    """A keyword is a name wherever the grammar has no use for the keyword."""
    tables = _tables()
    fitting = [kind for kind, pattern in tables.patterns.items() if re.fullmatch(pattern, text)]
    return (tables.literals[text], *fitting) if text in tables.literals else tuple(fitting)


def _tokens(text: str) -> Iterator[_Token]:
    """A fault in the layout comes out as a token that can be of no kind."""
    indents, brackets = [0], 0
    for found in _splitter().finditer(text):
        start, end = found.span("token")
        if start == end:
            break
        if text[start] != "\n":
            kinds = _kinds_of(text[start:end])
            if kinds and kinds[0] in NESTING:
                brackets += NESTING[kinds[0]]
            yield kinds, start, end
        elif not brackets:
            yield ("_NL",), start, end
            indent = text.count(" ", text.rindex("\n", start, end), end)
            if indent > indents[-1]:
                indents.append(indent)
                yield ("_INDENT",), start, end
            while indent < indents[-1]:
                indents.pop()
                yield ("_DEDENT",) if indent <= indents[-1] else (), start, end
    yield ("$END",), len(text), len(text)


def quick_outline(text: str, start: str) -> Outline | None:
    """What `outline_by_lark` would give, or None if that must be asked."""
    tables, length, made = _tables(), len(text), 0
    states, rules, (first_state, last_state) = tables.states, tables.rules, tables.starts[start]
    # Each entry has the actions of the state before it, an outline, and its extent with any brackets or keywords.
    stack: list[tuple[dict[str, int], Any, int, int]] = []
    actions, widening = states[first_state], _widening()
    for kinds, begins, ends in _tokens(text + "\n"):
        for kind in kinds:
            if kind in actions:
                break
        else:
            return None
        while (action := actions.get(kind)) is not None and action < 0:
            if symbol := widening[~action]:
                actions = states[stack[-1][0][symbol]]
                continue
            symbol, size, name, picks, gives_way = rules[~action]
            used = stack[(kept := len(stack) - size) :]
            del stack[kept:]
            parts: list[Any] = []
            for pick in picks:
                if pick is None:
                    parts.append(None)
                elif pick >= 0:
                    parts.append(used[pick][1])
                else:
                    parts += used[~pick][1][1]
            placed = used if size and used[0][3] and used[-1][3] else [entry for entry in used if entry[3]]
            first, last = (placed[0][2], placed[-1][3]) if placed else (0, 0)
            if gives_way and len(parts) == 1:
                outline = parts[0]
                if outline[0].isupper():  # Lark does not count the brackets around a token.
                    first, last = outline[2:]
            else:
                outline = name, tuple(parts), first, last if last < length else length
                made += 1
            before = used[0][0] if size else actions
            if before[symbol] == last_state and kind == "$END":
                return outline if made <= DEEPEST_NESTING or _depth(outline) <= DEEPEST_NESTING else None
            stack.append((before, outline, first, last))
            actions = states[before[symbol]]
        if action is None:
            return None
        stack.append((actions, (kind, (), begins, ends), begins, ends))
        actions = states[action]
    return None


def _depth(outline: Outline) -> int:
    level, depth = [outline], 0
    while level := [part for each in level for part in each[1] if part]:
        depth += 1
    return depth
