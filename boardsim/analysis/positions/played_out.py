"""Plays two moves out from one position, and says what the better one leads to."""

from collections.abc import Mapping

from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.move_rollouts import Company, MoveRollouts, lead_words
from boardsim.analysis.positions.position import Position
from boardsim.compiler.records import as_bytes
from boardsim.english import listing
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.totals import LEAD
from boardsim.present.wording import WINS

MOST_MEASURES, LEAST_CHANGE = 3, 0.05


class PlayedOut:
    """Holds how much more the first move ends with, of each measure that `whys` has words for.

    The position is one of `claims` that were tried.
    """

    def __init__(
        self,
        experiment: Experiment,
        here: Position,
        company: Company,
        moves: tuple[Move, Move],
        *,
        worlds: int,
        whys: Mapping[str, str],
        claims: int,
    ) -> None:
        self._worlds, self._lead = worlds, lead_words(experiment.setting)
        turns = {place: as_bytes(each.as_record) for place, each in enumerate(moves)}
        played = MoveRollouts(experiment, here, company, turns, worlds, measures=list(whys))
        self.wins, self.lead = played.gain(0, 1, claims=claims), played.gain(0, 1, LEAD, claims)
        self.measures = {label: played.gain(0, 1, name, claims * len(whys)) for name, label in whys.items()}

    def reason(self) -> str:
        opening = f"Why: played out {self._worlds:,} times,"
        if self.lead.sign <= 0:
            return "That is the program's judgment: played out, the two moves end too close together to say why."
        clear = [
            (label, each) for label, each in self.measures.items() if each.sign and abs(each.value) >= LEAST_CHANGE
        ]
        clear.sort(key=lambda pair: -abs(pair[1].value))
        changes = [f"{abs(each.value):.1f} {'more' if each.sign > 0 else 'fewer'} {label}" for label, each in clear]
        means = f", with {listing(changes[:MOST_MEASURES])}" if changes else ""
        wins = f" It wins {WINS.change(self.wins)}." if self.wins.sign > 0 else ""
        return f"{opening} the better move ends {self.lead.value:.1f} {self._lead}{means}.{wins}"
