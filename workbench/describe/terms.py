"""One name of a game, and the source that it comes from."""

from dataclasses import dataclass, field
from itertools import takewhile
from textwrap import dedent

from rulewright.dsl.source import Span
from rulewright.workbench.describe.uses import Key


@dataclass(frozen=True)
class Term:
    """`headline` is the name with its types, and `remark` what the headline leaves out. `facts` are for JSON."""

    sort: str
    name: str
    span: Span
    headline: str
    note: str = ""
    remark: str = ""
    source: str = ""
    facts: dict[str, object] = field(default_factory=dict)
    # Other names that find it, such as a field's without its kind.
    aliases: tuple[str, ...] = ()

    @property
    def key(self) -> Key:
        return self.sort, self.name


def lines_of(span: Span) -> str:
    """The whole lines that a span touches, without the comments of whatever comes next."""
    text = span.passage.text
    end = text.find("\n", span.start + len(span.text.rstrip()))
    lines = text[text.rfind("\n", 0, span.start) + 1 : None if end < 0 else end].split("\n")
    while len(lines) > 1 and lines[-1].strip()[:1] in ("", "#"):
        lines.pop()
    return dedent("\n".join(lines))


def block_at(key: Span) -> str:
    """The line of a YAML key, and what is indented under it."""
    first, *rest = key.file.text.split("\n")[key.line - 1 :]
    indent = " " * (len(first) - len(first.lstrip()))
    inside = takewhile(lambda line: not line.strip() or line.startswith((f"{indent} ", f"{indent}- ")), rest)
    return dedent("\n".join([first, *inside])).rstrip()
