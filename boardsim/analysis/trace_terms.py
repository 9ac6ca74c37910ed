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
    """Returns the names of those that must be worked out. A field that is a card is, since it holds only a row."""
    typed = [asked] if isinstance(asked, str) or not isinstance(asked, Iterable) else asked
    found = [named("term", str(each), [*game.quantities, *game.texts]) for each in typed]
    cards = [name for name, each in game.quantities.items() if each.column and each.term.card]
    return (*cards, *(each for each in dict.fromkeys(found) if each in game.texts or not game.quantities[each].column))


def term_columns(match: Match, steps: np.ndarray, names: tuple[str, ...]) -> Columns:
    """Returns a column for each term, with its value for each step's view and the move that was made."""
    game, columns = match.game, {}
    terms = [game.quantities[name] for name in names if name not in game.texts]
    for term, values in zip(terms, _values(game, steps, terms).T if terms else (), strict=True):
        columns[term.name] = values.astype(int if term.term.card else term.kind)
    if texts := [name for name in names if name in game.texts]:
        views = (new(game.layout.state, step.tobytes()) for step in steps)  # a step begins with its view
        rows = np.array([[game.texts[name](view, match.rules.names) for name in texts] for view in views], object)
        columns |= dict(zip(texts, rows.reshape(-1, len(texts)).T, strict=True))
    return {name: columns[name] for name in names}


def _values(game: Game, steps: np.ndarray, terms: list[Quantity]) -> np.ndarray:
    address = remembered(("trace", game, *terms), lambda: _compiled(game, terms))
    values, seat, job = np.zeros((len(steps), len(terms))), new(driver_types(game.layout).seat), new(_JOB)
    job.steps, job.values, job.count = steps.ctypes.data, values.ctypes.data, len(steps)
    copy(seat.slots[0].routines, compiled_game(game).routines)
    try:
        call(address, seat.slots[0], job)
    except Exception as error:
        raise BoardsimError(f"A term failed: {run_failure(error)}.") from None
    return values


def _compiled(game: Game, terms: list[Quantity]) -> int:
    space, next_moves, view_type = driver_types(game.layout), strategy_tools(game.layout).next_moves, game.layout.view
    read = reader_of([card_code(each) if each.term.card else each for each in terms])
    step_type, row_type = space.step, np.dtype([("values", float, (len(terms),))])

    def read_steps(slot: Record, job: Record) -> None:
        view = recast(slot.state, view_type)
        for index in range(job.count):
            step, row = neighbor(recast(job.steps, step_type), index), neighbor(recast(job.values, row_type), index)
            copy(slot.state, step.state)
            slot.menu.count, slot.has_looked_ahead, slot.has_scratched = 0, False, False
            moves = next_moves(view)
            for place in range(len(moves)):
                if same(moves[place], step.move):
                    read(view, moves[place], row.values)

    return compiled_game(game).compile(read_steps, [space.slot, _JOB], quietly=True)


def with_categories(frame: "pd.DataFrame", match: Match) -> "pd.DataFrame":
    """Puts the words of expressions in place of the numbers of choices and cards."""
    import pandas as pd

    for name, term in match.game.quantities.items():
        if name in frame and (term.words or term.term.card):
            words = {value: word for word, value in term.words.items()}
            if term.term.card:
                words = {each.code: each.id for each in cards_under(match.game, match.rules)}
            seen = {each: words.get(each, "none" if term.term.card else str(each)) for each in frame[name].unique()}
            categories = dict.fromkeys([*words.values(), *seen.values()])
            frame[name] = pd.Categorical(frame[name].map(seen), list(categories))
    return frame
