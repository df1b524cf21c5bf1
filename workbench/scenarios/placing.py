"""Sets up the position that a `given` describes."""

from random import Random

from rulewright.engine.compiler.layout import Piece, Place
from rulewright.engine.match.staging import box_for, put_under
from rulewright.workbench.scenarios.script import Description, Filling, Given
from rulewright.workbench.scenarios.stage import Stage, fail


def arrange(given: Given, stage: Stage) -> None:
    taken: dict[Piece, Description] = {}
    for filling in given.fillings:
        _fill(filling, taken, stage)
    for piece, description in taken.items():
        for setting in description.settings:
            stage.perform(setting, piece.value)
    for setting in given.settings:
        stage.perform(setting)


def _fill(filling: Filling, taken: dict[Piece, Description], stage: Stage) -> None:
    machine, layout = stage.machine, stage.layout
    holder = stage.evaluate(filling.holder) if filling.holder else layout.table.value
    if not isinstance(holder, int) or not holder:
        fail("missing", filling.zone, "Whatever should hold this zone is none.")
    place = next(p for p in layout.places_of(layout.pieces[holder]) if p.zone.name == filling.zone.text)
    wanted = []
    for description in filling.contents:
        for piece in _take(description, place, taken, stage):
            taken[piece] = description
            wanted.append(piece)
            if description.alias:
                stage.name(piece.value, description.alias)
    for piece in (layout.pieces[thing] for thing in machine.contents(place.address)):
        if piece not in wanted:
            put_under(machine, piece, box_for(machine, piece))
    for piece in wanted:
        if piece.kind.name != place.zone.holds or not put_under(machine, piece, place):
            fail("given", taken[piece].span, f"This cannot be put in `{place.zone.name}`.")


def _take(
    description: Description, place: Place, taken: dict[Piece, Description], stage: Stage
) -> list[Piece]:
    """Prefers components that fit as they are, that the scenario has no other use for, and that are not in play."""
    cards = list(description.cards)
    if len(cards) > 1:
        stage.left_open = True
        Random(stage.match.seed).shuffle(cards)
    pieces = [piece for card in cards for piece in stage.layout.copies[card]]
    if description.known_as:
        pieces = [stage.layout.pieces[stage.variables[description.known_as]]]
    free = [piece for piece in pieces if piece not in taken]
    if len(free) < description.count:
        placed = f", and this `given` has placed {len(pieces) - len(free)}" if len(free) < len(pieces) else ""
        message = f"There are not enough of these. The game has {len(pieces)}{placed}."
        fail("given", description.span, message, "The scenario can bring more, under `cards`.")

    def reluctance(piece: Piece) -> tuple[bool, ...]:
        now = stage.wording.place_of(piece.value)
        return (
            stage.is_aliased(piece.value),
            bool(description.tests) and not stage.fits(description, piece.value),
            piece.card in stage.named and len(stage.layout.copies[piece.card]) == 1,
            not now or now.address != place.address,
            not now or now.zone not in (stage.game.box, piece.starts_in),
            bool(now and now.zone.per == "player" and now.holder is not place.holder),
        )

    return sorted(free, key=reluctance)[: description.count]
