"""The conformance suite: what every game must do for boardsim's results to be right.

    @pytest.mark.parametrize("check", boardsim.testing.CHECKS)
    def test_conforms(check):
        check("mygame.py")

Each check takes a game, and optionally `rules`, and raises AssertionError if the game fails it.
"""

import dataclasses
from collections.abc import Iterator

import joblib
import numpy as np
from pandas.testing import assert_frame_equal

from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.position_file import position
from boardsim.analysis.positions.replay import replay
from boardsim.analysis.simulate import simulate
from boardsim.compiler.records import Record, as_array, as_bytes, duplicate
from boardsim.engine.model.game import Game
from boardsim.engine.model.registry import find_game
from boardsim.engine.model.rule_options import RulesLike
from boardsim.engine.model.strategy import strategy
from boardsim.engine.play.lookahead import strategy_tools
from boardsim.experiment.frames import RunInfo, columns_of, frame_of, joined
from boardsim.experiment.setting import GameLike, lineup_match
from boardsim.players.strategy_strings import PlayerLike

__all__ = ["CHECKS", "check_game"]


def check_game(game: GameLike, rules: RulesLike = None) -> None:
    """Run every check."""
    for check in CHECKS:
        check(game, rules)


def one_seed_gives_one_frame(game: GameLike, rules: RulesLike = None) -> None:
    """Checks that jobs, batch size and backend change nothing, and that a longer run begins with a shorter."""
    game = find_game(game)
    lineup = _smallest_lineup(game)
    expected = simulate(game, lineup, games=60, seed=5, rules=rules, jobs=1).frame
    for backend in ("threading", "loky"):
        with joblib.parallel_config(backend):
            assert_frame_equal(simulate(game, lineup, games=60, seed=5, rules=rules, jobs=2).frame, expected)
    match = lineup_match(game, lineup, None, rules, 5)
    info = RunInfo.of(match)
    for size in (1, 7, 100):
        firsts = range(0, match.deals_for(60), size)
        parts = [columns_of(info, first * match.rotations, match.play(first, first + size)) for first in firsts]
        assert_frame_equal(frame_of(info.labels, joined(parts)).head(len(expected)), expected)


def random_numbers_do_not_change_the_deal(game: GameLike, rules: RulesLike = None) -> None:
    game = find_game(game)
    uniform = strategy_tools(game.layout).uniform

    @strategy(game.name)
    def fidget(view: Record, move: Record) -> float:
        return 0.0 * uniform(view)

    @strategy(game.name)
    def sit_still(view: Record, move: Record) -> float:
        return 0.0

    calm, busy = (simulate(game, each, games=50, rules=rules).frame for each in (sit_still, fidget))
    assert_frame_equal(calm.drop(columns="strategy"), busy.drop(columns="strategy"))


def a_sample_fits_its_view(game: GameLike, rules: RulesLike = None) -> None:
    """Checks that a sampled state fits the view, and that the game can be played to its end from there."""
    for index, here in enumerate(_positions(find_game(game), rules)):
        stepper = here.stepper
        view = stepper.conceal(here.state)
        world = stepper.determinize(view, index)
        differing = _differing(stepper.conceal(world), view)
        assert not differing, (
            f"A world from sample and the real one give views that differ in: {differing}. Either conceal leaves a "
            f"secret there, or sample changes what the seat knows. The position:\n{here}"
        )
        try:
            while index % 10 == 0 and not world.over:
                moves = stepper.moves(world)
                stepper.advance(world, moves[(index + world.turns) % len(moves)])
        except Exception as error:
            raise AssertionError(
                f"A world from sample cannot be played on: {error}. It must put back all that conceal wipes."
            ) from error


def secrets_stay_secret(game: GameLike, rules: RulesLike = None) -> None:
    """Checks that shuffling what a seat cannot see leaves its view, its moves and its look-ahead unchanged."""
    game = find_game(game)
    tools = strategy_tools(game.layout)

    def seen(here: Position) -> list[bytes]:
        view = here.view
        moves = [as_bytes(move) for move in here.stepper.moves(here.state)]
        assert moves == [as_bytes(move) for move in tools.next_moves(view)], f"The moves depend on secrets in:\n{here}"
        futures = (tools.after(view, move) for move in tools.next_moves(view))
        return [as_bytes(view), *moves, *(as_bytes(future) for future in futures)]

    for index, here in enumerate(_positions(game, rules)):
        stepper = here.stepper
        shuffled = Position(stepper, stepper.determinize(stepper.conceal(here.state), index), 0)
        assert seen(shuffled) == seen(here), f"A secret shows, in the view that conceal makes or in a move, in:\n{here}"


def a_look_ahead_draws_nothing(game: GameLike, rules: RulesLike = None) -> None:
    """Checks that a look-ahead stops short of chance, and shows the real outcome of a move that involves none."""
    for here in _positions(find_game(game), rules):
        stepper = here.stepper
        for move in stepper.moves(here.state):
            ahead, real = stepper.conceal(here.state), duplicate(here.state)
            stepper.advance(ahead, move)
            stepper.advance(real, move)
            assert ahead.random_state == 0, f"apply draws a random number although state.blind is set, in:\n{here}"
            assert ahead.halted or (ahead.mover, ahead.turns, ahead.over) == (real.mover, real.turns, real.over)


def a_replay_ends_on_its_row(game: GameLike, rules: RulesLike = None) -> None:
    game = find_game(game)
    lineup = _smallest_lineup(game)
    frame = simulate(game, lineup, games=8, seed=3, rules=rules).frame
    for game_id, rows in frame.groupby("game_id"):
        again = replay(game, lineup, seed=3, game_id=game_id, rules=rules)
        assert_frame_equal(again.frame, rows.reset_index(drop=True))
        here = again.positions[0]
        for move in again.moves:
            names = [str(each) for each in here.moves()]
            assert len(set(names)) == len(names), f"Two moves share a name: {names}"
            here = here.play(str(move))
        outcome = here.stepper.outcome(here.state)
        assert list(outcome.results.score[: len(rows)]) == list(rows.score)
        assert here.winners == list(rows.seat[rows.win > 0])


def a_position_round_trips(game: GameLike, rules: RulesLike = None) -> None:
    game = find_game(game)
    if game.read_position and game.write_position:
        for here in _positions(game, rules):
            again = position(here.to_dict(), game=game)
            assert again.to_dict() == here.to_dict()
            assert _move_bytes(again) == _move_bytes(here)
            view, original = again.view, here.view
            for name in game.layout.view_fields:
                assert np.array_equal(as_array(view)[name], as_array(original)[name]), f"{name} is lost in:\n{here}"


def win_shares_sum_to_one(game: GameLike, rules: RulesLike = None) -> None:
    game = find_game(game)
    for players in range(game.min_players, game.layout.max_players + 1):
        frame = simulate(game, "random", players=players, games=300, rules=rules).frame
        assert len(frame) == 300 * players
        assert np.allclose(frame.groupby("game_id").win.sum(), 1)


def long_games_are_capped_and_counted(game: GameLike, rules: RulesLike = None) -> None:
    hurried = dataclasses.replace(find_game(game), max_turns=1)
    run = simulate(hurried, "random", games=40, rules=rules)
    assert run.games == 40
    assert run.capped == run.frame.query("seat == 1").capped.sum() > 0
    assert (run.frame.turns <= 1).all()
    assert np.allclose(run.frame.groupby("game_id").win.sum(), 1)


CHECKS = (
    one_seed_gives_one_frame,
    random_numbers_do_not_change_the_deal,
    a_sample_fits_its_view,
    secrets_stay_secret,
    a_look_ahead_draws_nothing,
    a_replay_ends_on_its_row,
    a_position_round_trips,
    win_shares_sum_to_one,
    long_games_are_capped_and_counted,
)


def _differing(one: Record, other: Record) -> str:
    first, second = as_array(one), as_array(other)
    return ", ".join(name for name in dir(one) if not np.array_equal(first[name], second[name]))


def _move_bytes(here: Position) -> list[bytes]:
    return [as_bytes(move.as_record) for move in here.moves()]


def _lineup(game: Game, players: int) -> list[PlayerLike]:
    return ["random", *[game.baseline] * (players - 1)]


def _smallest_lineup(game: Game) -> list[PlayerLike]:
    """Returns a line-up of two strategies, unless the game is only for one player."""
    return _lineup(game, min(max(game.min_players, 2), game.layout.max_players))


def _positions(game: Game, rules: RulesLike) -> Iterator[Position]:
    """Positions from all through a game, at each player count."""
    for players in range(game.min_players, game.layout.max_players + 1):
        positions = replay(game, _lineup(game, players), players=players, seed=players, rules=rules).positions[:-1]
        yield from positions[:: max(1, len(positions) // 40)]
