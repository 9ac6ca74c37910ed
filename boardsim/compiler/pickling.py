"""Pickles what users' files define, for workers and later processes that do not have those files."""

import copyreg
import io
import marshal
import pickle
import pkgutil
import sys
import threading
from types import CodeType
from typing import Self

import cloudpickle

from boardsim.compiler.code_origin import is_installed
from boardsim.errors import BoardsimError

_lock = threading.RLock()


class Portable:
    """An object that never changes, and that plain `pickle` can take although it holds users' functions."""

    @property
    def defined_as(self) -> tuple[str, str] | None:
        """The module and the name under which it may be found. If it is installed there, only those are sent."""
        return None

    def __reduce__(self) -> tuple[object, ...]:
        return pickle.loads, (pack(self),)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return self


class _Packer(cloudpickle.Pickler):
    def reducer_override(self, value: object) -> object:
        """Sends a `Portable` by its name if it is installed, and else by its attributes."""
        if isinstance(value, Portable):
            module, name = value.defined_as or ("", "")
            if getattr(sys.modules.get(module), name, None) is value and is_installed(module):
                return pkgutil.resolve_name, (f"{module}:{name}",)
            return copyreg.__newobj__, (type(value),), vars(value)  # type: ignore[attr-defined]
        if isinstance(value, CodeType):  # cloudpickle would drop the file's name, which errors point to
            return marshal.loads, (marshal.dumps(value),)
        return super().reducer_override(value)


def pack(value: object) -> bytes:
    """Pickles `value`, with the code itself of whatever is not installed."""
    with _lock:
        taken = cloudpickle.list_registry_pickle_by_value()
        modules = [
            module
            for name, module in sys.modules.copy().items()
            if not is_installed(name) and name not in taken and getattr(module, "__name__", None) == name
        ]
        modules = [module for module in modules if getattr(module, "__file__", None) or hasattr(module, "__path__")]
        for module in modules:
            cloudpickle.register_pickle_by_value(module)
        try:
            _Packer(packed := io.BytesIO()).dump(value)
        except Exception as error:
            raise BoardsimError(f"A strategy or a game reads something that cannot be pickled: {error}.") from error
        finally:
            for module in modules:
                cloudpickle.unregister_pickle_by_value(module)
        return packed.getvalue()
