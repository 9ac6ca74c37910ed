"""Records a player's opportunities: the decisions at which some moves fit a habit, and some do not."""

from collections.abc import Sequence

import numpy as np

from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import Quantity
from boardsim.engine.play.match import Match
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.frames import joined
from boardsim.experiment.recording import Recording
from boardsim.experiment.tasks import Tally, Task
from boardsim.findings.habit import Usage
from boardsim.findings.rules import NOT_AT_ALL, WHENEVER, Strength, price_term
from boardsim.habits.lines import ALWAYS, Habit
from boardsim.players.recorder import DecisionRecorder

PILOT_GAMES = 100  # which are watched whatever the effort
RARE = 10  # opportunities in those, below which more games are watched
GAMES_IF_RARE = 1000
MOST_WATCHED = 25_000  # opportunities, so that more games take no more memory


class Opportunities:
    """Plays some deals of a match whose first entrant is a recorder, and holds a row for each opportunity."""

    def __init__(self, experiment: Experiment, match: Match, deals: int) -> None:
        (played,) = experiment.play([Task([match], experiment.deals("watching", deals), _tally)], "Watching")
        rows, recorder = joined(played.rows), match.entrants[0]
        assert isinstance(recorder, DecisionRecorder)
        self.match, self.games = match, played.games
        self.forced = int(rows["forced"].sum())
        """The decisions at which every move fitted."""
        self.taken = rows["taken"]
        """The probability that the player follows the habit. That is a fraction where moves are tied."""
        self.margins = rows["margins"].T
        """The score of the best move that fits, less that of the best other: for the player, and for each advisor."""
        self.values = dict(zip(recorder.terms, rows["terms"].T.copy(), strict=True))
        """The terms of the best move that fits."""
        self.places = rows["places"]
        self.tosses = rows["tosses"]
        self.wins = rows["wins"]
        self.leads = rows["leads"]

    def __len__(self) -> int:
        return len(self.taken)

    @property
    def usage(self) -> Usage:
        return Usage(self.games, len(self), float(self.taken.sum()), self.forced)

    @property
    def is_barred(self) -> bool:
        """The player rules the habit out at every one of them."""
        return bool(np.isneginf(self.margins[0]).all())

    def changes_by(self, strength: Strength) -> np.ndarray:
        """Returns by how much a strength changes the probability of following the habit, at each opportunity."""
        if strength.limit is not None and (price := price_term(self.match.game)):
            return (1 - self.taken) * (self.values[price] <= strength.limit)
        follows = self.margins[0] > -strength.points if np.isfinite(strength.points) else strength.points > 0
        return follows - self.taken

    def strengths(self) -> list[Strength]:
        """Returns the strengths that would change the player's moves, each in its own way, from never to always."""
        game = self.match.game
        amounts = sorted(game.price.steps) if game.price else []
        if price := price_term(game):
            priced = [Strength(ALWAYS, limit, bool(self.taken[self.values[price] > limit].any())) for limit in amounts]
        else:
            priced = [Strength(float(points)) for points in amounts]
        by_effect: dict[bytes, Strength] = {}
        for strength in (NOT_AT_ALL, WHENEVER, *priced):  # of those that do the same, the plainest is kept
            if (changes := self.changes_by(strength)).any():
                by_effect.setdefault((changes + 0.0).tobytes(), strength)
        return [strength for strength in (NOT_AT_ALL, *priced, WHENEVER) if strength in by_effect.values()]

    def judged_gains(self) -> np.ndarray:
        """Returns the margins of the last advisor, or else of the player, with wild scores capped."""
        margins = np.nan_to_num(self.margins[-1], posinf=1e6, neginf=-1e6)
        cap = np.quantile(np.abs(margins), 0.98) or np.inf
        return margins.clip(-cap, cap)


def watch(
    inquiry: Inquiry,
    player: Player,
    habit: Habit,
    terms: Sequence[Quantity],
    share: float,
    advisors: Sequence[Player] = (),
) -> Opportunities:
    """Watches a player at the asked table, for at most a `share` of the budget unless the habit is rare."""
    setting = inquiry.setting
    match = setting.match(DecisionRecorder(player, terms, habit=habit, advisors=advisors), inquiry.field)
    pilot = Opportunities(inquiry.experiment, match, setting.deals(PILOT_GAMES))
    deals = inquiry.search_deals(setting, player, inquiry.field, share=share)
    deals = min(deals, setting.deals(MOST_WATCHED * pilot.games // max(len(pilot), 1) + 1))
    if len(pilot) < RARE:
        deals = max(deals, setting.deals(GAMES_IF_RARE))
    return Opportunities(inquiry.experiment, match, deals) if deals > setting.deals(PILOT_GAMES) else pilot


def _tally(task: Task, deals: range) -> Tally:
    noted = Recording(task.matches[0], deals)
    is_best, is_choice = noted.opinions[:, 0] == 0, noted.count(~noted.fits) > 0
    fitting, other = noted.best(noted.fits), noted.best(~noted.fits)
    with np.errstate(invalid="ignore"):  # an advisor may rule out both moves
        margins = noted.opinions[fitting] - noted.opinions[other]
    rows = {"taken": noted.count(is_best & noted.fits) / noted.count(is_best), "margins": margins}
    rows |= {"terms": noted.terms[fitting], "places": noted.places, "tosses": noted.tosses}
    rows |= {"wins": noted.wins, "leads": noted.leads}
    forced = np.array([np.count_nonzero(~is_choice)])
    return Tally(noted.capped, [{name: column[is_choice] for name, column in rows.items()} | {"forced": forced}])
