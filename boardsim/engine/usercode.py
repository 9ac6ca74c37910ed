"""Users' Python files: running them, and sending what they define to workers that do not have them."""

import hashlib
import sys
import threading
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

import cloudpickle

from boardsim.engine.diagnosis import run_failure
from boardsim.errors import BoardsimError
from boardsim.inputs.text import read_text

_lock = threading.RLock()


def run_file(path: Path) -> ModuleType:
    """The module in `path`. It is run again whenever its text has changed."""
    source = read_text(path)
    name = "boardsim_file_" + hashlib.sha256(f"{path.resolve()}\n{source}".encode()).hexdigest()[:12]
    with _lock:
        if name not in sys.modules:
            module = sys.modules[name] = ModuleType(name)
            module.__file__ = str(path.resolve())
            folder = str(path.resolve().parent)
            sys.path.insert(0, folder)  # as `python FILE` does, so that it can import its neighbors
            try:
                exec(compile(source, module.__file__, "exec", dont_inherit=True), vars(module))
            except (Exception, SystemExit) as error:
                del sys.modules[name]
                cause = error if isinstance(error, BoardsimError) else run_failure(error)
                raise BoardsimError(f"{path}: {cause}") from error
            except KeyboardInterrupt:
                del sys.modules[name]
                raise
            finally:
                sys.path.remove(folder)
        return sys.modules[name]


def pack(value: object, reached: Iterable[object]) -> bytes:
    """Pickle `value`, with the code itself of any user's module that something in `reached` comes from."""
    names = {each.__name__ if isinstance(each, ModuleType) else getattr(each, "__module__", None) for each in reached}
    with _lock:
        modules = [sys.modules[name] for name in names if name in sys.modules and _is_local(sys.modules[name])]
        modules = [each for each in modules if each.__name__ not in cloudpickle.list_registry_pickle_by_value()]
        for module in modules:
            cloudpickle.register_pickle_by_value(module)
        try:
            return cloudpickle.dumps(value)
        except Exception as error:
            raise BoardsimError(f"A strategy reads something that cannot be sent to workers: {error}.") from error
        finally:
            for module in modules:
                cloudpickle.unregister_pickle_by_value(module)


def _is_local(module: ModuleType) -> bool:
    top, file = module.__name__.partition(".")[0], getattr(module, "__file__", None)
    return bool(file) and top != "boardsim" and top not in sys.stdlib_module_names and "-packages" not in str(file)
