"""Works out the terms that a trace is asked for, and names the values of those that are choices or cards."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from boardsim.compiler.error_messages import run_failure
from boardsim.compiler.primitives import call, copy, neighbor, recast, same
from boardsim.compiler.records import Record, new
from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.game import Game
from boardsim.engine.model.layout import WORD, struct
from boardsim.engine.model.rule_options import cards_under
from boardsim.engine.model.term_values import reader_of
from boardsim.engine.model.terms import Quantity
from boardsim.engine.play.compiled_game import compiled_game
from boardsim.engine.play.driver_types import driver_types
from boardsim.engine.play.lookahead import strategy_tools
from boardsim.engine.play.match import Match
from boardsim.errors import BoardsimError
from boardsim.experiment.frames import Columns
from boardsim.files.forms import named
from boardsim.habits.expressions import card_code

if TYPE_CHECKING:
    import pandas as pd

_JOB = struct(steps=WORD, values=WORD, count=WORD)


def find_terms(game: Game, asked: str | Iterable[str]) -> tuple[str, ...]:
    """Returns the names of the terms that a trace must compute: those asked for that are not columns already.

    A field that stands for a card is always computed, since it holds only the number of the card's row.
    """
    typed = [asked] if isinstance(asked, str) or not isinstance(asked, Iterable) else asked
    found = [named("term", str(name), [*game.quantities, *game.texts]) for name in typed]
    cards = [name for name, quantity in game.quantities.items() if quantity.column and quantity.term.card]
    computed = [name for name in dict.fromkeys(found) if name in game.texts or not game.quantities[name].column]
    return (*cards, *computed)


def term_columns(match: Match, steps: np.ndarray, names: tuple[str, ...]) -> Columns:
    """Returns a column for each term, with its value for each step's view and the move that was made."""
    game = match.game
    columns = {}
    terms = [game.quantities[name] for name in names if name not in game.texts]
    if terms:
        for term, values in zip(terms, _values(game, steps, terms).T, strict=True):
            columns[term.name] = values.astype(int if term.term.card else term.kind)
    if texts := [name for name in names if name in game.texts]:
        views = (new(game.layout.state, step.tobytes()) for step in steps)  # a step begins with its view
        rows = np.array([[game.texts[name](view, match.rules.names) for name in texts] for view in views], object)
        columns |= dict(zip(texts, rows.reshape(-1, len(texts)).T, strict=True))
    return {name: columns[name] for name in names}


def _values(game: Game, steps: np.ndarray, terms: list[Quantity]) -> np.ndarray:
    address = remembered(("trace", game, *terms), lambda: _compiled(game, terms))
    values = np.zeros((len(steps), len(terms)))
    seat = new(driver_types(game.layout).seat)
    job = new(_JOB)
    job.steps = steps.ctypes.data
    job.values = values.ctypes.data
    job.count = len(steps)
    copy(seat.slots[0].routines, compiled_game(game).routines)
    try:
        call(address, seat.slots[0], job)
    except Exception as error:
        raise BoardsimError(f"A term failed: {run_failure(error)}.") from None
    return values


def _compiled(game: Game, terms: list[Quantity]) -> int:
    """Compiles a function that fills in the terms' values for every step of a job, and returns its address."""
    space = driver_types(game.layout)
    next_moves = strategy_tools(game.layout).next_moves
    view_type = game.layout.view
    read = reader_of([card_code(term) if term.term.card else term for term in terms])
    step_type = space.step
    row_type = np.dtype([("values", float, (len(terms),))])

    def read_steps(slot: Record, job: Record) -> None:
        view = recast(slot.state, view_type)
        for index in range(job.count):
            step = neighbor(recast(job.steps, step_type), index)
            row = neighbor(recast(job.values, row_type), index)
            copy(slot.state, step.state)
            slot.menu.count = 0
            slot.has_looked_ahead = False
            slot.has_scratched = False
            moves = next_moves(view)
            for place in range(len(moves)):
                if same(moves[place], step.move):
                    read(view, moves[place], row.values)

    return compiled_game(game).compile(read_steps, [space.slot, _JOB], quietly=True)


def with_categories(frame: "pd.DataFrame", match: Match) -> "pd.DataFrame":
    """Replaces the numbers of choices and cards with the words that expressions use for them."""
    import pandas as pd

    for name, term in match.game.quantities.items():
        if name in frame and (term.words or term.term.card):
            if term.term.card:
                words = {card.code: card.id for card in cards_under(match.game, match.rules)}
                seen = {value: words.get(value, "none") for value in frame[name].unique()}
            else:
                words = {value: word for word, value in term.words.items()}
                seen = {value: words.get(value, str(value)) for value in frame[name].unique()}
            categories = dict.fromkeys([*words.values(), *seen.values()])
            frame[name] = pd.Categorical(frame[name].map(seen), list(categories))
    return frame
