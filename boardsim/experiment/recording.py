"""Turns a `DecisionRecorder`'s notes into arrays."""

import numpy as np

from boardsim.engine.play.match import Match
from boardsim.engine.play.note_buffer import GAME, SEAT
from boardsim.experiment.tasks import capped_games
from boardsim.experiment.totals import final_leads, merits
from boardsim.players.recorder import FITS, OPINIONS, OUTLOOK, RANK, TOSS, TURN, DecisionRecorder


class Recording:
    """Plays some deals of a match whose first entrant is a `DecisionRecorder`, when it is made."""

    def __init__(self, match: Match, deals: range) -> None:
        recorder = match.entrants[0]
        assert isinstance(recorder, DecisionRecorder)
        games, notes = match.play_and_take_notes(deals)
        self.capped = capped_games(games, deals)

        # These have a row for each move that was noted.
        self.rank, self.fits, self.turn = notes[:, RANK].astype(int), notes[:, FITS] > 0, notes[:, TURN]
        self.decision = np.cumsum(self.rank == 0) - 1
        self.opinions, self.terms = np.split(notes[:, OPINIONS:], [1 + len(recorder.advisors)], axis=1)

        # These have a row for each decision. Its place is the game's id, the seat from 0, and the turn.
        firsts = notes[self.rank == 0]
        self.places = firsts[:, [GAME, SEAT, TURN]].astype(np.int64)
        self.outlooks, self.tosses = firsts[:, OUTLOOK], firsts[:, TOSS] > 0
        outcome, mover = games["outcome"], (self.places[:, 0], self.places[:, 1])
        leads = final_leads(outcome["results"]["score"][:, : match.players], match.game.low_score_wins, match.teams)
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
