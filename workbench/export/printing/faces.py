"""What is printed on a component. A face is plain data, and is all that a Typst template is given."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rulewright.dsl.model.manifest import Size
from rulewright.dsl.source import Span
from rulewright.engine.view.tiles import Edge


@dataclass(frozen=True)
class Badge:
    """A number, word or yes/no. `sign` is the game's icon for that very value, such as J for a rank of 11."""

    label: str
    text: str
    is_number: bool
    sign: str
    icon: str
    colour: str


@dataclass(frozen=True)
class Item:
    name: str
    text: str = ""
    badges: tuple[Badge, ...] = ()


@dataclass(frozen=True)
class Section:
    label: str
    items: tuple[Item, ...]


@dataclass(frozen=True)
class Square:
    """A space of a board, so many spaces from its top left corner. A wall has no name."""

    row: float
    column: float
    name: str = ""
    text: str = ""
    icon: str = ""
    colour: str = ""


@dataclass(frozen=True)
class Face:
    id: str
    kind: str
    form: str
    size: Size
    name: str
    colour: str
    icon: str = ""
    text: str = ""
    badges: tuple[Badge, ...] = ()
    sections: tuple[Section, ...] = ()
    fields: dict[str, object] = field(default_factory=dict, compare=False)
    squares: tuple[Square, ...] = ()
    square_size: Size = (0, 0)
    art: str | None = None
    # A back depends on the kind alone, or it would give its card away.
    back_colour: str = ""
    back_art: str | None = None
    # Of a die, if they are known.
    sides: int | None = None
    # Of a tile or a board: `square`, `hex` or `links`. A link has the column and row of each of its ends.
    shape: str = "square"
    edges: tuple[Edge, ...] = ()
    links: tuple[tuple[float, float, float, float], ...] = ()


@dataclass(frozen=True, eq=False)
class Design:
    """A face, how many of it there are, and where it is written."""

    face: Face
    copies: int
    span: Span
    template: Span | None = None

    @property
    def key(self) -> str:
        return f"{self.face.kind} {self.face.form} {self.face.id}"


def unfolded(standing: Size) -> Size:
    """The strip that folds into a standee: two sides, and two feet that are each half as long as it is wide."""
    width, height = standing
    return width, 2 * height + width


def laid_flat(design: Design) -> Design:
    """A standee as a token of the size of one side, for a table with no paper to fold."""
    width, length = (face := design.face).size
    flat = replace(face, form="token", size=(width, (length - width) / 2))
    return replace(design, face=flat) if face.form == "standee" else design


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
