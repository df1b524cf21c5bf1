"""Reading and writing words, always within bounds.

Compiled code gets these from the code below. Numba's own checks each carry an exception of their own, and
its arrays take seven registers, so the interpreter would keep its own variables in memory.
"""

from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

IntArray = NDArray[np.int64]

OUT_OF_BOUNDS = "The interpreter went outside its memory."


def get(words: IntArray, address: int) -> int:
    if address < 0:
        raise IndexError(OUT_OF_BOUNDS)
    return int(words[address])


def put(words: IntArray, address: int, value: int) -> None:
    if address < 0:
        raise IndexError(OUT_OF_BOUNDS)
    words[address] = value


def part(words: IntArray, start: int, count: int) -> IntArray:
    """A view, checked once. If its size is a constant, a constant address within it needs no further check."""
    if not 0 <= start <= start + count <= len(words):
        raise IndexError(OUT_OF_BOUNDS)
    return words[start : start + count]


def copy(source: IntArray, target: IntArray, start: int, count: int) -> None:
    """Copies words to the same addresses in another array."""
    part(target, start, count)[:] = part(source, start, count)


class _Part(types.Type):  # type: ignore[misc]
    """A view in compiled code: where it starts, and how long it is."""


PART = _Part("Part")
Native = Callable[..., Any]


@register_model(_Part)
class _PartModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, type_: _Part) -> None:
        super().__init__(manager, type_, [("data", types.CPointer(types.int64)), ("nitems", types.int64)])


def _compiled_as(function: Native, arrays: int, numbers: int, result: Any) -> Callable[[Native], None]:
    """Registers code for a function that takes so many arrays or parts, and then so many whole numbers."""
    sorts = [_Part] if function is len else [_Part, types.Array]

    def typer(first: Any, second: Any = None, third: Any = None, fourth: Any = None) -> Any:
        given = (first, second)[:arrays]
        fits = all(words in (PART, types.int64[::1]) and type(words) in sorts for words in given)
        return result(*given, *[types.int64] * numbers) if fits else None

    def register(write: Native) -> None:
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            views = [context.make_helper(builder, signature.args[n], arguments[n]) for n in range(arrays)]
            return write(context, builder, *views, *arguments[arrays:])

        type_callable(function)(lambda _: typer)
        for given in product(sorts, repeat=arrays):
            lower_builtin(function, *given, *[types.int64] * numbers)(lower)

    return register


def fail_if(context: Any, builder: Any, outside: Any) -> None:
    """Raises IndexError. All checks share one routine for it, which keeps them out of the way."""
    routine = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(ir.VoidType(), []), "rulewright_outside"
    )
    if routine.is_declaration:
        routine.linkage = "linkonce_odr"
        routine.attributes.add("cold")
        routine.attributes.add("noinline")
        inside = ir.IRBuilder(routine.append_basic_block())
        python = context.get_python_api(inside)
        lock = python.gil_ensure()
        python.err_set_string("PyExc_IndexError", OUT_OF_BOUNDS)
        python.gil_release(lock)
        inside.ret_void()
    with builder.if_then(outside, likely=False):
        builder.call(routine, [])
        context.call_conv.return_exc(builder)


def _pointer(context: Any, builder: Any, words: Any, address: Any) -> Any:
    # Unsigned, so that a negative address fails too.
    fail_if(context, builder, builder.icmp_unsigned(">=", address, words.nitems))
    return builder.gep(words.data, [address], inbounds=True)


def _start(context: Any, builder: Any, words: Any, start: Any, count: Any) -> Any:
    fail_if(context, builder, builder.icmp_signed("<", builder.or_(start, count), start.type(0)))
    fail_if(context, builder, builder.icmp_unsigned(">", builder.add(start, count), words.nitems))
    return builder.gep(words.data, [start], inbounds=True)


@_compiled_as(len, 1, 0, types.int64)
def _len(context: Any, builder: Any, words: Any) -> Any:
    return words.nitems


@_compiled_as(get, 1, 1, types.int64)
def _get(context: Any, builder: Any, words: Any, address: Any) -> Any:
    return builder.load(_pointer(context, builder, words, address))


@_compiled_as(put, 1, 2, types.none)
def _put(context: Any, builder: Any, words: Any, address: Any, value: Any) -> Any:
    builder.store(value, _pointer(context, builder, words, address))
    return context.get_dummy_value()


@_compiled_as(part, 1, 2, PART)
def _part(context: Any, builder: Any, words: Any, start: Any, count: Any) -> Any:
    view = context.make_helper(builder, PART)
    view.data, view.nitems = _start(context, builder, words, start, count), count
    return view._getvalue()


@_compiled_as(copy, 2, 2, types.none)
def _copy(context: Any, builder: Any, source: Any, target: Any, start: Any, count: Any) -> Any:
    old, new = (_start(context, builder, words, start, count) for words in (source, target))
    cgutils.raw_memmove(builder, new, old, count, 8)
    return context.get_dummy_value()
