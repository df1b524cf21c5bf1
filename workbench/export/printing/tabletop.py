"""A Tabletop Simulator saved object, and the pictures that it needs."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import count
from math import ceil, sqrt

from rulewright.dsl.phrases import spaced
from rulewright.workbench.export.printing.faces import Design
from rulewright.workbench.export.printing.pages import Page, Placed, alone
from rulewright.workbench.export.printing.typesetter import Typesetter

MOST_COLUMNS, MOST_ROWS, MOST_PIXELS = 10, 7, 4096
# The last place of an atlas is what other players see of a card in a hand.
MOST_FACES = MOST_COLUMNS * MOST_ROWS - 1
# At a scale of 1, a card is about 3 units tall and a tile 2.
CARD_HEIGHT, UNITS_PER_MM, TILE_UNITS = 88.9, 3 / 88.9, 2
TABLE_WIDTH, GAP = 30, 1

State = dict[str, object]


@dataclass(frozen=True)
class Atlas:
    designs: Sequence[Design]

    @property
    def shape(self) -> tuple[int, int]:
        """Columns and rows. Near to square is sharpest, with at least two of each."""
        places = len(self.designs) + 1
        columns = max(2, ceil(sqrt(places * MOST_COLUMNS / MOST_ROWS)))
        return columns, max(2, ceil(places / columns))

    @property
    def page(self) -> Page:
        (columns, rows), (width, height) = self.shape, self.designs[0].face.size

        def at(place: int, design: Design) -> Placed:
            row, column = divmod(place, columns)
            return Placed(design, (column + 0.5) * width, (row + 0.5) * height)

        hidden = replace(at(columns * rows - 1, self.designs[0]), back=True)
        faces = (at(place, design) for place, design in enumerate(self.designs))
        return Page((columns * width, rows * height), (*faces, hidden))


def saved_object(
    designs: Sequence[Design], typesetter: Typesetter, address: str, note: str
) -> tuple[bytes, dict[str, bytes]]:
    """The object, and its pictures by name. `address` is where the pictures will be, up to their names."""
    groups: dict[object, list[Design]] = {}
    for design in designs:
        face = design.face
        is_own_group = face.form in ("sheet", "board")
        groups.setdefault(design.key if is_own_group else (face.kind, face.form, face.size), []).append(
            design
        )
    maker = _Maker(typesetter, address)
    states = [maker.state(group) for group in groups.values()]
    _spread(states, list(groups.values()))
    saved = {"SaveName": typesetter.manifest.name, "GameMode": "", "Note": note, "ObjectStates": states}
    return json.dumps(saved, indent=2).encode(), maker.pictures


class _Maker:
    def __init__(self, typesetter: Typesetter, address: str) -> None:
        self.typesetter, self.address = typesetter, address
        self.pictures: dict[str, bytes] = {}
        self.atlas_numbers = count(1)

    def state(self, group: list[Design]) -> State:
        """A deck, a bag, or one thing alone."""
        face = group[0].face
        match face.form:
            case "card":
                return self._deck(group)
            case "die":
                states = [
                    _state(f"Die_{d.face.sides}", d.face.name, ColorDiffuse=_colour(d.face.colour))
                    for d in group
                ]
            case _:
                states = list(map(_tile, group, self._urls([alone(design) for design in group])))
        copies = [state for state, design in zip(states, group, strict=True) for _ in range(design.copies)]
        if len(copies) == 1:
            return copies[0]
        return _state("Bag", face.kind, ColorDiffuse=_colour(face.colour), ContainedObjects=copies)

    def _urls(self, pages: list[Page]) -> list[str]:
        """The simulator caches a picture by its address, so a changed picture must have a new name."""
        pictures = self.typesetter.pictures(pages, MOST_PIXELS)
        names = [f"{sha256(picture).hexdigest()[:20]}.png" for picture in pictures]
        self.pictures |= zip(names, pictures, strict=True)
        return [self.address + name for name in names]

    def _deck(self, group: list[Design]) -> State:
        atlases = [Atlas(group[start : start + MOST_FACES]) for start in range(0, len(group), MOST_FACES)]
        back, *fronts = self._urls([alone(group[0], back=True), *(atlas.page for atlas in atlases)])
        scale = group[0].face.size[1] / CARD_HEIGHT
        custom: dict[str, State] = {}
        cards: list[State] = []
        for atlas, front, number in zip(atlases, fronts, self.atlas_numbers, strict=False):
            columns, rows = atlas.shape
            own: dict[str, State] = {
                str(number): {
                    "FaceURL": front,
                    "BackURL": back,
                    "NumWidth": columns,
                    "NumHeight": rows,
                    "BackIsHidden": False,
                    "UniqueBack": False,
                }
            }
            custom |= own
            for place, design in enumerate(atlas.designs):
                card = _state("Card", design.face.name, scale, CardID=number * 100 + place, CustomDeck=own)
                cards += [card | {"Hands": True, "HideWhenFaceDown": True}] * design.copies
        if len(cards) == 1:
            return cards[0]
        ids = [card["CardID"] for card in cards]
        return _state(
            "DeckCustom", group[0].face.kind, scale, DeckIDs=ids, CustomDeck=custom, ContainedObjects=cards
        )


def _state(name: str, nickname: str, scale: float = 1, **more: object) -> State:
    transform = {"posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 0}
    return {
        "Name": name,
        "Nickname": spaced(nickname),
        "Transform": transform | {"scaleX": scale, "scaleY": 1, "scaleZ": scale},
        "ColorDiffuse": _colour("#ffffff"),
        **more,
    }


def _colour(code: str) -> dict[str, float]:
    return {name: round(part / 255, 3) for name, part in zip("rgb", bytes.fromhex(code[1:]), strict=True)}


def _tile(design: Design, url: str) -> State:
    shape = {"Type": 0, "Thickness": 0.1, "Stackable": False, "Stretch": True}
    image = {"ImageURL": url, "ImageSecondaryURL": url, "WidthScale": 0, "CustomTile": shape}
    scale = design.face.size[1] * UNITS_PER_MM / TILE_UNITS
    return _state("Custom_Tile", design.face.name, scale, CustomImage=image)


def _spread(states: list[State], groups: list[list[Design]]) -> None:
    """Sets things down in rows, with decks face down."""
    for state, (x, z) in zip(states, _spots(groups), strict=True):
        transform = state["Transform"]
        assert isinstance(transform, dict)
        state["Transform"] = transform | {
            "posX": x,
            "posZ": -z,
            "rotZ": 180 * (state["Name"] == "DeckCustom"),
        }


def _spots(groups: list[list[Design]]) -> Iterator[tuple[float, float]]:
    x = z = deepest = 0.0
    for group in groups:
        width, depth = (max(side * UNITS_PER_MM, TILE_UNITS) + GAP for side in group[0].face.size)
        if x and x + width > TABLE_WIDTH:
            x, z, deepest = 0, z + deepest, 0
        yield round(x + (width - TABLE_WIDTH) / 2, 2), round(z + depth / 2, 2)
        x, deepest = x + width, max(deepest, depth)
