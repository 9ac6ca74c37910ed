"""`explain` finds why one strategy beats another."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from boardsim.analysis.explanation import Example, Explanation
from boardsim.analysis.positions.judge.judge import judge_in
from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.replay import decisions_at
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.model.python_files import CodeLike
from boardsim.engine.model.rule_options import RulesLike
from boardsim.engine.model.strategy import Player
from boardsim.experiment.confirm import Contest, confirm
from boardsim.experiment.deals import matchup_deals
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.setting import GameLike, Lineup, Setting
from boardsim.experiment.statistics.intervals import MARGIN, interval
from boardsim.experiment.strongest import strongest
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import MERIT, Totals
from boardsim.findings.explanation import Cause, ExplanationFindings, Part, Unclear
from boardsim.habit_search.conditions import plain_terms
from boardsim.habit_search.decisions import Decisions
from boardsim.habit_search.differences import Difference, Differences, clauses_of
from boardsim.habits.lines import Habit, decision_kinds
from boardsim.players.override import Override, OverrideByKind
from boardsim.players.strategy_strings import PlayerLike

DECISIONS = 12_000  # the most decisions that are recorded in one look at `b`'s games
LOOKS = (4, 4, 4, 4)  # for each look, the most lines that are taken from it
SLIGHT = 0.008  # a line must account for at least this share of the loss seen in the first look
EXAMPLES = 5  # the most lines that get an example
ESTIMATES = 75  # a whole explanation plays about this many times the games of one estimate

# Games to play, as multiples of the game's budget for one estimate.
LINES = 2.0  # for each line by itself
WHOLE = 3.0  # for each line-up of the final games
OTHER_KIND = "Any other decision"
A, B, TOGETHER = range(3)  # the first line-ups of the final games. TOGETHER is B, following all the lines.


def explain(
    game: GameLike,
    a: PlayerLike,
    b: PlayerLike,
    *,
    field: PlayerLike | None = None,
    rivals: Lineup | None = None,
    aim: str | None = None,
    players: int | None = None,
    games: int | None = None,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
    code: CodeLike = None,
) -> Explanation:
    """Split the gap between `a` and `b` by kinds of decision, and narrow those down to where `b` would gain most.

    The other seats have the `rivals`, or `field`, by default `b`. `games` is for each estimate.
    """
    setting = Setting.of(game, players, rules, seed, jobs, code, rivals=rivals).aiming(aim)
    lineup = [setting.player(a), setting.player(b), setting.field(field, b)]
    setting.tell_rough_time(ESTIMATES * setting.budget(games, *lineup), lineup[:2], lineup[2])
    return run_explanation(setting, lineup, games)


def run_explanation(setting: Setting, lineup: list[Player], games: int | None, share: float = 1.0) -> Explanation:
    with cache_scope():
        return _Explainer(Experiment(setting, "explain"), lineup, games, share).explanation()


class _Explainer:
    def __init__(self, experiment: Experiment, lineup: list[Player], games: int | None, share: float) -> None:
        self._experiment = experiment
        self._setting = experiment.setting
        self._games = games
        self._share = share
        self._a, self._b, self._field = lineup
        self._kinds = decision_kinds(self._setting.game)
        self._has_other_kind = False
        self._first_look: Differences | None = None  # from `b`'s games before it follows any line

    def explanation(self) -> Explanation:
        causes, unclear = self._causes(self._differences())
        names = [kind.question for kind in self._kinds]
        if self._has_other_kind:
            names.append(OTHER_KIND)
        together = self._advised(*(cause.difference for cause in causes))
        players = [self._a, self._b, together, *self._steps_between(len(names))]
        lineups = [self._setting.match(player, self._field) for player in players]
        deals = matchup_deals(lineups[A], self._deals(WHOLE))
        (final,) = self._experiment.play([Task(lineups, deals)], "Confirming")
        gap, by_score = final.gain(A, B), final.score_gain((A, 0), (B, 0))
        found = ExplanationFindings(
            Contest(self._setting, self._a, self._b, self._field),
            (final.figure(A), final.figure(B)),
            gap,
            by_score if self._setting.aim.is_win and by_score.sign * gap.sign < 0 else None,
            self._differing_measures(final),
            sorted(_parts(names, final), key=lambda part: -part.gain.value),
            causes,
            unclear,
            final.gain(TOGETHER, B),
            final.gain(A, TOGETHER),
        )
        examples = [self._example(cause.difference) if place < EXAMPLES else None for place, cause in enumerate(causes)]
        return Explanation(self._experiment, found, examples)

    def _differing_measures(self, final: Totals) -> dict[str, list[float]]:
        names = ["score", *self._setting.game.layout.measures]
        differing = [name for name in names if interval(final.difference(name, A, B), None, claims=len(names)).sign]
        return {name: [final.sample(name, side).mean for side in (A, B)] for name in differing}

    def _steps_between(self, kind_count: int) -> list[Player]:
        """Returns the players between `b` and `a`, each of which leaves one more kind of decision to `a`.

        The kinds are handed over in their order, and then backwards. Either way, the steps add up to the gap.
        """
        kinds = [Habit(kind.when) for kind in self._kinds]
        forwards = range(kind_count)
        return [
            OverrideByKind(self._b, self._a, kinds, order[:size])
            for order in (forwards, forwards[::-1])
            for size in range(1, kind_count)
        ]

    def _deals(self, weight: float) -> int:
        players = self._a, self._b, self._field
        return self._setting.deals(self._setting.budget(self._games, *players, share=weight * self._share))

    def _advised(self, *found: Difference) -> Player:
        """Returns `b`, with these decisions left to `a`."""
        if not found:
            return self._b
        situations = [difference.habit() for difference in found if difference.is_a_situation]
        moves = [difference.habit() for difference in found if not difference.is_a_situation]
        return Override(self._b, self._a, situations, moves)

    def _differences(self) -> list[Difference]:
        """Finds where `b` loses most by not playing as `a` does.

        It watches `b` again after every few lines, since those lead it into positions that it never saw before.
        """
        setting = self._setting
        found: list[Difference] = []
        first_loss = 0.0
        judge = strongest(setting)
        terms = plain_terms(setting.game)
        advisors = [self._a, judge] if judge and judge.label != self._a.label else [self._a]
        wanted = min(DECISIONS, 10 * setting.budget(self._games, self._b, self._field))
        for count in LOOKS:
            recorded = [*terms, *clauses_of(self._kinds)]
            decisions = Decisions(self._experiment, self._advised(*found), self._field, advisors, wanted, recorded)
            if not len(decisions):
                break
            differences = Differences(decisions, terms, self._kinds)
            before = len(found)
            if self._kinds and differences.has_other_kind:
                self._has_other_kind = True
            first_loss = first_loss or differences.loss
            self._first_look = self._first_look or differences
            for _ in range(count):
                loss = differences.loss
                best = differences.take_best(found)
                if not best or loss - differences.loss < SLIGHT * first_loss:
                    break
                found.append(best)
            if len(found) == before:
                break
        return found

    def _causes(self, found: list[Difference]) -> tuple[list[Cause], Unclear]:
        """Keeps the lines that clearly gain by themselves. Of two that say the same, more or less widely, one stays."""
        first_look = self._first_look
        if not found or not first_look:
            return [], Unclear()
        alone = self._played([*([difference] for difference in found), []])
        gains = [alone.gain(place, claims=len(found)) for place in range(len(found))]
        causes: list[Cause] = []
        for difference, gain in sorted(zip(found, gains, strict=True), key=lambda pair: -pair[1].value):
            if gain.sign > 0 and not any(difference.overlaps(cause.difference) for cause in causes):
                causes.append(Cause(difference, first_look.frequency(difference), gain))
        margins = [gain.half_width / (MARGIN * self._setting.aim.unit) for gain in gains if gain.sign == 0]
        if max(margins, default=0.0) <= 1:
            return causes, Unclear(len(margins))
        games = alone.deals * self._setting.teams * max(margins) ** 2
        unit = 10 ** int(math.log10(games))
        return causes, Unclear(len(margins), math.ceil(games / unit) * unit)

    def _played(self, handed: Sequence[Sequence[Difference]]) -> Totals:
        """Plays `b` on fresh deals, once for each set of decisions that is left to `a`."""
        lineups = [self._setting.match(self._advised(*differences), self._field) for differences in handed]
        return confirm(self._experiment, (lineups, self._deals(LINES)), measures=[MERIT])[0]

    def _example(self, difference: Difference) -> Example | None:
        """Returns the first position in which the judge finds `a`'s move clearly better, with `a` going on from it."""
        for place in difference.places:
            here = self._position(difference, *place)
            if here is None:
                continue
            a_move = here.choose(self._advised(difference))
            b_move = here.choose(self._b)
            game_id, seat, _ = place
            judgment = judge_in(self._setting, difference.match, game_id, seat, self._a).judge(here)
            if why := judgment.case_for(a_move, b_move):
                words = judgment.turns[a_move].words, judgment.turns[b_move].opening
                return Example(here, (a_move, b_move), words, why)
        return None

    def _position(self, difference: Difference, game_id: int, seat: int, turn: int) -> Position | None:
        """Replays a recorded turn, and returns the position in which the two differ.

        Returns None if they agree this time, as they may where chance broke a tie.
        """
        for position in decisions_at(difference.match, game_id, seat, turn):
            own = position.choose(self._b)
            advised = position.choose(self._advised(difference))
            if own != advised:
                scores = position.scores(self._a)
                if scores[advised] > scores[own]:
                    return position
        return None


def _parts(names: Sequence[str], final: Totals) -> list[Part]:
    """Splits the gap by kind of decision. A kind's part is the mean of its steps in the two orders.

    The line-ups of `final` that follow `TOGETHER` are those of `_Explainer._steps_between`.
    """
    if len(names) < 2:
        return []
    between = np.arange(TOGETHER + 1, len(final.infos)).reshape(2, -1).tolist()
    forwards, backwards = (
        [final.weights(MERIT, after) - final.weights(MERIT, before) for before, after in pairwise([B, *steps, A])]
        for steps in between
    )
    return [
        Part(name, interval(final.moments.sample((one + other) / 2), final.limits_of_a_gain))
        for name, one, other in zip(names, forwards, backwards[::-1], strict=True)
    ]
