"""Decides what to read of a player, a component or a zone, from its declaration and the role that it has."""

from collections.abc import Iterator
from dataclasses import replace

from rulewright.dsl.model.manifest import Field, Kind, Zone
from rulewright.dsl.model.tree import Constant, FieldOf, Give, Routine
from rulewright.dsl.model.types import NUMBER, PLAYER, YES_NO, ListOf, Thing, Type, WordType, includes_kind
from rulewright.engine.bots.learned.catalogue import RELATION_NAMES, Catalogue
from rulewright.engine.bots.learned.encodings import Encoding, numbers, one_of
from rulewright.engine.bots.learned.plan import ARGUMENT_BITS, OBSERVER, THIS_THING, UNTOLD, Form, Source
from rulewright.engine.bots.learned.readings import Depth, Reading, Role
from rulewright.engine.bots.learned.slots import PlanWriter
from rulewright.engine.bots.learned.survey import Attribute
from rulewright.engine.vm.memory import Pile, Rec, Seen, at

# A zone with more in it is only counted.
MOST_IN_DETAIL, MOST_BY_DESIGN, MOST_IN_SUPPLY = 20, 64, 6
MOST_PARTS = 4
MOST_MEASURES = 3
MOST_PARAMETERS = 3
# A larger map is seen only from the pieces on it.
SMALL_BOARD = 64
NUMBERS_A_TILE = 16
ITSELF = Reading(Source.ITSELF)
WHOLE_THING = (Source.ITSELF, Source.OF_KIND)
SAMENESS = one_of("none", "yes", "no")


class Describer:
    def __init__(self, catalogue: Catalogue, writer: PlanWriter) -> None:
        self.catalogue, self.writer, self.survey = catalogue, writer, catalogue.survey
        self.offsets, self.manifest = catalogue.layout.offsets, catalogue.game.manifest
        # The readings that an option is compared with, and what each is: a thing's printed field, or a word.
        self.yardsticks: list[tuple[str, Field | WordType]] = []
        self.compared: set[str] = set()
        self._kind_tables: dict[str, int] = {}

    def told(self, reading: Reading, form: Form, role: Role, encoding: Encoding) -> Reading:
        return replace(reading, name=role.name, form=form, slot=self.writer.slot(role, encoding))

    def of_kind(self, kind: str) -> Reading:
        """Gives a thing that may be of several kinds if it is of this one, and otherwise nothing."""
        if kind not in self._kind_tables:
            layout = self.catalogue.layout
            own = {at(thing) for thing, piece in layout.pieces.items() if piece.kind.name == kind}
            self._kind_tables[kind] = self.writer.store(int(a in own) for a in range(layout.fixed_end))
        return Reading(Source.OF_KIND, self._kind_tables[kind])

    def typed(
        self,
        reading: Reading,
        type_: Type,
        role: Role,
        depth: Depth = Depth.DESIGN,
        *,
        is_yardstick: bool = False,
    ) -> list[Reading]:
        """The readings that describe what this one gives."""
        if type_ is NUMBER:
            return [self.told(reading, Form.NUMBER, role, numbers())]
        if type_ is YES_NO:
            return [self.told(reading, Form.WORD, role, one_of("no", "yes"))]
        if type_ == PLAYER:
            return [self.told(reading, Form.PLAYER, role, one_of(*RELATION_NAMES))]
        if isinstance(type_, WordType):
            self.yardsticks += [(role.name, type_)] * is_yardstick
            told = [self.told(reading, Form.WORD, role, self.catalogue.words)]
            if reading.source is Source.FIELD and not role.is_mine and (mine := self._own_field(type_)):
                told.append(
                    self.told(replace(reading, most=mine), Form.LIKE_MINE, role / "like mine", SAMENESS)
                )
            return told
        if isinstance(type_, Thing) and type_.is_mixed:
            each = (r for k in type_.kinds for r in self.typed(self.of_kind(k), Thing(k), role / k, depth))
            return [replace(reading, name=role.name, form=Form.THING, child=self.writer.node(each))]
        if isinstance(type_, Thing):
            kind = self.manifest.kinds[type_.kind]
            depth = (
                Depth.DESIGN if self.catalogue.is_map(kind) and reading.source not in WHOLE_THING else depth
            )
            child = self._component(kind, role, depth, is_yardstick=is_yardstick)
            return [replace(reading, name=role.name, form=Form.THING, child=child)]
        if (part := self._listed_part(type_)) and any(self._readable(part, Depth.DETAIL)):
            nodes = [
                self._component(part, role / str(n + 1), max(depth, Depth.DETAIL)) for n in range(MOST_PARTS)
            ]
            listing = replace(reading, child=self.writer.store(nodes), most=MOST_PARTS)
            return [self.told(listing, Form.LIST, role / "count", numbers())]
        return []

    def attributes(self, kind: Kind, role: Role, depth: Depth) -> list[Reading]:
        readings, names = list[Reading](), dict[Attribute, str]()
        for attribute, name, reading, type_ in self._readable(kind, depth):
            readings += self.typed(
                reading, type_, role / name, depth.shallower, is_yardstick=kind.name == "game"
            )
            names[attribute] = (role / name).name
        # What the rules compare is likely to matter by how far apart it is.
        for pair in self.survey.compared:
            printed = [
                f
                for f in pair
                if isinstance(f, Field) and f.kind == kind.name and self.catalogue.is_printed(f)
            ]
            if len(printed) < 2 and all(attribute in names or attribute in printed for attribute in pair):
                readings += [self._printed(field, role) for field in printed]
                between = tuple(names.get(attribute) or (role / attribute.name).name for attribute in pair)
                gap = role / f"{pair[0].name} less {pair[1].name}"
                readings += self.typed(Reading(Source.DIFFERENCE, between=between), NUMBER, gap)
        for zone in kind.zones.values():
            readings += self._zone(zone, kind, role / zone.name, depth)
        return readings

    def _component(
        self,
        kind: Kind,
        role: Role,
        depth: Depth,
        *,
        is_yardstick: bool = False,
        is_one_of_many: bool = False,
        has_own_owner: bool = False,
    ) -> int:
        readings = self.attributes(kind, role, depth) if depth else []
        if has_own_owner:
            readings += self.typed(Reading(Source.FIELD, Rec.OWNER, Seen.EVERYONE), PLAYER, role / "owner")
        if is_yardstick:
            readings += [self._printed(field, role) for field in self._measures(kind)]
            self.yardsticks += [((role / field.name).name, field) for field in self._measures(kind)]
        elif role.is_option and depth >= Depth.DETAIL:
            readings += self._comparisons(kind, role)
        if self.catalogue.is_map(kind) and (role.is_mine or (role.is_option and depth)):
            sorts = [
                f"nearest {whose} {sort}" for sort in self.catalogue.standing for whose in RELATION_NAMES
            ]
            # The one reading fills all these slots, which lie in a row.
            readings += [self.told(ITSELF, Form.NEAREST, role / sort, numbers()) for sort in sorts][:1]
        if self.catalogue.is_map(kind) and not role.is_mine:
            readings.append(self.told(ITSELF, Form.DISTANCE, role / "distance", numbers()))
        design = 0 if self._grows(kind) else self.writer.slot(role, self.catalogue.designs(kind))
        return self.writer.node(readings, design, stands_apart=is_one_of_many and bool(readings))

    def _grows(self, kind: Kind) -> bool:
        """Whether these are the spaces of a map that grows, which differ only in what is on and around them."""
        return bool((board := self.manifest.board_of(kind.name)) and board.grows)

    def _printed(self, field: Field, role: Role) -> Reading:
        return Reading(Source.PRINTED, self.offsets[field], name=(role / field.name).name)

    def _measures(self, kind: Kind) -> list[Field]:
        fields = (
            f for f in kind.fields.values() if f in self.survey.measures and self.catalogue.is_printed(f)
        )
        return [field for field in fields if field.type is NUMBER or isinstance(field.type, WordType)][
            :MOST_MEASURES
        ]

    def _comparisons(self, kind: Kind, role: Role) -> list[Reading]:
        """How an option stands beside what the game, or the rule that asks, has singled out."""
        readings = []
        for field in self._measures(kind):
            readings.append(own := self._printed(field, role))
            for other in [name for name, measure in self.yardsticks if measure in (field, field.type)][
                -MOST_MEASURES:
            ]:
                beside, between = role / f"{field.name} beside {other}", (own.name, other)
                if field.type is NUMBER:
                    readings += self.typed(Reading(Source.DIFFERENCE, between=between), NUMBER, beside)
                else:
                    readings.append(
                        self.told(Reading(Source.SAMENESS, between=between), Form.WORD, beside, SAMENESS)
                    )
                self.compared.add(other)
            if field.type is not NUMBER and kind.is_component:
                readings += self.typed(Reading(Source.ALIKE, own.where), NUMBER, role / f"{field.name} alike")
        return readings

    def _readable(self, kind: Kind, depth: Depth) -> Iterator[tuple[Attribute, str, Reading, Type]]:
        settings = {option.field for option in self.manifest.options.values()}
        for field in kind.fields.values():
            if self.catalogue.is_printed(field):
                if depth >= Depth.DETAIL and self._listed_part(field.type):
                    yield field, field.name, Reading(Source.PRINTED, self.offsets[field]), field.type
            elif field in self.offsets and field not in settings and field.seen_by != "nobody":
                for cell, word in enumerate(field.per.members if field.per else [""]):
                    reading = Reading(Source.FIELD, self.offsets[field] + cell, Seen[field.seen_by.upper()])
                    yield field, f"{field.name} {word}".strip(), reading, field.type
        for value in self.survey.values:
            is_short = not isinstance(value.result, ListOf) or (
                depth is Depth.WHOLE and self._listed_part(value.result)
            )
            if (
                is_short
                and (arguments := self._arguments(value, kind)) is not None
                and self._tells_more(value)
            ):
                entry = self.catalogue.program.entries[value]
                yield value, f"{value.name}()", Reading(Source.CALL, entry, arguments), value.result

    def _listed_part(self, type_: Type) -> Kind | None:
        item = type_.item if isinstance(type_, ListOf) else None
        kind = self.manifest.kinds.get(item.kind) if isinstance(item, Thing) else None
        return kind if kind and kind.part else None

    def _tells_more(self, value: Routine) -> bool:
        """Whether it says anything that the fields and the design do not."""
        match value.body:
            case (Give(value=FieldOf(holder=holder)),) if not isinstance(holder, FieldOf):
                return value in self.catalogue.modified
            case (Give(value=Constant()),):
                return value in self.catalogue.modified
        return value not in self.catalogue.printed

    def _arguments(self, value: Routine, kind: Kind) -> int | None:
        """How to ask the value about one of this kind, if the observer and its zones can fill the other places."""
        codes = []
        for type_ in (parameter.type for parameter in value.parameters):
            if (is_it := includes_kind(type_, kind.name)) or type_ == PLAYER:
                codes.append(THIS_THING if is_it else OBSERVER)
            elif zone := self.survey.lists.get(type_):
                codes.append(self.offsets[zone])
            else:
                return None
        is_about_it = THIS_THING in codes if kind.name != "game" else not codes
        most = MOST_PARAMETERS if value.result in (NUMBER, YES_NO) else 1
        fits = is_about_it and len(set(codes)) == len(codes) <= most
        return sum(code << ARGUMENT_BITS * place for place, code in enumerate(codes)) if fits else None

    def _own_field(self, type_: WordType) -> int:
        """The offset of the players' field of this type, if each can see their own."""
        fields = self.manifest.kinds["player"].fields.values()
        return next(
            (self.offsets[f] for f in fields if f.type == type_ and not f.per and f.seen_by != "nobody"), 0
        )

    def _zone(self, zone: Zone, holder: Kind, role: Role, depth: Depth) -> list[Reading]:
        kind, screen, offset = self.manifest.kinds[zone.holds], self.manifest.table, self.offsets[zone]
        counting = self.told(Reading(Source.ITSELF, offset), Form.ZONE, role / "count", numbers())
        is_shared, is_open = holder.name == "game", zone.seen_by == "everyone"
        if self.manifest.board_of(kind.name) and zone is kind.starts_in:
            tiles = len(self.catalogue.cards[kind.name])
            is_read = tiles <= SMALL_BOARD or not (self.catalogue.is_map(kind) or self._grows(kind))
            return [replace(counting, child=self._tiles(kind, role), most=tiles)] if is_read else []
        readings = []
        if zone in self.survey.tops and is_open and is_shared:
            top = Reading(Source.FIELD, offset + Pile.TOP, Seen.EVERYONE)
            readings = self.typed(top, Thing(kind.name), role / "top", Depth.OUTLINE, is_yardstick=True)
        # What the table puts away matters only for what it tells of the ones that are still hidden.
        is_put_away = zone.name in screen.hide or zone.name in screen.piles
        is_telling = kind.name in self.catalogue.layout.hideable and (self.survey.has_bluffing or not is_open)
        is_remote = depth <= Depth.OUTLINE and holder.name == "player"
        is_closed = zone.seen_by == "nobody" and ListOf(Thing(kind.name)) not in self.survey.revealed
        if is_closed or is_remote or (is_put_away and not is_telling):
            return [*readings, counting]
        is_supply = zone is kind.starts_in and is_shared and is_open
        is_idle = bool(kind.active_in) and zone not in kind.active_in and is_open and not is_shared
        is_inert = is_put_away or is_supply or is_idle or zone.seen_by == "nobody"
        inner = Depth.DESIGN if is_inert or depth <= Depth.OUTLINE else Depth.OUTLINE
        child = self._component(kind, role, inner, is_one_of_many=True, has_own_owner=zone.keeps_owner)
        most = (
            MOST_IN_SUPPLY
            if is_supply
            else MOST_IN_DETAIL
            if self.writer.has_steps(child)
            else MOST_BY_DESIGN
        )
        # The one that a field names is described there.
        named = next((self.offsets[f] for f in holder.fields_naming(kind) if self.catalogue.is_open(f)), 0)
        return [*readings, replace(counting, child=child, most=most, detail=named)]

    def _tiles(self, kind: Kind, role: Role) -> int:
        """A board is read tile by tile: each fact has a token for each tile that it can be about."""
        readings = []
        for reading in self.attributes(kind, role, Depth.OUTLINE):
            if reading.slot and reading.source is not Source.CALL:
                encoding = self.writer.slots[reading.name].encoding
                values = tuple(encoding.tokens)[: NUMBERS_A_TILE if encoding is numbers() else None]
                slot = self.writer.slot(
                    Role(f"{reading.name} by tile"), self.catalogue.by_design(kind, values)
                )
                readings.append(replace(reading, slot=slot, stride=len(values)))
        return self.writer.node(readings, UNTOLD)
