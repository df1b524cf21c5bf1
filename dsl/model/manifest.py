"""What a game is made of, apart from its rules: kinds, fields, zones, options and cards."""

import re
from dataclasses import dataclass, field
from typing import Literal

from rulewright.dsl.model.types import EFFECT, NUMBER, STEPS, TEXT, UNKNOWN, ListOf, Thing, Type, WordType
from rulewright.dsl.source import Entry, SourceFile, Span

Audience = Literal["everyone", "owner", "nobody"]
Setting = int | bool | str
# Width and height in millimetres.
Size = tuple[float, float]
SEAT_ID = re.compile("p[0-9]+")
# In a kind's text, such as `{cost}`.
QUOTED_FIELD = re.compile(r"\{([^{}]*)\}")
# The rows and columns that each side of a space leads across, clockwise. A column of hexes is half a hex wide.
SIDES = {
    "square": ((-1, 0), (0, 1), (1, 0), (0, -1)),
    "hex": ((-1, 1), (0, 2), (1, 1), (1, -1), (0, -2), (-1, -1)),
}
# A word that is one of these needs no line in `colours`. Each medium has its own shade of them.
COLOURS = (
    *("red", "orange", "yellow", "green", "teal", "blue"),
    *("purple", "pink", "brown", "grey", "black", "white"),
)
# The name of the type, the players' field and the report that a game with deck lists is given.
DECK_LIST = "deck_list"
ANY_DECK, DECK_SUFFIX = "random", ".txt"
# The key of a card that says how many of it are in each deck that is a column.
DECK_COLUMNS = "decks"
ORIGINS = ("printed", "partly printed", "invented")


@dataclass(frozen=True, eq=False)
class Field:
    name: str
    type: Type
    kind: str
    span: Span
    label: str
    text: str = ""
    default: Entry | None = None
    per: WordType | None = None
    seen_by: Audience = "everyone"

    @property
    def is_writing(self) -> bool:
        """Whether it holds text or rules, which can be shown but are no value to compute with."""
        return self.type in (TEXT, STEPS, EFFECT)


@dataclass(frozen=True, eq=False)
class Zone:
    name: str
    holds: str
    per: str
    seen_by: Audience
    span: Span
    label: str
    text: str = ""
    item_label: Span | None = None
    # Whether what comes here stays whose it was.
    keeps_owner: bool = False


@dataclass(eq=False)
class Kind:
    """A kind of component or part. The players and the game itself have one each too."""

    name: str
    span: Span
    fields: dict[str, Field] = field(default_factory=dict)
    zones: dict[str, Zone] = field(default_factory=dict)
    label: Span | None = None
    text: Span | None = None
    symbol: Span | None = None
    starts_in: Zone | None = None
    active_in: list[Zone] = field(default_factory=list)
    active_if: Span | None = None
    part: bool = False
    written: str = ""

    @property
    def is_component(self) -> bool:
        return not self.part and self.name not in ("game", "player")

    def fields_naming(self, other: "Kind") -> list[Field]:
        return [field for field in self.fields.values() if field.type == Thing(other.name)]


@dataclass(frozen=True, eq=False)
class Option:
    """A setting that is fixed when a match starts. Rules read it as a field of the game."""

    field: Field
    default: Setting
    least: int
    most: int


@dataclass(eq=False)
class Card:
    """The design of a component, of which there may be several copies, or a part of one."""

    id: str
    kind: Kind
    span: Span
    name: str = ""
    copies: int = 1
    origin: str = ""
    # Its own or else its kind's. None is the box.
    starts_in: Zone | None = None
    whole: "Card | None" = None
    values: dict[str, "FieldValue"] = field(default_factory=dict)

    @property
    def held(self) -> list["FieldValue"]:
        """What its fields hold, with lists taken apart."""
        values = self.values.values()
        return [item for value in values for item in (value if isinstance(value, tuple) else [value])]

    @property
    def own_start(self) -> dict[str, str]:
        """Its `starts_in` as a card file gives it, if that is not its kind's."""
        if self.starts_in is self.kind.starts_in:
            return {}
        return {"starts_in": self.starts_in.name if self.starts_in else "box"}


# Text and rules stay as their entries, so that faults in them can be placed.
FieldValue = int | bool | str | Card | Entry | tuple["FieldValue", ...] | None


@dataclass(frozen=True, eq=False)
class Board:
    """`drawing` has a character for each place in a grid that is drawn, and is otherwise empty."""

    zone: Zone
    entry: Entry
    drawing: list[str] = field(default_factory=list)

    @property
    def is_grid(self) -> bool:
        """Whether its spaces have rows and columns, as against being cards that are linked."""
        return "links" not in self.entry.values

    @property
    def grows(self) -> bool:
        return bool(self.entry.data.get("grows"))

    @property
    def shape(self) -> str:
        return self.entry.text_of("shape", "square") if self.is_grid else "links"

    @property
    def sides(self) -> tuple[tuple[int, int], ...]:
        return SIDES.get(self.shape, ())

    @property
    def tiles(self) -> str:
        """The kind that is laid on its spaces, if any is."""
        return self.entry.text_of("tiles")

    @property
    def given(self) -> tuple[str, ...]:
        """The fields that it gives to its spaces. Those of a plain grid are free to have their own `beyond`."""
        has_sides = "shape" in self.entry.values or bool(self.tiles)
        return ("neighbours", *("row", "column") * self.is_grid, *("beyond",) * has_sides)


@dataclass(frozen=True)
class Limits:
    lasting_effects: int = 128
    created: int = 100
    steps: int = 200_000_000
    decisions: int = 100_000


@dataclass
class ScreenLayout:
    """How a screen lays the game out."""

    hide: dict[str, Span] = field(default_factory=dict)
    show: dict[str, Span] = field(default_factory=dict)
    detail: dict[str, Span] = field(default_factory=dict)
    printed: dict[str, Span] = field(default_factory=dict)
    order: dict[str, Span] = field(default_factory=dict)
    centre: dict[str, Span] = field(default_factory=dict)
    piles: dict[str, Span] = field(default_factory=dict)
    dice: dict[str, Span] = field(default_factory=dict)
    marks: dict[str, Span] = field(default_factory=dict)
    crossed_out: dict[str, Span] = field(default_factory=dict)
    # Each names a value under `has`, `needs` and perhaps `each`.
    totals: list[dict[str, Span]] = field(default_factory=list)
    # By a card's id, a word, a field, a field and its number, or a kind.
    colours: dict[str, str] = field(default_factory=dict)
    icons: dict[str, str] = field(default_factory=dict)
    # Under `summary`, `goals`, `seats` and `scores`: each line's text, and its `if`.
    lines: dict[str, list[tuple[Span, Span | None]]] = field(default_factory=dict)

    @property
    def values_named(self) -> set[str]:
        in_totals = (name.text for total in self.totals for name in total.values())
        return {*self.show, *self.marks, *self.crossed_out, *in_totals}


@dataclass
class Spreadsheets:
    """How CSV and XLSX card files are read. The keys are names of sheets and headings, in small letters."""

    sheets: dict[str, Span] = field(default_factory=dict)
    columns: dict[str, Span] = field(default_factory=dict)
    plain_text: bool = False


@dataclass(frozen=True)
class PrintForm:
    """One way in which a kind is printed. `belongings` are kinds whose cards are listed on the one they name."""

    name: str
    size: Size | None = None
    show: tuple[str, ...] | None = None
    belongings: tuple[str, ...] = ()
    template: Span | None = None


@dataclass
class PrintPlan:
    version: str = ""
    forms: dict[str, list[PrintForm]] = field(default_factory=dict)
    # Markers for what the rules keep as numbers.
    tokens: list[Entry] = field(default_factory=list)


@dataclass(frozen=True)
class DeckPlan:
    """`section` has the rules for decks. Each deck is one of the `columns` of the cards, or one of the `files`."""

    section: Entry
    zone: str
    kind: str
    names: dict[str, Span]
    columns: list[str]
    files: list[SourceFile]


def deck_option(seat: int) -> str:
    return f"deck_{seat}"


@dataclass(eq=False)
class Manifest:
    name: str
    text: str
    span: Span
    player_counts: range
    limits: Limits
    kinds: dict[str, Kind]
    types: dict[str, WordType] = field(default_factory=dict)
    options: dict[str, Option] = field(default_factory=dict)
    boards: dict[str, Board] = field(default_factory=dict)
    # Seats after the players', for those who make choices but do not play.
    referees: list[str] = field(default_factory=list)
    # Whether a player picks the order of their own triggers that are due at once.
    order_triggers: bool = False
    table: ScreenLayout = field(default_factory=ScreenLayout)
    print_plan: PrintPlan = field(default_factory=PrintPlan)
    spreadsheets: Spreadsheets = field(default_factory=Spreadsheets)
    decks: DeckPlan | None = None
    # How names read in the text that a card gets from its rules. A later one takes the place of an earlier.
    phrases: list[tuple[Span, Entry]] = field(default_factory=list)
    house_rules: list[str] = field(default_factory=list)
    # What the game, and then each house rule that narrows it, says about the number of players.
    player_limits: list[Span] = field(default_factory=list)
    # Names whose declarations are at fault. Using one of them is no further mistake.
    unsure: set[str] = field(default_factory=set)

    @property
    def game(self) -> Kind:
        return self.kinds["game"]

    @property
    def zones(self) -> list[Zone]:
        return [zone for kind in self.kinds.values() for zone in kind.zones.values()]

    @property
    def components(self) -> dict[str, Kind]:
        return {name: kind for name, kind in self.kinds.items() if kind.is_component}

    @property
    def words(self) -> set[str]:
        """The named choices of all types and options."""
        types = [*self.types.values(), *(option.field.type for option in self.options.values())]
        return {word for type_ in types if isinstance(type_, WordType) for word in type_.members}

    @property
    def tiled_board(self) -> Board | None:
        return next((board for board in self.boards.values() if board.tiles), None)

    @property
    def edges(self) -> Field | None:
        """The field that lists the edges of a tile, if tiles have them."""
        edges = self.kinds[board.tiles].fields.get("edges") if (board := self.tiled_board) else None
        item = edges.type.item if edges and isinstance(edges.type, ListOf) else None
        return edges if item == NUMBER or isinstance(item, WordType) else None

    def is_deck(self, option: str) -> bool:
        """Whether the option says which deck list a seat takes."""
        return bool(self.decks) and option in map(deck_option, range(1, self.player_counts[-1] + 1))

    def board_of(self, kind: str) -> Board | None:
        return next((board for board in self.boards.values() if board.zone.holds == kind), None)

    def type_named(self, name: str) -> Type:
        if name in self.kinds and name != "game":
            return Thing(name)
        return self.types.get(name, UNKNOWN)
