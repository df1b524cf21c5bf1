"""The dispatch loop.

A call puts its return address in the caller's register `a`, and the callee's registers start just above
it. The result replaces that address. Effects run in the frame of what they hook, and jump back.
"""

import numba
import numpy as np

from rulewright.engine.vm.boards import put_distance, search
from rulewright.engine.vm.bots import answer, consider, score
from rulewright.engine.vm.chance import draw, pick_at_random
from rulewright.engine.vm.control import Code, branch, branch_on_field, enter, enter_loop, leave
from rulewright.engine.vm.fields import (
    put_address,
    read_field,
    seek,
    step_to_word,
    write_field,
    write_reference,
)
from rulewright.engine.vm.jit import entry_point
from rulewright.engine.vm.knowledge import peek, peek_field, peek_zone, reveal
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
    item,
    length,
    put_item,
    rest,
    sort_pairs,
)
from rulewright.engine.vm.memory import (
    LISTENER_WIDTH,
    Bound,
    Ear,
    Head,
    Rec,
    Status,
    Words,
    at,
    get,
    put,
    stop,
)
from rulewright.engine.vm.numbers import divide, put_number
from rulewright.engine.vm.opcodes import INSTRUCTION, TRAP, Op
from rulewright.engine.vm.questions import list_picks, offer, open_question, option_count
from rulewright.engine.vm.seats import acting_player, end_game, list_players, owner_of, put_next_player
from rulewright.engine.vm.zones import append_contents, move, move_all, require_order

CODE = numba.from_dtype(INSTRUCTION)[::1]
WORDS = numba.int64[::1]

# Every random outcome is written down, so a runaway loop of them has to stop sooner than others.
CHANCE_COST = 1000


# Keep to one operation a case: `case A | B` splits the jump table in two.
@entry_point(numba.int64(CODE, WORDS, WORDS), "the game engine")
def run(code: Code, fixed: Words, s: Words) -> int:
    """Runs the match in `s` until it stops, with its PC at the instruction that stopped it."""
    pc, fp, fuel = get(s, Head.PC), get(s, Head.FP), get(s, Head.FUEL)
    instruction = code[np.uint64(pc)]
    op = int(instruction["op"]) & (TRAP - 1)
    while True:
        a, b, c = int(instruction["a"]), int(instruction["b"]), int(instruction["c"])
        here, pc, status = pc, pc + 1, Status.RUNNING
        match op:
            case Op.NOTHING:
                pass
            case Op.CONSTANT:
                put(s, fp + a, b)
            case Op.COPY:
                put(s, fp + a, get(s, fp + b))
            case Op.LOAD:
                put(s, fp + a, get(s, b))
            case Op.STORE:
                put(s, a, get(s, fp + b))
            case Op.STORE_K:
                put(s, a, b)
            case Op.LOAD_AT:
                put(s, fp + a, get(s, get(s, fp + b) + c))
            case Op.LOAD_FIXED_AT:
                put(s, fp + a, get(fixed, get(s, fp + b) + c))
            case Op.STORE_AT:
                put(s, get(s, fp + a) + b, get(s, fp + c))

            case Op.GET:
                status = read_field(s, fp + a, s, get(s, fp + b), c)
            case Op.GET_FIXED:
                status = read_field(s, fp + a, fixed, get(s, fp + b), c)
            case Op.PUT:
                status = write_field(s, get(s, fp + a), b, get(s, fp + c))
            case Op.PUT_REFERENCE:
                status = write_reference(s, fixed, get(s, fp + a), b, get(s, fp + c))
            case Op.ADDRESS:
                status = put_address(s, fp + a, get(s, fp + b), c)
            case Op.STEP_TO_WORD:
                status = step_to_word(s, fixed, fp + a, get(s, fp + b), c)
            case Op.CLEAR_ALL:
                clear_all(s, fixed, a)

            case Op.ADD:
                status = put_number(s, fp + a, get(s, fp + b) + get(s, fp + c))
            case Op.ADD_K:
                status = put_number(s, fp + a, get(s, fp + b) + c)
            case Op.SUBTRACT:
                status = put_number(s, fp + a, get(s, fp + b) - get(s, fp + c))
            case Op.MULTIPLY:
                status = put_number(s, fp + a, get(s, fp + b) * get(s, fp + c))
            case Op.MULTIPLY_K:
                status = put_number(s, fp + a, get(s, fp + b) * c)
            case Op.DIVIDE:
                status = divide(s, fp + a, get(s, fp + b), get(s, fp + c), False)
            case Op.REMAINDER:
                status = divide(s, fp + a, get(s, fp + b), get(s, fp + c), True)
            case Op.MIN:
                put(s, fp + a, min(get(s, fp + b), get(s, fp + c)))
            case Op.MAX:
                put(s, fp + a, max(get(s, fp + b), get(s, fp + c)))

            case Op.JUMP:
                pc = a
            case Op.IF_EQUAL:
                pc = branch(s, get(s, fp + a) == get(s, fp + b), c, pc)
            case Op.IF_UNEQUAL:
                pc = branch(s, get(s, fp + a) != get(s, fp + b), c, pc)
            case Op.IF_LESS:
                pc = branch(s, get(s, fp + a) < get(s, fp + b), c, pc)
            case Op.IF_NOT_LESS:
                pc = branch(s, get(s, fp + a) >= get(s, fp + b), c, pc)
            case Op.IF_EQUAL_K:
                pc = branch(s, get(s, fp + a) == b, c, pc)
            case Op.IF_UNEQUAL_K:
                pc = branch(s, get(s, fp + a) != b, c, pc)
            case Op.IF_LESS_K:
                pc = branch(s, get(s, fp + a) < b, c, pc)
            case Op.IF_NOT_LESS_K:
                pc = branch(s, get(s, fp + a) >= b, c, pc)
            case Op.IF_FIELD:
                pc, status = branch_on_field(
                    s, fixed, get(s, fp + a), int(instruction["d"]), get(s, fp + b), c, pc
                )
            case Op.IF_FIELD_K:
                pc, status = branch_on_field(s, fixed, get(s, fp + a), int(instruction["d"]), b, c, pc)
            case Op.CALL:
                pc, fp, status = enter(s, fixed, here, fp, a, b)
            case Op.CALL_AT:
                pc, fp, status = enter(s, fixed, here, fp, a, get(s, fp + b))
            case Op.RETURN:
                pc, fp = leave(code, s, fp, get(s, fp + a))
            case Op.RETURN_K:
                pc, fp = leave(code, s, fp, a)
            case Op.HALT:
                put(s, Head.RESULT, get(s, fp + a))
                status = Status.HALTED
            case Op.FAULT:
                return stop(s, here, fp, fuel, a)
            case Op.END_GAME:
                status = end_game(s, fixed, a, get(s, fp + b))

            case Op.LENGTH:
                put(s, fp + a, length(get(s, fp + b)))
            case Op.ITEM:
                status = put_item(s, fixed, fp + a, get(s, fp + b), get(s, fp + c))
            case Op.REST:
                put(s, fp + a, rest(get(s, fp + b)))
            case Op.CONTAINS:
                put(s, fp + a, 1 if contains(s, fixed, get(s, fp + b), get(s, fp + c)) else 0)
            case Op.APPEND:
                status = append(s, fixed, fp + a, get(s, fp + b))
            case Op.FREE_ALL_BUT:
                free_all_but(s, fp + a, get(s, fp + b))
            case Op.SORT_PAIRS:
                put(s, fp + a, sort_pairs(s, get(s, fp + a)))
            case Op.NEXT_ITEM:
                items = get(s, fp + b)
                if length(items):
                    put(s, fp + a, item(s, fixed, items, 0))
                    put(s, fp + b, rest(items))
                    pc = c
            case Op.SEEK_ITEM:
                pc, status = enter_loop(
                    s, fp + a, seek(s, fixed, fp + b, int(instruction["d"]), False), c, pc
                )

            case Op.SEEK_IN_ZONE:
                pc, status = enter_loop(s, fp + a, seek(s, fixed, fp + b, int(instruction["d"]), True), c, pc)
            case Op.NEXT_IN_ZONE:
                thing = get(s, fp + b)
                if thing:
                    put(s, fp + a, thing)
                    put(s, fp + b, get(s, at(thing) + Rec.NEXT))
                    pc = c
            case Op.APPEND_CONTENTS:
                status = append_contents(s, fixed, fp + a, get(s, fp + b))
            case Op.REQUIRE_ORDER:
                status = require_order(s, get(s, fp + a), b)
            case Op.MOVE:
                status = move(s, fixed, get(s, fp + a), get(s, fp + b), c)
            case Op.MOVE_ALL:
                status = move_all(s, fixed, get(s, fp + a), get(s, fp + b), c)
            case Op.DRAW:
                status = draw(s, fixed, fp + a, get(s, fp + b))
                fuel -= CHANCE_COST if status == Status.RUNNING else 0
            case Op.RANDOM:
                status = pick_at_random(s, fixed, fp + a, get(s, fp + b), get(s, fp + c))
                fuel -= CHANCE_COST if status == Status.RUNNING else 0
            case Op.REVEAL:
                status = reveal(s, fixed, get(s, fp + a), get(s, fp + b))
            case Op.PEEK:
                status = peek(s, fixed, get(s, fp + a))
            case Op.PEEK_ZONE:
                status = peek_zone(s, fixed, get(s, fp + a))
            case Op.PEEK_FIELD:
                status = peek_field(s, fixed, get(s, fp + a), b)

            case Op.DISTANCE:
                status = put_distance(s, fixed, fp + a, fp + b, c)
            case Op.REACH:
                status = search(s, fixed, fp + a, fp + b, c, False)
            case Op.PATH:
                status = search(s, fixed, fp + a, fp + b, c, True)

            case Op.PLAYERS:
                status = list_players(s, fixed, fp + a, get(s, fp + b), c)
            case Op.NEXT_PLAYER:
                status = put_next_player(s, fixed, fp + a, get(s, fp + b))
            case Op.ACTING_PLAYER:
                put(s, fp + a, acting_player(s, fixed, get(s, fp + b)))
            case Op.SET_OUT:
                status = set_out(s, fixed, get(s, fp + a), b)

            case Op.NEW_TICKET:
                put(s, fp + a, new_ticket(s))
            case Op.LISTEN:
                status = listen(s, fixed, a, fp + b)
            case Op.END_EFFECT:
                drop_listeners(s, fixed, Ear.GROUP + 0, get(s, fp + a), True)
            case Op.SET_COUNTER:
                set_counter(s, get(s, fp + a), b, c)
            case Op.IF_HOOKED:
                pc = branch(s, get(s, a) != get(s, a + 1), b, pc)
            case Op.START_SCAN:
                put(s, fp + a, get(s, b))
                put(s, fp + a + 1, owner_of(s, fixed, get(s, fp)) if c else 0)
            case Op.SCAN:
                pc = scan(s, fp + a, b, pc)
            case Op.GATHER:
                status = gather(s, fixed, fp + a, b, get(s, fp + c))
            case Op.FIRE:
                pc = fire(s, fixed, fp + a, fp + b, c, pc)

            case Op.OPEN_QUESTION:
                status = open_question(s, fixed, a, fp + b)
            case Op.OFFER:
                status = offer(s, fixed, fp + a, b, 0)
            case Op.OFFER_ACTION:
                status = offer(s, fixed, fp + a, b, get(s, fp + c) - LISTENER_WIDTH)
            case Op.IF_OFFERED:
                pc = a if option_count(s, get(s, Head.QUESTION)) else pc
            case Op.ASK:
                status = answer(s, fixed, b != 0)
                pc, fuel = a if get(s, Head.VIEWER) else pc, get(fixed, Bound.STEP_LIMIT)
            case Op.PICKS:
                status = list_picks(s, fixed, fp + a, get(s, fp + b))
            case Op.CONSIDER:
                put(s, fp + a, consider(s))
                pc = b if get(s, fp + a) else pc
            case Op.SCORE:
                score(s, fixed, get(s, fp + a))
            case _:
                status = Status.TRAP

        if status != Status.RUNNING:
            return stop(s, here, fp, fuel, status)
        fuel -= 1
        if fuel < 0:
            return stop(s, pc, fp, fuel, Status.RUNAWAY)
        instruction = code[np.uint64(pc)]
        op = int(instruction["op"])
