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
from boardsim.habits.lines import Habit
from boardsim.players.recorder import DecisionRecorder

PILOT_GAMES, GAMES_IF_RARE, RARE = 100, 1000, 10  # so many are watched whatever the effort, if so few come up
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
        self.places, self.tosses, self.wins, self.leads = (rows[each] for each in ("places", "tosses", "wins", "leads"))

    def __len__(self) -> int:
        return len(self.taken)

    @property
    def share_taken(self) -> float:
        return float(self.taken.mean()) if len(self) else 0.0

    @property
    def is_barred(self) -> bool:
        """The player rules the habit out at every one of them."""
        return bool(np.isneginf(self.margins[0]).all())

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
    return Tally(noted.capped, [{name: each[is_choice] for name, each in rows.items()} | {"forced": forced}])
