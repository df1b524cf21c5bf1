"""Improves the network from recorded decisions, by proximal policy optimisation with Adam."""

from math import sqrt

import numba

from rulewright.engine.bots.learned.network import (
    LEAK,
    added_to,
    after,
    forget_tokens,
    forward,
    leaky,
    meet_tokens,
    product,
    terms_of,
    to_chances,
)
from rulewright.engine.bots.learned.plan import WEIGHT_UNIT, Plan, Slot
from rulewright.engine.bots.learned.rows import (
    ROWS,
    WIDTH,
    Row,
    Rows,
    load,
    root,
    spread,
    spread_cell,
    store,
    total,
    where_positive,
)
from rulewright.engine.bots.learned.spaces import (
    BLOCK,
    DENSE_ROWS,
    MATRICES,
    TALLY_WIDTH,
    Dense,
    Lesson,
    Met,
    Observed,
    Rate,
    Reals,
    Tally,
    Work,
)
from rulewright.engine.vm.interpreter import INT_ARRAY
from rulewright.engine.vm.jit import apart, entry_point, native
from rulewright.engine.vm.memory import IntArray, bump, get, part, put

REALS, TABLE = numba.float64[::1], numba.float64[:, ::1]


@native
def _through_leaky(before: Row, slope: Row) -> Row:
    return where_positive(before, slope, slope * spread(LEAK))


@native
def _add(rows: Rows, index: int, row: Row) -> None:
    store(rows, index, load(rows, index) + row)


@native
def _add_to_group(slopes: Rows, rows: IntArray, group: int, slope: Row) -> None:
    for place in range(group + 1, after(rows, group)):
        _add(slopes, get(rows, place), slope)


@native
def _back_through(
    work: Rows, index: int, matrix: int, slope: Row, noted: Rows, turned: Rows, place: int
) -> Row:
    """Notes what went into a matrix and the slope of what came out, and gives the slope of what went in."""
    store(noted, matrix + 2 * place, load(work, index))
    store(noted, matrix + 2 * place + 1, slope)
    return product(noted, matrix + 2 * place + 1, turned, matrix)


@apart
def add_noted(noted: Rows, gradient: Rows) -> None:
    """Adds the matrices' gradients for a block of lessons, which is far quicker than for one at a time."""
    for matrix in range(0, MATRICES * WIDTH, WIDTH):
        for column in range(0, WIDTH, 2):
            even, odd = spread(0.0), spread(0.0)
            for pair in range(matrix, matrix + 2 * BLOCK, 2):
                even += spread_cell(noted, pair, column) * load(noted, pair + 1)
                odd += spread_cell(noted, pair, column + 1) * load(noted, pair + 1)
            _add(gradient, matrix + column, even)
            _add(gradient, matrix + column + 1, odd)
        for pair in range(matrix, matrix + 2 * BLOCK, 2):
            store(noted, pair + 1, spread(0.0))


@apart
def backward(
    weights: Rows,
    turned: Rows,
    work: Rows,
    rows: IntArray,
    pulls: Reals,
    result: float,
    progress: float,
    gradient: Rows,
    slopes: Rows,
    noted: Rows,
    place: int,
) -> None:
    """Adds the gradient of the scores weighted by `pulls`, and of the two judgements weighted as given.

    That of the dense weights goes to `gradient`, and that of each token to its row of `slopes`.
    """
    group = Observed.GROUPS + 0
    for _ in range(1 + get(rows, Observed.APART)):
        group = after(rows, group)
    frame, gate = load(work, Work.FRAME + 0), load(work, Work.GATE + 0)
    of_frame, of_gate = spread(0.0), spread(0.0)
    for option in range(get(rows, Observed.OPTIONS)):
        before, pull = added_to(frame, work, rows, group), spread(pulls[option])
        slope = _through_leaky(before, gate * pull)
        of_gate += leaky(before) * pull
        of_frame += slope
        _add_to_group(slopes, rows, group, slope)
        group = after(rows, group)
    _add(gradient, Dense.GATE_BIAS + 0, of_gate)
    _add(slopes, get(rows, Observed.GATE), of_gate)

    judged = load(work, Work.JUDGED + 0)
    _add(gradient, Dense.RESULT_HEAD + 0, leaky(judged) * spread(result))
    _add(gradient, Dense.PROGRESS_HEAD + 0, leaky(judged) * spread(progress))
    heads = load(weights, Dense.RESULT_HEAD + 0) * spread(result)
    heads += load(weights, Dense.PROGRESS_HEAD + 0) * spread(progress)
    second = _back_through(
        work, Work.SECOND + 0, Dense.JUDGE + 0, _through_leaky(judged, heads), noted, turned, place
    )
    second += _back_through(work, Work.SECOND + 0, Dense.FRAME + 0, of_frame, noted, turned, place)
    second += _back_through(work, Work.SECOND + 0, Dense.GATE + 0, of_gate, noted, turned, place)
    deepened = _through_leaky(load(work, Work.DEEPENED + 0), second)
    first = second + _back_through(work, Work.FIRST + 0, Dense.DEEPEN + 0, deepened, noted, turned, place)
    normalised = load(work, Work.NORMALISED + 0)
    slope = _through_leaky(normalised, first)
    position = (slope - normalised * spread(total(slope * normalised) / WIDTH)) * load(work, Work.SHRINK + 0)
    _add(gradient, Dense.FIRST_BIAS + 0, position)
    _add_to_group(slopes, rows, Observed.GROUPS + 0, position)
    if get(rows, Observed.APART):
        things = _back_through(work, Work.THINGS + 0, Dense.MIX + 0, position, noted, turned, place)
        group = after(rows, Observed.GROUPS + 0)
        for index in range(get(rows, Observed.APART)):
            _add_to_group(slopes, rows, group, _through_leaky(load(work, Work.APART + index), things))
            group = after(rows, group)


@native
def _set_pulls(lesson: Reals, rates: Reals, scores: Reals, pulls: Reals, count: int) -> None:
    """Turns each option's chance into the slope of the objective with respect to its score."""
    pick, advantage, mean = int(lesson[Lesson.PICK + 0]), lesson[Lesson.ADVANTAGE + 0], 0.0
    if not lesson[Lesson.CHANCE + 0]:
        # A slip shows what an option is worth however unlikely it has become, so one that was given up can return.
        is_settled = pulls[pick] > 0.5 if advantage > 0 else pulls[pick] < 0.5 / count
        for option in range(count):
            pulls[option] = (
                0.0 if is_settled else rates[Rate.SLIPS + 0] * advantage * ((option == pick) - 1 / count)
            )
        return
    ratio = pulls[pick] / lesson[Lesson.CHANCE + 0]
    has_moved_enough = (ratio - 1 if advantage > 0 else 1 - ratio) > rates[Rate.CLIP + 0]
    weight = 0.0 if has_moved_enough else advantage * min(ratio, 2.0)
    for option in range(count):
        mean += pulls[option] * scores[option]
    for option in range(count):
        chance = pulls[option]
        pulls[option] = (
            weight * ((option == pick) - chance)
            - rates[Rate.ENTROPY + 0] * chance * (scores[option] - mean)
            + rates[Rate.EVENNESS + 0] * (1 / count - chance)
        )


@apart
def gather(
    plan: IntArray, row_of: IntArray, met: IntArray, slopes: Rows, gradient: Rows, tally: IntArray
) -> None:
    """Hands each token's slope to the rows that it is made of. A feature gets a row when it first has a slope."""
    for number in range(1, get(met, Met.COUNT) + 1):
        slope = load(slopes, Work.TOKENS + number)
        store(slopes, Work.TOKENS + number, spread(0.0))
        slot, start, end = terms_of(plan, get(met, Met.ROWS + get(plan, Plan.TOKENS) + number))
        for sharing in range(2 if get(slot, Slot.SHARED_ROWS) else 1):
            for term in range(start, end, 2):
                feature = get(slot, Slot.OWN_ROWS + sharing) + get(plan, term)
                if not get(row_of, feature):
                    put(row_of, feature, bump(tally, Tally.ROWS, 1) - 1)
                _mark_due(tally, get(row_of, feature))
                _add(gradient, get(row_of, feature), slope * spread(get(plan, term + 1) / WEIGHT_UNIT))


@native
def _mark_due(tally: IntArray, row: int) -> None:
    """Each row has three words: its updates, whether it is due, and an entry in the list of those that are."""
    if not get(tally, Tally.EACH + TALLY_WIDTH * row + 1):
        put(tally, Tally.EACH + TALLY_WIDTH * row + 1, 1)
        put(tally, Tally.EACH + TALLY_WIDTH * (bump(tally, Tally.DUE, 1) - 1) + 2, row)


@apart
def _update(weights: Rows, gradient: Rows, moments: Rows, tally: IntArray, rates: Reals) -> None:
    for row in range(DENSE_ROWS):
        _mark_due(tally, row)
    for entry in range(get(tally, Tally.DUE)):
        row = get(tally, Tally.EACH + TALLY_WIDTH * entry + 2)
        put(tally, Tally.EACH + TALLY_WIDTH * row + 1, 0)
        updates = bump(tally, Tally.EACH + TALLY_WIDTH * row, 1)
        slope, mean, square = load(gradient, row), load(moments, 3 * row), load(moments, 3 * row + 1)
        # Plain averages at first, which need no correction for starting at nothing.
        mean += (slope - mean) * spread(max(rates[Rate.MOMENTUM + 0], 1 / updates))
        square += (slope * slope - square) * spread(max(rates[Rate.MEMORY + 0], 1 / updates))
        rate = rates[Rate.DENSE + 0] if row < DENSE_ROWS else rates[Rate.FEATURES + 0]
        rate *= min(1.0, sqrt(updates / 16))
        move = spread(rate) * mean / (root(square) + spread(rates[Rate.FLOOR + 0]))
        # A row and its own running average draw each other in. That stills the circling of bluff and call.
        stray = load(moments, 3 * row + 2) + move
        pull = stray * spread(rates[Rate.TETHER + 0])
        _add(weights, row, move - pull)
        store(moments, 3 * row, mean)
        store(moments, 3 * row + 1, square)
        store(moments, 3 * row + 2, stray - pull - pull)
        store(gradient, row, spread(0.0))
    put(tally, Tally.DUE, 0)


@native
def turn_matrices(weights: Rows, turned: Rows) -> None:
    for matrix in range(0, MATRICES * WIDTH, WIDTH):
        for row in range(WIDTH):
            for column in range(WIDTH):
                turned[matrix + column, row] = weights[matrix + row, column]


@entry_point(numba.void(*[INT_ARRAY] * 7, TABLE, TABLE, REALS, *[ROWS] * 7), "the learner")
def learn(
    plan: IntArray,
    row_of: IntArray,
    met: IntArray,
    tally: IntArray,
    rows: IntArray,
    seen: IntArray,
    order: IntArray,
    lessons: Reals,
    options: Reals,
    rates: Reals,
    weights: Rows,
    turned: Rows,
    work: Rows,
    gradient: Rows,
    slopes: Rows,
    moments: Rows,
    noted: Rows,
) -> None:
    """Takes one step, on the lessons that `order` lists."""
    turn_matrices(weights, turned)
    scores, pulls = options[0], options[1]
    for index in range(len(order)):
        lesson = lessons[get(order, index)]
        start = int(lesson[Lesson.START + 0])
        meet_tokens(plan, row_of, weights, met, work, part(seen, start, len(seen) - start), rows)
        result, progress = forward(weights, work, rows, scores)
        to_chances(scores, pulls, get(rows, Observed.OPTIONS))
        _set_pulls(lesson, rates, scores, pulls, get(rows, Observed.OPTIONS))
        result = rates[Rate.RESULT + 0] * (lesson[Lesson.RESULT_TARGET + 0] - result)
        progress = rates[Rate.PROGRESS + 0] * (lesson[Lesson.PROGRESS_TARGET + 0] - progress)
        if not lesson[Lesson.CHANCE + 0]:
            result = progress = 0.0
        backward(weights, turned, work, rows, pulls, result, progress, gradient, slopes, noted, index % BLOCK)
        if index % BLOCK == BLOCK - 1 or index == len(order) - 1:
            add_noted(noted, gradient)
    gather(plan, row_of, met, slopes, gradient, tally)
    _update(weights, gradient, moments, tally, rates)
    forget_tokens(plan, met)


@entry_point(
    numba.void(TABLE, INT_ARRAY, numba.float64[:, :, ::1], numba.float64, numba.float64), "the learner"
)
def set_targets(lessons: Reals, ends: IntArray, finals: Reals, unit: float, trace: float) -> None:
    """Works back from each game's end. `finals` has, for each seat, its result, its progress and a zero."""
    for game in range(len(ends)):
        for index in range(get(ends, game) - 1, (get(ends, game - 1) if game else 0) - 1, -1):
            lesson = lessons[index]
            seat = finals[game, int(lesson[Lesson.SEAT + 0])]
            result = seat[0]
            progress = (seat[1] - lesson[Lesson.PROGRESS_MADE + 0]) / unit + seat[2]
            lesson[Lesson.RESULT_TARGET + 0], lesson[Lesson.PROGRESS_TARGET + 0] = result, progress
            if not lesson[Lesson.CHANCE + 0]:
                # What followed a slip says nothing of the play before it.
                result, progress = lesson[Lesson.RESULT + 0], lesson[Lesson.PROGRESS + 0]
            seat[0] = trace * result + (1 - trace) * lesson[Lesson.RESULT + 0]
            seat[1] = lesson[Lesson.PROGRESS_MADE + 0]
            seat[2] = trace * progress + (1 - trace) * lesson[Lesson.PROGRESS + 0]
