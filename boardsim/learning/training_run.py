"""A whole course of learning: rounds of play, each fitted while the next is played."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from boardsim.engine.model.game import Game
from boardsim.engine.model.learning_spec import Learning
from boardsim.engine.model.rule_options import Rules
from boardsim.engine.model.strategy import Player, Schooling
from boardsim.engine.play.match import Match
from boardsim.experiment.batches import total
from boardsim.experiment.statistics.intervals import RATE, interval
from boardsim.experiment.tasks import Work
from boardsim.learning import fitting
from boardsim.learning.examples import SHARES, STRAYING, ExampleBatch, Experience, Lesson, effort, input_count
from boardsim.learning.self_play_player import Instructions, SelfPlayPlayer
from boardsim.players.default_inputs import Readings, scales_for
from boardsim.players.learned import default_learning, encoding_of
from boardsim.players.weight_files import Weights

# Where the deals start, far from those of any other command.
SURVEY_DEALS, EXAM_DEALS, TRAINING_DEALS = 3 * 10**12, 4 * 10**12, 5 * 10**12
SURVEY_GAMES = 600
USUAL_EFFORT, MOST_USUAL_GAMES = 6e10, 1_500_000  # a few minutes on two cores
MOST_USUAL_EXAMPLES = 10_000_000  # in a game with few inputs, the time goes by these
EXAMPLES_IN_A_ROUND, FEWEST_ROUNDS, ROUNDS_REMEMBERED = 100_000, 25, 4
WATCHING, MOST_WATCHED = 0.08, 15  # the share of the rounds that the teacher plays, and their number
FIRST_RATE, LAST_RATE = 2e-3, 5e-5
BOLD_ROUNDS = 160  # after which the rate falls faster, as large steps only stir up noise
FIRST_NOISE, LAST_NOISE = 0.024, 0.006  # in log-odds
TRACE, FIRST_TRACE = 0.7, 0.95
EXAMS, EXAM_SHARE = 20, 0.04  # points on the learning curve, and their games beside the budget


class TrainingSetting(NamedTuple):
    """Without a `field`, the pupil has every seat. `share` is its weight among the games."""

    players: int
    rules: Rules
    field: Player | None
    share: float


class TrainingState:
    """How far a course has come: all that a checkpoint must hold."""

    def __init__(self, optimizer: fitting.Optimizer) -> None:
        self.optimizer, self.rounds = optimizer, 0
        self.played_with: list[np.ndarray] = []  # in the rounds that are remembered
        self.curve: list[list[float]] = []  # games, and a win rate with its interval


class TrainingRun:
    """Made by `survey`. The same course gives the same weights, whatever the cores and however often it stops."""

    def __init__(
        self, game: Game, tables: Sequence[TrainingSetting], teacher: Player, seed: int, jobs: int | None
    ) -> None:
        self.game, self.tables, self.teacher, self.seed, self._jobs = game, tables, teacher, seed, jobs
        self._shares = np.array([each.share for each in tables]) / sum(each.share for each in tables)
        self._remembered: list[list[ExampleBatch]] = []

    def survey(self, games: int | None) -> None:
        """Watch a few of the teacher's games, to learn the scales of the inputs and the length of a game."""
        game, self._scales, self._points = self.game, np.zeros((0, 4)), 1.0
        if game.learning:
            self._points = game.learning.points
        else:
            readings = Readings(game)
            pages = [page for each in self._watch(self._lessons_for(Learning(readings.raw()))) for page in each.pages]
            self._scales = scales_for(_dense(pages, input_count(pages)))
            self._points = float(np.concatenate([page.examples["lead"] for page in pages]).std()) / 1.5 or 1.0
        self._learning = game.learning or default_learning(game, self._scales, self._points)
        self.lessons = self._lessons_for(self._learning)
        seen = self._watch(self.lessons)
        self.inputs = input_count([page for each in seen for page in each.pages])
        each_game = self._shares / [
            each.wins.deals * of.games_per_deal for each, of in zip(seen, self.lessons, strict=True)
        ]
        examples = each_game @ [sum(len(page.examples) for page in each.pages) for each in seen]
        usual = USUAL_EFFORT / (each_game @ [effort(list(each.pages)) for each in seen])
        self.games = games or int(float(f"{min(usual, MOST_USUAL_GAMES, MOST_USUAL_EXAMPLES / max(examples, 1)):.1e}"))
        self.rounds = min(max(round(self.games * examples / EXAMPLES_IN_A_ROUND), FEWEST_ROUNDS), self.games)
        fitting.compiled()

    def _lessons_for(self, learning: Learning) -> list[Lesson]:
        learner = SelfPlayPlayer(learning, self.teacher)
        lineups = [[learner, *[each.field or learner] * (each.players - 1)] for each in self.tables]
        return [
            Lesson(Match(self.game, each.rules, lineup, self.seed))
            for each, lineup in zip(self.tables, lineups, strict=True)
        ]

    def _watch(self, lessons: Sequence[Lesson]) -> list[Experience]:
        deals = [
            int(SURVEY_GAMES * share / each.games_per_deal) + 1
            for each, share in zip(lessons, self._shares, strict=True)
        ]
        work = [
            Work(each, range(SURVEY_DEALS, SURVEY_DEALS + count)) for each, count in zip(lessons, deals, strict=True)
        ]
        return total(work, self._jobs, "Watching")

    def begin(self) -> TrainingState:
        return TrainingState(fitting.Optimizer(self.inputs, self.seed))

    def take_round(self, state: TrainingState) -> None:
        number, weights = state.rounds, fitting.aligned(state.optimizer.steady)
        if not self._remembered:  # after a checkpoint, which holds no games
            first = number - len(state.played_with)
            self._remembered = [self._play(first + past, each) for past, each in enumerate(state.played_with)]
        with ThreadPoolExecutor(1) as beside:
            studying = beside.submit(self._study, state)
            if self._jobs == 1:
                studying.result()
            pages = self._play(number, weights)
            studying.result()
        self._remembered = [*self._remembered, pages][-ROUNDS_REMEMBERED:]
        state.played_with = [*state.played_with, weights][-ROUNDS_REMEMBERED:]
        state.rounds += 1
        if state.rounds == self.rounds:
            self._study(state)
        if state.rounds * EXAMS // self.rounds > number * EXAMS // self.rounds:
            state.curve.append(self._examine(state))

    def _play(self, number: int, weights: np.ndarray) -> list[ExampleBatch]:
        is_watching = number < min(max(WATCHING * self.rounds, 2), MOST_WATCHED)
        noise = self._points * np.interp(number, [0, self.rounds], [FIRST_NOISE, LAST_NOISE])
        work = []
        for place, (lesson, share) in enumerate(zip(self.lessons, self._shares, strict=True)):
            lesson.instructions = Instructions(None, STRAYING) if is_watching else Instructions(weights, noise)
            start = TRAINING_DEALS + place * 10**10
            deals = self.games * share / lesson.games_per_deal / self.rounds
            work.append(Work(lesson, range(start + int(number * deals), start + int((number + 1) * deals))))
        work.sort(key=lambda each: len(each.deals))  # the most deals last, as they share out best among the cores
        return [page for each in total([each for each in work if each.deals], self._jobs) for page in each.pages]

    def _study(self, state: TrainingState) -> None:
        number = state.rounds
        rate = float(np.interp(number, [0, self.rounds], [FIRST_RATE, LAST_RATE]))
        rate = max(rate * min(BOLD_ROUNDS / max(number, 1), 1.0), LAST_RATE)
        trace, order = FIRST_TRACE if number < ROUNDS_REMEMBERED else TRACE, np.random.default_rng([self.seed, number])
        for pages in filter(None, self._remembered):
            state.optimizer.study(pages, self._points, rate, trace, order)

    def _examine(self, state: TrainingState) -> list[float]:
        """Against the first table's field, without exploring."""
        lesson = self.lessons[0]
        lesson.instructions = Instructions(state.optimizer.steady, is_learning=False)
        deals = int(EXAM_SHARE * self.games / EXAMS / lesson.games_per_deal) + 30
        (exam,) = total([Work(lesson, range(EXAM_DEALS, EXAM_DEALS + deals))], self._jobs)
        rate = interval(exam.wins.sample(np.array([1 / SHARES])), RATE)
        return [self.games * state.rounds // self.rounds, *rate]

    def weights(self, state: TrainingState) -> Weights:
        rules = list({str(each.rules.changed): each.rules.changed for each in self.tables}.values())
        numbers, schooling = state.optimizer.steady.copy(), Schooling(self.game.name, rules)
        return Weights(numbers, schooling, self.inputs, encoding_of(self.game), self._scales, self._points)


def _dense(pages: Sequence[ExampleBatch], inputs: int, most: int = 20_000) -> np.ndarray:
    """A row of all its inputs for each of up to `most` examples."""
    notes = [page.notes[each["inputs"] :][: 2 * each["active"]] for page in pages for each in page.examples]
    notes = notes[:: len(notes) // most + 1]
    rows = np.zeros((len(notes), inputs), np.float32)
    for row, note in zip(rows, notes, strict=True):
        row[note[::2].astype(int)] = note[1::2]
    return rows
