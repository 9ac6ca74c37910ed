"""Finds the strategies that run interpreted, and tells the user how long a command will take with them."""

import math
import pickle
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from boardsim.compiler.code_origin import is_ours
from boardsim.compiler.interrupts import interruptibly
from boardsim.compiler.pickling import pack
from boardsim.compiler.second_process import using_cores
from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.strategy import Player, Strategy
from boardsim.engine.play.checks.sample_positions import quietly
from boardsim.engine.play.match import Match
from boardsim.engine.play.seating import seater_of
from boardsim.engine.play.stepper import Stepper
from boardsim.english import count, listing
from boardsim.errors import BoardsimError
from boardsim.experiment.tasks import Task
from boardsim.players.strategy_strings import find_player

TIMED_SECONDS = 1.0
MOST_TIMED_GAMES = 20
WORTH_TELLING_AGAIN = 10.0  # seconds. A program that makes many short calls hears of each strategy once.
Plan = Sequence[tuple[Match, float]]  # line-ups, each with the number of games that it is to play
_told: set[str] = set()


def interpreted_in(player: Player, stepper: Stepper, players: int, jobs: int | None) -> list[Strategy]:
    """Returns the strategies that run interpreted, among a player and those that it is built on."""
    if not isinstance(player, Strategy):
        return [found for inner in player.consulted() for found in interpreted_in(inner, stepper, players, jobs)]
    if is_ours(player.function.__module__):
        return []

    def is_interpreted() -> bool:
        with using_cores(jobs):
            return seater_of(player, stepper, players)().is_interpreted

    return [player] if remembered(("interpreted", player, stepper.game), is_interpreted) else []


def plan_of(tasks: Sequence[Task]) -> Plan:
    return [(match, len(task.deals) * match.rotations) for task in tasks for match in task.matches]


def tell_time(plan: Plan, jobs: int | None, *, is_rough: bool = False) -> None:
    """Says on standard error how long a command's games will take, if any of their strategies runs interpreted.

    A plan `is_rough` where the number of games depends on what they show.
    """
    seconds_for_a_seat: dict[object, float] = {}
    names = set()
    seconds = 0.0
    for match, games in plan:
        for entrant, player in enumerate(match.entrants):
            for strategy in interpreted_in(player, Stepper(match.game, match.rules), match.players, jobs):
                table = strategy.function, match.players, match.rules.digest
                if table not in seconds_for_a_seat:
                    seconds_for_a_seat[table] = _time_one_seat(strategy, match, jobs)
                seats = match.order.count(entrant) * player.cost / strategy.cost  # a search asks its base many times
                seconds += games * seats * seconds_for_a_seat[table]
                names.add(strategy.name)
    if not seconds or (names <= _told and seconds < WORTH_TELLING_AGAIN):
        return
    # Only a command's first plan is told, so that a report gives its whole time and its parts stay silent.
    if remembered("the plan that was told", lambda: plan) is not plan:
        return
    _told.update(names)
    notice = f"With {listing(sorted(names))} interpreted, this will take {_in_words(seconds)}"
    print(f"{notice}, depending on what it finds." if is_rough else f"{notice}.", file=sys.stderr, flush=True)


def _time_one_seat(strategy: Strategy, match: Match, jobs: int | None) -> float:
    """Plays a strategy against the baseline for a moment, and returns the seconds that it takes for a game.

    It returns 0 if that fails, as the real games will then say why.
    """
    baseline = find_player(match.game, match.game.baseline)
    lineup = [strategy, *[baseline] * (match.players - 1)]
    seats = match.players if interpreted_in(baseline, Stepper(match.game, match.rules), match.players, jobs) else 1
    with suppress(BoardsimError), quietly():
        trial = Match(match.game, match.rules, lineup, match.seed)
        if trial.keeps_state:  # the real games must start from what the user left
            trial = Match(match.game, match.rules, pickle.loads(pack(lineup)), match.seed)
        trial.prepare()
        games = 0
        started = time.perf_counter()
        while games < MOST_TIMED_GAMES and time.perf_counter() < started + TIMED_SECONDS:
            interruptibly(partial(trial.play_one, games), trial.watch.abandon)
            games += 1
        return (time.perf_counter() - started) / games / seats
    return 0.0


def _in_words(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * length:
            return f"about {count(round(seconds / length), unit)}"
    return f"about {count(math.ceil(seconds), 'second')}"
