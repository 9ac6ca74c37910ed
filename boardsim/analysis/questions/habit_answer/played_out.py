"""Plays two moves out from one position, and says what the better one leads to."""

import numpy as np

from boardsim.analysis.positions.move_rollouts import tally_rollouts
from boardsim.analysis.positions.position import Move, Position
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.compiler.primitives import copy
from boardsim.compiler.records import as_bytes, new
from boardsim.engine.model.strategy import Player
from boardsim.experiment.statistics.intervals import DIFFERENCE, Interval, interval
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import shares_of_a_win
from boardsim.present.findings import in_100
from boardsim.present.words import listing

MOST_MEASURES, LEAST_CHANGE = 3, 0.05


class PlayedOut:
    """Holds how much more of each thing the first move ends with. The position is one of `claims` that were tried."""

    def __init__(
        self, inquiry: Inquiry, player: Player, here: Position, moves: tuple[Move, Move], worlds: int, claims: int
    ) -> None:
        setting, self._worlds = inquiry.setting, worlds
        whys = {each.measure: each.label for each in inquiry.question.why if not each.per and each.measure != "score"}
        menu = new(setting.game.layout.menu)
        for place, move in enumerate(moves):
            copy(menu.moves[place], move.as_record)
        menu.count = len(moves)
        arguments = as_bytes(here.stepper.conceal(here.state)), as_bytes(menu), tuple(whys)
        deals = inquiry.experiment.deals("examples", worlds)
        task = Task([setting.match(player, inquiry.field)], deals, tally_rollouts, arguments, games_per_deal=len(moves))
        moments = inquiry.experiment.play([task], "Playing out")[0].moments
        rows = np.eye(len(moments.sums))
        wins, leads, *others = rows[::2] - rows[1::2]
        self.wins = interval(moments.sample(wins / shares_of_a_win(setting.players)), DIFFERENCE, claims=claims)
        self.lead = interval(moments.sample(leads), None, claims=claims)
        self.measures: dict[str, Interval] = {
            label: interval(moments.sample(each), None, claims=claims * len(whys))
            for label, each in zip(whys.values(), others, strict=True)
        }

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
        wins = f" It wins {in_100(self.wins)}." if self.wins.sign > 0 else ""
        return (
            f"{opening} the better move ends {self.lead.value:.1f} points better against the best rival{means}.{wins}"
        )
