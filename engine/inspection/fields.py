"""A close look at the fields of one player or component, or of the game, as a seat knows them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from rulewright.dsl.model.manifest import Field
from rulewright.dsl.model.types import NUMBER
from rulewright.engine.compiler.layout import Piece
from rulewright.engine.game import Match
from rulewright.engine.match.editing import cells_of, holder_named, holders_of, places_for, words_for
from rulewright.engine.match.progress import IllegalChoice
from rulewright.engine.view.views import Observer
from rulewright.engine.view.wording import Wording, viewer_of
from rulewright.engine.vm.memory import at

MOST_CHANGES = 5
FURTHEST_BACK = 150


@dataclass(frozen=True)
class Cell:
    """`words` are what it can be set to, or None for any number. `now` is None if the seat does not know it."""

    words: list[str] | None
    now: str | None


@dataclass(frozen=True)
class Editable:
    """The fields that an edit can set, the zones that it can move to, and by kind all that could be edited instead."""

    fields: dict[str, Cell]
    zones: list[str]
    kinds: dict[str, list[str]]


@dataclass(frozen=True)
class Change:
    """`log` is what the seat read at the time."""

    before: str
    after: str
    log: tuple[str, ...]


@dataclass(frozen=True)
class FieldHistory:
    """`about` is the designer's text. `changes` are the latest, newest first, or None if play never changes it."""

    about: str
    changes: list[Change] | None


def editable(match: Match, seat: int | None, id_: str) -> Editable:
    machine, wording = match.machine, Wording(match.machine, viewer_of(seat))
    holder = holder_named(machine, match.true_id(id_, seat))
    kinds: dict[str, list[str]] = {}
    for piece in holders_of(machine).values():
        kinds.setdefault(piece.kind.name, []).append(piece.name)
    cells = {name: _cell(wording, holder, *cell) for name, cell in cells_of(machine, holder).items()}
    return Editable(cells, list(places_for(machine, holder)), kinds)


def _cell(wording: Wording, holder: Piece, field: Field, offset: int) -> Cell:
    word = wording.word(at(holder.value) + offset)
    seen = wording.knows(holder.value) and wording.sees(field, holder.value)
    if field.type == NUMBER:
        return Cell(None, str(word) if seen else None)
    now = wording.id_of(word, field.type) if seen and wording.knows(word) else None
    return Cell(list(words_for(wording.machine, field.type)), now)


def field_history(match: Match, seat: int | None, id_: str, name: str) -> FieldHistory:
    """Of a field that is in the seat's view."""
    holder = holder_named(match.machine, match.true_id(id_, seat))
    field = holder.kind.fields[name]
    if field not in match.machine.layout.changing:
        return FieldHistory(field.text, None)
    return FieldHistory(field.text, list(islice(_changes(match, seat, holder, name), MOST_CHANGES)))


def _changes(match: Match, seat: int | None, holder: Piece, name: str) -> Iterator[Change]:
    """Only as far back as the seat could see the field."""
    earlier, log, after = match.clone(), match.log(seat), _as_seen(match, seat, holder, name)
    for _ in range(FURTHEST_BACK):
        later = earlier.clone()
        try:
            earlier.undo()
        except IllegalChoice:
            return
        if earlier.game is not match.game:
            return
        before = _as_seen(earlier, seat, holder, name)
        if before is None or after is None:
            return
        if before != after:
            yield Change(before, after, log[len(earlier.log(seat)) : len(later.log(seat))])
        after = before


def _as_seen(match: Match, seat: int | None, holder: Piece, name: str) -> str | None:
    wording = Wording(match.machine, viewer_of(seat))
    fields = Observer(wording).fields(holder) if wording.knows(holder.value) else ()
    return next((field.text for field in fields if field.name == name), None)
