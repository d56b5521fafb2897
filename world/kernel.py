"""`@kernel`: a function compiled to machine code that gives the same bits on every processor."""

import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar, cast

import numba
from numba.core import config, types
from numba.extending import lower_builtin, register_jitable, type_callable

from components.declare import Rows, RowT_co, Span
from world.kernel_cache import KernelCache, Locator

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])

# Left unsaid, forceinline would be inherited from a fragment that calls a kernel first, and triple the time to compile.
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "forceinline": False, "_nrt": False}
_SPAN = ("first", "count")


def kernel(function: FunctionT) -> FunctionT:
    """Compile a function on its first call, and keep the result on disk.

    A kernel cannot allocate: its caller brings every array. In return, passing arrays around costs no reference
    counting. Division by zero gives inf or nan, as in NumPy.
    """
    if config.DISABLE_JIT:
        return function
    compiled = numba.njit(**_OPTIONS)(function)
    compiled.get_call_template = partial(_template_for_any_value, compiled.get_call_template)
    # The locator is set only while decorating, so that a user's own numba code keeps its usual cache.
    usual_locators = config.CACHE_LOCATOR_CLASSES
    config.CACHE_LOCATOR_CLASSES = f"{Locator.__module__}.{Locator.__name__}"
    try:
        compiled._cache = KernelCache(function)
    finally:
        config.CACHE_LOCATOR_CLASSES = usual_locators
    return cast(FunctionT, compiled)


def _template_for_any_value(template_for: Callable[..., Any], arguments: Sequence[Any], named: Any) -> Any:
    """Numba would compile a kernel, and all that it passes the value on to, again for each constant it is given."""
    constants = types.IntegerLiteral, types.BooleanLiteral
    return template_for([each.literal_type if isinstance(each, constants) else each for each in arguments], named)


def fragment(function: FunctionT) -> FunctionT:
    """Mark a small part of a hot kernel. It costs no call, and Python runs it as it is. It returns no view."""
    return cast(FunctionT, register_jitable(forceinline=True, error_model="numpy", _nrt=False)(function))


def rows_in(rows: Rows[RowT_co], span: Span) -> Rows[RowT_co]:
    """Return the rows that a span covers."""
    return rows[span.first : span.first + span.count]


@type_callable(rows_in)  # type: ignore[untyped-decorator]
def _type_rows_in(context: Any) -> Callable[[Any, Any], Any]:
    return lambda rows, span: rows


@lower_builtin(rows_in, types.Array, types.Record)  # type: ignore[untyped-decorator]
def _lower_rows_in(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Slice in the caller's own code. No function may return a view, and numba's inliner drops stores through one."""
    (rows_type, span_type), (rows, span) = signature.args, arguments
    first, count = (context.get_getattr(span_type, name)(context, builder, span_type, span, name) for name in _SPAN)
    run = context.make_helper(builder, types.slice2_type)
    run.start, run.stop, run.step = first, builder.add(first, count), first.type(1)
    take = context.get_function(operator.getitem, rows_type(rows_type, types.slice2_type))
    return take(builder, (rows, run._getvalue()))
