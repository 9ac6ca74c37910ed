"""One game after another, stepped in compiled code from one agent's decision to the next."""

import operator
from collections.abc import Callable, Collection
from typing import Any

import numpy as np
from gymnasium import spaces

from boardsim.analysis.positions.position import Position
from boardsim.compiler.error_messages import run_failure
from boardsim.compiler.primitives import call, clear, copy, copy_play
from boardsim.compiler.records import Record, as_array, duplicate, new
from boardsim.engine.model.game import Game
from boardsim.engine.model.layout import WORD, struct
from boardsim.engine.model.random_streams import SEATS, SHUFFLES, deal_stream
from boardsim.engine.model.strategy import Player
from boardsim.engine.play import driver
from boardsim.engine.play.compiled_game import compiled_game
from boardsim.engine.play.driver_types import PLAYER, driver_types
from boardsim.engine.play.seating import seater_of
from boardsim.engine.play.stepper import Stepper, StrategyFailure
from boardsim.environments.observations import Observations
from boardsim.errors import BoardsimError
from boardsim.experiment.setting import Setting

ILLEGAL = -1.0  # the reward for an action that the mask rules out, as in PettingZoo's own board games
DEAL = -1  # in place of an action
Observation = dict[str, np.ndarray]


def _workspace_type(game: Game, actions: int) -> np.dtype:
    layout = game.layout
    return struct(
        seed=WORD,
        players=WORD,
        bots=WORD,  # a bit for each seat that `field` plays
        status=WORD,  # the seat to act, or -1 once the game is over
        seen=layout.state,  # what that seat knows
        menu=layout.menu,
        legal=np.dtype([("mask", np.int8, actions)]),
        places=(np.int32, actions),  # each legal action's place in the menu
        field=PLAYER,
        outcome=driver_types(layout).outcome,
    )


def _stepping(game: Game) -> Callable[[Record, Record, int], None]:
    """Makes the compiled step: it deals or plays an action, lets the bots move, and lists the next agent's actions."""
    number_of = game.actions.of if game.actions else None

    def action_of(move: Record, place: int) -> int:
        return number_of(move)  # type: ignore[misc]

    numbered = action_of if number_of else _by_place

    def step(table: Record, workspace: Record, action: int) -> None:
        state, routines, menu = table.state, table.routines, workspace.menu
        if action == DEAL:
            for seat in range(workspace.players):
                driver.take_seat(table, seat, workspace.field, deal_stream(workspace.seed, 0, SEATS + seat))
            driver.start(table, workspace.players, deal_stream(workspace.seed, 0, SHUFFLES))
        else:
            driver.advance(routines, state, menu.moves[workspace.places[action]])
        left = routines.max_turns * driver.MOST_DECISIONS_IN_A_TURN
        while workspace.bots >> state.mover & 1 and not state.over:
            driver.play_move(table)
            left -= 1
            if left == 0:
                raise ValueError("the game goes on without counting its turns")
        clear(workspace.legal)
        clear(menu)
        workspace.status = -1 if state.over else state.mover
        if state.over:
            driver.settle(routines, state, workspace.outcome)
            return
        driver.list_moves(routines, state, menu)
        for place in range(menu.count):
            action = numbered(menu.moves[place], place)
            if action < 0 or workspace.legal.mask[action]:
                raise ValueError("`actions` gives two moves of one decision the same number, or one below 0")
            workspace.legal.mask[action] = 1
            workspace.places[action] = place
        copy_play(workspace.seen, state)
        driver.conceal(routines, workspace.seen, state.mover)

    return step


def _by_place(move: Record, place: int) -> int:
    return place


class Episode:
    """Holds the game in play. `mover` is the seat to act, from 0, or None once the game has ended."""

    def __init__(self, setting: Setting, field: Player | None) -> None:
        game = setting.game
        self._aim = setting.aim
        self._stepper = Stepper(game, setting.rules)
        self.actions = game.actions.size if game.actions else game.layout.max_moves
        table_type = driver_types(game.layout).table
        workspace_type = _workspace_type(game, self.actions)
        self._step = compiled_game(game).compile(_stepping(game), [table_type, workspace_type, int])
        self._table = new(table_type)
        self._workspace = new(workspace_type)
        self._other = new(workspace_type)  # for observing a seat that is not to act
        self._observations = Observations(game, workspace_type)
        self.names = self._observations.names
        self._seated = seater_of(field or setting.player("random"), self._stepper, setting.players)()
        blank = self._stepper.blank(setting.players, 0)
        copy(self._table.routines, self._stepper.routines)
        copy(self._table.state, blank)
        copy(self._workspace.seen, blank)
        copy(self._workspace.field, self._seated.record)
        self._workspace.players = setting.players
        # Reading a record's field takes Python longer than a step does, so these are looked up once.
        fields = as_array(self._workspace)
        self._bytes = _bytes_of(self._workspace)
        self._mask = fields["legal"]["mask"]
        self._status = fields["status"]
        self.mover: int | None = None
        self._setting, self._field = setting, field
        self._dealt: tuple[int, Collection[int]] | None = None
        self._actions_played: list[int] = []

    def __reduce__(self) -> tuple[object, ...]:
        """Has a copy play the same actions again, since the table holds addresses that only this process can use."""
        return _played_again, (self._setting, self._field, self._dealt, self._actions_played)

    def observation_space(self) -> spaces.Dict:
        seen = spaces.Box(self._observations.low, self._observations.high)
        return spaces.Dict(observation=seen, action_mask=spaces.Box(0, 1, (self.actions,), np.int8))

    def deal(self, seed: int, bots: Collection[int] = ()) -> None:
        self._workspace.seed = seed % 2**63
        self._workspace.bots = sum(1 << seat for seat in bots)
        self._dealt = seed, bots
        self._actions_played = []
        self._run(DEAL)

    def play(self, action: Any) -> bool:
        """Plays an action and the bots' replies. If it is not legal, the game ends there, and this returns False."""
        if self.mover is None:
            raise no_game_in_play()
        try:
            number = operator.index(action)
        except TypeError:
            wanted = f"a whole number from 0 to {self.actions - 1}"
            raise BoardsimError(f"An action is {wanted}, not {repr(action)[:60]}.") from None
        self._actions_played.append(number)
        if not (0 <= number < self.actions and self._mask[number]):
            self.mover = None
            return False
        self._run(number)
        return True

    def _run(self, action: int) -> None:
        self.mover = None
        try:
            call(self._step, self._table, self._workspace, action)
        except Exception as error:
            if self._table.thinking:
                self._table.thinking = False
                raise StrategyFailure(
                    self._seated, self._seated.cause(driver.movers_slot(self._table), error)
                ) from None
            raise BoardsimError(f"The rules of {self._stepper.game.title} failed: {run_failure(error)}.") from None
        status = int(self._status)
        self.mover = status if status >= 0 else None

    def observe(self, seat: int) -> Observation:
        """Returns what a seat knows. A seat that is not to act has no legal action, and an empty menu."""
        if seat == self.mover:
            return {"observation": self._observations.read(self._bytes), "action_mask": self._mask.copy()}
        self.check_is_dealt()
        copy(self._other.seen, self._stepper.conceal(self._table.state, seat))
        return {"observation": self._observations.read(_bytes_of(self._other)), "action_mask": self._mask * np.int8(0)}

    def check_is_dealt(self) -> None:
        if self._dealt is None:
            raise no_game_in_play()

    def final_info(self) -> dict[str, bool]:
        """Returns the `info` for a game that is over.

        The turn cap is a termination, since the game is scored and paid. A learner would add its own estimate of the
        rest to the reward of a truncation, and so count the game twice.
        """
        return {"capped": True} if self._table.state.capped else {}

    def reward(self, seat: int) -> float:
        """Returns a seat's reward for a game that is over."""
        outcome, aim = self._workspace.outcome, self._aim
        if aim.is_win:
            return float(outcome.wins[seat])
        measured = outcome if aim.measure == "turns" else outcome.results[seat]
        return float(aim.sign * getattr(measured, aim.measure))

    def forfeit(self) -> float:
        """Returns the reward for an illegal action. It is low enough that no aim gains by ending a game early."""
        if self._aim.is_win:
            return ILLEGAL
        return ILLEGAL * self._stepper.game.max_turns * max(self._aim.unit, 1)

    def position(self) -> Position:
        self.check_is_dealt()
        return Position(self._stepper, duplicate(self._table.state), 0)

    def legal_moves(self) -> dict[int, str]:
        moves = self.position().moves()
        places = self._workspace.places
        actions = np.flatnonzero(self._mask).tolist() if self.mover is not None else []
        return {action: str(moves[places[action]]) for action in actions}


def no_game_in_play() -> BoardsimError:
    return BoardsimError("No game is in play. Call reset first.")


def _played_again(
    setting: Setting, field: Player | None, dealt: tuple[int, Collection[int]] | None, actions: list[int]
) -> Episode:
    episode = Episode(setting, field)
    if dealt:
        episode.deal(*dealt)
        for action in actions:
            episode.play(action)
    return episode


def _bytes_of(record: Record) -> np.ndarray:
    return as_array(record).reshape(1).view(np.uint8)
