"""All that a choice made from Python needs, in one call: the pick, the rules, and what is on offer next."""

import numba

from rulewright.engine.vm.chance import seed_match
from rulewright.engine.vm.control import Code
from rulewright.engine.vm.interpreter import CODE, INT_ARRAY, run
from rulewright.engine.vm.jit import entry_point, native
from rulewright.engine.vm.memo import (
    NUMBER_BITS,
    NUMBER_MASK,
    PROBE_BITS,
    REFUSED,
    Memo,
    Node,
    Probe,
    branch_of,
    root_of,
    trait,
    trait_count,
)
from rulewright.engine.vm.memory import (
    HEADER_WIDTH,
    OPTION_WIDTH,
    PICKS_MADE,
    QUESTION_WIDTH,
    Ask,
    Bound,
    Head,
    IntArray,
    Opt,
    Status,
    at,
    bump,
    get,
    put,
)
from rulewright.engine.vm.questions import DONE, first_unanswered, may_finish, next_open, option_count
from rulewright.engine.vm.seats import seat_bit
from rulewright.engine.vm.sheet import (
    FIRST_LINE,
    LINE_WIDTH,
    LIST,
    NOT_PLAIN,
    Heading,
    Line,
    make_move,
    move_of,
)

# Several leaves are spelt out only if their numbers are small. A game with many would seldom repeat a whole offer.
SMALL_LEAF_BITS = 5
SPELLING_BITS = 56
COUNT_BITS = 20


@native
def _line(number: int) -> int:
    return FIRST_LINE + number * LINE_WIDTH


@native
def _list_moves(state: IntArray, question: int, sheet: IntArray) -> int:
    """Writes a line for each pick that is open, and gives their number."""
    first, count = question + QUESTION_WIDTH, 0
    following = next_open(state, question, DONE)
    for number in range(option_count(state, question) if following else 0):
        option, line = first + number * OPTION_WIDTH, _line(count)
        if option == following:
            put(sheet, line + Line.MOVE, move_of(question, option))
            put(sheet, line + Line.COPIES, 1)
            count, following = count + 1, next_open(state, question, option)
        elif not get(state, option + Opt.RANK):
            twin = (get(state, option + Opt.TWIN) - first) // OPTION_WIDTH
            line = get(sheet, _line(twin) + Line.OFFERED_AS)
            bump(sheet, line + Line.COPIES, 1)
        put(sheet, _line(number) + Line.OFFERED_AS, line)
    if may_finish(state, question):
        put(sheet, _line(count) + Line.MOVE, move_of(question, DONE))
        put(sheet, _line(count) + Line.COPIES, 1)
        count += 1
    return count


@native
def _call_aside(
    code: Code, fixed: IntArray, state: IntArray, memo: IntArray, sheet: IntArray, entry: int, viewer: int
) -> int:
    """Runs a pure routine as `Machine.aside` does, and leaves its answer in the heading."""
    for address in range(HEADER_WIDTH):
        put(sheet, Heading.HEADER + address, get(state, address))
    put(state, Head.PC, get(memo, Memo.INVOKE))
    bump(state, Head.FP, get(memo, Memo.WIDEST_FRAME))
    put(state, Head.FUEL, get(fixed, Bound.STEP_LIMIT))
    put(state, Head.RESULT, entry)
    put(state, Head.VIEWER, viewer)
    status = run(code, fixed, state)
    put(sheet, Heading.ANSWER, get(state, Head.RESULT))
    for address in range(HEADER_WIDTH):
        put(state, address, get(sheet, Heading.HEADER + address))
    return status


@native
def _leaf(
    code: Code, fixed: IntArray, state: IntArray, memo: IntArray, sheet: IntArray, question: int, line: int
) -> int:
    """Looks at all that the option's words depend on. It gives 0 if they are new, or cannot be worked out."""
    option = get(sheet, line + Line.MOVE) - move_of(question, DONE)
    traits, passed, viewer = trait_count(state, option), 0, seat_bit(fixed, get(state, question + Ask.SEAT))
    node = root_of(state, fixed, question, get(sheet, line + Line.COPIES), traits)
    for number in range(traits):
        node = branch_of(memo, node, trait(state, option, number))
        if node < 0:
            return 0
    while node > 0:
        probe = get(memo, node + Node.PROBE)
        kind, operand, seen = probe & ((1 << PROBE_BITS) - 1), probe >> PROBE_BITS, 0
        if kind == Probe.LEAF:
            return operand
        if kind == Probe.READ:
            seen = get(state, operand) if operand >= 0 else get(state, -operand) & viewer
        elif kind == Probe.PASS:
            passed += 1
            put(state, get(state, Head.FP) + get(memo, Memo.WIDEST_FRAME) + passed, operand)
        else:
            status = _call_aside(code, fixed, state, memo, sheet, operand, viewer)
            if status != Status.HALTED and status != Status.PEEKED:
                return 0
            seen, passed = get(sheet, Heading.ANSWER) if status == Status.HALTED else REFUSED, 0
        node = branch_of(memo, node, seen)
    return 0


@native
def _is_repeated(sheet: IntArray, line: int, column: int) -> bool:
    earlier = _line(0)
    while get(sheet, earlier + column) != get(sheet, line + column):
        earlier += LINE_WIDTH
    return earlier < line


@native
def _find_leaves(
    code: Code, fixed: IntArray, state: IntArray, memo: IntArray, sheet: IntArray, question: int
) -> bool:
    """Says whether the offer is plain."""
    # A bit for each key and label met so far spares most of the search for a repeat.
    is_plain, keys, labels = True, 0, 0
    for number in range(get(sheet, Heading.COUNT)):
        line = _line(number)
        leaf = _leaf(code, fixed, state, memo, sheet, question, line)
        key, label = leaf >> NUMBER_BITS & NUMBER_MASK, leaf >> 2 * NUMBER_BITS
        put(sheet, line + Line.LEAF, leaf & NUMBER_MASK)
        put(sheet, line + Line.KEY, key)
        put(sheet, line + Line.LABEL, label)
        key_bit, label_bit = 1 << min(key & 63, 62), 1 << min(label & 63, 62)
        if (
            not leaf
            or (is_plain and keys & key_bit and _is_repeated(sheet, line, Line.KEY + 0))
            or (is_plain and labels & label_bit and _is_repeated(sheet, line, Line.LABEL + 0))
        ):
            is_plain = False
        keys, labels = keys | key_bit, labels | label_bit
    return is_plain


@native
def _spelling(sheet: IntArray) -> int:
    """The moment, the leaves and their count as one number, or 0 if they do not fit."""
    count, spelling = get(sheet, Heading.COUNT), get(sheet, Heading.MOMENT)
    bits = SMALL_LEAF_BITS if count > 1 else NUMBER_BITS
    for number in range(count):
        leaf = get(sheet, _line(number) + Line.LEAF)
        if count > 1 and (leaf >> bits or spelling >> (SPELLING_BITS - bits)):
            return 0
        spelling = spelling << bits | leaf
    # No leaf is 0, so fewer than 16 fit.
    return spelling << 4 | count


@native
def _plain_report(sheet: IntArray) -> int:
    spelling = _spelling(sheet)
    put(sheet, Heading.IS_SPELT, spelling)
    word = spelling or (get(sheet, Heading.MOMENT) << COUNT_BITS | get(sheet, Heading.COUNT)) << 4
    # Python hashes a number by its low bits, so the others are folded into them. No two words come to the same.
    return NOT_PLAIN + (word ^ word >> 4 ^ word >> 18)


@entry_point(
    numba.int64(CODE, INT_ARRAY, INT_ARRAY, INT_ARRAY, INT_ARRAY, numba.int64), "the stepping of matches"
)
def step(code: Code, fixed: IntArray, state: IntArray, memo: IntArray, sheet: IntArray, order: int) -> int:
    """Gives a report of the offer that is now on the sheet or, if nobody is asked anything, minus the status."""
    if order >= LIST:
        question = order - LIST
    else:
        if order < 0:
            seed_match(state, -1 - order)
        else:
            make_move(state, fixed, order)
        put(state, Head.WATCH_CHANCE, 0)
        status = run(code, fixed, state)
        if status != Status.CHOICE:
            return -status
        question = first_unanswered(state, fixed)
    put(sheet, Heading.COUNT, _list_moves(state, question, sheet))
    put(sheet, Heading.MOMENT, get(state, at(get(state, question + Ask.SEAT)) + PICKS_MADE))
    return _plain_report(sheet) if _find_leaves(code, fixed, state, memo, sheet, question) else NOT_PLAIN
