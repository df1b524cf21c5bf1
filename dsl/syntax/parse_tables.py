"""The tables that Lark works out from the grammar, as plain data that is kept in the user's cache folder."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_cache_path

from rulewright.dsl.whole_files import write_whole

# A rule's symbol, its length, the kind of node that it makes, the node's parts, and whether a lone part stands for
# the node. A part is a place in the rule, or `~place` for the parts of what is there, or None if it is left out.
Rule = tuple[str, int, str, list[int | None], bool]


class Tables(NamedTuple):
    # For each state, by symbol: the next state or, as `~number`, the rule to apply.
    states: list[dict[str, int]]
    rules: list[Rule]
    # The first and the last state for each place where parsing starts.
    starts: dict[str, tuple[int, int]]
    literals: dict[str, str]
    patterns: dict[str, str]
    # Patterns for what lies between tokens, and for any one token.
    ignored: str
    token: str


def grammar_text() -> str:
    return Path(__file__).with_name("grammar.lark").read_text("utf-8")


def load_tables() -> Tables:
    path = user_cache_path("rulewright") / "parse-tables"
    with suppress(OSError):
        seal, _, body = path.read_bytes().partition(b"\n")
        if seal == _seal(body):
            return Tables(*json.loads(body))
    tables = _work_out()
    body = json.dumps(tables, separators=(",", ":")).encode()
    with suppress(OSError):
        write_whole(path, _seal(body) + b"\n" + body)
    return tables


def _seal(body: bytes) -> bytes:
    """It differs if the tables are damaged, or were made from another grammar or by other code."""
    makers = (Path(__file__).with_name(name) for name in ("grammar.lark", "grammar.py", "parse_tables.py"))
    return hashlib.sha256(b"".join([*map(Path.read_bytes, makers), body])).hexdigest().encode()


def _work_out() -> Tables:
    from rulewright.dsl.syntax.grammar import (
        lark_parser,  # Lark takes longer to load than most games do to parse.
    )

    lark = lark_parser()
    table = lark.parse_interactive(start=lark.options.start[0]).parser_state.parse_conf.parse_table
    numbers = {rule: number for number, rule in enumerate(lark.rules)}
    states = [
        {str(symbol): to if isinstance(to, int) else ~numbers[to] for symbol, (_, to) in actions.items()}
        for _, actions in sorted(table.states.items())
    ]
    # The order in which Lark's own lexer tries them.
    terminals = sorted(lark.terminals, key=lambda t: (-t.priority, -t.pattern.max_width, t.name))
    tokens = [terminal for terminal in terminals if terminal.name not in lark.lexer_conf.ignore]
    literals = {token.pattern.value: token.name for token in tokens if token.pattern.type == "str"}
    return Tables(
        states,
        list(map(_rule, lark.rules)),
        {start: (first, table.end_states[start]) for start, first in table.start_states.items()},
        literals,
        {token.name: token.pattern.to_regexp() for token in tokens if token.pattern.type == "re"},
        "|".join(t.pattern.to_regexp() for t in terminals if t.name in lark.lexer_conf.ignore),
        # A keyword is found as a name.
        "|".join(token.pattern.to_regexp() for token in tokens if not token.pattern.value.isidentifier()),
    )


def _rule(rule: Any) -> Rule:
    options, symbols = rule.options, enumerate(rule.expansion)
    picks: list[int | None] = []
    for is_left_out in options.empty_indices or [False] * len(rule.expansion):
        if is_left_out:
            picks.append(None)
            continue
        place, symbol = next(symbols)
        if not symbol.is_term:
            picks.append(~place if symbol.name.startswith("_") else place)
        elif options.keep_all_tokens or not symbol.filter_out:
            picks.append(place)
    name = str(rule.origin.name)
    return name, len(rule.expansion), str(rule.alias or name), picks, options.expand1 and not rule.alias
