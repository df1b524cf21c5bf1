"""Writes down what one seat knows of a match, as tokens.

An observation starts with a `Seen` header. Its groups follow, each a count and then its tokens: first the position,
then each thing that stands apart, and then each option.
"""

from rulewright.engine.bots.learned.plan import (
    ARGUMENT_BITS,
    CHOICE_WIDTH,
    FIRST_OF_OPTION,
    MARGIN,
    MOST_APART,
    MOST_SORTS,
    MOST_TOKENS,
    NODE_WIDTH,
    NUMBER_TOKENS,
    OBSERVER,
    RELATIONS,
    STANDER_WIDTH,
    STEP_WIDTH,
    THIS_THING,
    UNTOLD,
    Choice,
    ChoiceToken,
    Form,
    Node,
    Plan,
    Relation,
    Source,
    Stander,
    Step,
    number_token,
)
from rulewright.engine.bots.learned.spaces import (
    ANSWERS,
    MOST_SPOTS,
    MOST_WAITING,
    NEAREST,
    SET_APART,
    SPOTS,
    WAITING,
    Desk,
    Observed,
)
from rulewright.engine.vm.boards import Map
from rulewright.engine.vm.control import Code, caller_frame
from rulewright.engine.vm.interpreter import run
from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.knowledge import audience, knows
from rulewright.engine.vm.lists import item, length, room_left
from rulewright.engine.vm.memory import (
    GAME,
    LENGTH_BITS,
    OPTION_WIDTH,
    QUESTION_WIDTH,
    RECENT_PICKS,
    RECENT_WIDTH,
    Ask,
    Bound,
    Head,
    IntArray,
    Listener,
    Opt,
    Pile,
    Print,
    Rec,
    Recent,
    Seen,
    Status,
    at,
    bump,
    face_of,
    get,
    part,
    put,
)
from rulewright.engine.vm.questions import DONE, MOST_ARGUMENTS, card_of, may_finish, next_open
from rulewright.engine.vm.rehearsals import end_rehearsal, is_rehearsing
from rulewright.engine.vm.seats import owner_of, player_at, seat_bit, seats_from

UNKNOWN = -(1 << 40)
FAR = 9999
MOST_ALIKE = 32


@native
def relation(state: IntArray, fixed: IntArray, plan: IntArray, me: int, player: int) -> int:
    if player == me or not player:
        return Relation.ME + 0 if player else Relation.NOBODY + 0
    team = get(plan, Plan.TEAM_FIELD)
    is_ally = get(plan, Plan.IS_COOPERATIVE) != 0
    if team and audience(state, fixed, player, get(plan, Plan.TEAM_SEEN_BY)) & seat_bit(fixed, me):
        mine = get(state, at(me) + team)
        is_ally = mine != 0 and mine == get(state, at(player) + team)
    return Relation.ALLY + 0 if is_ally else Relation.RIVAL + 0


@native
def evaluate(
    code: Code, fixed: IntArray, state: IntArray, plan: IntArray, entry: int, viewer: int, fuel: int
) -> int:
    """Runs a value above the waiting rules, whose arguments are in place. It leaves the unspent fuel in FUEL."""
    pc, fp, result = get(state, Head.PC), get(state, Head.FP), get(state, Head.RESULT)
    put(state, Head.PC, get(plan, Plan.INVOKE))
    put(state, Head.FP, fp + get(plan, Plan.WIDEST_FRAME))
    put(state, Head.FUEL, fuel)
    put(state, Head.RESULT, entry)
    put(state, Head.VIEWER, viewer)
    answer = get(state, Head.RESULT) if run(code, fixed, state) == Status.HALTED else UNKNOWN
    while is_rehearsing(state):
        end_rehearsal(state, fixed)
    put(state, Head.PC, pc)
    put(state, Head.FP, fp)
    put(state, Head.RESULT, result)
    put(state, Head.VIEWER, 0)
    return answer


@native
def first_argument(state: IntArray, plan: IntArray) -> int:
    return get(state, Head.FP) + get(plan, Plan.WIDEST_FRAME) + 1


@native
def _known_list(state: IntArray, fixed: IntArray, viewer: int, zone: int) -> int:
    start, count = get(state, Head.ARENA_TOP), 0
    thing = get(state, zone + Pile.TOP)
    while thing and count + 1 < room_left(state, fixed):
        put(state, start + count, thing)
        count += knows(state, fixed, viewer, thing)
        thing = get(state, at(thing) + Rec.NEXT)
    put(state, Head.ARENA_TOP, start + count)
    return (start << LENGTH_BITS) + count if count else 0


@native
def _call(
    code: Code, fixed: IntArray, state: IntArray, plan: IntArray, desk: IntArray, step: IntArray, thing: int
) -> int:
    me, viewer = get(desk, Desk.ME), get(desk, Desk.VIEWER)
    arguments, register = get(step, Step.DETAIL), first_argument(state, plan)
    while arguments:
        which = arguments & ((1 << ARGUMENT_BITS) - 1)
        if which <= OBSERVER:
            put(state, register, thing if which == THIS_THING else me)
        elif which < FIRST_OF_OPTION + MOST_ARGUMENTS:
            put(state, register, get(state, get(desk, Desk.OPTION) + Opt.ARGUMENTS + which - FIRST_OF_OPTION))
        else:
            put(state, register, _known_list(state, fixed, viewer, at(me) + which))
        arguments, register = arguments >> ARGUMENT_BITS, register + 1
    fuel = get(plan, Plan.CALL_FUEL)
    answer = evaluate(code, fixed, state, plan, get(step, Step.WHERE), viewer, fuel)
    bump(desk, ANSWERS + 2 * get(step, Step.NUMBER) + 1, fuel - get(state, Head.FUEL))
    return answer


@native
def _read(
    code: Code, fixed: IntArray, state: IntArray, plan: IntArray, desk: IntArray, step: IntArray, thing: int
) -> int:
    source, where = get(step, Step.SOURCE), get(step, Step.WHERE)
    if source == Source.FIELD:
        seen_by = get(step, Step.DETAIL)
        if seen_by != Seen.EVERYONE and not audience(state, fixed, thing, seen_by) & get(desk, Desk.VIEWER):
            return UNKNOWN
        return get(state, at(thing) + where)
    if source == Source.CALL:
        return _call(code, fixed, state, plan, desk, step, thing)
    if source == Source.ITSELF:
        return thing
    if source == Source.PRINTED:
        return get(fixed, face_of(state, fixed, at(thing)) + where)
    if source == Source.REGISTER:
        frame, veil = get(state, Head.FP), get(step, Step.DETAIL)
        is_veiled = veil and get(state, frame + veil - 1) & get(desk, Desk.VIEWER)
        return UNKNOWN if is_veiled else get(state, frame + where)
    if source == Source.SEAT:
        return seats_from(state, fixed, get(desk, Desk.ME), thing)
    if source == Source.HEADER:
        return get(state, where)
    if source == Source.OF_KIND:
        return thing * get(plan, where + at(thing))
    if source == Source.ALIKE:
        return _count_alike(state, fixed, get(desk, Desk.VIEWER), thing, where)
    first, second = get(desk, ANSWERS + 2 * where), get(desk, ANSWERS + 2 * get(step, Step.DETAIL))
    if first == UNKNOWN or second == UNKNOWN:
        return UNKNOWN
    if source == Source.SAMENESS:
        return 1 + (first != second) if second else 0
    # Nothing is written for 0, so a tie counts as 1.
    return first - second + (first >= second)


@native
def _count_alike(state: IntArray, fixed: IntArray, viewer: int, thing: int, field: int) -> int:
    zone, count = get(state, at(thing) + Rec.ZONE), 0
    own = get(fixed, face_of(state, fixed, at(thing)) + field)
    other = get(state, zone + Pile.TOP) if zone and get(state, zone + Pile.COUNT) <= MOST_ALIKE else 0
    while other:
        is_alike = get(fixed, face_of(state, fixed, at(other)) + field) == own
        count += is_alike & (get(state, at(other) + Rec.KNOWN) & viewer != 0)
        other = get(state, at(other) + Rec.NEXT)
    return count


@native
def _queue(plan: IntArray, desk: IntArray, thing: int, node: int) -> None:
    """Things beyond what there is room for go undescribed."""
    if get(plan, node + Node.STANDS_APART) and get(desk, Desk.CAN_SET_APART):
        count, first, most = Desk.SET_APART + 0, SET_APART, MOST_APART - RECENT_PICKS
    else:
        count, first, most = Desk.WAITING + 0, WAITING, MOST_WAITING
    if get(desk, count) < most:
        place = first + 2 * (bump(desk, count, 1) - 1)
        put(desk, place, thing)
        put(desk, place + 1, node)


@native
def _tile_number(fixed: IntArray, tile: int) -> int:
    return get(fixed, at(tile) + Print.NUMBER) - 1


@native
def _find_spots(fixed: IntArray, state: IntArray, plan: IntArray, desk: IntArray) -> None:
    """Lists the sort of each piece on the board, and its row of distances."""
    standing, me, spots = get(plan, Plan.STANDING), get(desk, Desk.ME), 0
    put(desk, Desk.HERE, 0)
    for index in range(min(get(plan, standing), MOST_SPOTS)):
        stander = part(plan, standing + 1 + STANDER_WIDTH * index, STANDER_WIDTH)
        thing, field = get(stander, Stander.THING), get(stander, Stander.FIELD)
        if field:
            tile = get(state, at(thing) + field)
        else:
            zone = get(state, at(thing) + Rec.ZONE)
            tile = get(fixed, zone + Pile.HOLDER) if zone else 0
            tile = tile if tile != GAME and tile != get(state, at(thing) + Rec.OWNER) else 0
        if tile and _tile_number(fixed, tile) >= 0 and knows(state, fixed, get(desk, Desk.VIEWER), thing):
            board = get(stander, Stander.BOARD)
            row = board + Map.DISTANCES + _tile_number(fixed, tile) * get(fixed, board + Map.TILES)
            whose = relation(state, fixed, plan, me, get(state, at(thing) + Rec.OWNER))
            if whose == Relation.ME and not get(desk, Desk.HERE):
                put(desk, Desk.HERE, row)
                continue
            put(desk, SPOTS + 2 * spots, row)
            put(desk, SPOTS + 2 * spots + 1, get(stander, Stander.SORT) * RELATIONS + whose)
            spots += 1
    put(desk, Desk.SPOTS, spots)


@native
def _write_nearest(
    fixed: IntArray, plan: IntArray, desk: IntArray, out: IntArray, end: int, slot: int, tile: int
) -> int:
    sorts, nearest, number = get(plan, Plan.SORTS), part(desk, NEAREST, MOST_SORTS), _tile_number(fixed, tile)
    for sort in range(sorts):
        put(nearest, sort, FAR)
    for spot in range(SPOTS, SPOTS + 2 * get(desk, Desk.SPOTS), 2):
        sort = get(desk, spot + 1)
        put(nearest, sort, min(get(nearest, sort), get(fixed, get(desk, spot) + number)))
    for sort in range(sorts):
        put(out, end, slot + NUMBER_TOKENS * sort + number_token(get(nearest, sort) + 1))
        end += get(nearest, sort) < FAR
    return end


@apart
def _describe(
    code: Code, fixed: IntArray, state: IntArray, plan: IntArray, desk: IntArray, out: IntArray, end: int
) -> int:
    """Writes the tokens of all that is waiting, and of what that leads to, and gives their end."""
    me, viewer = get(desk, Desk.ME), get(desk, Desk.VIEWER)
    designs = get(plan, Plan.DESIGNS)
    while get(desk, Desk.WAITING):
        place = WAITING + 2 * bump(desk, Desk.WAITING, -1)
        thing, node, design = get(desk, place), get(desk, place + 1), 0
        if end >= MOST_TOKENS:
            continue
        if get(plan, node + Node.DESIGN):
            is_known = knows(state, fixed, viewer, thing)
            design = get(plan, designs + face_of(state, fixed, at(thing))) if is_known else 0
            if get(plan, node + Node.DESIGN) != UNTOLD:
                put(out, end, get(plan, node + Node.DESIGN) + design)
                end += 1
            if not is_known:
                continue
        for address in range(node + NODE_WIDTH, get(plan, node + Node.END), STEP_WIDTH):
            step = part(plan, address, STEP_WIDTH)
            word = _read(code, fixed, state, plan, desk, step, thing)
            put(desk, ANSWERS + 2 * get(step, Step.NUMBER), word)
            if not word or word == UNKNOWN or end >= MOST_TOKENS:
                continue
            form, slot, child, token = get(step, Step.FORM), get(step, Step.SLOT), get(step, Step.CHILD), 0
            if form == Form.NUMBER:
                token = number_token(word)
            elif form == Form.WORD:
                token = word
            elif form == Form.ZONE:
                count = get(state, at(word) + get(step, Step.WHERE) + Pile.COUNT)
                token = number_token(count)
                member = get(state, at(word) + get(step, Step.WHERE) + Pile.TOP)
                named = get(state, at(word) + get(step, Step.DETAIL)) if get(step, Step.DETAIL) else 0
                while member and count <= get(step, Step.MOST):
                    if knows(state, fixed, viewer, member) and member != named:
                        _queue(plan, desk, member, child)
                    member = get(state, at(member) + Rec.NEXT)
            elif form == Form.THING:
                _queue(plan, desk, word, child)
            elif form == Form.PLAYER:
                token = relation(state, fixed, plan, me, word)
                if child:
                    _queue(plan, desk, word, child)
            elif form == Form.LIST:
                token = number_token(length(word))
                for index in range(min(length(word), get(step, Step.MOST))):
                    if item(state, fixed, word, index):
                        _queue(plan, desk, item(state, fixed, word, index), get(plan, child + index))
            elif form == Form.LIKE_MINE:
                token = 1 + (word != get(state, at(me) + get(step, Step.MOST)))
            elif form == Form.NEAREST:
                end = _write_nearest(fixed, plan, desk, out, end, slot, word)
            elif form == Form.DISTANCE:
                here = get(desk, Desk.HERE)
                token = number_token(get(fixed, here + _tile_number(fixed, word)) + 1) if here else 0
            elif form == Form.PLACE:
                token = get(plan, designs + get(state, at(word) + Rec.ZONE))
                token = token * RELATIONS + relation(state, fixed, plan, me, owner_of(state, fixed, word))
            if token:
                stride = get(step, Step.STRIDE)
                put(out, end, slot + (stride * design + min(token, stride - 1) if stride else token))
                end += 1
    return end


@native
def _write_phases(
    code: Code, fixed: IntArray, state: IntArray, plan: IntArray, out: IntArray, end: int
) -> int:
    frame, limit = get(state, Head.FP), end + MARGIN
    while frame > get(fixed, Bound.STACK) and end < limit:
        call = get(state, frame - 1)
        put(out, end, get(plan, get(plan, Plan.PHASES) + call))
        end += get(out, end) != 0
        frame = caller_frame(code, call, frame)
    return end


@native
def _queue_position(
    fixed: IntArray, state: IntArray, plan: IntArray, desk: IntArray, question: int, site: int
) -> None:
    me = get(desk, Desk.ME)
    for seat in range(get(state, Head.PLAYER_COUNT)):
        player = player_at(fixed, seat)
        whose = relation(state, fixed, plan, me, player)
        _queue(plan, desk, player, get(plan, get(plan, Plan.PLAYER_NODES) + whose))
    _queue(plan, desk, question, get(plan, site + Choice.CONTEXT))
    _queue(plan, desk, GAME, get(plan, Plan.GAME_NODE))
    if get(state, question + Ask.PICKED):
        for option in range(question + QUESTION_WIDTH, get(state, question + Ask.END), OPTION_WIDTH):
            if get(state, option + Opt.RANK):
                _queue(plan, desk, get(state, option + Opt.ARGUMENTS), get(plan, site + Choice.PICKED))


@native
def _choice_of(plan: IntArray, site: int, hook: int) -> int:
    if hook:
        return get(plan, get(plan, Plan.HOOKS) + hook)
    return get(plan, Plan.SITES) + CHOICE_WIDTH * site


@native
def _queue_arguments(state: IntArray, plan: IntArray, desk: IntArray, arguments: int, nodes: int) -> None:
    for index in range(MOST_ARGUMENTS):
        if get(plan, nodes + index):
            _queue(plan, desk, get(state, arguments + index), get(plan, nodes + index))


@native
def _queue_option(
    fixed: IntArray, state: IntArray, plan: IntArray, desk: IntArray, site: int, option: int
) -> int:
    """Gives the option's own token."""
    if option == DONE:
        return get(plan, _choice_of(plan, site, 0) + Choice.SLOT) + ChoiceToken.DONE
    if not knows(state, fixed, get(desk, Desk.VIEWER), card_of(state, option)):
        # What an unseen card's action is, or takes, would tell which card it is.
        return get(plan, _choice_of(plan, site, 0) + Choice.SLOT) + ChoiceToken.OPTION
    listener = get(state, option + Opt.LISTENER)
    choice = _choice_of(plan, site, get(state, listener + Listener.HOOK) if listener else 0)
    if listener and get(plan, choice + Choice.CONTEXT):
        _queue(plan, desk, card_of(state, option), get(plan, choice + Choice.CONTEXT))
    put(desk, Desk.OPTION, option)
    _queue_arguments(state, plan, desk, option + Opt.ARGUMENTS, choice + Choice.OPTIONS)
    return get(plan, choice + Choice.SLOT) + ChoiceToken.OPTION


@native
def _write_recent(
    fixed: IntArray, state: IntArray, plan: IntArray, desk: IntArray, out: IntArray, end: int, age: int
) -> int:
    """Starts the group of a pick that everyone saw made."""
    recent = Head.RECENT + RECENT_WIDTH * ((get(state, Head.SEEN_PICKS) - 1 - age) % RECENT_PICKS)
    whose = relation(state, fixed, plan, get(desk, Desk.ME), get(state, recent + Recent.SEAT))
    choice = _choice_of(plan, get(state, recent + Recent.SITE), get(state, recent + Recent.HOOK))
    put(out, end, get(plan, Plan.RECENT) + RELATIONS * age + whose)
    put(out, end + 1, get(plan, choice + Choice.SLOT) + ChoiceToken.RECENT)
    _queue_arguments(state, plan, desk, recent + Recent.ARGUMENTS, choice + Choice.RECENT)
    return end + 2


@apart
def observe(
    code: Code, fixed: IntArray, state: IntArray, plan: IntArray, desk: IntArray, question: int, out: IntArray
) -> int:
    """Writes an observation for the seat that is asked, and gives its size. The match is left as it is."""
    me, fuel, arena = get(state, question + Ask.SEAT), get(state, Head.FUEL), get(state, Head.ARENA_TOP)
    site = _choice_of(plan, get(state, question + Ask.SITE), 0)
    recents = min(RECENT_PICKS, get(state, Head.SEEN_PICKS))
    put(desk, Desk.ME, me)
    put(desk, Desk.VIEWER, seat_bit(fixed, me))
    put(desk, Desk.SET_APART, 0)
    put(desk, Desk.CAN_SET_APART, 1)
    compared = get(plan, Plan.COMPARED)
    for index in range(get(plan, compared)):
        put(desk, ANSWERS + 2 * get(plan, compared + 1 + index), UNKNOWN)
    _find_spots(fixed, state, plan, desk)
    _queue_position(fixed, state, plan, desk, question, site)
    put(out, Observed.GATE, get(plan, site + Choice.SLOT) + ChoiceToken.GATE)
    group = Observed.GROUPS + 0
    put(out, group + 1, get(plan, site + Choice.SLOT) + ChoiceToken.ASKED)
    end = _write_phases(code, fixed, state, plan, out, group + 2)

    apart_done, age, options, option, is_last = 0, 0, 0, DONE, False
    while True:
        end = _describe(code, fixed, state, plan, desk, out, end)
        put(out, group, end - group - 1)
        put(state, Head.ARENA_TOP, arena)
        group, end = end, end + 1
        if apart_done < get(desk, Desk.SET_APART):
            put(desk, WAITING, get(desk, SET_APART + 2 * apart_done))
            put(desk, WAITING + 1, get(desk, SET_APART + 2 * apart_done + 1))
            put(desk, Desk.WAITING, 1)
            apart_done += 1
            continue
        put(desk, Desk.CAN_SET_APART, 0)
        if age < recents:
            end, age = _write_recent(fixed, state, plan, desk, out, end, age), age + 1
            continue
        option = DONE if is_last else next_open(state, question, option)
        if is_last or (option == DONE and not may_finish(state, question)):
            break
        put(out, end, _queue_option(fixed, state, plan, desk, get(state, question + Ask.SITE), option))
        end, options, is_last = end + 1, options + 1, option == DONE
    put(out, Observed.APART, apart_done + recents)
    put(out, Observed.OPTIONS, options)
    put(state, Head.FUEL, fuel)
    return group
