"""Sets up the position that a `given` describes."""

from random import Random

from rulewright.workbench.scenarios.script import Description, Filling, Given
from rulewright.workbench.scenarios.stage import Stage, fail


def arrange(given: Given, stage: Stage) -> None:
    taken: dict[int, Description] = {}
    for filling in given.fillings:
        _fill(filling, taken, stage)
    for thing, description in taken.items():
        for setting in description.settings:
            stage.perform(setting, thing)
    for subject, player in given.owners:
        owned, owner = stage.probe(subject), stage.probe(player)
        if not (isinstance(owned, int) and isinstance(owner, int) and stage.set_owner(owned, owner)):
            message = "Its zone says whose this is, unless that zone has `keeps_owner`."
            fail("given", subject.span, message, "Put it in that player's zone.")
    for setting in given.settings:
        stage.perform(setting)


def _fill(filling: Filling, taken: dict[int, Description], stage: Stage) -> None:
    holder = stage.probe(filling.holder) if filling.holder else stage.the_game
    if not isinstance(holder, int) or not holder:
        fail("missing", filling.zone, "Whatever should hold this zone is none.")
    zone, wanted = filling.zone.text, []
    for description in filling.contents:
        for thing in _take(description, holder, zone, taken, stage):
            taken[thing] = description
            wanted.append(thing)
            if description.alias:
                stage.name(thing, description.alias)
    if refused := stage.fill(holder, zone, wanted):
        fail("given", taken[refused].span, f"This cannot be put in `{zone}`.")


def _take(
    description: Description, holder: int, zone: str, taken: dict[int, Description], stage: Stage
) -> list[int]:
    """Prefers components that fit as they are, that the scenario has no other use for, and that are not in play."""
    cards = list(description.cards)
    if len(cards) > 1:
        stage.left_open = True
        Random(stage.match.seed).shuffle(cards)
    things = [thing for card in cards for thing in stage.copies_of(card)]
    if description.known_as:
        things = [stage.variables[description.known_as]]
    free = [thing for thing in things if thing not in taken]
    while len(free) < description.count and len(cards) == 1 and (new := stage.create(cards[0])):
        things, free = [*things, new], [*free, new]
    if len(free) < description.count:
        placed = f", and this `given` has placed {len(things) - len(free)}" if len(free) < len(things) else ""
        message = f"There are not enough of these. The game has {len(things)}{placed}."
        fail("given", description.span, message, "The scenario can bring more, under `cards`.")

    def reluctance(thing: int) -> tuple[bool, ...]:
        card, (now, held_by) = stage.card_of(thing), stage.place_of(thing)
        return (
            stage.is_aliased(thing),
            bool(description.tests) and not stage.fits(description, thing),
            card in stage.named and len(stage.copies_of(card)) == 1,
            not now or (now.name, held_by) != (zone, holder),
            not now or now not in (stage.game.box, card and card.starts_in),
            bool(now and now.per == "player" and held_by != holder),
        )

    return sorted(free, key=reluctance)[: description.count]
