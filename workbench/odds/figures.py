"""An answer as figures and caveats, which both the text and the JSON show."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rulewright.dsl.phrases import in_a_row
from rulewright.engine.odds.answering import Sampled, Worked
from rulewright.engine.odds.bounding import Spread
from rulewright.engine.odds.question import BEST
from rulewright.workbench.balance.estimates import mean_of, wilson
from rulewright.workbench.balance.tally import Sums
from rulewright.workbench.odds.asking import Answered

MOST_SECRETS_NAMED = 3


@dataclass(frozen=True)
class Figure:
    """`low` and `high` are exact bounds or a 95% interval, and None where there is neither."""

    value: float
    low: float | None
    high: float | None
    exact: Fraction | None = None
    exact_low: Fraction | None = None
    exact_high: Fraction | None = None


@dataclass(frozen=True)
class Figures:
    """A test has a `chance`. A number has a `mean`, unless play never ends, and a `distribution` if it is known."""

    name: str
    asks: str
    method: Literal["exact", "bounds", "sampled"]
    fair: bool
    bots: dict[str, str]
    chance: Figure | None
    mean: Figure | None
    distribution: dict[int, Figure] | None
    positions: int | None
    samples: int | None
    notes: list[str]


def figures_of(answered: Answered) -> Figures:
    found, odds, is_number = answered.found, answered.scenario.odds, answered.question.is_number
    assert odds
    method: Literal["exact", "bounds", "sampled"]
    if isinstance(found, Worked):
        method, plays = "bounds" if found.gap else "exact", answered.question.plays
        figure, distribution = _worked_figure(found), _worked_distribution(found.spread)
        notes = list(_worked_notes(answered, found))
    else:
        method, plays = "sampled", found.plays
        figure = _sampled_mean(found) if is_number else _estimated(found.values[1], found.samples)
        distribution = {
            value: _estimated(times, found.samples) for value, times in sorted(found.values.items())
        }
        notes = list(_sampled_notes(answered, found))
    if answered.left_open:
        notes.append(
            "Luck, or a description that fits several cards, settled part of the position. "
            "This is for one such position only."
        )
    return Figures(
        answered.scenario.draft.name,
        " ".join(odds.span.text.split()),
        method,
        isinstance(found, Sampled) or not found.peeks,
        dict(zip(answered.seats, plays, strict=True)),
        None if is_number else figure,
        figure if is_number else None,
        distribution if is_number else None,
        found.positions if isinstance(found, Worked) else None,
        found.samples if isinstance(found, Sampled) else None,
        notes,
    )


def _bounded(low: Fraction, doubt: Fraction) -> Figure:
    high = low + doubt
    return Figure(float((low + high) / 2), float(low), float(high), None if doubt else low, low, high)


def _estimated(count: int, samples: int) -> Figure:
    rate = wilson(count / samples, samples)
    return Figure(rate.rate, rate.low, rate.high)


def _worked_figure(found: Worked) -> Figure | None:
    return _bounded(found.bounds.low, found.gap) if found.bounds else None


def _worked_distribution(spread: Spread | None) -> dict[int, Figure] | None:
    return (
        {value: _bounded(chance, spread.doubt) for value, chance in spread.chances.items()}
        if spread
        else None
    )


def _sampled_mean(found: Sampled) -> Figure | None:
    count, total, squares = (sum(times * v**power for v, times in found.values.items()) for power in range(3))
    if not count:
        return None
    mean = mean_of(Sums(count, count, total, total, squares), (min(found.values), max(found.values)))
    return Figure(mean.mean, mean.low, mean.high)


def _names(answered: Answered, seats: Iterable[int]) -> str:
    return in_a_row(answered.seats[seat - 1] for seat in seats)


def _worked_notes(answered: Answered, found: Worked) -> Iterator[str]:
    question = answered.question
    if found.peeks:
        secrets = list(dict.fromkeys(peek.secret for peek in found.peeks))[:MOST_SECRETS_NAMED]
        yield (
            f"Best play for {_names(answered, sorted({peek.seat for peek in found.peeks}))} has to choose "
            f"without knowing {', or '.join(secrets)}. It does no better than with everything face up, and no "
            "worse than the guided bot. For one figure, use `--bot guided`."
        )
    best = [seat for seat in found.choosers if question.plays[seat - 1] == BEST]
    high, low = (
        ("the mean as high", "the mean as low")
        if question.is_number
        else ("this as likely", "this as unlikely")
    )
    for aim, is_hoping in ((high, True), (low, False)):
        if seats := [seat for seat in best if (seat in question.hoping) == is_hoping]:
            yield f"Best play for {_names(answered, seats)}: every choice makes {aim} as it can be."
    if best and found.spread:
        alike = "a mean within those bounds" if found.gap else "the same mean"
        yield f"Other choices with {alike} could spread the values differently."
    yield from _bot_notes(answered, question.plays, found.choosers)
    if not found.choosers and not found.gap:
        yield "Nobody has a choice to make."
    if found.gap and not found.peeks:
        yield _why_not_exact(found)
    if found.spread and (endless := found.spread.endless):
        yield f"With a chance of {float(endless):.3g}, play goes round for ever. The mean leaves that out."


def _why_not_exact(found: Worked) -> str:
    if not found.is_cut_short:
        return "Each side can keep play going round for ever, so the answer depends on which gives way."
    listed = f"The positions go on past the {found.positions:,} that were listed."
    return f"{listed} The bounds allow for whatever the rest could give."


def _sampled_notes(answered: Answered, found: Sampled) -> Iterator[str]:
    yield (
        f"A budget of {found.budget:,} positions was not enough to work this out, so it was played "
        f"{found.samples:,} times. Raise `--budget` to try for an exact answer."
    )
    if found.plays != answered.question.plays:
        yield "This is not best play, which cannot be sampled. Best play could give a very different figure."
    yield from _bot_notes(answered, found.plays, range(1, len(found.plays) + 1))
    if endless := found.samples - found.values.total():
        fate = "The mean leaves them out" if answered.question.is_number else "They count as no"
        yield f"{endless:,} of the plays reached the limit of decisions. {fate}."


def _bot_notes(answered: Answered, plays: tuple[str, ...], choosers: Iterable[int]) -> Iterator[str]:
    for bot in dict.fromkeys(play for play in plays if play != BEST):
        if seats := [seat for seat in choosers if plays[seat - 1] == bot]:
            yield f"The {bot} bot chooses for {_names(answered, seats)}."
