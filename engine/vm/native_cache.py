"""Numba's cache of compiled code, made to outlast a folder that is read-only, full or damaged."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba.core.caching import CompileResultCacheImpl, FunctionCache, UserProvidedCacheLocator


class _Locator(UserProvidedCacheLocator):  # type: ignore[misc]
    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "_Locator":
        """Numba would pass over a folder that it cannot write, whatever is in it."""
        return cls(function, file)

    @classmethod
    def get_suitable_cache_subpath(cls, file: str) -> str:
        """The folder is named by the source's content, so it serves wherever that is installed."""
        return ""


class _Format(CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class NativeCache(FunctionCache):  # type: ignore[misc]
    """It lies in the folder that `numba.config.CACHE_DIR` names when it is made."""

    _impl_class = _Format

    def __init__(self, function: Callable[..., Any], purpose: str) -> None:
        super().__init__(function)
        self.purpose, self.is_damaged = purpose, False

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            if found := super().load_overload(signature, context):
                return found
        except Exception:  # A damaged file can make unpickling raise almost anything.
            self.is_damaged = True
        message = f"Compiling {self.purpose} for this computer. This happens once, and takes under a minute."
        print(message, file=sys.stderr)
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            if self.is_damaged:
                self.flush()
            super().save_overload(signature, compiled)
        except OSError as error:
            place = f"{Path(self.cache_path).parents[1]}: {error.strerror}"
            print(
                f"Warning: cannot write in {place}. The next run will compile {self.purpose} again.",
                file=sys.stderr,
            )
