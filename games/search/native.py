"""Compiles plain Python to machine code, and gives it the processor's own count of bits."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit, types
from numba.extending import intrinsic, overload

Function = TypeVar("Function", bound=Callable[..., Any])

# Python never calls a step, and leaving out its wrappers shortens the compilation.
_STEP: dict[str, Any] = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """Cached beside the source or, where that is read-only, in the user's cache folder."""
    try:
        return cast(Function, njit(cache=True)(function))
    except RuntimeError:  # Neither can be written, so each process compiles for itself.
        return cast(Function, njit(function))


def inlined(function: Function) -> Function:
    """For a step of a compiled function, which is cached as a part of its caller."""
    return cast(Function, njit(**_STEP)(function))


def count_bits(bits: int) -> int:
    return bits.bit_count()


@intrinsic
def _population_count(context: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _signature, given: builder.ctpop(given[0])


@overload(count_bits, strict=False)
def _count_bits_natively(bits: Any) -> Any:
    return lambda bits: _population_count(bits)  # type: ignore[call-arg]  # numba passes the context.
