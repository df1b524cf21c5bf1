"""Works out every face of a game: which of a card's words go where, and in what colours."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulewright.dsl.diagnostics import printable
from rulewright.dsl.model.manifest import Board, Card, Field, FieldValue, Kind, PrintForm, Size
from rulewright.dsl.model.types import EFFECT, NUMBER, STEPS, YES_NO, WordType
from rulewright.dsl.phrases import spaced
from rulewright.dsl.reading.print_plan import read_size
from rulewright.dsl.source import Entry, column_letters
from rulewright.dsl.wording.cards import MISSING
from rulewright.engine.game import Game, Settings
from rulewright.engine.inspection.printed import PrintedCards
from rulewright.workbench.export.printing import maps
from rulewright.workbench.export.printing.artwork import Artwork
from rulewright.workbench.export.printing.dice import Dice
from rulewright.workbench.export.printing.faces import Badge, Design, Face, Item, Section, Square, unfolded
from rulewright.workbench.export.printing.inks import ink, ink_of_kind
from rulewright.workbench.export.quantities import printed_copies
from rulewright.workbench.looks import Looks, name_of_value, traits

FORM_SIZES: dict[str, Size] = {"sheet": (190, 127), "token": (18, 18), "standee": (25, 40), "board": (20, 20)}
LINKED_SPACE: Size = (30, 30)


class DesignMaker:
    def __init__(self, game: Game, options: Settings, card_size: Size, artwork: Artwork) -> None:
        self.checked, self.card_size, self.artwork = game.checked, card_size, artwork
        self.manifest = game.checked.manifest
        self.printed, self.looks = PrintedCards(game, options), Looks(self.manifest.table)
        self.copies = printed_copies(game.checked, options)
        self.dice = Dice(game.checked, options)
        # For a number field: in each field that holds a word, the words of the cards that have that number.
        self._sorts_with: dict[Field, dict[str, set[FieldValue]]] = {}
        # As they are written, which keeps a designer's sets together.
        self.cards = sorted(
            game.checked.catalogue.cards.values(),
            key=lambda card: (card.span.file.path, card.span.line, _numbers(card)),
        )

    def designs(self) -> list[Design]:
        found: list[Design] = []
        for kind in self.manifest.components.values():
            for form in self._forms(kind):
                if form.name == "none":
                    continue
                board = self.manifest.board_of(kind.name) if form.name == "card" else None
                if board and not board.grows:
                    template = form.template if board.is_grid else None
                    found.append(Design(self._board(board, form), 1, board.zone.span, template))
                if not (board and board.is_grid):
                    cards = filter(self.copies.get, self._cards_of(kind.name))
                    found += (
                        Design(self._face(c, form), self.copies[c], c.span, form.template) for c in cards
                    )
        return found + [self._token(entry) for entry in self.manifest.print_plan.tokens]

    def _forms(self, kind: Kind) -> list[PrintForm]:
        usual = PrintForm("die" if kind.name in self.manifest.table.dice else "card")
        return self.manifest.print_plan.forms.get(kind.name, [usual])

    def _cards_of(self, kind: str) -> list[Card]:
        return [card for card in self.cards if card.kind.name == kind]

    def _face(self, card: Card, form: PrintForm) -> Face:
        kind, names = card.kind, _names(card)
        shown, board = self._shown(kind, form), self.manifest.tiled_board
        laid_on = board if board and board.tiles == kind.name and form.name == "card" else None
        shown = [field for field in shown if not (laid_on and field.name in maps.DRAWN_FIELDS)]
        apart = [field for field in shown if not _is_badge(field) and self._has_section(card, field, form)]
        item = self._item(card, shown, apart)
        drawn = self.printed.symbol(card) if form.name in ("token", "standee") else ""
        sections = [self._section(card, field) for field in apart]
        if form.show is None:
            sections = [s for s in sections if not all(i.name and i.name in item.text for i in s.items)]
        sections += (self._belongings(card, self.manifest.kinds[other]) for other in form.belongings)
        face = Face(
            card.id,
            kind.name,
            form.name,
            self._cut_size(form.name, form.size),
            item.name,
            ink(self.looks.colour(*names)) or ink_of_kind(self.manifest, kind.name),
            self.looks.icon(card.id) or drawn or self.looks.icon(*names, kind.name),
            item.text,
            item.badges,
            tuple(section for section in sections if section.items),
            self.printed.fields(card),
            art=self.artwork.picture(card.id),
            back_colour=ink_of_kind(self.manifest, kind.name),
            back_art=self.artwork.picture(f"backs/{kind.name}"),
            sides=self.dice.sides(item.name, card) if form.name == "die" else None,
        )
        return (
            maps.as_tile(face, card, laid_on, self._tile_size(kind.name), self.checked) if laid_on else face
        )

    def _cut_size(self, form: str, given: Size | None) -> Size:
        size = given or FORM_SIZES.get(form, self.card_size)
        return unfolded(size) if form == "standee" else size

    def _has_section(self, card: Card, field: Field, form: PrintForm) -> bool:
        """A card's text stands for its steps and effects, unless they are asked for or say what they are called."""
        if field.type not in (STEPS, EFFECT) or not (writing := self.checked.writings.get((card, field))):
            return True
        if (card, card.kind.fields["text"]) not in self.checked.writings:
            return form.show is not None
        is_asked_for = form.show is not None and self.printed.writing(card, field.name) != MISSING
        return is_asked_for or bool(writing.wording.pieces)

    def _tile_size(self, kind: str) -> Size:
        sizes = (form.size for form in self._forms(self.manifest.kinds[kind]) if form.name == "card")
        return next(sizes, None) or (maps.TILE_WIDTH, maps.TILE_WIDTH)

    def _shown(self, kind: Kind, form: PrintForm) -> list[Field]:
        if form.show is not None:
            return [kind.fields[name] for name in form.show]
        # A card's text already stands for its effect.
        return [f for f in kind.fields.values() if f.name not in ("name", "effect") and not f.per]

    def _item(self, card: Card, shown: list[Field], apart: Sequence[Field] = ()) -> Item:
        """Its name, text and badges. A kind's stand-in text gives way to the fields that are shown.

        Its rules always print: in its text, if they are not among the fields that print `apart`.
        """
        badges = (self._badge(card, field) for field in shown if _is_badge(field))
        name, label = self.printed.writing(card, "name"), self.printed.label(card)
        return Item(
            # A label that adds to the name is for menus, and repeats what the face shows anyway.
            name if name in label else label,
            self.printed.text(card, card.kind.fields["text"] in shown, apart),
            tuple(filter(None, badges)),
        )

    def _badge(self, card: Card, field: Field) -> Badge | None:
        value = card.values.get(field.name)
        is_unset = value == self.checked.catalogue.defaults.get(field)
        # What is only kept track of in play has no place in print.
        if value is None or value is False or (is_unset and field in self.checked.assigned):
            return None
        if is_unset and value == 0 and field.default and not self._applies(field, card):
            return None
        own = name_of_value(field.name, value)
        text = "" if value is True else spaced(str(value))
        icon, colour = self.looks.icon(field.name), ink(self.looks.colour(own, field.name))
        return Badge(printable(field.label), text, field.type == NUMBER, self.looks.icon(own), icon, colour)

    def _applies(self, field: Field, card: Card) -> bool:
        """A number does not, if the card is of a sort that never has it, though other cards do."""
        if field not in self._sorts_with:
            sorting = [f for f in card.kind.fields.values() if isinstance(f.type, WordType) and not f.per]
            having = [other for other in self._cards_of(card.kind.name) if other.values.get(field.name)]
            self._sorts_with[field] = {f.name: {other.values[f.name] for other in having} for f in sorting}
        sorts = self._sorts_with[field]
        return all(card.values[name] in words for name, words in sorts.items() if words)

    def _section(self, card: Card, field: Field) -> Section:
        value = card.values.get(field.name)
        values = value if isinstance(value, tuple) else (value,)
        items: tuple[Item, ...] = ()
        if field.is_writing:
            text = "" if field.name == "text" else self.printed.writing(card, field.name)
            items = (Item("", text),) if text else ()
        elif others := [other for other in values if isinstance(other, Card)]:
            items = tuple(map(self._mention, others))
        elif value:
            items = (Item("", ", ".join(spaced(str(one)) for one in values)),)
        return Section(printable(field.label), items)

    def _mention(self, card: Card) -> Item:
        """A part is its label. A card with no face of its own is given in full, and any other is named."""
        label = self.printed.label(card)
        if card.kind.part:
            return Item("", " ".join(filter(None, (label, self.printed.writing(card, "text")))))
        form, *_ = self._forms(card.kind)
        return self._item(card, self._shown(card.kind, form)) if form.name == "none" else Item(label)

    def _belongings(self, owner: Card, kind: Kind) -> Section:
        links = kind.fields_naming(owner.kind)
        own = (
            card for card in self._cards_of(kind.name) if any(card.values.get(f.name) is owner for f in links)
        )
        shown = self._shown(kind, self._forms(kind)[0])
        return Section(spaced(kind.name), tuple(self._item(card, shown) for card in own))

    def _board(self, board: Board, form: PrintForm) -> Face:
        usual = self._tile_size(board.tiles) if board.tiles else FORM_SIZES["board"]
        width, height = square_size = (
            maps.size_on(board, form.size or usual) if board.is_grid else LINKED_SPACE
        )
        zone, kind = board.zone, self.manifest.kinds[board.zone.holds]
        shown = [field for field in self._shown(kind, form) if field.name not in board.given]
        spaces = [card for card in self.checked.catalogue.cards.values() if card.kind is kind]
        # Linked spaces print as cards too, which have room for their words.
        linked = (self._square(Square(0, 0, self.printed.writing(s, "name")), s, []) for s in spaces)
        face = Face(
            zone.name,
            zone.holds,
            "board",
            (width * max(map(len, board.drawing), default=0), height * len(board.drawing)),
            printable(zone.label),
            ink_of_kind(self.manifest, zone.holds),
            squares=tuple(self._squares(board, spaces, shown) if board.is_grid else linked),
            square_size=square_size,
            shape=board.shape,
        )
        if not board.is_grid:
            return maps.as_linked(face, board, spaces)
        return maps.as_hexes(face) if board.shape == "hex" else face

    def _squares(self, board: Board, spaces: list[Card], shown: list[Field]) -> Iterator[Square]:
        placed = {(space.values["row"], space.values["column"]): space for space in spaces}
        for row, line in enumerate(board.drawing):
            for column, drawn in enumerate(line):
                if space := placed.get((row + 1, column + 1)):
                    item, is_named = self._item(space, shown), "name" in board.entry["legend"][drawn].values
                    badges = (f"{badge.label} {badge.text}".strip() for badge in item.badges)
                    words = [*[item.name] * is_named, *badges, item.text]
                    yield self._square(
                        Square(row, column, f"{column_letters(column + 1)}{row + 1}"), space, words
                    )
                elif not drawn.isspace():
                    yield Square(row, column)

    def _square(self, square: Square, space: Card, words: list[str]) -> Square:
        names, text = _names(space), "\n".join(filter(None, words))
        return replace(square, text=text, icon=self.looks.icon(*names), colour=ink(self.looks.colour(*names)))

    def _token(self, entry: Entry) -> Design:
        name = printable(entry.text_of("name"))
        colour, icon = ink(entry.text_of("colour", "grey")), printable(entry.text_of("icon"))
        form = entry.text_of("as", "token")
        sides = self.dice.sides(name) if form == "die" else None
        face = Face(
            name,
            "token",
            form,
            self._cut_size(form, read_size(entry.text_of("size"))),
            name,
            colour,
            icon,
            sides=sides,
        )
        return Design(face, entry.data.get("copies", 1), entry["name"].span)


def _is_badge(field: Field) -> bool:
    return field.type in (NUMBER, YES_NO) or isinstance(field.type, WordType)


def _names(card: Card) -> list[str]:
    """Its id, then its words, the cards that it names and what it says yes to."""
    given = ((name, card.values.get(name)) for name in card.kind.fields)
    return [card.id, *traits((name, value.id if isinstance(value, Card) else value) for name, value in given)]


def _numbers(card: Card) -> list[int]:
    return [value for value in card.values.values() if isinstance(value, int)]
