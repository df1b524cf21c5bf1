"""A scenario's trace, as a designer reads it."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from rulewright.dsl.diagnostics import printable
from rulewright.dsl.model.tree import Hook, Routine
from rulewright.dsl.source import Entry, Span
from rulewright.engine.view.log import TraceLine


def readable_trace(
    trace: Sequence[TraceLine], steps: Sequence[tuple[int, Span]], row: Entry | None
) -> tuple[str, ...]:
    """`steps` are the scenario's own lines, each with the length that the trace had when it began."""
    lines = []
    ends = [*(start for start, _ in steps[1:]), len(trace)]
    for (start, span), end in zip(steps, ends, strict=False):
        written = span.file.line(span.line).strip().removeprefix("- ")
        for key, cell in row.pairs() if row else ():
            written = written.replace(f"<{key.text}>", " ".join(cell.text.split()))
        lines += [f"> {written}", *_collapsed(trace[start:end])]
    return tuple(map(printable, lines))


def _is_query(line: TraceLine) -> bool:
    """Modifiers and bans apply each time that something is asked, which is far more often than it matters."""
    return isinstance(line.cause, Hook) and line.cause.form in ("modify", "forbid")


def _collapsed(trace: Sequence[TraceLine]) -> Iterator[str]:
    told = (line for line in trace if not (isinstance(line.cause, Routine) and line.cause.name == "scenario"))
    for is_query, group in groupby(told, _is_query):
        lines = list(group)
        if not is_query:
            yield from (_shown(line.text, line.span, line.depth) for line in lines)
            continue
        depth = min(line.depth for line in lines)
        for (text, span), times in Counter((line.text, line.span) for line in lines).items():
            yield _shown(text + f" ×{times}" * (times > 1), span, depth)


def _shown(text: str, span: Span, depth: int) -> str:
    return f"{'  ' * max(1, depth)}{text}  [{os.path.basename(span.file.path)}:{span.line}]"
