"""Arrays that kernels have without being given them: constants that they share, and room on their stacks.

Numba copies a global array into every kernel that can reach it, and cannot cache a kernel with one above 1 MB. An
array published here stays where it is, and compiled code finds it by name when it is loaded.
"""

import hashlib
import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
from llvmlite import binding, ir
from numba.core import cgutils, types
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

from components.declare import Vector
from components.errors import BadInput


def read_arrays(path: Path, sha256: str) -> dict[str, NDArray[Any]]:
    """Read an `.npz` file that ships with the code, refusing any but the one that the code was written for."""
    content = path.read_bytes()
    if hashlib.sha256(content).hexdigest() != sha256:
        raise BadInput(f"{path} does not match its checksum; install Scrambox again")
    with np.load(io.BytesIO(content)) as archive:
        return dict(archive)


def publish(name: str, values: NDArray[Any]) -> Callable[[], NDArray[Any]]:
    """Return a function that gives the array, in kernels as in Python. Its shape and type are compiled in."""
    array = np.array(values, order="C")
    array.flags.writeable = False
    array_type = numba.typeof(array)
    symbol = f"scrambox_{name}"
    binding.add_symbol(symbol, array.ctypes.data)

    def table() -> NDArray[Any]:
        return array.view((np.record, array.dtype)) if array.dtype.names else array

    def lower(context: Any, builder: Any, _signature: Any, _arguments: Any) -> Any:
        if symbol not in builder.module.globals:
            ir.GlobalVariable(builder.module, ir.ArrayType(ir.IntType(8), array.nbytes), symbol).global_constant = True
        return _array_at(context, builder, builder.module.globals[symbol], array)

    type_callable(table)(lambda _context: lambda: array_type)
    lower_builtin(table)(lower)
    return table


def zeros_on_stack(count: int) -> Callable[[], Vector]:
    """Return a function that gives a kernel a vector of its own, which it must not return.

    The compiler knows that no row overlaps it, so sums that are kept there stay in registers.
    """

    def zeros() -> Vector:
        return np.zeros(count)

    def lower(context: Any, builder: Any, _signature: Any, _arguments: Any) -> Any:
        room = cgutils.alloca_once(builder, ir.ArrayType(ir.DoubleType(), count), zfill=True)
        return _array_at(context, builder, room, zeros())

    type_callable(zeros)(lambda _context: lambda: types.float64[::1])
    lower_builtin(zeros)(lower)
    return zeros


def _array_at(context: Any, builder: Any, address: Any, like: NDArray[Any]) -> Any:
    view = context.make_array(numba.typeof(like))(context, builder)
    context.populate_array(
        view,
        data=builder.bitcast(address, view.data.type),
        shape=[context.get_constant(numba.intp, length) for length in like.shape],
        strides=[context.get_constant(numba.intp, stride) for stride in like.strides],
        itemsize=like.itemsize,
        meminfo=None,
    )
    return view._getvalue()
