"""How the interpreter is compiled, once per installation, and kept."""

import hashlib
import sys
from collections.abc import Callable, Iterator
from enum import EnumType
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable
from platformdirs import user_cache_path

from rulewright.dsl.interrupts import COMPILING
from rulewright.engine.vm.native_cache import NativeCache

Function = TypeVar("Function", bound=Callable[..., Any])

# Without reference counting, small helpers cost nothing, but compiled code can allocate nothing either.
FLAGS = {"boundscheck": True, "_nrt": False}


def native(function: Function) -> Function:
    """Lets compiled code call a function. From Python it runs as written."""
    return cast(Function, register_jitable(forceinline=True, **FLAGS)(function))


def apart(function: Function) -> Function:
    """As `native`, but the compiler may keep a large one out of its callers, whose registers it would use up."""
    return cast(Function, register_jitable(**FLAGS)(function))


def entry_point(signature: Any, purpose: str) -> Callable[[Function], Function]:
    """Compiles a function that Python calls, or loads it from the cache."""

    def compile_or_load(function: Function) -> Function:
        if numba.config.DISABLE_JIT:
            return function
        return _compile(function, signature, purpose, cache_folder(function))

    return compile_or_load


def cache_folder(entry: Callable[..., Any]) -> Path:
    """Named by all that is compiled into the entry point, since Numba notices a change only in its own file."""
    files, constants = {Path(__file__)}, {f"{numba.__version__} {sys.version}"}
    pending, met = [entry], {entry}
    while pending:
        function = pending.pop()
        files.add(Path(function.__code__.co_filename))
        for name, used in _named_by(function):
            if isinstance(used, FunctionType) and used.__module__.startswith("rulewright."):
                pending += {used} - met
                met.add(used)
            elif isinstance(used, int | float | tuple | EnumType):
                constants.add(f"{name} {[*used.__members__.items()] if isinstance(used, EnumType) else used}")
    parts = sorted([*(file.read_bytes() for file in files), *(constant.encode() for constant in constants)])
    digest = hashlib.sha256(b"\0".join(parts)).hexdigest()
    return user_cache_path("rulewright") / "native" / f"{entry.__name__}-{digest[:16]}"


def _named_by(function: Callable[..., Any]) -> Iterator[tuple[str, object]]:
    """The globals that it uses, and what it may use of the modules among them."""
    names, known = function.__code__.co_names, function.__globals__
    for scope in (known, *(vars(known[name]) for name in names if isinstance(known.get(name), ModuleType))):
        yield from ((name, getattr(scope[name], "py_func", scope[name])) for name in names if name in scope)


def _compile(function: Function, signature: Any, purpose: str, folder: Path) -> Function:
    others = numba.config.CACHE_DIR, numba.config.LOOP_VECTORIZE
    # The loops here are short, so vectorising them only bloats the code.
    numba.config.CACHE_DIR, numba.config.LOOP_VECTORIZE = str(folder), False
    COMPILING.set()
    try:
        compiled = numba.njit(nogil=True, **FLAGS)(function)
        compiled._cache = NativeCache(function, purpose)
        compiled.compile(signature)
        compiled.disable_compile()
        return cast(Function, compiled)
    finally:
        COMPILING.clear()
        numba.config.CACHE_DIR, numba.config.LOOP_VECTORIZE = others
