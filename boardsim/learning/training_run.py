"""Trains a network in rounds: each round of play is fitted while the next is played."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from boardsim.engine.model.aim import WIN, Aim
from boardsim.engine.model.game import Game
from boardsim.engine.model.learning_spec import Learning
from boardsim.engine.model.rule_options import Rules
from boardsim.engine.model.strategy import Player, Schooling
from boardsim.engine.play.match import Match
from boardsim.experiment.batches import total
from boardsim.experiment.deals import stream
from boardsim.experiment.interpreted import Plan
from boardsim.experiment.setting import Setting
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import Totals
from boardsim.learning import fitting
from boardsim.learning.examples import STRAYING, ExampleBatch, effort, examples_in, input_count, tally_examples
from boardsim.learning.self_play_player import TURNS, Instructions, SelfPlayPlayer
from boardsim.players.default_inputs import Readings, scales_for
from boardsim.players.learned import default_learning, encoding_of
from boardsim.players.network import by_the_lead_alone, size_for
from boardsim.players.weight_files import Weights

SURVEY_GAMES = 600
LONGEST_GAME = 2  # times the teacher's longest, in training without rivals
USUAL_EFFORT, MOST_USUAL_GAMES = 6e10, 1_500_000  # a few minutes on two cores
MOST_USUAL_EXAMPLES = 10_000_000  # in a game with few inputs, the time goes by these
EXAMPLES_IN_A_ROUND, FEWEST_ROUNDS, ROUNDS_REMEMBERED = 100_000, 25, 4
WATCHING, MOST_WATCHED = 0.08, 15  # the share of the rounds that the teacher plays, and their number
FIRST_RATE, LAST_RATE = 2e-3, 5e-5
FINE_TUNING = 0.2  # of those rates, for a network that starts from its teacher's weights
BOLD_ROUNDS = 160  # after which the rate falls faster, as large steps only stir up noise
FIRST_NOISE, LAST_NOISE = 0.024, 0.006  # in log-odds
FIRST_TRACE = 0.95
CURVE_POINTS, CURVE_SHARE = 20, 0.04  # points on the learning curve, and their games beside the budget
FEWEST_CURVE_DEALS = 30
# Where the teacher or a field runs interpreted:
INTERPRETED_GAMES, INTERPRETED_SURVEY_GAMES, INTERPRETED_CURVE_DEALS = 300, 10, 2
INTERPRETED_OTHER_GAMES = 300  # about as many go to the curve and the final figure


class TrainingSetting(NamedTuple):
    """Describes a table to train at.

    Without a `field`, the learner has every seat. `share` is its weight among the games.
    """

    players: int
    rules: Rules
    field: Player | None
    share: float


class TrainingState:
    """Holds how far training has come, which is all that a checkpoint needs."""

    def __init__(self, optimizer: fitting.Optimizer) -> None:
        self.optimizer, self.rounds = optimizer, 0
        self.played_with: list[np.ndarray] = []  # in the rounds that are remembered
        self.curve: list[list[float]] = []  # games, and a win rate with its interval


class TrainingRun:
    """Trains a network, round by round, after `survey`.

    It gives the same weights whatever the cores and however often it stops.
    """

    def __init__(
        self,
        game: Game,
        tables: Sequence[TrainingSetting],
        teacher: Player,
        seed: int,
        jobs: int | None,
        aim: Aim = WIN,
    ) -> None:
        self.game, self.tables, self.teacher, self.seed, self.jobs, self.aim = game, tables, teacher, seed, jobs, aim
        self._shares = np.array([each.share for each in tables]) / sum(each.share for each in tables)
        self._remembered: list[list[ExampleBatch]] = []
        self._is_judge, self._played_as = False, game

    def survey(self, games: int | None) -> None:
        """Watch a few of the teacher's games, to learn the scales of the inputs and the length of a game."""
        game, self._scales = self.game, np.zeros((0, 4))
        self.scale = fitting.Scale(*[game.learning.points if game.learning else 1.0] * 2)
        has_rivals = self.aim.is_win and (game.teams or self.tables[0].players) > 1  # to be measured against
        if not (game.learning and has_rivals):
            batches = examples_in(*self._watch(self._matches_for(game.learning or Learning(Readings(game).raw()))))
            inputs = input_count(batches)
            leads = np.concatenate([batch.examples["lead"] - batch.examples["so_far"] for batch in batches])
            spread, usual = float(leads.std()) / 1.5 or 1.0, 0.0 if has_rivals else float(leads.mean())
            self.scale = fitting.Scale(self.scale.points if game.learning else spread, spread, usual)
            self._scales = self._scales if game.learning else scales_for(_dense(batches, inputs))
            if not has_rivals:  # nobody else ends the game, so a beginner could fill the memory with endless ones
                longest = int(max(batch.column(TURNS).max(initial=0) for batch in batches)) + 1
                self._played_as = replace(game, max_turns=min(LONGEST_GAME * longest, game.max_turns))
        self.learning = game.learning or default_learning(game, self._scales, self.scale.points)
        self._plan_rounds(games)
        fitting.compiled()

    def for_a_judge(self, field: Player, teacher: Player) -> "TrainingRun":
        """Returns a run with the same inputs, player counts and rules, in which every table has this field."""
        tables: dict[tuple[int, str], TrainingSetting] = {}
        for each in self.tables:
            same = tables.get((each.players, each.rules.digest))
            tables[each.players, each.rules.digest] = each._replace(
                field=field, share=each.share + (same.share if same else 0)
            )
        other = TrainingRun(self.game, list(tables.values()), teacher, self.seed, self.jobs)
        other.learning, other.scale, other._is_judge = self.learning, self.scale, True
        other._plan_rounds(self.games)
        return other

    def _plan_rounds(self, games: int | None) -> None:
        self.matches = self._matches_for(self.learning)
        seen = self._watch(self.matches)
        self.inputs = input_count(examples_in(*seen))
        each_game = self._shares / [each.games for each in seen]
        examples = each_game @ [sum(len(batch.examples) for batch in examples_in(each)) for each in seen]
        usual = USUAL_EFFORT / (each_game @ [effort(examples_in(each)) for each in seen])
        usual = min(usual, MOST_USUAL_GAMES, MOST_USUAL_EXAMPLES / max(examples, 1))
        if self._is_interpreted:
            usual = min(usual, INTERPRETED_GAMES)
        self.games = games or int(float(f"{usual:.1e}"))
        self.rounds = min(max(round(self.games * examples / EXAMPLES_IN_A_ROUND), FEWEST_ROUNDS), self.games)
        self.examples_in_a_game = float(examples)

    def _matches_for(self, learning: Learning) -> list[Match]:
        learner = SelfPlayPlayer(learning, self.teacher, self._is_judge)
        return [self._setting_at(table).match(learner, table.field or learner) for table in self.tables]

    def _setting_at(self, table: TrainingSetting) -> Setting:
        return Setting(self._played_as, table.rules, table.players, self.seed, self.jobs, (), self.aim)

    @property
    def _is_interpreted(self) -> bool:
        fields = [table.field for table in self.tables if table.field]
        return self._setting_at(self.tables[0]).is_interpreted(self.teacher, *fields)

    def plan_for_timing(self) -> Plan:
        """Returns about how many games the teacher and the fields will play, with the baseline for the network."""
        plan = []
        for table, share in zip(self.tables, self._shares, strict=True):
            setting, rivals = self._setting_at(table), table.field or self.game.baseline
            plan.append((setting.match(self.teacher, table.field or self.teacher), WATCHING * share * self.games))
            plan.append((setting.match(self.game.baseline, rivals), share * (self.games + INTERPRETED_OTHER_GAMES)))
        return plan

    def _watch(self, matches: Sequence[Match]) -> list[Totals]:
        deals, following = stream("learn", "survey"), Instructions(None, straying=STRAYING)
        games = INTERPRETED_SURVEY_GAMES if self._is_interpreted else SURVEY_GAMES
        tasks = [
            Task([match], deals[: int(games * share / match.rotations) + 1], tally_examples, (following,))
            for match, share in zip(matches, self._shares, strict=True)
        ]
        return total(tasks, self.jobs, "Watching")

    def weights_of(self, player: Player | None) -> np.ndarray | None:
        """Returns a player's weights, if it is a network with the inputs of the game's own `Learning`."""
        weights = player.values.get("weights") if player and player.schooling and self.game.learning else None
        return weights if weights is not None and np.shape(weights) == (size_for(self.inputs),) else None

    @property
    def _is_fine_tuning(self) -> bool:
        return self.weights_of(self.teacher) is not None

    def begin(self, start: Player | None = None) -> TrainingState:
        """Starts from the weights of `start`, or else of the teacher, if they fit."""
        return TrainingState(fitting.Optimizer(self.inputs, self.seed, self.weights_of(start or self.teacher)))

    def take_round(self, state: TrainingState) -> None:
        number, weights = state.rounds, self._playing(state)
        if not self._remembered:  # after a checkpoint, which holds no games
            first = number - len(state.played_with)
            self._remembered = [self._play(first + past, each) for past, each in enumerate(state.played_with)]
        with ThreadPoolExecutor(1) as beside:
            fitted = beside.submit(self._fit, state)
            if self.jobs == 1:
                fitted.result()
            batches = self._play(number, weights)
            fitted.result()
        self._remembered = [*self._remembered, batches][-ROUNDS_REMEMBERED:]
        state.played_with = [*state.played_with, weights][-ROUNDS_REMEMBERED:]
        state.rounds += 1
        if state.rounds == self.rounds:
            self._fit(state)
        if state.rounds * CURVE_POINTS // self.rounds > number * CURVE_POINTS // self.rounds:
            state.curve.append(self._measure(state))

    def _playing(self, state: TrainingState) -> np.ndarray:
        """Returns a copy of the weights to play by. Another aim than the win is learned in the place of the lead."""
        weights = state.optimizer.averaged
        return fitting.aligned(weights if self.aim.is_win else by_the_lead_alone(weights))

    def _play(self, number: int, weights: np.ndarray) -> list[ExampleBatch]:
        is_watching = number < min(max(WATCHING * self.rounds, 2), MOST_WATCHED) and not self._is_fine_tuning
        noise = self.scale.points * np.interp(number, [0, self.rounds], [FIRST_NOISE, LAST_NOISE])
        instructions = Instructions(None, straying=STRAYING) if is_watching else Instructions(weights, noise)
        return self.play_round("training", number, self.games / self.rounds, instructions)

    def play_round(self, purpose: str, number: int, games: float, instructions: Instructions) -> list[ExampleBatch]:
        """Plays one of a purpose's rounds, which have `games` each."""
        tasks = []
        for place, (match, share) in enumerate(zip(self.matches, self._shares, strict=True)):
            count = games * share / match.rotations
            if deals := stream("learn", purpose, place)[int(number * count) : int((number + 1) * count)]:
                tasks.append(Task([match], deals, tally_examples, (instructions,)))
        tasks.sort(key=lambda each: len(each.deals))  # the most deals last, as they share out best among the cores
        return examples_in(*total(tasks, self.jobs))

    def _fit(self, state: TrainingState) -> None:
        number = state.rounds
        rate = float(np.interp(number, [0, self.rounds], [FIRST_RATE, LAST_RATE]))
        rate = max(rate * min(BOLD_ROUNDS / max(number, 1), 1.0), LAST_RATE)
        rate *= FINE_TUNING if self._is_fine_tuning else 1.0
        trace = FIRST_TRACE if number < ROUNDS_REMEMBERED and not self._is_fine_tuning else self.learning.trace
        order = np.random.default_rng([self.seed, number])
        for batches in filter(None, self._remembered):
            state.optimizer.fit(batches, self.scale, rate, trace, order)

    def _measure(self, state: TrainingState) -> list[float]:
        """Returns a point of the learning curve: the games so far, and the aim's figure at the first table."""
        match, instructions = self.matches[0], Instructions(self._playing(state), is_learning=False)
        fewest = INTERPRETED_CURVE_DEALS if self._is_interpreted else FEWEST_CURVE_DEALS
        deals = stream("learn", "curve")[: int(CURVE_SHARE * self.games / CURVE_POINTS / match.rotations) + fewest]
        (played,) = total([Task([match], deals, tally_examples, (instructions,))], self.jobs)
        return [self.games * state.rounds // self.rounds, *played.figure()]

    def weights(self, state: TrainingState) -> Weights:
        rules = list({str(each.rules.changed): each.rules.changed for each in self.tables}.values())
        schooling = Schooling(self.game.name, rules, sorted({each.players for each in self.tables}))
        numbers, encoding = self._playing(state).copy(), encoding_of(self.game)
        return Weights(numbers, schooling, self.inputs, encoding, self._scales, self.scale.points, aim=str(self.aim))


def _dense(batches: Sequence[ExampleBatch], inputs: int, most: int = 20_000) -> np.ndarray:
    """Returns a row of all its inputs for each of up to `most` examples."""
    notes = [batch.notes[each["inputs"] :][: 2 * each["active"]] for batch in batches for each in batch.examples]
    notes = notes[:: len(notes) // most + 1]
    rows = np.zeros((len(notes), inputs), np.float32)
    for row, note in zip(rows, notes, strict=True):
        row[note[::2].astype(int)] = note[1::2]
    return rows
