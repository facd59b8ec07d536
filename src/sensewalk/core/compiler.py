"""How kernels are compiled and cached."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, cast

import numpy as np
from numba import njit
from numba.core.caching import FunctionCache
from numba.extending import intrinsic as numba_intrinsic
from numpy.typing import DTypeLike

from sensewalk.core.arrays import Array
from sensewalk.core.cache import layer_digest

# Kernels allocate nothing. With Numba's runtime on, each row pays for four atomic reference counts.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@cache
def _announce() -> None:
    logging.getLogger(__name__).info("Compiling for this processor (once; the result is cached)")


class _AlreadyLoaded:
    """A Numba target whose `refresh` does nothing."""

    def __init__(self, target: Any) -> None:
        self._target = target

    def refresh(self) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        return getattr(self._target, name)


class _KernelCache(FunctionCache):  # type: ignore[misc]
    """Before it loads machine code, Numba imports all that it would need to compile any, which takes 0.3 s.

    Kernels call nothing of that. On a miss, compiling imports it anyway.
    """

    def load_overload(self, signature: Any, target: Any) -> Any:
        try:
            loaded = super().load_overload(signature, _AlreadyLoaded(target))
        except Exception:  # A damaged pickle can raise anything. With an empty index the kernel is compiled again.
            with suppress(OSError):
                self.flush()
            return None
        if loaded is None:
            _announce()
        return loaded and loaded._replace(target_context=target)

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        """Numba notices changes in a kernel's own file alone, but kernels take parts and constants from others."""
        layers = "core", "walk", "lang", self._py_func.__module__.split(".")[1]
        return *super()._index_key(signature, codegen), *map(layer_digest, layers)


def kernel[FunctionT: Callable[..., Any]](function: FunctionT) -> FunctionT:
    """Compile on first use, release the GIL, and cache on disk."""
    compiled = njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # Numba found no folder that it can write.
        compiled._cache = _KernelCache(function)
    return cast(FunctionT, compiled)


def subroutine[FunctionT: Callable[..., Any]](function: FunctionT) -> FunctionT:
    """For kernels to call. Without a way in from Python it compiles in half the time."""
    return cast(FunctionT, njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined[FunctionT: Callable[..., Any]](function: FunctionT) -> FunctionT:
    return cast(FunctionT, njit(inline="always")(function))


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], numba_intrinsic(definition))


def read_only(array: Array, dtype: DTypeLike | None = None) -> Array:
    """Numba compiles a kernel again for each type, layout and writability, so its inputs all take this one form."""
    view = np.ascontiguousarray(array, dtype).view()
    view.flags.writeable = False
    return view
