"""Keeps a judge ready for each table, with its latest judgments."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import partial
from typing import Generic, TypeVar

from boardsim.analysis.positions.judge.company import Company
from boardsim.analysis.positions.judge.judgment import Judgment
from boardsim.analysis.positions.judge.losses import AT_AN_UNKNOWN_TABLE, Effort
from boardsim.analysis.positions.judge.rollouts import TO_THE_END, Rollouts
from boardsim.analysis.positions.position_like import PositionLike
from boardsim.compiler.interrupts import interruptibly
from boardsim.compiler.records import as_bytes
from boardsim.compiler.second_process import using_cores
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.model.rivals import Rivals, field_of
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.match import Match
from boardsim.engine.play.seating import identity_of
from boardsim.experiment.setting import Setting
from boardsim.experiment.strongest import strongest

FEWEST_WORLDS = 40
MOST_JUDGES = 8
MOST_JUDGMENTS = 300  # for each judge: enough for a whole game, so that its review has nothing left to play
Value = TypeVar("Value")


class _Latest(Generic[Value]):
    """Keeps the values that were asked for last. A thread that asks for one that is being made waits for it."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._lock = threading.Lock()
        self._entries: OrderedDict[Hashable, tuple[threading.Lock, list[Value]]] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        with self._lock:
            making, made = self._entries.setdefault(key, (threading.Lock(), []))
            self._entries.move_to_end(key)
            if len(self._entries) > self._most:
                self._entries.popitem(last=False)
        with making:
            if not made:
                made.append(make())
            return made[0]


class RolloutJudge:
    """Judges decisions at one table, for one company, by what the mover knows."""

    def __init__(self, setting: Setting, company: Company) -> None:
        self.setting = setting
        self.company = company
        self._judgments = _Latest[Judgment](MOST_JUDGMENTS)
        self._prepared: dict[Hashable, object] = {}  # its players' code, which takes longer to look up than to run
        with cache_scope(self._prepared), using_cores(setting.jobs):
            self.rollouts = Rollouts(setting, company)
            is_known = company.is_known_to_the_network(setting)
            horizon = setting.game.horizon if is_known else AT_AN_UNKNOWN_TABLE * setting.game.horizon
            fewest = setting.fewer_if_interpreted(FEWEST_WORLDS, *company.everyone)
        self.effort = Effort(horizon if company.network else TO_THE_END, is_known, fewest, setting.aim.is_win)

    def judge(self, here: PositionLike, whole_games: int | None = None) -> Judgment:
        """Returns the judgment of a decision. With `whole_games`, every move is played that often, and no more."""
        known = as_bytes(here.stepper.conceal(here.state)), as_bytes(here.memory_of(self.company.player))
        effort = self.effort._replace(whole_games=whole_games)

        def make() -> Judgment:
            # On the main thread each of its many small steps would start a thread of its own, to hear Ctrl-C.
            with cache_scope(self._prepared):
                work = partial(Judgment, self.setting, self.company, self.rollouts, here, effort)
                return interruptibly(work, self.rollouts.abandon)

        return self._judgments.get((known, whole_games), make)


_judges = _Latest[RolloutJudge](MOST_JUDGES)


def judge_for(setting: Setting, field: Player, player: Player | None = None) -> RolloutJudge:
    """Returns the judge for a table with this `field`. If that is mixed, its rivals are in the order of their seats.

    The mover goes on as `player`. By default that is the strongest player at this table, or else the baseline.
    """
    setting.check_has_an_aim()
    rivals = field.members if isinstance(field, Rivals) else (field,)

    def make() -> RolloutJudge:
        mover = player or strongest(setting) or setting.player(setting.game.baseline)
        return RolloutJudge(setting, Company.of(mover, rivals, setting.aim))

    players = [identity_of(member) if member else None for member in (player, *rivals)]
    key = setting.game, setting.rules.digest, setting.players, setting.aim, setting.seed, setting.jobs, *players
    return _judges.get(key, make)


def judge_in(setting: Setting, match: Match, game_id: int, seat: int, player: Player) -> RolloutJudge:
    """Returns the judge for a `seat`, from 0, in one game of a match: against the rivals as they sat in that game."""
    by_team = match.seated_in(game_id)[: setting.teams]
    rivals = [rival for team, rival in enumerate(by_team) if team != seat % setting.teams]
    return judge_for(setting, field_of(rivals) if rivals else player, player)
