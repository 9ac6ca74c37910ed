"""Finds new positions to practice on, in games of ordinary players."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

import numpy as np

from boardsim.analysis.coaching.coach import judge_of
from boardsim.analysis.coaching.records import GameRecord, PlayedGame
from boardsim.analysis.coaching.themes import Theme, sort_moves
from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.turn_summary import moves_by_liking
from boardsim.engine.model.game import Game
from boardsim.errors import BoardsimError
from boardsim.experiment.progress import Advance

FRESH = "fresh/"  # begins the name of such a game, as no file's name can
MOST_GAMES = 40
MOST_JUDGED = 60


def fresh_game(games: Mapping[str, Game], name: str) -> PlayedGame:
    found = re.fullmatch(rf"{FRESH}(.+)/(\d{{1,15}})", name)
    if not found or found[1] not in games:
        raise BoardsimError("There is no such game.")
    return _ordinary_game(games[found[1]], int(found[2]))


@lru_cache(maxsize=8)
def _ordinary_game(game: Game, seed: int) -> PlayedGame:
    record = GameRecord(
        game=game.name,
        rules_version=game.version,
        rules={},
        players=game.usual_players,
        seed=seed,
        seat=1,
        opponents=game.baseline,
        started="",
        moves=[],
    )
    played = PlayedGame(game, record, "A fresh game")
    while not played.is_over:
        played.play(played.now.choose(game.baseline))
    return played


def find_fresh(game: Game, theme: Theme | None, first_seed: int, advance: Advance) -> tuple[str, int] | None:
    """Returns a game's name and a decision in it, where the judge is sure that the tempting move is a mistake."""
    candidates = _candidates(game, theme, first_seed)
    for _, (played, number, tempting, right_ones) in zip(range(MOST_JUDGED), candidates, strict=False):
        advance(1 / MOST_JUDGED)
        verdict = judge_of(played).judge(played.positions[number]).verdict(tempting)
        if verdict.band == "mistake" and verdict.best in right_ones:
            return f"{FRESH}{game.name}/{played.record.seed}", number
    return None


def _candidates(game: Game, theme: Theme | None, first_seed: int) -> Iterator[tuple[PlayedGame, int, Move, list[Move]]]:
    """Gives decisions of the theme with a tempting move, and with the moves that it would be right to make instead."""
    for seed in range(first_seed, first_seed + MOST_GAMES):
        played = _ordinary_game(game, seed)
        ordinary, strong = played.setting.player(game.baseline), judge_of(played).company.player
        for number in np.random.default_rng(seed).permutation(list(played.own_decisions())).tolist():
            here = played.positions[number]
            wrong_ones, right_ones = _sides(here, moves_by_liking(here, ordinary), theme, played)
            is_promising = strong.label == ordinary.label or here.choose(strong) in right_ones
            if wrong_ones and right_ones and is_promising:
                yield played, number, wrong_ones[0], right_ones


def _sides(here: Position, moves: list[Move], theme: Theme | None, played: PlayedGame) -> tuple[list[Move], list[Move]]:
    """Splits the moves, which have the ordinary one first, into those that go wrong by a theme and the others."""
    if theme is None:
        return moves[:1], moves[1:]
    by_theme = sort_moves(here, played.opponents)
    if not theme.habit:
        return moves[:1], [move for move in moves[1:] if by_theme.kind_of(moves[0], move) == theme.key]
    follows = by_theme.habits.get(theme.habit, {})
    wrong_ones = [move for move in moves if follows.get(move) is theme.is_done]
    return wrong_ones, [move for move in moves if move not in wrong_ones]
