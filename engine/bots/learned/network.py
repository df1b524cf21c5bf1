"""The network, which scores each option of an observation and judges the position.

    things   = sum of leaky(a thing's tokens)
    first    = leaky(normalised(the position's tokens + things · MIX))
    second   = first + leaky(first · DEEPEN)
    score    = leaky(second · FRAME + an option's tokens) · (second · GATE + the choice's gate)
    judgement = leaky(second · JUDGE) · a head

It keeps what it worked out in rows of `work`, where learning finds it.
"""

from math import sqrt

from rulewright.engine.bots.learned.plan import SLOT_WIDTH, WEIGHT_UNIT, Plan, Slot
from rulewright.engine.bots.learned.rows import (
    WIDTH,
    Row,
    Rows,
    load,
    spread,
    spread_cell,
    store,
    total,
    where_positive,
)
from rulewright.engine.bots.learned.spaces import Dense, Met, Observed, Reals, Work
from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.memory import IntArray, bump, get, part, put

LEAK = 0.1


@native
def leaky(row: Row) -> Row:
    return where_positive(row, row, row * spread(LEAK))


@native
def product(work: Rows, index: int, weights: Rows, matrix: int) -> Row:
    """A row of `work` times a matrix. Two sums run side by side, so that neither waits for the last addition."""
    even, odd = spread(0.0), spread(0.0)
    for column in range(0, WIDTH, 2):
        even += spread_cell(work, index, column) * load(weights, matrix + column)
        odd += spread_cell(work, index, column + 1) * load(weights, matrix + column + 1)
    return even + odd


@native
def terms_of(plan: IntArray, token: int) -> tuple[IntArray, int, int]:
    """The token's slot, and the addresses between which its pairs of an offset and a weight lie."""
    slots, low, high = get(plan, Plan.SLOTS), 0, get(plan, Plan.SLOT_COUNT)
    while high - low > 1:
        middle = (low + high) >> 1
        is_above = get(plan, slots + SLOT_WIDTH * middle + Slot.FIRST_TOKEN) > token
        low, high = low if is_above else middle, middle if is_above else high
    slot = part(plan, slots + SLOT_WIDTH * low, SLOT_WIDTH)
    start = get(slot, Slot.ENCODING) + token - get(slot, Slot.FIRST_TOKEN)
    return slot, get(plan, start), get(plan, start + 1)


@apart
def _compose(plan: IntArray, row_of: IntArray, weights: Rows, met: IntArray, work: Rows, token: int) -> int:
    """A feature whose row lies beyond these weights was first met after they were copied, and counts for nothing."""
    slot, start, end = terms_of(plan, token)
    row = spread(0.0)
    for sharing in range(2 if get(slot, Slot.SHARED_ROWS) else 1):
        for term in range(start, end, 2):
            index = get(row_of, get(slot, Slot.OWN_ROWS + sharing) + get(plan, term))
            if 0 < index < len(weights):
                row += spread(get(plan, term + 1) / WEIGHT_UNIT) * load(weights, index)
    count = bump(met, Met.COUNT, 1)
    put(met, Met.ROWS + token, Work.TOKENS + count)
    put(met, Met.ROWS + get(plan, Plan.TOKENS) + count, token)
    store(work, Work.TOKENS + count, row)
    return Work.TOKENS + count


@native
def forget_tokens(plan: IntArray, met: IntArray) -> None:
    """To be called whenever the weights change."""
    for index in range(get(met, Met.COUNT)):
        put(met, Met.ROWS + get(met, Met.ROWS + get(plan, Plan.TOKENS) + index + 1), 0)
    put(met, Met.COUNT, 0)


@apart
def meet_tokens(
    plan: IntArray, row_of: IntArray, weights: Rows, met: IntArray, work: Rows, seen: IntArray, rows: IntArray
) -> None:
    """Writes the observation again into `rows`, with each token's row of `work` in its place."""
    group, gate = Observed.GROUPS + 0, get(seen, Observed.GATE)
    put(rows, Observed.APART, get(seen, Observed.APART))
    put(rows, Observed.OPTIONS, get(seen, Observed.OPTIONS))
    put(rows, Observed.GATE, get(met, Met.ROWS + gate) or _compose(plan, row_of, weights, met, work, gate))
    for _ in range(1 + get(seen, Observed.APART) + get(seen, Observed.OPTIONS)):
        put(rows, group, get(seen, group))
        for place in range(group + 1, after(seen, group)):
            token = get(seen, place)
            put(rows, place, get(met, Met.ROWS + token) or _compose(plan, row_of, weights, met, work, token))
        group = after(seen, group)


@native
def after(rows: IntArray, group: int) -> int:
    return group + 1 + get(rows, group)


@native
def added_to(row: Row, work: Rows, rows: IntArray, group: int) -> Row:
    for place in range(group + 1, after(rows, group)):
        row = row + load(work, get(rows, place))  # Uncompiled, `+=` would change the caller's row.
    return row


@apart
def forward(weights: Rows, work: Rows, rows: IntArray, scores: Reals) -> tuple[float, float]:
    """Fills in each option's score, and gives the result and the progress that the seat can expect."""
    position = added_to(load(weights, Dense.FIRST_BIAS + 0), work, rows, Observed.GROUPS + 0)
    group, things = after(rows, Observed.GROUPS + 0), spread(0.0)
    for index in range(get(rows, Observed.APART)):
        thing = added_to(spread(0.0), work, rows, group)
        store(work, Work.APART + index, thing)
        things += leaky(thing)
        group = after(rows, group)
    store(work, Work.THINGS + 0, things)
    if get(rows, Observed.APART):
        position += product(work, Work.THINGS + 0, weights, Dense.MIX + 0)
    shrink = spread(1 / sqrt(total(position * position) / WIDTH + 1e-6))
    first = leaky(position * shrink)
    store(work, Work.SHRINK + 0, shrink)
    store(work, Work.NORMALISED + 0, position * shrink)
    store(work, Work.FIRST + 0, first)
    deepened = product(work, Work.FIRST + 0, weights, Dense.DEEPEN + 0)
    store(work, Work.DEEPENED + 0, deepened)
    store(work, Work.SECOND + 0, first + leaky(deepened))
    judged = product(work, Work.SECOND + 0, weights, Dense.JUDGE + 0)
    store(work, Work.JUDGED + 0, judged)
    result = total(leaky(judged) * load(weights, Dense.RESULT_HEAD + 0))
    progress = total(leaky(judged) * load(weights, Dense.PROGRESS_HEAD + 0))

    gate = load(weights, Dense.GATE_BIAS + 0) + load(work, get(rows, Observed.GATE))
    gate += product(work, Work.SECOND + 0, weights, Dense.GATE + 0)
    frame = product(work, Work.SECOND + 0, weights, Dense.FRAME + 0)
    store(work, Work.GATE + 0, gate)
    store(work, Work.FRAME + 0, frame)
    for option in range(get(rows, Observed.OPTIONS)):
        scores[option] = total(leaky(added_to(frame, work, rows, group)) * gate)
        group = after(rows, group)
    return result, progress


@native
def exponential(power: float) -> float:
    """For a power of at most 0. The system's own `exp` differs in its last bit from one machine to the next."""
    small = max(power, -32.0) / 64
    value = 1 + small * (1 + small * (0.5 + small * (1 / 6 + small * (1 / 24))))
    for _ in range(6):
        value *= value
    return value


@native
def to_chances(scores: Reals, chances: Reals, count: int) -> None:
    best, whole = scores[0], 0.0
    for option in range(count):
        best = max(best, scores[option])
    for option in range(count):
        chances[option] = exponential(scores[option] - best)
        whole += chances[option]
    for option in range(count):
        chances[option] /= whole
