"""Cards that are too strong, too weak or never used, and pairs that are far stronger together."""

from collections.abc import Iterator
from math import sqrt

import numpy as np

from rulewright.dsl import CheckedGame
from rulewright.dsl.model.manifest import Field
from rulewright.dsl.model.tree import FieldOf
from rulewright.dsl.model.types import NUMBER
from rulewright.dsl.model.walking import walk
from rulewright.dsl.phrases import counted, spaced
from rulewright.engine.simulation.counts import Counts
from rulewright.engine.simulation.experiments.laboratory import Way
from rulewright.workbench.balance.cells import percent
from rulewright.workbench.balance.worth.outliers import NOTABLE, CardWorth, costs_of, sure_errors
from rulewright.workbench.balance.worth.report import ALTERNATIVES, points, span_of, verdict_on, whose_chance
from rulewright.workbench.balance.worth.study import Study
from rulewright.workbench.review.readings import Fault, Reading, command, in_points, watching

# A pair is a finding at this many times the gap that makes a card one. It comes up less often, so it counts for less.
PAIR_BAR, PAIR_SEVERITY = 1.2, 0.5
FEWEST_CHANCES, HARDLY_EVER = 100, 0.01
UNUSED_SEVERITY = 0.028
COSTS_TO_TRY = 4


def card_readings(study: Study, novices: Study | None, counts: Counts | None) -> Iterator[Reading]:
    """`novices` is the same study of players who pick at random."""
    for index, card in enumerate(study.cards):
        for kind, way in (("strong-card", 1), ("weak-card", -1)) if card.worth else ():
            fault = (
                _outlier(study, index, novices.cards[index] if novices else None)
                if card.standing == way
                else None
            )
            yield Reading(kind, card.card.id, way * card.gap, card.error, fault)
    yield from _unused(study, counts)
    yield from _pairs(study)


def _game_with(
    study: Study, cards: list[int], *, won: bool, is_shared: bool = False
) -> tuple[str, str] | None:
    found = study.observed.game_with(cards, won=won, is_shared=is_shared)
    if not found:
        offered = study.observed.first_seed(np.all(study.observed.offered_cards[:, cards], axis=1))
        return watching(study.bench.setup, offered, "Watch a game in which it is on offer:")
    them = "it" if len(cards) == 1 else "both"
    if study.bench.together:
        return watching(
            study.bench.setup, found[0], f"Watch a game that is {'won' if won else 'lost'} with {them}:"
        )
    who = f"Seat {found[1]}" + "'s side" * is_shared
    return watching(study.bench.setup, found[0], f"Watch {who} {'win' if won else 'lose'} with {them}:")


def _outlier(study: Study, index: int, to_novices: CardWorth | None) -> Fault:
    card = study.cards[index]
    assert card.worth
    name, kind, is_strong = card.card.name, spaced(card.card.kind.name), card.standing > 0
    peer = f"a typical {kind}" + " of its cost" * (card.way == Way.CHOSEN and card.cost is not None)
    side = "above" if is_strong else "below"
    message = f"{name} is {verdict_on(study, card)}: {in_points(card.gap)} of win rate {side} {peer}."
    evidence = (
        f"{ALTERNATIVES[card.way].capitalize()}, adds {points(card.worth.mean)} points"
        f" (likely {span_of(card.worth.low, card.worth.high)}) to {whose_chance(study)}."
        f" For a typical one of the {card.peers} like it, that is {points(card.typical)}."
    )
    severity = abs(card.gap) * NOTABLE / card.notable
    # Experts can contain a card that still wrecks a table of newcomers.
    if to_novices and to_novices.standing == card.standing and to_novices.way == card.way:
        severity = max(severity, (severity + abs(to_novices.gap) * NOTABLE / to_novices.notable) / 2)
        evidence += f" Among players who pick at random, its gap is {in_points(to_novices.gap)}."
    return Fault(
        message,
        f"{points(card.gap)} points",
        card.standing,
        # Of only a few cards, one is bound to be the best.
        severity * (1 - 1 / card.peers),
        evidence,
        _game_with(study, [index], won=is_strong),
        _remedy(study, card),
    )


def _remedy(study: Study, card: CardWorth) -> tuple[str, str]:
    setup, id_, target = study.bench.setup, card.card.id, f"{100 * card.typical:z.0f}"
    costs = costs_of(card.card)
    # A card that is drawn for nothing may be one that players start with, and never pay for.
    if costs and (card.cost or (card.standing > 0 and card.way == Way.CHOSEN)):
        name = max(costs, key=costs.__getitem__)
        dearest = max(other.cost or 0 for other in study.cards if other.card.kind is card.card.kind)
        values = (costs[name], dearest + COSTS_TO_TRY) if card.standing > 0 else (0, costs[name])
        words = "--vary", f"{id_}.{name}={values[0]}..{values[1]}", "--target", f"{id_}.worth={target}"
        return "Find its fair cost:", command(setup, "tune", *words)
    printed = (
        name for name, field in card.card.kind.fields.items() if field.type is NUMBER and name not in costs
    )
    for name, value in ((name, card.card.values.get(name)) for name in printed):
        if (
            isinstance(value, int)
            and value > 0
            and _is_read(card.card.kind.fields[name], setup.version.checked)
        ):
            tried = f"{value // 2} to {value + -(-value // 2)} by {max(1, value // COSTS_TO_TRY)}"
            words = "--vary", f"{id_}.{name}={tried}", "--target", f"{id_}.worth={target}"
            return f"Try other values of its {spaced(name)}:", command(setup, "tune", *words)
    return "See its rules:", command(setup, "describe", id_)


def _is_read(field: Field, game: CheckedGame) -> bool:
    written = (
        *game.bodies,
        *(value.body for value in game.values.values()),
        *(h.condition for h in game.hooks),
    )
    return any(isinstance(part, FieldOf) and part.field is field for part in walk(written))


def _unused(study: Study, counts: Counts | None) -> Iterator[Reading]:
    observed = study.observed
    fired = dict(zip((c.id for c in counts.card_names), counts.card_totals(), strict=True)) if counts else {}
    for index, card in enumerate(study.cards):
        name, offers, picks = (
            card.card.name,
            int(observed.card_offers[index]),
            int(observed.card_picks[index]),
        )
        totals = fired.get(card.card.id) if card.card in study.bench.subjects.with_rules else None
        if offers >= FEWEST_CHANCES and (picks <= HARDLY_EVER * offers or not totals):
            chances, uses, verb = offers, picks, "picked"
            evidence = f"It was on offer in {counted(offers, 'game')}, and the bot picked it in {picks:,}."
        elif totals and totals.appeared >= FEWEST_CHANCES and not picks:
            chances, uses, verb = totals.appeared, totals.fired, "used"
            evidence = f"It was in play in {counted(chances, 'game')}, and its rules applied in {uses:,}."
        else:
            continue
        share, fault = uses / chances, None
        if share <= HARDLY_EVER and not (totals and verb == "picked" and 2 * totals.fired > totals.appeared):
            message = f"{name} is {'hardly ever' if uses else 'never'} {verb}."
            watch, rules = (
                _game_with(study, [index], won=False),
                command(study.bench.setup, "describe", card.card.id),
            )
            size = f"{verb} {percent(share)}"
            fault = Fault(message, size, -1, UNUSED_SEVERITY, evidence, watch, ("See its rules:", rules))
        yield Reading("unused-card", card.card.id, 1 - share, sqrt((uses + 1) / chances**2), fault)


def _is_token(study: Study, card: CardWorth) -> bool:
    """One of a supply with no rules of its own. It is bound to go well with whatever makes it."""
    return card.way == Way.USED and card.peers == 1 and card.card not in study.bench.subjects.with_rules


def _pairs(study: Study) -> Iterator[Reading]:
    for pair in study.pairs:
        one, other, fault = study.cards[pair.first], study.cards[pair.second], None
        bar = PAIR_BAR * max(one.notable, other.notable)
        # A card that only stops mattering beside another is no partner of it.
        beyond_the_better = pair.extra + min(
            0, *(card.worth.mean if card.worth else 0 for card in (one, other))
        )
        if (
            not any(_is_token(study, card) for card in (one, other))
            and pair.is_sure
            and min(pair.extra, 2 * beyond_the_better) >= bar
        ):
            names, reach = f"{one.card.name} and {other.card.name}", sure_errors(0.05, 1) * pair.error
            fault = Fault(
                f"{names} are far stronger together: {in_points(pair.extra)} more than their worths add up to.",
                f"{points(pair.extra)} points",
                1,
                PAIR_SEVERITY * pair.extra * NOTABLE / max(one.notable, other.notable),
                f"The extra is likely {span_of(pair.extra - reach, pair.extra + reach)} points. They came together"
                f"{' on one side' * (pair.is_shared and not study.bench.together)}"
                f" {counted(pair.together, 'time')}, and {counted(len(study.pairs), 'pair')} were looked at.",
                _game_with(study, [pair.first, pair.second], won=True, is_shared=pair.is_shared),
                ("See the rules of one:", command(study.bench.setup, "describe", one.card.id)),
            )
        yield Reading(
            "strong-pair", "+".join(sorted((one.card.id, other.card.id))), pair.extra, pair.error, fault
        )
