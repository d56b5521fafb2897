"""Where compiled kernels are kept, such that stale code can never be loaded.

Numba notices a change only in a kernel's own file. Here each kernel's folder is named after a hash of that file and
of every project file that it imports, so an edit recompiles exactly the kernels that could depend on it.
"""

import hashlib
import os
import re
import tempfile
from functools import cache, partial
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
import platformdirs
from numba.core import caching, config
from numba.core.runtime import rtsys
from numba.np import numpy_support

_PROJECT = Path(__file__).parent.parent
_IMPORT = re.compile(r"^from ([\w.]+) import (\([^)]*\)|.*)|^import ([\w.]+)", re.MULTILINE)


@cache
def cache_folder() -> Path:
    """Return the folder for compiled code: `SCRAMBOX_CACHE`, the user's cache, or failing that a temporary one."""
    folder = Path(os.environ.get("SCRAMBOX_CACHE") or platformdirs.user_cache_path("scrambox")) / "kernels"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return Path(tempfile.mkdtemp(prefix="scrambox-kernels-"))
    return folder


@cache
def _file_of(module: str) -> Path | None:
    stem = _PROJECT.joinpath(*module.split("."))
    return next((file for file in (stem / "__init__.py", stem.with_suffix(".py")) if file.is_file()), None)


@cache
def _scan(path: Path) -> tuple[str, frozenset[Path]]:
    """Return the hash of a source file and the project files that it imports."""
    text = path.read_text(encoding="utf-8")
    modules = []
    for package, names, module in _IMPORT.findall(text):
        modules.append(package or module)
        if (file := _file_of(package or module)) is None or file.name == "__init__.py":  # The names may be modules.
            modules += [f"{package}.{name}" for name in re.findall(r"\w+", names)]
    return hashlib.sha256(text.encode()).hexdigest(), frozenset(filter(None, map(_file_of, modules)))


@cache
def source_digest(path: Path) -> str:
    """Hash a file, all project files that it imports, and the compiler options that numba's own key leaves out."""
    seen, pending = {path}, [path]
    while pending:
        fresh = _scan(pending.pop())[1] - seen
        seen |= fresh
        pending += fresh
    compiler = (numba.__version__, np.__version__, config.BOUNDSCHECK, config.CPU_NAME, config.CPU_FEATURES)
    return hashlib.sha256(repr((compiler, sorted(_scan(file)[0] for file in seen))).encode()).hexdigest()[:20]


class Locator(caching._CacheLocator):  # type: ignore[misc]
    """Tells numba the folder for one function's compiled code."""

    def __init__(self, function: Any, source_file: str) -> None:
        self._py_file = source_file
        self._line = function.__code__.co_firstlineno

    @classmethod
    def from_function(cls, function: Any, source_file: str) -> "Locator":
        return cls(function, source_file)

    def get_cache_path(self) -> str:
        # The hash is in the path, not the stamp: numba writes its index first, so a kill could mark old code fresh.
        source = Path(self._py_file)
        return str(cache_folder() / f"{source.stem}-{source_digest(source)}")

    def get_source_stamp(self) -> int:
        return 0

    def get_disambiguator(self) -> str:
        return str(self._line)


class _Unpacker(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """Beside a kernel's machine code lies its bitcode. That is slow to read, and needed only to compile a caller."""

    def rebuild(self, context: Any, payload: Any) -> Any:
        (name, kind, (machine_code, bitcode)), description, *rest = payload
        # Numba would take these from the bitcode, and finds no address for a name that it does not know.
        context.codegen()._engine._defined_symbols |= {
            description.llvm_func_name,
            description.llvm_cpython_wrapper_name,
        }
        loaded = super().rebuild(context, ((name, kind, (machine_code, _empty_bitcode())), description, *rest))
        loaded.library._get_module_for_linking = cache(partial(llvm.parse_bitcode, bitcode))
        return loaded


@cache
def _empty_bitcode() -> bytes:
    return bytes(llvm.parse_assembly("").as_bitcode())


class KernelCache(caching.FunctionCache):  # type: ignore[misc]
    """Loads compiled code without first importing all of numba's compiler, which takes longer than all the loads."""

    _impl_class = _Unpacker

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


def _remember_record_types() -> None:
    """Have numba work out each row's type once, and not for every kernel that takes it. No answer changes."""
    work_out = numpy_support.from_struct_dtype
    # Two dtypes are equal even if only one is aligned.
    remembered = cache(lambda dtype, _aligned: work_out(dtype))
    numpy_support.from_struct_dtype = lambda dtype: remembered(dtype, dtype.isalignedstruct)


_remember_record_types()
