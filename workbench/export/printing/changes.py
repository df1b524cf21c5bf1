"""What must be printed, and what taken out, to turn a printed game into one with house rules."""

from collections.abc import Sequence
from dataclasses import replace

from rulewright.workbench.export.printing.faces import Design


def beyond(designs: Sequence[Design], others: Sequence[Design]) -> list[Design]:
    """The copies among the first that the second have no match for."""
    by_key = {other.key: other for other in others}

    def matched(design: Design) -> int:
        other = by_key.get(design.key)
        return other.copies if other and _look(other) == _look(design) else 0

    return [replace(d, copies=d.copies - matched(d)) for d in designs if d.copies > matched(d)]


def _look(design: Design) -> object:
    """A game's own template may print any field."""
    return design.face, design.template and (design.template.text, design.face.fields)
