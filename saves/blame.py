"""A forged file can be wrong in more ways than loading checks, such as an id that names nothing."""

from dataclasses import dataclass
from types import TracebackType

from components.errors import BadInput

_SYMPTOMS = (ArithmeticError, AttributeError, LookupError, MemoryError, StopIteration, TypeError, ValueError)


@dataclass(frozen=True)
class Blame:
    """Makes `BadInput` of what wrong data raises inside. With no file to blame, the error stays as it is."""

    file_name: str | None

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if self.file_name and isinstance(error, _SYMPTOMS):
            raise BadInput(
                f"cannot go on with {self.file_name}: {repr(error)[:200]}. Either the file has been altered, "
                "which `scrambox replay` may show, or this is a fault in Scrambox"
            ) from error
