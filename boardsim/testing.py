"""The conformance suite: what every game must do for boardsim's results to be right.

    @pytest.mark.parametrize("check", boardsim.testing.CHECKS)
    def test_conforms(check):
        check("mygame.py")

Each check takes a game, and optionally `rules`, and raises AssertionError if the game fails it. The message says
what is wrong, and how to mend it.
"""

import dataclasses
import itertools
import math
from collections.abc import Iterator

import joblib
import numpy as np

from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.position_file import position
from boardsim.analysis.positions.replay import replay
from boardsim.analysis.simulate import simulate
from boardsim.compiler.records import Record, as_array, as_bytes, duplicate
from boardsim.engine.model.game import Game
from boardsim.engine.model.game_parts.rules import Secret
from boardsim.engine.model.registry import find_game
from boardsim.engine.model.rule_options import RulesLike
from boardsim.engine.model.strategy import strategy
from boardsim.engine.play.lookahead import strategy_tools
from boardsim.experiment.frames import RunInfo, columns_of, frame_of, joined
from boardsim.experiment.setting import GameLike, lineup_match
from boardsim.players.strategy_strings import PlayerLike

__all__ = ["CHECKS", "check_game"]
_NO_OUTSIDE = "The rules must keep all that changes in the state, and take chance only from random_below and shuffle."
_FEWEST_POSITIONS = 40  # that are checked at each player count
_MOST_TRIED = 12  # moves of one position, against the invariants


def check_game(game: GameLike, rules: RulesLike = None) -> None:
    """Runs every check."""
    for check in CHECKS:
        check(game, rules)


def one_seed_gives_one_frame(game: GameLike, rules: RulesLike = None) -> None:
    """Checks that jobs, batch size and backend change nothing, and that a longer run begins with a shorter."""
    game = find_game(game)
    lineup = _smallest_lineup(game)
    expected = simulate(game, lineup, games=60, seed=5, rules=rules, jobs=1).frame
    for backend in ("threading", "loky"):
        with joblib.parallel_config(backend):
            again = simulate(game, lineup, games=60, seed=5, rules=rules, jobs=2).frame
            assert again.equals(expected), f"One seed gives other games on two cores than on one. {_NO_OUTSIDE}"
    match = lineup_match(game, lineup, None, rules, 5)
    info = RunInfo.of(match)
    for size in (1, 7, 100):
        firsts = range(0, match.deals_for(60), size)
        parts = [columns_of(info, first * match.rotations, match.play(first, first + size)) for first in firsts]
        again = frame_of(info.labels, joined(parts)).head(len(expected))
        assert again.equals(expected), f"One seed gives other games in batches of {size}. {_NO_OUTSIDE}"


def random_numbers_do_not_change_the_deal(game: GameLike, rules: RulesLike = None) -> None:
    game = find_game(game)
    uniform = strategy_tools(game.layout).uniform

    @strategy(game.name)
    def fidget(view: Record, move: Record) -> float:
        return 0.0 * uniform(view)

    @strategy(game.name)
    def sit_still(view: Record, move: Record) -> float:
        return 0.0

    calm, busy = (simulate(game, player, games=50, rules=rules).frame for player in (sit_still, fidget))
    is_same = calm.drop(columns="strategy").equals(busy.drop(columns="strategy"))
    assert is_same, f"A strategy that draws random numbers changes the deal. {_NO_OUTSIDE}"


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
        assert moves == [as_bytes(move) for move in tools.next_moves(view)], (
            f"offer lists other moves on the mover's view than on the state. It must read no secret, and conceal must "
            f"leave all that the mover knows. The position:\n{here}"
        )
        futures = (tools.after(view, move) for move in tools.next_moves(view))
        return [as_bytes(view), *moves, *(as_bytes(future) for future in futures)]

    for index, here in enumerate(_positions(game, rules)):
        stepper = here.stepper
        shuffled = Position(stepper, stepper.determinize(stepper.conceal(here.state), index), 0)
        assert seen(shuffled) == seen(here), (
            "A secret shows in the view, in a move or in a look-ahead. conceal must wipe it, and apply must set "
            f"`halted` before it reads one. The position:\n{here}"
        )


def named_secrets_are_wiped(game: GameLike, rules: RulesLike = None) -> None:
    """Checks that no seat's view of a secret changes where it is shuffled, or gets the values of another position."""
    game = find_game(game)
    positions = list(_positions(game, rules)) if game.secrets else []
    pairs = [pair for pair in itertools.pairwise(positions) if pair[0].state.players == pair[1].state.players]
    for (here, other), secret in itertools.product(pairs, game.secrets):
        name = secret if isinstance(secret, str) else secret.field
        for seat, is_shuffled in itertools.product(range(here.state.players), (False, True)):
            changed = duplicate(here.state)
            is_unknown = _unknown(game, secret, here.state, seat)
            field = as_array(changed)[name]
            is_used = is_unknown & (field != 0)  # so that nothing is shuffled into the place of an empty seat
            if is_shuffled:
                field[is_used] = np.roll(field[is_used], 1)
            else:
                field[is_unknown] = as_array(other.state)[name][is_unknown]
            if np.array_equal(_unknown(game, secret, changed, seat), is_unknown):
                one, two = (as_array(here.stepper.conceal(state, seat))[name] for state in (here.state, changed))
                assert np.array_equal(one[is_unknown], two[is_unknown]), (
                    f"conceal leaves the secret `{name}` where seat {seat + 1} can see it, at the index "
                    f"{np.argwhere(is_unknown & (one != two))[0].tolist()}. Wipe there all that `state.seat` cannot "
                    f"know, and have sample deal it again. It was {as_array(here.state)[name].tolist()}."
                )


def _unknown(game: Game, secret: str | Secret, state: Record, seat: int) -> np.ndarray:
    """Returns a mask of the entries of a secret field that a seat does not know."""
    name = secret if isinstance(secret, str) else secret.field
    shape = game.layout.state[name].shape
    is_unknown = np.ones(shape, bool)
    if not isinstance(secret, str):
        for index in secret.known(state, seat):
            is_unknown[index] = False
    elif shape[:1] == (game.layout.max_players,):  # it has an entry for each seat, and a seat knows its own
        is_unknown[seat] = False
    return is_unknown


def every_move_keeps_the_invariants(game: GameLike, rules: RulesLike = None) -> None:
    game = find_game(game)
    if not game.invariants:
        return
    for here in _positions(game, rules):
        moves = here.moves()
        stride = math.ceil(len(moves) / _MOST_TRIED)
        for move, invariant in itertools.product(moves[::stride], game.invariants):
            try:
                invariant(here.state, move.as_record, here.play(move).state)
            except AssertionError as error:
                why = f": {str(error).rstrip('.')}" if str(error) else ""
                raise AssertionError(f"{move} breaks {invariant.__name__}{why}. The position:\n{here}") from None


def actions_tell_moves_apart(game: GameLike, rules: RulesLike = None) -> None:
    game = find_game(game)
    if not game.actions:
        return
    for here in _positions(game, rules):
        numbers = {str(move): game.actions.of(move.as_record) for move in here.moves()}
        valid_numbers = set(numbers.values()) & set(range(game.actions.size))
        assert len(valid_numbers) == len(numbers), (
            f"`actions` must give each move of a decision its own number below {game.actions.size}, not {numbers}."
        )


def a_look_ahead_draws_nothing(game: GameLike, rules: RulesLike = None) -> None:
    """Checks that a look-ahead stops short of chance, and shows the real outcome of a move that involves none."""
    for here in _positions(find_game(game), rules):
        stepper = here.stepper
        for move in stepper.moves(here.state):
            ahead = stepper.conceal(here.state)
            real = duplicate(here.state)
            stepper.advance(ahead, move)
            stepper.advance(real, move)
            assert ahead.random_state == 0, (
                f"apply draws a random number although state.blind is set. Set `halted` and return. In:\n{here}"
            )
            assert ahead.halted or (ahead.mover, ahead.turns, ahead.over) == (real.mover, real.turns, real.over), (
                "On a view, apply leads to another `mover`, `turns` or `over` than on the state. If that depends on "
                f"a secret, set `halted` and return where `state.blind` is set. The position:\n{here}"
            )


def a_replay_ends_on_its_row(game: GameLike, rules: RulesLike = None) -> None:
    game = find_game(game)
    lineup = _smallest_lineup(game)
    frame = simulate(game, lineup, games=8, seed=3, rules=rules).frame
    for game_id, rows in frame.groupby("game_id"):
        again = replay(game, lineup, seed=3, game_id=game_id, rules=rules)
        differs = f"Game {game_id} ends in another way when it is played again. {_NO_OUTSIDE}"
        assert again.frame.equals(rows.reset_index(drop=True)), differs
        here = again.positions[0]
        for move in again.moves:
            names = [str(offered) for offered in here.moves()]
            assert len(set(names)) == len(names), f"Two moves share a name: {names}. notation must tell them apart."
            here = here.play(str(move))
        outcome = here.stepper.outcome(here.state)
        assert list(outcome.results.score[: len(rows)]) == list(rows.score), differs
        assert here.winners == list(rows.seat[rows.win > 0]), differs


def a_position_round_trips(game: GameLike, rules: RulesLike = None) -> None:
    game = find_game(game)
    if game.read_position and game.write_position:
        for here in _positions(game, rules):
            again = position(here.to_dict(), game=game)
            mend = f"write_position must write it, and read_position read it back. The position:\n{here}"
            assert again.to_dict() == here.to_dict(), f"A position changes when it is read and written again. {mend}"
            assert _move_bytes(again) == _move_bytes(here), f"Something that offer reads is lost. {mend}"
            view, original = again.view, here.view
            for name in game.layout.view_fields:
                assert np.array_equal(as_array(view)[name], as_array(original)[name]), f"`{name}` is lost. {mend}"


def win_shares_sum_to_one(game: GameLike, rules: RulesLike = None) -> None:
    """Checks at every player count that each game shares out one win. A team without rivals wins 1 or 0."""
    game = find_game(game)
    for players in game.player_counts:
        frame = simulate(game, "random", players=players, games=300, rules=rules).frame
        wins = frame[frame.seat <= (game.teams or players)].groupby("game_id").win.sum()
        is_shared = wins.isin([0, 1]).all() if game.teams == 1 else np.allclose(wins, 1)
        assert len(wins) == 300 and is_shared, f"With {players} players, a game's wins are not one. Check result."


def long_games_are_capped_and_counted(game: GameLike, rules: RulesLike = None) -> None:
    """Checks that the game counts its turns, one at a time or several, so that the turn cap can stop it."""
    game = find_game(game)
    whole = simulate(game, "random", games=40, rules=rules).frame.query("seat == 1")
    assert whole.turns.max() > 0, "`state.turns` stays at 0. apply must raise it whenever a turn ends."
    cut = simulate(dataclasses.replace(game, max_turns=1), "random", games=40, rules=rules).frame.query("seat == 1")
    assert (cut.capped | (cut.turns == whole.turns)).all() and (cut.turns <= whole.turns).all(), (
        "A game that the turn cap stops is not the start of the whole game. apply must never lower `state.turns`."
    )


CHECKS = (
    one_seed_gives_one_frame,
    random_numbers_do_not_change_the_deal,
    a_sample_fits_its_view,
    secrets_stay_secret,
    named_secrets_are_wiped,
    every_move_keeps_the_invariants,
    actions_tell_moves_apart,
    a_look_ahead_draws_nothing,
    a_replay_ends_on_its_row,
    a_position_round_trips,
    win_shares_sum_to_one,
    long_games_are_capped_and_counted,
)


def _differing(one: Record, other: Record) -> str:
    """Returns the names of the fields in which two records differ."""
    first, second = as_array(one), as_array(other)
    return ", ".join(name for name in dir(one) if not np.array_equal(first[name], second[name]))


def _move_bytes(here: Position) -> list[bytes]:
    return [as_bytes(move.as_record) for move in here.moves()]


def _lineup(game: Game, players: int) -> list[PlayerLike]:
    return ["random", *[game.baseline] * (players - 1)]


def _smallest_lineup(game: Game) -> list[PlayerLike]:
    """Returns a line-up of two strategies, unless the game is only for one player."""
    return _lineup(game, next((players for players in game.player_counts if players > 1), 1))


def _positions(game: Game, rules: RulesLike) -> Iterator[Position]:
    """Yields positions from all through a game, at each player count. Where games are short, it plays several."""
    for players in game.player_counts:
        positions: list[Position] = []
        for game_id in range(_FEWEST_POSITIONS):
            played = replay(game, _lineup(game, players), players=players, seed=players, game_id=game_id, rules=rules)
            positions += played.positions[:-1]
            if len(positions) >= _FEWEST_POSITIONS:
                break
        yield from positions[:: max(1, len(positions) // _FEWEST_POSITIONS)]
