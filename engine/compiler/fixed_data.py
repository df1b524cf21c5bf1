"""Builds the words that never change, and the state before anything has happened."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from zlib import crc32

import numpy as np

from rulewright.dsl.checking.reactions import opening_questions
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.manifest import Card, Field, FieldValue
from rulewright.dsl.model.tree import Action, Hook, Local, Operation, Raise, Routine, Until
from rulewright.dsl.model.types import STEPS
from rulewright.dsl.model.walking import conjuncts, walk
from rulewright.dsl.reading.boards import all_distances
from rulewright.dsl.source import Entry, Span
from rulewright.engine.compiler.layout import Layout, Piece, is_pinned
from rulewright.engine.compiler.marks import Label
from rulewright.engine.vm.knowledge import EVERYONE
from rulewright.engine.vm.memory import (
    IN_FIXED,
    IS_ACTIVE,
    KEEPS_OWNER,
    LENGTH_BITS,
    LISTENER_WIDTH,
    LUCK_WIDTH,
    NEVER_USED,
    OPTION_WIDTH,
    STREAM,
    THING,
    Bound,
    Head,
    IntArray,
    Pile,
    Print,
    Rec,
    Seen,
    at,
)

STAGES = ("set to", "multiply by", "divide by", "add", "at most", "at least", "include", "exclude")
STACK_WORDS = 4096
# A steps field holds the address of these: its code, the code of its `can`, and the events that it includes.
RUN, TEST, INCLUDES = range(3)

SlotKey = tuple[Routine | str, str]


@dataclass
class Entries:
    """The places where a hook's code starts. Only an action has the last two."""

    fire: Label = field(default_factory=Label)
    perform: Label | None = None
    advice: Label | None = None


@dataclass(frozen=True)
class Column:
    """Where a value's answers are, from each component's record. `span` is what fails if it is asked of none."""

    offset: int
    span: Span


class FixedData:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.game = layout, layout.game
        self.words: list[int | Label] = [0] * layout.fixed_end
        self.labels: dict[object, Label] = defaultdict(Label)
        self.event_numbers = {event: number for number, event in enumerate(self.game.events.values())}
        self.boards: dict[str, int] = {}
        self._every: dict[str, int] = {}
        self._stored: dict[tuple[int | Label, ...], int] = {}

        self.hooks: dict[SlotKey, list[Hook]] = {}
        for hook in sorted(self.game.hooks, key=_firing_order):
            self.hooks.setdefault(slot_key(hook), []).append(hook)
        # Effects that every seat and `none` have, each with the hidden cards' reactions that it stands in for.
        self.stand_ins: dict[Hook, list[Hook]] = {}
        if layout.hides_effects:
            self.hooks = {key: list(self._with_stand_ins(hooks)) for key, hooks in self.hooks.items()}
        self.slots = {key: layout.records_end + index for index, key in enumerate(self.hooks)}
        self.always_modified = {hook.target for hook in self.game.standing_hooks if hook.form == "modify"}
        # Leaving out the call would leave out noting that an unseen card might have modified it.
        self.always_modified |= {hook.target for hook in self.game.hooks if layout.secrecy.hidden_zones(hook)}
        # Whatever an effect or a limit looks out for.
        self.watched = {target for target, _ in self.slots}
        self.watched |= {hook.limit.period for hook in self.game.hooks if hook.limit}
        self.entries: dict[Hook, Entries] = {}
        self.rows = {hook: self._hook_row(hook) for hooks in self.hooks.values() for hook in hooks}

        self._spares = {piece for spares in layout.spares.values() for piece in spares}
        self.stocks = {kind: self._stock(kind) for kind in sorted(layout.mortal | layout.faces.keys())}
        for piece in (*layout.pieces.values(), *layout.patterns.values()):
            self._print(piece)
        for place in layout.places.values():
            held = self.game.manifest.kinds.get(place.zone.holds)
            self.words[place.address + Pile.HOLDER] = place.holder.value
            self.words[place.address + Pile.SEEN_BY] = Seen[place.zone.seen_by.upper()]
            is_active = bool(held and place.zone in held.active_in)
            self.words[place.address + Pile.TRAITS] = (
                IS_ACTIVE * is_active + KEEPS_OWNER * place.zone.keeps_owner
            )
            self.words[place.address + STREAM] = crc32(f"{place.holder.name}.{place.zone.name}".encode())
        self._bounds()
        self.columns: dict[Routine, Column] = {}

    def store(self, words: Iterable[int | Label]) -> int:
        """The address of these words, which are added if they are not there already."""
        key = tuple(words)
        if key not in self._stored:
            self._stored[key] = len(self.words)
            self.words += key
        return self._stored[key]

    def list_of(self, items: Iterable[int]) -> int:
        listed = list(items)
        return IN_FIXED + (self.store(listed) << LENGTH_BITS) + len(listed)

    def every(self, kind: str) -> int:
        """The list of all of a kind. It is made once, as each of thousands of cards may ask for it."""
        if kind not in self._every:
            self._every[kind] = self.list_of(piece.value for piece in self.layout.all_of(kind))
        return self._every[kind]

    def board_row(self, kind: str) -> int:
        """The address of a board's row, which is made when it is first needed."""
        if kind not in self.boards:
            tiles = [piece for piece in self.layout.components if piece.kind.name == kind]
            for number, tile in enumerate(tiles, 1):
                self.words[at(tile.value) + Print.NUMBER] = number
            self.boards[kind] = len(self.words)
            self.words += [
                len(tiles),
                self.layout.offsets[self.game.manifest.kinds[kind].fields["neighbours"]],
            ]
            self.words += all_distances([tile.card for tile in tiles if tile.card])
        return self.boards[kind]

    def bound(self, bound: Bound) -> int:
        word = self.words[bound]
        assert isinstance(word, int)
        return word

    def finish(self, widest_frame: int, *, rehearses: bool) -> IntArray:
        self.words[Bound.ARENA] = (
            self.bound(Bound.STACK_LIMIT) + 3 * widest_frame + LUCK_WIDTH * len(self.layout.players)
        )
        self.words[Bound.ARENA_END] = self.bound(Bound.ARENA) + 16_000 + 16 * len(self.layout.components)
        # A rehearsal keeps a copy of all that lies below the stack among the lists.
        self.words[Bound.ARENA_END] = self.bound(Bound.ARENA_END) + rehearses * self.bound(Bound.STACK)
        return np.array([w.address if isinstance(w, Label) else w for w in self.words], dtype=np.int64)

    def first_state(self) -> IntArray:
        """Every component but the spares exists, and is in no zone yet."""
        layout = self.layout
        state = np.zeros(self.bound(Bound.ARENA_END), dtype=np.int64)
        last_slot = self.bound(Bound.LAST_SLOT)
        state[layout.records_end : last_slot + 1] = last_slot + 1
        state[Head.DECISION_LIMIT] = -1
        state[Head.ARENA_TOP] = self.bound(Bound.ARENA)
        state[Head.QUESTIONS_TOP] = self.bound(Bound.QUESTIONS)
        for player in layout.players:
            state[at(player.value) + Rec.OWNER] = player.value
        for piece in (layout.game_piece, *layout.players, *layout.components):
            state[at(piece.value) + Rec.KNOWN] = EVERYONE
            if piece in self._spares:
                state[at(piece.value) + Rec.PREVIOUS] = NEVER_USED
                continue
            for offset, word in self._first_words(piece).items():
                state[at(piece.value) + offset] = word
                if word >= THING and at(word) < layout.records_end:
                    state[at(word) + Rec.PINS] += 1
        state[at(layout.game_piece.value) + layout.offsets[self.game.start_player]] = layout.players[0].value
        return state

    def _first_words(self, piece: Piece) -> dict[int, int]:
        """Its changing fields as they start, by offset."""
        layout, words = self.layout, dict[int, int]()
        for declared in layout.changing.intersection(piece.kind.fields.values()):
            words |= dict.fromkeys(self._cells(declared), self._encode(self._given(piece, declared), piece))
        if piece.card and (face := layout.faces.get(piece.kind.name)):
            words |= dict.fromkeys((face, face + 1), at(layout.patterns[piece.card].value))
        return words

    def _cells(self, declared: Field) -> range:
        first = self.layout.offsets[declared]
        return range(first, first + (len(declared.per.members) if declared.per else 1))

    def _stock(self, name: str) -> int:
        """A copy takes those of the changing fields that some card has printed on it."""
        layout, catalogue, kind = self.layout, self.game.catalogue, self.game.manifest.kinds[name]
        face, changing = layout.faces.get(name, 0), [f for f in kind.fields.values() if f in layout.changing]
        cards = [card for card in catalogue.cards.values() if card.kind is kind]
        printed = [f for f in changing if any(c.values[f.name] != catalogue.defaults[f] for c in cards)]
        lists = (
            [piece.value for piece in layout.spares.get(name, ())],
            [cell for declared in changing if is_pinned(declared.type) for cell in self._cells(declared)],
            range(face, layout.fields_end[kind]),
            [face, *(layout.offsets[declared] for declared in printed)],
        )
        return self.store([face, *map(self.list_of, lists)])

    def _with_stand_ins(self, hooks: list[Hook]) -> Iterator[Hook]:
        for (is_reaction, _), grouped in groupby(hooks, lambda hook: (self.is_reaction(hook), hook.priority)):
            run = list(grouped)
            yield from run
            if is_reaction:
                this, me = replace(run[0].this), replace(run[0].me)
                stand_in = replace(run[0], this=this, me=me, card=None, condition=None, body=(), limit=None)
                self.stand_ins[stand_in] = run
                yield stand_in

    def can_refuse(self, event: Routine) -> bool:
        return bool(event.needs) or (event, "forbid") in self.slots

    def is_reaction(self, hook: Hook) -> bool:
        """Whether it is that of a card which may lie unseen, and starts by asking something."""
        is_hidden = bool(self.layout.secrecy.hidden_zones(hook))
        return (
            is_hidden and hook.form in ("instead", "before", "after") and bool(opening_questions(hook.body))
        )

    def _bounds(self) -> None:
        layout, limits = self.layout, self.game.manifest.limits
        printed = sum(
            hook.card.copies if hook.card else 1 for hook in set(self.rows) - set(self.game.lasting)
        )
        for kind in layout.faces:
            hooks = Counter(hook.card for hook in self.rows if hook.card and hook.card.kind.name == kind)
            printed += len(layout.all_of(kind)) * max(hooks.values(), default=0)
        printed += len(self.stand_ins) * (1 + len(layout.players))
        lasting = limits.lasting_effects * self._widest_until()
        last_slot = layout.records_end + len(self.slots)
        questions = last_slot + 1 + LISTENER_WIDTH * (printed + lasting)
        stack = questions + OPTION_WIDTH * (1000 + 2 * len(layout.components) + 2 * len(layout.players))
        for bound, value in {
            Bound.RECORDS_END: layout.records_end,
            Bound.LAST_SLOT: last_slot,
            Bound.QUESTIONS: questions,
            Bound.STACK: stack,
            Bound.STACK_LIMIT: stack + STACK_WORDS,
            Bound.FIRST_SEAT: layout.players[0].value,
            Bound.SEAT_WIDTH: layout.widths[layout.players[0].kind],
            Bound.COMPONENTS: self.list_of(piece.value for piece in layout.components),
            Bound.SEATINGS: self.store(
                p.value for n in range(len(layout.players)) for p in layout.players[: n + 1] * 2
            ),
            Bound.STEP_LIMIT: limits.steps,
            Bound.SPARES: self.list_of(sorted(piece.value for piece in self._spares)) if self._spares else 0,
        }.items():
            self.words[bound] = value

    def _widest_until(self) -> int:
        """The most listeners that one lasting effect takes."""
        game = self.game
        steps = walk((game.bodies, *(probe.body for probe in game.probes.values())) if game.lasting else ())
        return max((len(s.hooks) + len(s.endings) for s in steps if isinstance(s, Until)), default=0)

    def _hook_row(self, hook: Hook) -> int:
        entries = self.entries[hook] = Entries()
        if isinstance(hook.target, Action):
            entries.perform, entries.advice = Label(), Label() if hook.target.advice else None
        slot = self.slots[slot_key(hook)]
        routines = entries.perform or 0, entries.advice or 0
        return self.store([entries.fire, slot, is_mine_only(hook), hook.priority, *routines, hook.outlasts])

    def _given(self, piece: Piece, declared: Field) -> FieldValue:
        return piece.card.values[declared.name] if piece.card else self.game.catalogue.defaults[declared]

    def _encode(self, value: FieldValue, holder: Piece) -> int:
        if isinstance(value, tuple):
            return self.list_of([self._encode(item, holder) for item in value])
        if isinstance(value, Card) and value.whole:
            return self.layout.copies[value][holder.copy].value
        assert not isinstance(value, Entry)
        return self.layout.encode(value)

    def _print(self, piece: Piece) -> None:
        layout, record, card = self.layout, at(piece.value), piece.card
        self.words[record + STREAM] = crc32(piece.name.encode())
        self.words[record + Print.WHOLE] = (
            layout.copies[card.whole][piece.copy].value if card and card.whole else piece.value
        )
        if piece in layout.players:
            self.words[record + Print.NUMBER] = layout.players.index(piece) + 1
        if card is None:
            return
        kind = piece.kind.name
        self.words[record + Print.DESIGN] = self._design(piece, card)
        self.words[record + Print.FIELDS_END] = layout.fields_end[piece.kind]
        if kind in layout.designs:
            self.words[record + layout.designs[kind]] = layout.copies[card][0].value
        if piece is layout.patterns.get(card):
            words = self._first_words(piece)
            start = self.store(words.get(offset, 0) for offset in range(layout.fields_end[piece.kind]))
            self.words[record + Print.NUMBER] = start
        elif kind in self.stocks:
            self.words[record + Print.NUMBER] = -self.stocks[kind]
            if kind in layout.faces:
                return
        rows: list[int] = []
        for declared in piece.kind.fields.values():
            writing = self.game.writings.get((card, declared))
            rows += [self.rows[hook] for hook in writing.hooks] if writing else []
            if declared.type == STEPS:
                self.words[record + layout.offsets[declared]] = self.steps_entry(
                    writing.steps if writing else None
                )
            elif declared in layout.offsets and declared not in layout.changing:
                self.words[record + layout.offsets[declared]] = self._encode(
                    card.values[declared.name], piece
                )
        self.words[record + Print.HOOKS] = self.list_of(rows)

    def _design(self, piece: Piece, card: Card) -> int:
        """Where the design is a word of the state, all of the kind may prove to be interchangeable."""
        layout, kind = self.layout, piece.kind
        if kind.name in layout.secretly_marked:
            return 0
        if kind.name not in layout.faces:
            return at(layout.copies[card][0].value) if card.copies > 1 and not kind.zones else 0
        if piece is layout.patterns.get(card):
            return at(piece.value)
        return self.stocks[kind.name] + (piece in self._spares and kind.name in self.game.told_from_created)

    def steps_entry(self, steps: Routine | None) -> int:
        """What a field of steps holds. All that are blank share one entry."""
        raised = [step.call.routine for step in walk(steps.body if steps else ()) if isinstance(step, Raise)]
        includes = self.list_of(self.event_numbers[event] for event in raised)
        return self.store([self.labels[steps], self.labels[steps, "can"], includes])


def slot_key(hook: Hook) -> SlotKey:
    return hook.target.window if isinstance(hook.target, Action) else hook.target, hook.form


def _firing_order(hook: Hook) -> tuple[int, bool, int, str, int]:
    verb, operand = hook.change or ("set to", None)
    # A plain no is applied last, and so beats a yes.
    says_no = verb == "set to" and getattr(operand, "value", None) is False
    stage = STAGES.index("add" if verb == "subtract" else verb)
    # The last `set to` stands, so there the highest priority comes last.
    rank = hook.priority if hook.change and verb == "set to" else -hook.priority
    return stage, says_no, rank, hook.source, hook.span.start


def is_mine_only(hook: Hook) -> bool:
    """Whether the hook can only apply when its first argument is, or belongs to, its `me`."""
    if isinstance(hook.target, Action):
        return True
    if hook.form not in ("modify", "forbid") or not hook.target.parameters:
        return False
    for test in conjuncts(hook.condition):
        if isinstance(test, Operation) and test.name == BuiltIn.IS:
            sides = [
                side.operands[0] if isinstance(side, Operation) and side.name == BuiltIn.OWNER else side
                for side in test.operands
            ]
            if {side.variable for side in sides if isinstance(side, Local)} == {
                hook.me,
                hook.target.parameters[0],
            }:
                return True
    return False
