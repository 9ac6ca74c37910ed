"""Joins the functions of some terms into one that compiled code can call."""

from collections.abc import Callable, Sequence

import numpy as np

from boardsim.compiler.records import Record
from boardsim.engine.model.terms import Quantity

ReadTerms = Callable[[Record, Record, np.ndarray], None]


def reader_of(terms: Sequence[Quantity], first: int = 0) -> ReadTerms:
    """Returns a function of `(view, move, values)` that writes the terms into `values`, from the place `first` on."""
    read: ReadTerms = _no_terms
    for place, term in enumerate(terms, first):
        assert callable(term.term.source)
        read = _and_then(read, term.term.source, place, of_move=term.of_move)
    return read


def _no_terms(view: Record, move: Record, values: np.ndarray) -> None:
    pass


def _and_then(before: ReadTerms, term: Callable[..., float], place: int, *, of_move: bool) -> ReadTerms:
    """Returns a reader that does what `before` does, and then writes one more term to its `place`."""

    def with_the_view(view: Record, move: Record, values: np.ndarray) -> None:
        before(view, move, values)
        values[place] = term(view)

    def with_the_move(view: Record, move: Record, values: np.ndarray) -> None:
        before(view, move, values)
        values[place] = term(view, move)

    return with_the_move if of_move else with_the_view
