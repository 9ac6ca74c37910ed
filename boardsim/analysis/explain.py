"""`explain` finds why one strategy beats another."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from boardsim.analysis.explanation import TOGETHER, A, B, Cause, Example, Explanation, Part
from boardsim.analysis.positions.move_rollouts import Company
from boardsim.analysis.positions.played_out import PlayedOut
from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.replay import decisions_at
from boardsim.analysis.positions.turn_summary import turns_from
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.model.python_files import CodeLike
from boardsim.engine.model.rule_options import RulesLike
from boardsim.engine.model.strategy import Player
from boardsim.experiment.confirm import confirm
from boardsim.experiment.deals import matchup_deals
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.setting import GameLike, Setting
from boardsim.experiment.statistics.intervals import DIFFERENCE, interval
from boardsim.experiment.strongest import strongest
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import MERIT, Totals
from boardsim.habit_search.conditions import plain_terms
from boardsim.habit_search.decisions import Decisions
from boardsim.habit_search.differences import Difference, Differences, clauses_of
from boardsim.habits.habit import Habit
from boardsim.habits.step import decision_kinds
from boardsim.players.override import Override, OverrideByKind
from boardsim.players.strategy_strings import PlayerLike

DECISIONS, LOOKS = 12_000, (4, 4, 4, 4)  # the decisions that are watched at a time, and the lines that are then taken
SLIGHT = 0.008  # of the loss at first, the share that a line must cover
LINES, WHOLE = 2.0, 3.0  # in budgets, for each line-up
EXAMPLES, PLAYING_OUT, FEWEST_WORLDS = 5, 0.15, 100  # the second is in budgets
ESTIMATES = 75  # about how many estimates' games it plays in all
OTHER_KIND = "Any other decision"


def explain(
    game: GameLike,
    a: PlayerLike,
    b: PlayerLike,
    *,
    field: PlayerLike | None = None,
    players: int | None = None,
    games: int | None = None,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
    code: CodeLike = None,
) -> Explanation:
    """Split the gap between `a` and `b` by kinds of decision, and narrow those down to where `b` would gain most.

    The rivals are `field`, by default `b`. `games` is for each estimate.
    """
    setting = Setting.of(game, players, rules, seed, jobs, code)
    setting.check_can_lose("explain")
    lineup = [setting.player(a), setting.player(b), setting.field(field, b)]
    setting.tell_rough_time(ESTIMATES * setting.budget(games, *lineup), lineup[:2], lineup[2])
    return run_explanation(setting, lineup, games)


def run_explanation(setting: Setting, lineup: list[Player], games: int | None, share: float = 1.0) -> Explanation:
    with cache_scope():
        return _Explainer(Experiment(setting, "explain"), lineup, games, share).explanation()


class _Explainer:
    def __init__(self, experiment: Experiment, lineup: list[Player], games: int | None, share: float) -> None:
        self._experiment, self._setting, self._games, self._share = experiment, experiment.setting, games, share
        self._a, self._b, self._field = lineup
        self._kinds = decision_kinds(self._setting.game)
        self._has_other_kind = False
        self._first_look: Differences | None = None  # at `b`'s own games

    def explanation(self) -> Explanation:
        causes = self._causes(self._differences())
        names = [each.question for each in self._kinds] + [OTHER_KIND] * self._has_other_kind
        # The kinds are handed over one after another, in their order and then backwards. The steps add up to the gap.
        kinds, places = [Habit(each.when) for each in self._kinds], range(len(names))
        steps = [order[:size] for order in (places, places[::-1]) for size in places[1:]]
        players = [self._a, self._b, self._advised(*(each.difference for each in causes))]
        players += [OverrideByKind(self._b, self._a, kinds, each) for each in steps]
        lineups = [self._setting.match(each, self._field) for each in players]
        deals = matchup_deals(lineups[A], self._deals(WHOLE))
        (final,) = self._experiment.play([Task(lineups, deals)], "Confirming")
        return Explanation(self._experiment, [*players[:2], self._field], _parts(names, final), causes, final)

    def _deals(self, weight: float) -> int:
        players = self._a, self._b, self._field
        return self._setting.deals(self._setting.budget(self._games, *players, share=weight * self._share))

    def _advised(self, *found: Difference) -> Player:
        """Returns `b`, with these decisions left to `a`."""
        situations, moves = ([each.habit() for each in found if each.is_a_situation == side] for side in (True, False))
        return Override(self._b, self._a, situations, moves) if found else self._b

    def _differences(self) -> list[Difference]:
        """Watches `b` again after every few lines, since those lead it into positions that it never saw before."""
        setting, found, first_loss = self._setting, list[Difference](), 0.0
        judge, terms = strongest(setting), plain_terms(setting.game)
        advisors = [self._a, judge] if judge and judge.label != self._a.label else [self._a]
        wanted = min(DECISIONS, 10 * setting.budget(self._games, self._b, self._field))
        for count in LOOKS:
            recorded = [*terms, *clauses_of(self._kinds)]
            decisions = Decisions(self._experiment, self._advised(*found), self._field, advisors, wanted, recorded)
            if not len(decisions):
                break
            differences, before = Differences(decisions, terms, self._kinds), len(found)
            self._has_other_kind |= bool(self._kinds) and differences.has_other_kind
            first_loss, self._first_look = first_loss or differences.loss, self._first_look or differences
            for _ in range(count):
                loss, best = differences.loss, differences.take_best(found)
                if not best or loss - differences.loss < SLIGHT * first_loss:
                    break
                found.append(best)
            if len(found) == before:
                break
        return found

    def _causes(self, found: list[Difference]) -> list[Cause]:
        """Keeps the lines that clearly gain by themselves, and the others too if they clearly gain beside those."""
        if not (found and (seen := self._first_look)):
            return []
        alone = self._played([*([each] for each in found), []])
        gains = [(each, alone.gain(place, claims=len(found))) for place, each in enumerate(found)]
        clear = [pair for pair in gains if pair[1].sign > 0]
        if len(clear) < len(found) and self._played([found, [each for each, _ in clear]]).gain().sign > 0:
            clear = gains
        clear.sort(key=lambda pair: -pair[1].value)
        return [
            Cause(each, seen.frequency(each), gain, self._example(each) if place < EXAMPLES else None)
            for place, (each, gain) in enumerate(clear)
        ]

    def _played(self, handed: Sequence[Sequence[Difference]]) -> Totals:
        lineups = [self._setting.match(self._advised(*each), self._field) for each in handed]
        return confirm(self._experiment, (lineups, self._deals(LINES)), measures=[MERIT])[0]

    def _example(self, difference: Difference) -> Example | None:
        """Takes the first position in which playing both moves out bears `a` out, or else the one nearest to that."""
        setting, tried = self._setting, list[tuple[float, Example]]()
        fewest = setting.fewer_if_interpreted(FEWEST_WORLDS, self._a, self._field)
        worlds = max(setting.budget(self._games, self._a, self._field, share=PLAYING_OUT), fewest)
        whys = {each.measure: each.say for each in setting.game.reasons}
        for here in filter(None, (self._position(difference, *each) for each in difference.places)):
            moves = here.choose(self._advised(difference)), here.choose(self._b)
            company, claims = Company(self._a, self._field), len(difference.places)
            played = PlayedOut(self._experiment, here, company, moves, worlds=worlds, whys=whys, claims=claims)
            turns = [
                turns_from(here, each)[here.moves().index(moves[side])] for side, each in enumerate((self._a, self._b))
            ]
            tried.append((played.lead.low, Example(here, moves, (turns[0].words, turns[1].words), played.reason())))
            if played.lead.sign > 0:
                break
        return max(tried, key=lambda each: each[0])[1] if tried else None

    def _position(self, difference: Difference, game_id: int, seat: int, turn: int) -> Position | None:
        """Plays the noted turn again. If chance broke a tie there, the two may not differ this time."""
        for position in decisions_at(difference.match, game_id, seat, turn):
            if (own := position.choose(self._b)) != (advised := position.choose(self._advised(difference))):
                scores = position.scores(self._a)
                if scores[advised] > scores[own]:
                    return position
        return None


def _parts(names: Sequence[str], final: Totals) -> list[Part]:
    """After `a`, `b` and the lines together, the line-ups are the steps between `b` and `a` in the two orders."""
    if len(names) < 2:
        return []
    between = np.arange(TOGETHER + 1, len(final.infos)).reshape(2, -1).tolist()
    forwards, backwards = (
        [final.weights("win", after) - final.weights("win", before) for before, after in pairwise([B, *each, A])]
        for each in between
    )
    return [
        Part(name, interval(final.moments.sample((one + other) / 2), DIFFERENCE))
        for name, one, other in zip(names, forwards, backwards[::-1], strict=True)
    ]
