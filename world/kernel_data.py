"""Constant arrays that kernels share.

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
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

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
        view = context.make_array(array_type)(context, builder)
        context.populate_array(
            view,
            data=builder.bitcast(builder.module.globals[symbol], view.data.type),
            shape=[context.get_constant(numba.intp, length) for length in array.shape],
            strides=[context.get_constant(numba.intp, stride) for stride in array.strides],
            itemsize=array.itemsize,
            meminfo=None,
        )
        return view._getvalue()

    type_callable(table)(lambda _context: lambda: array_type)
    lower_builtin(table)(lower)
    return table
