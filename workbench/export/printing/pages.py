"""Lays faces out on paper. Lengths are millimetres from a page's top left corner."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import ceil, prod

from rulewright.dsl import CallError
from rulewright.dsl.model.manifest import Size
from rulewright.workbench.export.printing.faces import Design

PAPERS: dict[str, Size] = {"a4": (210, 297), "letter": (215.9, 279.4)}
# The widest that lets nine poker cards onto Letter.
MARGIN = 6
MARK_GAP, MARK_LENGTH = 0.5, 4
PIXELS_PER_INCH, MM_PER_INCH = 300, 25.4

Line = tuple[float, float, float, float]


@dataclass(frozen=True)
class Placed:
    """`x` and `y` are those of the middle of the face, which is then turned clockwise by `turn` degrees."""

    design: Design
    x: float
    y: float
    back: bool = False
    turn: int = 0
    bleed: float = 0

    @property
    def side(self) -> tuple[Design, float, bool]:
        """What is drawn, wherever it goes, as `alone` takes it."""
        return self.design, self.bleed, self.back


@dataclass(frozen=True)
class Page:
    size: Size
    placed: tuple[Placed, ...] = ()
    marks: tuple[Line, ...] = ()
    caption: tuple[str, ...] = ()
    zoom: float = 1

    def within(self, pixels: int) -> "Page":
        """Shrunk, if its picture would have a longer side than this."""
        return replace(self, zoom=min(1, pixels / (max(self.size) / MM_PER_INCH * PIXELS_PER_INCH)))


def alone(design: Design, bleed: float = 0, back: bool = False) -> Page:
    width, height = (side + 2 * bleed for side in design.face.size)
    return Page((width, height), (Placed(design, width / 2, height / 2, back, bleed=bleed),))


def impose(designs: Sequence[Design], paper: Size, bleed: float, backs: bool) -> list[Page]:
    """Faces of one size share pages. With backs, every second page is the reverse of the one before."""
    by_size: dict[Size, list[Design]] = {}
    for design in designs:
        if design.face.form != "board":
            by_size.setdefault(design.face.size, []).extend([design] * design.copies)
    fronts = [page for run in by_size.values() for page in _fill(run, paper, bleed)]
    for board in (design for design in designs if design.face.form == "board"):
        for part in _board_parts(board, paper):
            fronts += (replace(page, caption=(part.face.name,)) for page in _fill([part], paper, 0))
    pages = [side for page in fronts for side in (page, _reverse(page))] if backs else fronts
    return pages[:-1] if pages and not pages[-1].placed else pages


def _room(size: Size, paper: Size, bleed: float) -> tuple[int, int]:
    columns, rows = (
        int((whole - 2 * MARGIN) / (side + 2 * bleed)) for side, whole in zip(size, paper, strict=True)
    )
    return columns, rows


def _fill(run: list[Design], paper: Size, bleed: float) -> Iterator[Page]:
    """The grid is centred, so that it falls in the same place on both sides of the paper."""
    if not run:
        return
    width, height = run[0].face.size
    shapes = {0: (width, height), 90: (height, width)}
    held = {turn: prod(_room(size, paper, bleed)) for turn, size in shapes.items()}
    if not any(held.values()):
        raise _too_large(run[0], (width + 2 * bleed, height + 2 * bleed))
    # Faces lie on their sides only where that saves paper.
    turn = min((turn for turn in held if held[turn]), key=lambda turn: ceil(len(run) / held[turn]))
    size = shapes[turn]
    columns, rows = _room(size, paper, bleed)
    xs, ys = (
        [whole / 2 + (n - (count - 1) / 2) * (side + 2 * bleed) for n in range(count)]
        for whole, count, side in zip(paper, (columns, rows), size, strict=True)
    )
    for start in range(0, len(run), columns * rows):
        spots = zip(run[start : start + columns * rows], product(ys, xs), strict=False)
        placed = tuple(Placed(design, x, y, False, turn, bleed) for design, (y, x) in spots)
        yield Page(paper, placed, tuple(_crop_marks(placed, size, bleed)))


def _too_large(design: Design, size: Size) -> CallError:
    return CallError(
        f"`{design.face.id}` takes {size[0]:g} by {size[1]:g} mm, which is too large for this paper. "
        "Give its kind a smaller `size`."
    )


def _crop_marks(placed: Sequence[Placed], size: Size, bleed: float) -> Iterator[Line]:
    """At both ends of every cut, clear of all ink."""
    xs = sorted({round(one.x + side * size[0] / 2, 3) for one in placed for side in (-1, 1)})
    ys = sorted({round(one.y + side * size[1] / 2, 3) for one in placed for side in (-1, 1)})
    near, far = bleed + MARK_GAP, bleed + MARK_GAP + MARK_LENGTH
    for end, outwards in ((0, -1), (-1, 1)):
        yield from ((x, ys[end] + outwards * near, x, ys[end] + outwards * far) for x in xs)
        yield from ((xs[end] + outwards * near, y, xs[end] + outwards * far, y) for y in ys)


def _reverse(page: Page) -> Page:
    """For paper that is turned over on its long edge."""
    backed = (one for one in page.placed if one.design.face.form != "board")
    return Page(page.size, tuple(replace(p, x=page.size[0] - p.x, back=True, turn=-p.turn) for p in backed))


def _board_parts(board: Design, paper: Size) -> Iterator[Design]:
    """Cuts a board, between its squares if it has them, into the fewest parts of about one size that fit the paper."""
    face = board.face
    width, height = face.square_size
    columns, rows = round(face.size[0] / width), round(face.size[1] / height)
    rooms = [room for side in (paper, paper[::-1]) if all(room := _room(face.square_size, side, 0))]
    if not rooms:
        raise _too_large(board, face.square_size)
    counts = ((ceil(columns / room[0]), ceil(rows / room[1])) for room in rooms)
    across, down = min(counts, key=lambda count: count[0] * count[1])
    wide, tall = ceil(columns / across), ceil(rows / down)
    for number, (top, left) in enumerate(product(range(0, rows, tall), range(0, columns, wide)), 1):
        squares = tuple(
            replace(square, row=square.row - top, column=square.column - left)
            for square in face.squares
            if -1 < square.row - top < tall and -1 < square.column - left < wide
        )
        links = tuple((x1 - left, y1 - top, x2 - left, y2 - top) for x1, y1, x2, y2 in face.links)
        size = width * min(wide, columns - left), height * min(tall, rows - top)
        name = face.name + f", part {number} of {across * down}" * (across * down > 1)
        yield replace(board, face=replace(face, name=name, size=size, squares=squares, links=links))
