"""Answers board-game strategy questions by Monte Carlo."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from boardsim.errors import BoardsimError

if _TYPE_CHECKING:
    from boardsim.analysis.compare import compare
    from boardsim.analysis.position import position
    from boardsim.analysis.replay import replay, trace
    from boardsim.analysis.simulate import simulate
    from boardsim.engine.strategy import strategy

__all__ = ["BoardsimError", "compare", "position", "replay", "simulate", "strategy", "trace"]

# Each is imported on first use, so that `import boardsim` does not wait for numba and pandas.
_HOMES = {
    "compare": "analysis.compare",
    "position": "analysis.position",
    "replay": "analysis.replay",
    "simulate": "analysis.simulate",
    "strategy": "engine.strategy",
    "trace": "analysis.replay",
}

if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return _import_module("importlib.metadata").version(__name__)
        if name not in _HOMES:
            raise AttributeError(f"module 'boardsim' has no attribute {name!r}")
        return getattr(_import_module(f"boardsim.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
