"""A report in GitHub's Markdown, for a pull request or a job's summary."""

import re
from collections.abc import Iterator, Mapping
from typing import assert_never

from rulewright.dsl.diagnostics import printable
from rulewright.workbench.balance.sections import (
    Block,
    LineChart,
    Listing,
    Paragraph,
    Ranking,
    Report,
    Scatter,
    Tabulation,
    marked_text,
)

MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=[0-9])[.)](?= )", re.IGNORECASE)
# No backslash keeps GitHub from calling on whoever an @ names, or from linking an issue. A joiner after the sign does.
SUMMONS = re.compile("(?<=[@#])")


def markdown_of(report: Report) -> str:
    parts = [f"## {_inert(report.title)}", *(part for block in report.introduction for part in _parts(block))]
    for section in report.shown:
        parts += [
            f"### {_inert(section.title)}",
            *(part for block in section.blocks for part in _parts(block)),
        ]
    parts += [part for block in report.notes for part in _parts(block)]
    return "\n\n".join(parts) + "\n"


def _parts(block: Block) -> Iterator[str]:
    match block:
        case Paragraph(text, tone):
            yield f"**{_inert(text)}**" if tone == "strong" else _inert(text)
        case Listing(caption, text):
            fence = "`" * max(3, 1 + max(map(len, re.findall("`*", text))))
            yield from (_inert(caption), f"{fence}text\n{printable(text)}\n{fence}")
        case Tabulation(header, rows, terms=terms):
            sides = [":--" if n in block.columns_of_words else "--:" for n in range(len(header))]
            lines = [map(_inert, header), sides, *([_inert(marked_text(c)) for c in row] for row in rows)]
            yield "\n".join(f"| {' | '.join(line)} |" for line in lines)
            yield from _meanings(terms)
        case Ranking(findings, terms):
            for rank, found in enumerate(findings, 1):
                yield f"#### {rank}. {_inert(found.title)}" + f" ({_inert(found.size.text)})" * bool(
                    found.size.text
                )
                yield _inert(found.evidence)
                yield from (part for command in found.commands for part in _parts(command))
            yield from _meanings(terms)
        case Scatter():
            pass  # The table before it has the same figures.
        case LineChart():
            yield from (_inert(f"{block.y_axis}:"), *_parts(block.quarters))
        case _:
            assert_never(block)


def _meanings(terms: Mapping[str, str]) -> list[str]:
    return ["\n".join(f"- *{_inert(term)}*: {_inert(said)}" for term, said in terms.items())] * bool(terms)


def _inert(text: str) -> str:
    return SUMMONS.sub("&#8288;", MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split())))
