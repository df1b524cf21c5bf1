"""Rows of numbers, which the network adds and multiplies whole.

Compiled code keeps a row in vector registers. Each operation rounds as IEEE 754 says, and none is fused or
reordered, so every processor, and NumPy when nothing is compiled, gets the same bits.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from rulewright.engine.vm.arrays import OUT_OF_BOUNDS, fail_if

WIDTH = 64
CACHE_LINE = 64

Row = NDArray[np.float32]
Rows = NDArray[np.float32]
Native = Callable[..., Any]


def new_rows(count: int) -> Rows:
    """Zeros that start on a cache line. The system gives them memory only as they are used."""
    spare = np.zeros(count * WIDTH + CACHE_LINE, np.float32)
    first = -spare.ctypes.data % CACHE_LINE // spare.itemsize
    return spare[first : first + count * WIDTH].reshape(count, WIDTH)


def load(rows: Rows, index: int) -> Row:
    if index < 0:
        raise IndexError(OUT_OF_BOUNDS)
    row: Row = rows[index].copy()
    return row


def store(rows: Rows, index: int, row: Row) -> None:
    if index < 0:
        raise IndexError(OUT_OF_BOUNDS)
    rows[index] = row


def spread(number: float) -> Row:
    return np.full(WIDTH, number, np.float32)


def spread_cell(rows: Rows, index: int, column: int) -> Row:
    return spread(load(rows, index)[column % WIDTH])


def where_positive(test: Row, row: Row, otherwise: Row) -> Row:
    return np.where(test > 0, row, otherwise)


def root(row: Row) -> Row:
    return np.sqrt(row)


def total(row: Row) -> float:
    """Adds half to half, which is an order that any width of register can keep to."""
    while len(row) > 1:
        row = row[: len(row) // 2] + row[len(row) // 2 :]
    return float(row[0])


class _Row(types.Type):  # type: ignore[misc]
    pass


ROW, ROWS = _Row("Row"), types.float32[:, ::1]
VECTOR = ir.VectorType(ir.FloatType(), WIDTH)


@register_model(_Row)
class _RowModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, type_: _Row) -> None:
        super().__init__(manager, type_, VECTOR)


def _compiled_as(function: Native, result: Any, *parameters: Any) -> Callable[[Native], None]:
    def typer(first: Any, second: Any = None, third: Any = None) -> Any:
        pairs = zip((first, second, third), parameters, strict=False)
        fits = all(given == wanted for given, wanted in pairs if wanted in (ROW, ROWS))
        return result(*parameters) if fits else None

    def register(write: Native) -> None:
        type_callable(function)(lambda _: typer)
        lower_builtin(function, *parameters)(
            lambda context, builder, _, given: write(context, builder, *given)
        )

    return register


def _pointer(context: Any, builder: Any, rows: Any, index: Any) -> Any:
    array = context.make_helper(builder, ROWS, rows)
    fail_if(context, builder, builder.icmp_unsigned(">=", index, builder.extract_value(array.shape, 0)))
    return builder.gep(array.data, [builder.mul(index, index.type(WIDTH))], inbounds=True)


def _lanes(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(ir.IntType(32), len(lanes))(lanes))


def _repeated(builder: Any, number: Any) -> Any:
    return _lanes(builder, builder.insert_element(VECTOR(None), number, ir.IntType(32)(0)), [0] * WIDTH)


@_compiled_as(load, ROW, ROWS, types.int64)
def _load(context: Any, builder: Any, rows: Any, index: Any) -> Any:
    return builder.load(
        builder.bitcast(_pointer(context, builder, rows, index), VECTOR.as_pointer()), align=4
    )


@_compiled_as(store, types.none, ROWS, types.int64, ROW)
def _store(context: Any, builder: Any, rows: Any, index: Any, row: Any) -> Any:
    builder.store(row, builder.bitcast(_pointer(context, builder, rows, index), VECTOR.as_pointer()), align=4)
    return context.get_dummy_value()


@_compiled_as(spread, ROW, types.float64)
def _spread(context: Any, builder: Any, number: Any) -> Any:
    return _repeated(builder, builder.fptrunc(number, ir.FloatType()))


@_compiled_as(spread_cell, ROW, ROWS, types.int64, types.int64)
def _spread_cell(context: Any, builder: Any, rows: Any, index: Any, column: Any) -> Any:
    cell = builder.gep(
        _pointer(context, builder, rows, index), [builder.and_(column, column.type(WIDTH - 1))]
    )
    return _repeated(builder, builder.load(cell))


@_compiled_as(where_positive, ROW, ROW, ROW, ROW)
def _where_positive(context: Any, builder: Any, test: Any, row: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", test, VECTOR(None)), row, otherwise)


@_compiled_as(root, ROW, ROW)
def _root(context: Any, builder: Any, row: Any) -> Any:
    signature = ir.FunctionType(VECTOR, [VECTOR])
    return builder.call(
        cgutils.get_or_insert_function(builder.module, signature, f"llvm.sqrt.v{WIDTH}f32"), [row]
    )


@_compiled_as(total, types.float64, ROW)
def _total(context: Any, builder: Any, row: Any) -> Any:
    while (size := row.type.count) > 1:
        halves = range(size // 2), range(size // 2, size)
        row = builder.fadd(*(_lanes(builder, row, list(half)) for half in halves))
    return builder.fpext(builder.extract_element(row, ir.IntType(32)(0)), ir.DoubleType())


def _arithmetic(instruction: str, *operators: Native) -> None:
    for function in operators:
        _compiled_as(function, ROW, ROW, ROW)(lambda _, builder, a, b: getattr(builder, instruction)(a, b))


_arithmetic("fadd", operator.add, operator.iadd)
_arithmetic("fsub", operator.sub)
_arithmetic("fmul", operator.mul)
_arithmetic("fdiv", operator.truediv)
