"""What to read of an option that lays a tile. Its worth lies in the tile, the space and the turning together."""

from collections.abc import Iterator

from rulewright.dsl.model.tree import Action, Call, Routine
from rulewright.dsl.model.types import NUMBER, PLAYER, YES_NO
from rulewright.dsl.model.walking import walk
from rulewright.engine.bots.learned.catalogue import Catalogue
from rulewright.engine.bots.learned.plan import ARGUMENT_BITS, FIRST_OF_OPTION, OBSERVER, Source
from rulewright.engine.bots.learned.readings import Reading
from rulewright.engine.view.tiles import laying_arguments


def laying_values(action: Action, catalogue: Catalogue) -> Iterator[tuple[Routine, Reading]]:
    """The values that the option's space and its other arguments can be given to."""
    if not (places := laying_arguments(action, catalogue.game.manifest)):
        return
    tile, space, _ = (action.parameters[place].type for place in places)
    codes = {action.parameters[place].type: FIRST_OF_OPTION + place for place in places} | {PLAYER: OBSERVER}
    # Every option has passed these.
    tests = {part.routine for part in walk(action.clauses) if isinstance(part, Call)}
    for value in catalogue.game.values.values():
        types = [parameter.type for parameter in value.parameters]
        fits = space in types and len(codes.keys() & types) == len(types)
        # With no tile, a number is no turning, and a value that is in play is read of any space already.
        is_wanted = tile in types or not (NUMBER in types or value in catalogue.survey.values)
        if fits and is_wanted and value.result in (NUMBER, YES_NO) and value not in tests:
            arguments = sum(codes[type_] << ARGUMENT_BITS * place for place, type_ in enumerate(types))
            yield value, Reading(Source.CALL, catalogue.program.entries[value], arguments)
