"""Runs the driver's steps one at a time, for Python to call on a single state."""

from dataclasses import dataclass

from boardsim.compiler.error_messages import run_failure
from boardsim.compiler.interrupts import Watch, interruptibly
from boardsim.compiler.primitives import copy, recast
from boardsim.compiler.records import Record, duplicate, new
from boardsim.engine.model.game import Game
from boardsim.engine.model.layout import Layout
from boardsim.engine.model.memory import memory_of
from boardsim.engine.model.rule_options import Rules
from boardsim.engine.play import driver
from boardsim.engine.play.compiled_game import compiled_game
from boardsim.engine.play.driver_types import DriverTypes, driver_types
from boardsim.engine.play.lookahead import show_moves
from boardsim.engine.play.seated import Seated
from boardsim.errors import BoardsimError


class StrategyFailure(BoardsimError):
    def __init__(self, seated: Seated, cause: BaseException) -> None:
        super().__init__(f"The strategy {seated.label} failed: {run_failure(cause)}.")
        self.seated, self.cause = seated, cause


@dataclass(frozen=True)
class Stepper:
    """Plays one game under one set of rules from Python, a step at a time: it deals, lists moves and makes them.

    It holds no state. Each method takes one, and calls the same compiled rules that whole batches do. Positions, the
    page and the checks of a strategy all stand on it, and it is how code is told which game and rules it is for.
    """

    game: Game
    rules: Rules

    @property
    def _layout(self) -> Layout:
        return self.game.layout

    @property
    def _types(self) -> DriverTypes:
        return driver_types(self.game.layout)

    @property
    def routines(self) -> Record:
        return compiled_game(self.game).routines

    def blank(self, players: int, random_state: int) -> Record:
        """Returns a state that has the rules, the player count and a random stream, but has not been set up."""
        state = new(self._layout.state)
        copy(state.rules, new(self._layout.rules, self.rules.content))
        state.players, state.random_state = players, random_state
        return state

    def start(self, players: int, random_state: int) -> Record:
        """Deals a new game."""
        table = self._table(self.blank(players, random_state))
        driver.start(table, players, random_state)
        return duplicate(table.state)

    def menu(self, state: Record) -> Record:
        menu = new(self._layout.menu)
        if not state.over:
            driver.list_moves(self.routines, state, menu)
        return menu

    def moves(self, state: Record) -> list[Record]:
        menu = self.menu(state)
        return list(menu.moves[: menu.count])

    def advance(self, state: Record, move: Record) -> None:
        driver.advance(self.routines, state, move)

    def outcome(self, state: Record) -> Record:
        outcome = new(self._types.outcome)
        driver.settle(self.routines, state, outcome)
        return outcome

    def conceal(self, state: Record, seat: int | None = None) -> Record:
        """Returns a copy with only what a seat knows, by default the mover. It is still typed as a state."""
        view = duplicate(state)
        driver.conceal(self.routines, view, state.mover if seat is None else seat)
        return view

    def determinize(self, view: Record, random_state: int) -> Record:
        """Returns a full state that fits a view, with its hidden cards dealt at random."""
        world = duplicate(view)
        driver.determinize(self.routines, world, random_state)
        return world

    def view(self, state: Record, random_state: int) -> Record:
        """Returns the mover's view in a seat of its own, so that it can be looked ahead from."""
        slot = new(self._types.seat).slots[0]
        copy(slot.routines, self.routines)
        copy(slot.state, self.conceal(state))
        slot.random_state = random_state
        if not state.over:
            driver.list_moves(self.routines, slot.state, slot.menu)
            show_moves(slot)
        return recast(slot.state, self._layout.view)

    def consult(
        self, state: Record, seated: Seated, random_state: int, memory: Record | None = None
    ) -> tuple[int, list[float]]:
        """Returns which move a player picks, and its score for each. It reads and writes `memory`, if there is one."""
        table, watch = self._table(state), Watch()
        driver.take_seat(table, state.mover, seated.record, random_state)
        seat = table.seats[state.mover]
        slot = seat.slots[0]
        slot.shortlists = False
        driver.list_moves(self.routines, table.state, slot.menu)
        if memory:
            copy(memory_of(slot.state), memory)

        def pick() -> int:
            with watch.playing(seated.abandon, lambda: f"The strategy {seated.label}"):
                try:
                    return driver.consult(table, seat)
                except Exception as error:
                    raise StrategyFailure(seated, seated.cause(slot, error)) from None

        chosen = interruptibly(pick, watch.abandon)
        if memory:
            copy(memory, memory_of(slot.state))
        return chosen, slot.scores[: slot.menu.count].tolist()

    def _table(self, state: Record) -> Record:
        table = new(self._types.table)
        copy(table.routines, self.routines)
        copy(table.state, state)
        return table
