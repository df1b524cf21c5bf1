"""How the interpreter is compiled, once per installation, and kept."""

import hashlib
import sys
from collections.abc import Callable
from pathlib import Path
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
        folder = cache_folder() / function.__name__
        return _compile(function, signature, purpose, folder)

    return compile_or_load


def cache_folder() -> Path:
    """Named by all the compiled sources, since Numba notices a change only in the entry point's file."""
    digest = hashlib.sha256(f"{numba.__version__} {sys.version} {__file__}".encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    return user_cache_path("rulewright") / f"native-{digest.hexdigest()[:16]}"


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
