"""Readies a player for the driver."""

import threading
import warnings
from collections.abc import Hashable
from functools import partial, singledispatch

from boardsim.compiler.code_origin import is_ours
from boardsim.compiler.machine_code import INTERPRETING
from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.strategy import Player, Strategy
from boardsim.engine.play.checks.forbidden_code import refuse_late_imports, refuse_notation, refuse_unseeded_randomness
from boardsim.engine.play.checks.strategy_check import StrategyCheck, StrategyWarning
from boardsim.engine.play.compiled_game import compiled_game
from boardsim.engine.play.scorer import Scorer
from boardsim.engine.play.seated import Seated, Seater
from boardsim.engine.play.stepper import Stepper

MOST_KEPT = 32
_kept_seats = threading.local()


def seater_of(player: Player, stepper: Stepper, players: int) -> Seater:
    """Compiles `player` for a game, its rules and a player count, and returns a function that seats a new copy."""
    key = player, stepper.game, stepper.rules.digest, players
    return remembered(key, lambda: prepare(player, stepper, players))


def identity_of(player: Player) -> Hashable:
    """Returns a key that is the same for two players only while they have the same name, values and code."""
    # Our own code cannot change. But each reading of a weight file makes a new function, and that has a schooling.
    is_lasting = type(player) is Strategy or not player.schooling
    if isinstance(player, Strategy) and is_lasting and is_ours(player.function.__module__):
        return player.function, player.label
    return player.dependencies.digest, player.label


def kept_seat(player: Player, stepper: Stepper, players: int) -> Seated:
    """Returns this thread's seat for a player, for single decisions. It is prepared anew only if its code changes."""
    seats: dict[object, Seated] = vars(_kept_seats).setdefault("seats", {})
    key = (identity_of(player), stepper.game, stepper.rules.digest, players)
    seated = seats.pop(key, None) or seater_of(player, stepper, players)()
    seats[key] = seated
    if len(seats) > MOST_KEPT:
        del seats[next(iter(seats))]
    return seated


@singledispatch
def prepare(player: Player, stepper: Stepper, players: int) -> Seater:
    """Does the work of `seater_of`. Each kind of player registers its own version."""
    raise NotImplementedError


@prepare.register
def _prepare_strategy(strategy: Strategy, stepper: Stepper, players: int) -> Seater:
    dependencies = strategy.dependencies
    refuse_unseeded_randomness(strategy.name, dependencies)
    refuse_notation(strategy.name, dependencies)
    refuse_late_imports(strategy.name, dependencies)
    _notice_other_tables(strategy, stepper, players)
    scorer = Scorer(strategy, stepper.game.layout, dependencies)
    if not dependencies.users_functions:
        compiled_game(stepper.game).play_batch  # noqa: B018  # first, as the baseline is compiled beside the rules
        return partial(scorer.seat, None if INTERPRETING else scorer.compile())
    return StrategyCheck(strategy, dependencies, scorer, stepper, players).seater()


def _notice_other_tables(strategy: Strategy, stepper: Stepper, players: int) -> None:
    game, rules = stepper.game, stepper.rules
    for name, schooling in strategy.schoolings:
        if not schooling.has_rules(game.name, rules.changed):
            other = f"other rules than {game.title}" + (f" with {rules}" if rules.changed else "")
        elif not schooling.has_players(players):
            other = f"other player counts than {players}"
        else:
            continue
        notice = f"{name} was learned for {other}, so it may play worse here. `boardsim learn` teaches one for these."
        warnings.warn(notice, StrategyWarning, stacklevel=2)
