"""Turns a `DecisionRecorder`'s notes into arrays."""

import numpy as np

from boardsim.engine.play.match import Match
from boardsim.engine.play.note_buffer import GAME, SEAT
from boardsim.experiment.tasks import capped_games
from boardsim.experiment.totals import final_leads, merits
from boardsim.players.recorder import FITS, OPINIONS, OUTLOOK, RANK, TOSS, TURN, DecisionRecorder


class Recording:
    """Plays some deals as soon as it is made, and holds the notes of the first entrant, a `DecisionRecorder`."""

    def __init__(self, match: Match, deals: range) -> None:
        recorder = match.entrants[0]
        assert isinstance(recorder, DecisionRecorder)
        games, notes = match.play_and_take_notes(deals)
        self.capped = capped_games(games, deals)

        # These have a row for each move that was noted.
        self.rank = notes[:, RANK].astype(int)
        self.fits = notes[:, FITS] > 0
        self.turn = notes[:, TURN]
        self.decision = np.cumsum(self.rank == 0) - 1
        self.opinions, self.terms = np.split(notes[:, OPINIONS:], [1 + len(recorder.advisors)], axis=1)

        # These have a row for each decision. Its place is the game's id, the seat from 0, and the turn.
        firsts = notes[self.rank == 0]
        self.places = firsts[:, [GAME, SEAT, TURN]].astype(np.int64)
        self.outlooks = firsts[:, OUTLOOK]
        self.tosses = firsts[:, TOSS] > 0
        mover = self.places[:, 0], self.places[:, 1]  # an index into arrays by game and seat
        scores = games["outcome"]["results"]["score"][:, : match.players]
        leads = final_leads(scores, match.teams, low_score_wins=match.game.low_score_wins)
        self.wins = merits(match, games)[mover]
        """Under another aim than the win, this and `leads` are both its measure, in its units."""
        self.leads = leads[mover] if match.aim.is_win else self.wins
        self.places[:, 0] += deals.start * match.rotations

    def __len__(self) -> int:
        return len(self.places)

    def count(self, moves: np.ndarray) -> np.ndarray:
        """Returns for each decision how many of its moves are marked in `moves`."""
        return np.bincount(self.decision, moves, len(self))

    def best(self, moves: np.ndarray) -> np.ndarray:
        """Returns for each decision the row of the player's best move among those marked in `moves`."""
        return np.lexsort((-self.opinions[:, 0], ~moves, self.decision))[self.rank == 0]
