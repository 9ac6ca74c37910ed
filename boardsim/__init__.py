"""Answers board-game strategy questions by Monte Carlo."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from boardsim.errors import BoardsimError

if _TYPE_CHECKING:
    from boardsim.analysis.coaching.review import review
    from boardsim.analysis.compare import compare
    from boardsim.analysis.explain import explain
    from boardsim.analysis.learn import learn
    from boardsim.analysis.playbook import playbook
    from boardsim.analysis.positions.advise import advise
    from boardsim.analysis.positions.new_game import new_game
    from boardsim.analysis.positions.position_file import position
    from boardsim.analysis.positions.replay import replay
    from boardsim.analysis.questions.ask import ask
    from boardsim.analysis.report.report import report
    from boardsim.analysis.shipped_pages import card, guide
    from boardsim.analysis.simulate import load, simulate
    from boardsim.analysis.sweep import sweep
    from boardsim.analysis.tournament import tournament
    from boardsim.analysis.trace import trace
    from boardsim.analysis.tune import tune
    from boardsim.engine.model.strategy import strategy
    from boardsim.environments.making import env
    from boardsim.players.search import search

__all__ = [
    "BoardsimError",
    "advise",
    "ask",
    "card",
    "compare",
    "env",
    "explain",
    "guide",
    "learn",
    "load",
    "new_game",
    "playbook",
    "position",
    "replay",
    "report",
    "review",
    "search",
    "simulate",
    "strategy",
    "sweep",
    "tournament",
    "trace",
    "tune",
]

# Each is imported on first use, so that `import boardsim` does not wait for numba and pandas.
_HOMES = {
    "advise": "analysis.positions.advise",
    "ask": "analysis.questions.ask",
    "card": "analysis.shipped_pages",
    "compare": "analysis.compare",
    "env": "environments.making",
    "explain": "analysis.explain",
    "guide": "analysis.shipped_pages",
    "learn": "analysis.learn",
    "load": "analysis.simulate",
    "new_game": "analysis.positions.new_game",
    "playbook": "analysis.playbook",
    "position": "analysis.positions.position_file",
    "replay": "analysis.positions.replay",
    "report": "analysis.report.report",
    "review": "analysis.coaching.review",
    "search": "players.search",
    "simulate": "analysis.simulate",
    "strategy": "engine.model.strategy",
    "sweep": "analysis.sweep",
    "tournament": "analysis.tournament",
    "trace": "analysis.trace",
    "tune": "analysis.tune",
}

if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return _import_module("importlib.metadata").version(__name__)
        if name in ("kit", "testing"):
            return _import_module(f"boardsim.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module 'boardsim' has no attribute {name!r}")
        return getattr(_import_module(f"boardsim.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
