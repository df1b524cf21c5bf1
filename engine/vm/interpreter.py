"""The dispatch loop.

A call puts its return address in the caller's register `a`, and the callee's registers start just above
it. The result replaces that address. Effects run in the frame of what they hook, and jump back.
"""

import numba

from rulewright.engine.vm.answering import answer, consider, score
from rulewright.engine.vm.boards import put_distance, search
from rulewright.engine.vm.chance import draw, pick_at_random
from rulewright.engine.vm.control import (
    Code,
    branch,
    branch_on_field,
    enter,
    enter_loop,
    fetch,
    leave,
    place,
    read,
    write,
)
from rulewright.engine.vm.counters import count_answers, count_firing, count_move, count_moves
from rulewright.engine.vm.fields import (
    add_field,
    add_to_field,
    printed_side,
    read_field,
    step_to_word,
    write_field,
    write_reference,
)
from rulewright.engine.vm.fuel import end_ration, interrupted, is_overspent, renew_budget, stop, take_ration
from rulewright.engine.vm.jit import entry_point, native
from rulewright.engine.vm.knowledge import combine, peek, peek_field, peek_zone, reveal
from rulewright.engine.vm.listeners import (
    drop_listeners,
    fire,
    gather,
    listen,
    new_ticket,
    scan,
    set_counter,
    set_out,
)
from rulewright.engine.vm.lists import (
    append,
    clear_all,
    contains,
    free_all_but,
    is_spent,
    length,
    put_item,
    rest,
    size_of,
    sort_pairs,
    step,
)
from rulewright.engine.vm.making import become, create, destroy
from rulewright.engine.vm.memory import (
    HEADER_WIDTH,
    LISTENER_WIDTH,
    Head,
    IntArray,
    Listener,
    Status,
    at,
    bump,
    get,
    part,
    put,
)
from rulewright.engine.vm.numbers import divide, put_number
from rulewright.engine.vm.offers import offer, offer_action, offer_all, open_question
from rulewright.engine.vm.opcodes import ADVISED, COUNTED, INSTRUCTION, REMEMBERED, TALLIED, TRAP, Op
from rulewright.engine.vm.questions import last_picked, list_picks, option_count
from rulewright.engine.vm.recent import remember_picks
from rulewright.engine.vm.rehearsals import (
    answer_in_rehearsal,
    begin_rehearsal,
    end_rehearsal,
    give_up_rehearsal,
    is_rehearsing,
    try_another_way,
)
from rulewright.engine.vm.seats import (
    acting_player,
    end_game,
    has_dropped_out,
    list_players,
    owner_of,
    put_next_player,
)
from rulewright.engine.vm.sweeps import (
    add_up,
    count_passing,
    extend,
    find_first,
    leave_out,
    rank,
    seek,
    select,
)
from rulewright.engine.vm.zones import move, move_all, require_order

CODE = numba.from_dtype(INSTRUCTION)[::1]
INT_ARRAY = numba.int64[::1]

# Every random outcome is written down, so a runaway loop of them has to stop sooner than others.
CHANCE_COST = 1000


# Keep to one operation a case: `case A | B` splits the jump table in two. Whatever is rare leaves the loop for
# good, and `run` enters it again: a way back in from within costs every instruction some time.
@native
def _run_ration(code: Code, all_fixed: IntArray, state: IntArray, op_mask: int) -> int:
    """Gives RUNNING if the ration of steps ran out. The mask is for the first operation."""
    # Knowing that the headers are there, the compiler leaves out the checks on them.
    s, fixed = (
        part(state, 0, max(len(state), HEADER_WIDTH)),
        part(all_fixed, 0, max(len(all_fixed), HEADER_WIDTH)),
    )
    pc, fp, fuel = get(s, Head.PC), get(s, Head.FP), take_ration(s)
    instruction = fetch(code, pc)
    op = int(instruction["op"]) & op_mask
    while True:
        a, b, c = instruction["a"], instruction["b"], instruction["c"]
        d, e = int(instruction["d"]), int(instruction["e"])
        here, pc, status = pc, pc + 1, Status.RUNNING
        match op:
            case Op.NOTHING:
                pass
            case Op.COPY:
                write(s, fp, a, read(s, fp, b))
            case Op.LOAD:
                write(s, fp, a, get(s, read(s, fp, b)))
            case Op.LOAD_FIXED:
                write(s, fp, a, get(fixed, read(s, fp, b)))

            case Op.GET:
                status = read_field(s, place(fp, a), s, read(s, fp, b))
            case Op.GET_FIXED:
                status = read_field(s, place(fp, a), fixed, read(s, fp, b))
            case Op.PUT:
                status = write_field(s, read(s, fp, a), read(s, fp, b))
            case Op.PUT_REFERENCE:
                status = write_reference(s, fixed, read(s, fp, a), read(s, fp, b))
            case Op.ADD_TO:
                status = add_to_field(s, read(s, fp, a), d * read(s, fp, b))
            case Op.ADD_FIELD:
                status = add_field(s, fixed, place(fp, a), read(s, fp, b), d, read(s, fp, c))
            case Op.STEP_TO_WORD:
                status = step_to_word(s, fixed, place(fp, a), read(s, fp, b), read(s, fp, c), d)

            case Op.ADD:
                status = put_number(s, place(fp, a), read(s, fp, b) + read(s, fp, c))
            case Op.SUBTRACT:
                status = put_number(s, place(fp, a), read(s, fp, b) - read(s, fp, c))
            case Op.MULTIPLY:
                status = put_number(s, place(fp, a), read(s, fp, b) * read(s, fp, c))
            case Op.DIVIDE:
                status = divide(s, place(fp, a), read(s, fp, b), read(s, fp, c), d)
            case Op.MIN:
                write(s, fp, a, min(read(s, fp, b), read(s, fp, c)))
            case Op.MAX:
                write(s, fp, a, max(read(s, fp, b), read(s, fp, c)))
            case Op.GAP:
                status = put_number(s, place(fp, a), abs(read(s, fp, b) - read(s, fp, c)))

            case Op.JUMP:
                pc = d
            case Op.IF_EQUAL:
                pc = branch(s, read(s, fp, a) == read(s, fp, b), d, pc)
            case Op.IF_UNEQUAL:
                pc = branch(s, read(s, fp, a) != read(s, fp, b), d, pc)
            case Op.IF_LESS:
                pc = branch(s, read(s, fp, a) < read(s, fp, b), d, pc)
            case Op.IF_NOT_LESS:
                pc = branch(s, read(s, fp, a) >= read(s, fp, b), d, pc)
            case Op.IF_FIELD:
                pc, status = branch_on_field(s, fixed, read(s, fp, a), read(s, fp, b), d, e, pc)
            case Op.IF_IN:
                fuel -= length(read(s, fp, b))
                pc = branch(s, contains(s, fixed, read(s, fp, b), read(s, fp, a)) == bool(e), d, pc)
            case Op.IF_EMPTY:
                pc = branch(s, size_of(s, read(s, fp, a)) <= 0, d, pc)
            case Op.COUNT_DOWN:
                pc = branch(s, bump(s, place(fp, a), -1) > 0, d, pc)
            case Op.CALL:
                base, first, second = place(fp, a), read(s, fp, b), read(s, fp, c)
                put(s, base + 2, second)
                put(s, base + 1, first)
                pc, fp, status = enter(s, fixed, here, fp, base, d)
            case Op.CALL_AT:
                pc, fp, status = enter(s, fixed, here, fp, place(fp, a), read(s, fp, b))
            case Op.RETURN:
                pc, fp = leave(code, s, fp, read(s, fp, a))

            case Op.LENGTH:
                write(s, fp, a, length(read(s, fp, b)))
            case Op.ITEM:
                status = put_item(s, fixed, place(fp, a), read(s, fp, b), read(s, fp, c))
            case Op.APPEND:
                status = append(s, fixed, place(fp, a), read(s, fp, b))
            case Op.NEXT:
                items = get(s, place(fp, b))
                if not is_spent(items):
                    value, items = step(s, fixed, items)
                    write(s, fp, a, value)
                    write(s, fp, b, items)
                    pc = d
            case Op.SEEK:
                pc, status = enter_loop(
                    s, place(fp, a), seek(s, fixed, place(fp, b), e, read(s, fp, c)), d, pc
                )
            case Op.FIND:
                status = find_first(s, fixed, place(fp, a), read(s, fp, b), d, read(s, fp, c), e)
            case Op.COUNT:
                fuel -= size_of(s, read(s, fp, b))
                status = count_passing(s, fixed, place(fp, a), read(s, fp, b), d, read(s, fp, c))
            case Op.SUM:
                fuel -= size_of(s, read(s, fp, b))
                status = add_up(s, fixed, place(fp, a), read(s, fp, b), d)
            case Op.BEST:
                fuel -= size_of(s, read(s, fp, b))
                status = rank(s, fixed, place(fp, a), read(s, fp, b), d, read(s, fp, c), e)
            case Op.SELECT:
                fuel -= size_of(s, read(s, fp, b))
                status = select(s, fixed, place(fp, a), read(s, fp, b), d, read(s, fp, c))
            case Op.EXTEND:
                fuel -= size_of(s, read(s, fp, b))
                status = extend(s, fixed, place(fp, a), read(s, fp, b))

            case Op.MOVE:
                if e & TALLIED and not is_rehearsing(s):
                    count_move(s, fixed, read(s, fp, a), read(s, fp, b))
                status = move(s, fixed, read(s, fp, a), read(s, fp, b), d)
            case Op.MOVE_ALL:
                fuel -= size_of(s, read(s, fp, a))
                if e & TALLIED and not is_rehearsing(s):
                    count_moves(s, fixed, read(s, fp, a), read(s, fp, b))
                status = move_all(s, fixed, read(s, fp, a), read(s, fp, b), d)
            case Op.DRAW:
                status = draw(s, fixed, place(fp, a), read(s, fp, b), place(fp, c))
                fuel -= CHANCE_COST if status == Status.RUNNING else 0
            case Op.RANDOM:
                status = pick_at_random(s, fixed, place(fp, a), read(s, fp, b), read(s, fp, c))
                fuel -= CHANCE_COST if status == Status.RUNNING else 0
            case Op.PEEK:
                status = peek(s, fixed, read(s, fp, a))
            case Op.PEEK_ZONE:
                status = peek_zone(s, fixed, read(s, fp, a))
            case Op.DISTANCE:
                status = put_distance(s, fixed, place(fp, a), read(s, fp, b), read(s, fp, c), d)
            case Op.PLAYERS:
                status = list_players(s, fixed, place(fp, a), read(s, fp, b), d)
            case Op.NEXT_PLAYER:
                status = put_next_player(s, fixed, place(fp, a), read(s, fp, b))

            case Op.START_SCAN:
                put(s, place(fp, a), get(s, d))
                put(s, place(fp, a) + 1, owner_of(s, fixed, get(s, fp)) if e else 0)
            case Op.SCAN:
                pc = scan(s, fixed, place(fp, a), d, pc)
            case Op.GATHER:
                write(s, fp, a, 0)
                if get(s, d) != get(s, d + 1):
                    fuel -= (get(s, d + 1) - get(s, d)) // LISTENER_WIDTH
                    status = gather(s, fixed, place(fp, a), d, read(s, fp, b))
            case Op.FIRE:
                pc = fire(s, fixed, place(fp, a), place(fp, b), d, pc)

            case Op.OPEN_QUESTION:
                status = open_question(s, fixed, read(s, fp, a), read(s, fp, b), read(s, fp, c), d, e)
            case Op.OFFER:
                status = offer(s, fixed, read(s, fp, a))
            case Op.OFFER_ALL:
                status = offer_all(s, fixed, read(s, fp, a), e, read(s, fp, b))
                pc = branch(s, option_count(s, get(s, Head.QUESTION)) > 0, d, pc)
            case Op.OFFER_ACTION:
                status = offer_action(s, fixed, place(fp, a), d, read(s, fp, b))
            case Op.IF_OFFERED:
                pc = branch(s, option_count(s, get(s, Head.QUESTION)) > 0, d, pc)
            case Op.ASK:
                if is_rehearsing(s):
                    status = answer_in_rehearsal(s, fixed)
                elif is_overspent(s, fuel):
                    status = Status.RUNAWAY
                else:
                    renew_budget(s, fixed, fuel)
                    status = answer(s, fixed, e & ADVISED != 0)
                if get(s, Head.VIEWER) and not is_rehearsing(s):
                    pc = d
                elif status == Status.RUNNING:
                    write(s, fp, a, last_picked(s))
                    if e & TALLIED and not is_rehearsing(s):
                        count_answers(s, fixed)
                    if e & REMEMBERED and not is_rehearsing(s):
                        remember_picks(s, fixed)
            case Op.PICKS:
                status = list_picks(s, fixed, place(fp, a), read(s, fp, b))
            case Op.CONSIDER:
                option = consider(s)
                write(s, fp, a, option)
                pc = branch(s, option != 0, d, pc)
            case Op.SCORE:
                score(s, fixed, read(s, fp, a))

            case Op.ACTING_PLAYER:
                write(s, fp, a, acting_player(s, fixed, read(s, fp, b)))
            case Op.WITHOUT:
                fuel -= size_of(s, read(s, fp, b)) * max(1, length(read(s, fp, c)))
                status = leave_out(s, fixed, place(fp, a), read(s, fp, b), read(s, fp, c))
            case Op.REST:
                write(s, fp, a, rest(read(s, fp, b)))
            case Op.FREE_ALL_BUT:
                free_all_but(s, place(fp, a), read(s, fp, b))
            case Op.SORT_PAIRS:
                fuel -= length(read(s, fp, a)) >> 1
                write(s, fp, a, sort_pairs(s, read(s, fp, a)))
            case Op.STORE:
                put(s, read(s, fp, a), read(s, fp, b))
            case Op.PUT_FIXED:
                put(fixed, at(read(s, fp, a)), read(s, fp, b))
            case Op.CLEAR_ALL:
                clear_all(s, fixed, read(s, fp, a))
            case Op.REQUIRE_ORDER:
                status = require_order(s, read(s, fp, a), d)
            case Op.REVEAL:
                status = reveal(s, fixed, read(s, fp, a), read(s, fp, b))
            case Op.PEEK_FIELD:
                status = peek_field(s, fixed, read(s, fp, a), d)
            case Op.COMBINE:
                write(s, fp, a, combine(read(s, fp, b), read(s, fp, c), d))
            case Op.REACH:
                status = search(s, fixed, place(fp, a), place(fp, b), d, False)
            case Op.PATH:
                status = search(s, fixed, place(fp, a), place(fp, b), d, True)
            case Op.SET_OUT:
                status, fuel = set_out(s, fixed, read(s, fp, a), d), end_ration(s, fuel)
            case Op.IF_DROPPED_OUT:
                pc = branch(s, has_dropped_out(s, fixed, read(s, fp, a), read(s, fp, b)), d, pc)
            case Op.REHEARSE:
                if is_rehearsing(s):
                    pc = d
                else:
                    status = begin_rehearsal(s, fixed, d, fp)
            case Op.REHEARSE_AGAIN:
                pc = branch(s, try_another_way(s, fixed), d, pc)
            case Op.END_REHEARSAL:
                end_rehearsal(s, fixed)
            case Op.NEW_TICKET:
                write(s, fp, a, new_ticket(s))
            case Op.LISTEN:
                status = listen(s, fixed, d, place(fp, a))
            case Op.END_EFFECT:
                drop_listeners(s, fixed, Listener.GROUP + 0, read(s, fp, a), True)
            case Op.SET_COUNTER:
                set_counter(s, read(s, fp, a), d, e)
            case Op.HALT:
                put(s, Head.RESULT, read(s, fp, a))
                status = Status.HALTED
            case Op.FAULT:
                return stop(s, here, fp, fuel, d)
            case Op.END_GAME:
                status = end_game(s, fixed, d, read(s, fp, a))
            case Op.FACE:
                write(s, fp, a, printed_side(s, fixed, read(s, fp, b)))
            case Op.CREATE:
                status = create(s, fixed, place(fp, a), read(s, fp, b), read(s, fp, c), d)
            case Op.DESTROY:
                status = destroy(s, fixed, read(s, fp, a))
            case Op.BECOME:
                status = become(s, fixed, read(s, fp, a), read(s, fp, b))
            case _:
                if op & COUNTED and not is_rehearsing(s):
                    count_firing(s, fixed, here)
                    pc, op = here, op - COUNTED
                    continue
                status = Status.TRAP

        if status != Status.RUNNING:
            return stop(s, here, fp, fuel, status)
        fuel -= 1
        if fuel < 0:
            return stop(s, pc, fp, fuel, Status.RUNNING)
        instruction = fetch(code, pc)
        op = int(instruction["op"])


@entry_point(numba.int64(CODE, INT_ARRAY, INT_ARRAY), "the game engine")
def run(code: Code, fixed: IntArray, state: IntArray) -> int:
    """Runs the match until it stops, with its PC at the instruction that stopped it."""
    op_mask = TRAP - 1
    if int(fetch(code, get(state, Head.PC))["op"]) & op_mask == Op.ASK + 0:
        renew_budget(state, fixed, 0)  # What was done to the state while it waited is no rule's doing.
    while True:
        status = _run_ration(code, fixed, state, op_mask)
        op_mask = TRAP - 1 if status == Status.TRAP + 0 else -1
        if is_overspent(state, 0):
            return Status.RUNAWAY + 0
        if status == Status.RUNNING + 0:
            if interrupted():
                return Status.INTERRUPTED + 0
        elif not is_rehearsing(state):
            return status
        elif status != Status.TRAP + 0:
            give_up_rehearsal(state, fixed)
