"""Trains a network in rounds: each round of play is fitted while the next is played."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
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
from boardsim.learning.notes import TURNS
from boardsim.learning.optimizer import Optimizer, aligned
from boardsim.learning.self_play_player import Instructions, SelfPlayPlayer
from boardsim.players.default_inputs import Readings, scales_for
from boardsim.players.learned import Learned, default_learning, encoding_of
from boardsim.players.network import by_the_lead_alone, size_for, with_more_inputs
from boardsim.players.weight_files import Weights

SURVEY_GAMES = 600
LONGEST_GAME = 2  # times the teacher's longest, in training without rivals

# The default number of games is the least that these three allow.
USUAL_EFFORT = 6e10  # as `effort` counts it: a few minutes on two cores
MOST_USUAL_GAMES = 1_500_000
MOST_USUAL_EXAMPLES = 10_000_000  # in a game with few inputs, the time goes by these

EXAMPLES_IN_A_ROUND = 100_000
FEWEST_ROUNDS = 25
ROUNDS_REMEMBERED = 4  # the latest rounds, whose examples are fitted again
ROUNDS_REMEMBERED_IN_FINE_TUNING = 2
WATCHING = 0.08  # the share of the rounds that the teacher plays
MOST_WATCHED = 15  # rounds

FORKING = 0.03  # the share of the decisions at which a game is forked, in fine-tuning
WORK_WITH_FORKS = 1.6  # about how many examples that gives, for each of the game's own

FIRST_RATE = 2e-3  # the learning rate, which falls to the last
LAST_RATE = 5e-5
FINE_TUNING = 0.3  # of those rates, for a network that starts from its teacher's weights
BOLD_ROUNDS = 160  # after which the rate falls faster, as large steps only stir up noise
FIRST_NOISE = 0.024  # on the learner's scores, in log-odds
LAST_NOISE = 0.006
FIRST_TRACE = 0.95  # TD's λ in the first rounds, when the network's own estimates are poor

CURVE_POINTS = 20  # on the learning curve
CURVE_SHARE = 0.04  # the curve's games, as a share of training's
FEWEST_CURVE_DEALS = 30

# Where the teacher or a field runs interpreted:
INTERPRETED_GAMES = 300
INTERPRETED_SURVEY_GAMES = 10
INTERPRETED_CURVE_DEALS = 2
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

    def __init__(self, optimizer: Optimizer) -> None:
        self.optimizer = optimizer
        self.rounds = 0
        self.played_with: list[np.ndarray] = []  # the weights that played the remembered rounds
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
        self.game = game
        self.tables = tables
        self.teacher = teacher
        self.seed = seed
        self.jobs = jobs
        self.aim = aim
        shares = [table.share for table in tables]
        self._shares = np.array(shares) / sum(shares)
        self.pruner: np.ndarray | None = None  # which makes its games quicker
        self._remembered: list[list[ExampleBatch]] = []
        self._is_for_chances = False
        self._played_as = game  # with a lower turn cap, if `survey` sets one

    def survey(self, games: int | None) -> None:
        """Watches a few of the teacher's games, to learn the scales of the inputs and the length of a game."""
        game = self.game
        self._scales = np.zeros((0, 4))
        has_rivals = self.aim.is_win and (game.teams or self.tables[0].players) > 1  # to be measured against
        if game.learning and has_rivals:
            self.scale = fitting.Scale(game.learning.points, game.learning.points)
        else:
            self._find_scales(has_rivals=has_rivals)
        self.learning = game.learning or default_learning(game, self._scales, self.scale.points)
        self._plan_rounds(games)
        fitting.compiled()

    def _find_scales(self, *, has_rivals: bool) -> None:
        """Sets the scale of the network's outputs from the teacher's games, and of its default inputs too."""
        game = self.game
        learning = game.learning or Learning(Readings(game).raw())
        batches = examples_in(*self._watch(self._matches_for(learning)))
        inputs = input_count(batches)
        leads = np.concatenate([batch.examples["lead"] - batch.examples["so_far"] for batch in batches])
        spread = float(leads.std()) / 1.5 or 1.0
        usual_lead = 0.0 if has_rivals else float(leads.mean())
        if game.learning:
            self.scale = fitting.Scale(game.learning.points, spread, usual_lead)
        else:
            self.scale = fitting.Scale(spread, spread, usual_lead)
            self._scales = scales_for(_dense(batches, inputs))
        if not has_rivals:  # nobody else ends the game, so a beginner could fill the memory with endless ones
            longest = int(max(batch.column(TURNS).max(initial=0) for batch in batches)) + 1
            self._played_as = replace(game, max_turns=min(LONGEST_GAME * longest, game.max_turns))

    def for_chances(self, tables: Sequence[TrainingSetting], teacher: Player) -> "TrainingRun":
        """Returns a run with the same inputs, at other tables."""
        other = TrainingRun(self.game, tables, teacher, self.seed, self.jobs)
        other.learning = self.learning
        other.scale = self.scale
        other._is_for_chances = True
        other._plan_rounds(self.games)
        return other

    def _plan_rounds(self, games: int | None) -> None:
        """Sets the number of inputs, of games and of rounds, from a few of the teacher's games at each table."""
        self.matches = self._matches_for(self.learning)
        seen = self._watch(self.matches)
        self.inputs = input_count(examples_in(*seen))
        per_game = self._shares / [totals.games for totals in seen]  # turns the tables' sums into one mean for a game
        examples = per_game @ [sum(len(batch.examples) for batch in examples_in(totals)) for totals in seen]
        usual = USUAL_EFFORT / (per_game @ [effort(examples_in(totals)) for totals in seen])
        usual = min(usual, MOST_USUAL_GAMES, MOST_USUAL_EXAMPLES / max(examples, 1))
        if self._is_interpreted:
            usual = min(usual, INTERPRETED_GAMES)
        self.games = games or int(float(f"{usual:.1e}"))  # rounded to two digits
        work = WORK_WITH_FORKS if self.is_fine_tuning else 1.0
        rounds = round(self.games * examples * work / EXAMPLES_IN_A_ROUND)
        self.rounds = min(max(rounds, FEWEST_ROUNDS), self.games)
        self.examples_in_a_game = float(examples)

    def _matches_for(self, learning: Learning) -> list[Match]:
        matches = []
        for table in self.tables:
            setting = self._setting_at(table)
            baseline = setting.player(self.game.baseline)
            learner = SelfPlayPlayer(
                learning, self.aim, self.teacher, baseline, table.field, is_for_chances=self._is_for_chances
            )
            matches.append(setting.match(learner, table.field or learner))
        return matches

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
            setting = self._setting_at(table)
            rivals = table.field or self.game.baseline
            plan.append((setting.match(self.teacher, table.field or self.teacher), WATCHING * share * self.games))
            plan.append((setting.match(self.game.baseline, rivals), share * (self.games + INTERPRETED_OTHER_GAMES)))
        return plan

    def _watch(self, matches: Sequence[Match]) -> list[Totals]:
        deals = stream("learn", "survey")
        following = Instructions(None, straying=STRAYING)
        games = INTERPRETED_SURVEY_GAMES if self._is_interpreted else SURVEY_GAMES
        tasks = [
            Task([match], deals[: int(games * share / match.rotations) + 1], tally_examples, (following,))
            for match, share in zip(matches, self._shares, strict=True)
        ]
        return total(tasks, self.jobs, "Watching")

    def weights_of(self, player: Player | None) -> np.ndarray | None:
        """Returns a player's weights, if it is a network with the inputs of the game's own `Learning`.

        Where that `extends` the player's own inputs, the new ones get weights of zero.
        """
        learning = self.game.learning
        weights = player.values.get("weights") if player and player.schooling else None
        if weights is None or learning is None:
            return None
        if isinstance(player, Learned) and player.encoding in learning.extends:
            return with_more_inputs(weights, self.inputs)
        return weights if np.shape(weights) == (size_for(self.inputs),) else None

    @cached_property
    def is_fine_tuning(self) -> bool:
        return self.weights_of(self.teacher) is not None

    def begin(self, start: Player | None = None) -> TrainingState:
        """Starts from the weights of `start`, or else of the teacher, if they fit."""
        weights = self.weights_of(start or self.teacher)
        return TrainingState(Optimizer(fitting.new_network(self.inputs, self.seed) if weights is None else weights))

    def take_round(self, state: TrainingState) -> None:
        """Plays the next round, and meanwhile fits the network to the rounds before it."""
        number = state.rounds
        weights = self._playing(state)
        if not self._remembered:  # after a checkpoint, which holds no games
            first = number - len(state.played_with)
            self._remembered = [self._play(past, earlier) for past, earlier in enumerate(state.played_with, first)]
        with ThreadPoolExecutor(1) as beside:
            fitted = beside.submit(self._fit, state)
            if self.jobs == 1:
                fitted.result()
            batches = self._play(number, weights)
            fitted.result()
        kept = ROUNDS_REMEMBERED_IN_FINE_TUNING if self.is_fine_tuning else ROUNDS_REMEMBERED
        self._remembered = [*self._remembered, batches][-kept:]
        state.played_with = [*state.played_with, weights][-kept:]
        state.rounds += 1
        if state.rounds == self.rounds:
            self._fit(state)
        if state.rounds * CURVE_POINTS // self.rounds > number * CURVE_POINTS // self.rounds:
            state.curve.append(self._measure(state))

    def _playing(self, state: TrainingState) -> np.ndarray:
        """Returns a copy of the weights to play by. An aim other than the win is learned by the lead's outputs."""
        weights = state.optimizer.averaged
        return aligned(weights if self.aim.is_win else by_the_lead_alone(weights))

    def _play(self, number: int, weights: np.ndarray) -> list[ExampleBatch]:
        is_watching = number < min(max(WATCHING * self.rounds, 2), MOST_WATCHED) and not self.is_fine_tuning
        noise = self.scale.points * np.interp(number, [0, self.rounds], [FIRST_NOISE, LAST_NOISE])
        if is_watching:
            instructions = Instructions(None, straying=STRAYING)
        else:
            instructions = Instructions(
                weights, noise, forking=FORKING if self.is_fine_tuning else 0.0, pruner=self.pruner
            )
        return self.play_round("training", number, self.games / self.rounds, instructions)

    @property
    def fewest_games_in_a_round(self) -> float:
        """So many give every round a deal at the table with the largest share."""
        return self.matches[int(self._shares.argmax())].rotations / float(self._shares.max())

    def play_round(self, purpose: str, number: int, games: float, instructions: Instructions) -> list[ExampleBatch]:
        """Plays round `number`, where every round has `games`. Each `purpose` has deals of its own."""
        tasks = []
        for place, (match, share) in enumerate(zip(self.matches, self._shares, strict=True)):
            count = games * share / match.rotations
            deals = stream("learn", purpose, place)[int(number * count) : int((number + 1) * count)]
            if deals:
                tasks.append(Task([match], deals, tally_examples, (instructions,)))
        tasks.sort(key=lambda task: len(task.deals))  # the most deals last, as they share out best among the cores
        return examples_in(*total(tasks, self.jobs))

    def _fit(self, state: TrainingState) -> None:
        number = state.rounds
        rate = float(np.interp(number, [0, self.rounds], [FIRST_RATE, LAST_RATE]))
        rate = max(rate * min(BOLD_ROUNDS / max(number, 1), 1.0), LAST_RATE)
        if self.is_fine_tuning:
            rate *= FINE_TUNING
        trace = FIRST_TRACE if number < ROUNDS_REMEMBERED and not self.is_fine_tuning else self.learning.trace
        order = np.random.default_rng([self.seed, number])
        for batches in filter(None, self._remembered):
            fitting.fit(state.optimizer, batches, self.scale, rate, trace, order)

    def _measure(self, state: TrainingState) -> list[float]:
        """Returns a point of the learning curve: the games so far, and the aim's figure at the first table."""
        match = self.matches[0]
        instructions = Instructions(self._playing(state), is_learning=False, pruner=self.pruner)
        fewest = INTERPRETED_CURVE_DEALS if self._is_interpreted else FEWEST_CURVE_DEALS
        deals = stream("learn", "curve")[: int(CURVE_SHARE * self.games / CURVE_POINTS / match.rotations) + fewest]
        (played,) = total([Task([match], deals, tally_examples, (instructions,))], self.jobs)
        return [self.games * state.rounds // self.rounds, *played.figure()]

    def weights(self, state: TrainingState) -> Weights:
        distinct_rules = {str(table.rules.changed): table.rules.changed for table in self.tables}
        players = sorted({table.players for table in self.tables})
        schooling = Schooling(self.game.name, list(distinct_rules.values()), players)
        numbers = self._playing(state).copy()
        encoding = encoding_of(self.game)
        return Weights(numbers, schooling, self.inputs, encoding, self._scales, self.scale.points, aim=str(self.aim))


def _dense(batches: Sequence[ExampleBatch], inputs: int, most: int = 20_000) -> np.ndarray:
    """Returns a row of all its inputs for each of up to `most` examples."""
    notes = [
        batch.notes[example["inputs"] :][: 2 * example["active"]] for batch in batches for example in batch.examples
    ]
    notes = notes[:: len(notes) // most + 1]
    rows = np.zeros((len(notes), inputs), np.float32)
    for row, note in zip(rows, notes, strict=True):
        row[note[::2].astype(int)] = note[1::2]
    return rows
