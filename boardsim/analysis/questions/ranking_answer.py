"""Which of the options that chance hands out is best? Everyone picks at random, and the wins are counted."""

from dataclasses import dataclass

import numpy as np

from boardsim.analysis.questions.answer import Answer, Prose
from boardsim.analysis.questions.habit_answer.opportunities import wins_of
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.question import RankingSubject
from boardsim.engine.model.rule_options import cards_under
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import CardFace
from boardsim.engine.play.match import Match
from boardsim.engine.play.note_buffer import GAME
from boardsim.errors import BoardsimError
from boardsim.experiment.batches import total
from boardsim.experiment.frames import Columns
from boardsim.experiment.setting import FRESH_DEALS
from boardsim.experiment.statistics.intervals import RATE, Interval, interval
from boardsim.experiment.statistics.moments import Moments, Sample
from boardsim.experiment.tasks import Task, Work
from boardsim.experiment.totals import shares_of_a_win
from boardsim.habits.expressions import card_code
from boardsim.players.observer import READINGS, Observer
from boardsim.present.findings import ORDINARY, STRONG, Cell, Finding, in_100
from boardsim.present.results import Text
from boardsim.present.words import listing

RANKING, CONFIRMING = 6.0, 3.0  # in budgets
SHOWN = 3


@dataclass(frozen=True)
class Picks:
    """For each option, the moments over games of how often it was picked, and of the shares of a win that followed."""

    games: int
    capped: int
    options: dict[int, Moments]

    def __add__(self, other: "Picks") -> "Picks":
        options = self.options | other.options
        options |= {each: self.options[each] + other.options[each] for each in self.options.keys() & other.options}
        return Picks(self.games + other.games, self.capped + other.capped, options)

    def gain(self, option: int, players: int, claims: int = 1) -> Interval:
        """A ratio of sums, linearized, so that the seats of one game do not count as independent."""
        moments, shares, fair = self.options[option], shares_of_a_win(players), 1 / players
        picks, rate = moments.sums[0], moments.sums[1] / shares / moments.sums[0]
        spread = moments.sample(np.array([-rate, 1 / shares])).spread
        return Interval(
            *(float(each) - fair for each in interval(Sample(int(picks), rate, spread), RATE, claims=claims))
        )


class _Picking(Task[Picks]):
    def __init__(self, match: Match) -> None:
        super().__init__([match], match.rotations)

    def play(self, deals: range) -> tuple[Picks, list[Columns]]:
        games, notes = self.matches[0].play_and_take_notes(deals)
        shares, options = np.rint(wins_of(games, notes) * shares_of_a_win(self.matches[0].players)), {}
        for option in np.unique(notes[:, READINGS]):
            picked = notes[:, READINGS] == option
            _, game = np.unique(notes[picked, GAME], return_inverse=True)
            options[int(option)] = Moments.of(np.array([np.bincount(game), np.bincount(game, shares[picked])]).T)
        return Picks(len(games), int(games["outcome"]["capped"].sum()), options), []


def answer_ranking(inquiry: Inquiry, subject: RankingSubject) -> Answer:
    setting, rank = inquiry.setting, subject.rank
    players, fair = setting.players, 1 / setting.players
    names = {value: word.replace("_", " ") for word, value in rank.words.items()}
    faces: dict[int, CardFace] = {}
    if rank.term.card:
        faces = {each.code: each for each in cards_under(setting.game, setting.rules)}
        rank, names = card_code(rank), {code: each.title for code, each in faces.items()}

    def play(base: Player, share: float, first: int = 0) -> Picks:
        task = _Picking(setting.match(Observer(base, subject.habit, [rank], at_random=True)))
        games = setting.players * inquiry.deals(setting, base, share=share)
        return total([Work(task, range(first, first + games))], setting.jobs, "Ranking")[0]

    hands = {ORDINARY if subject.base.label == setting.game.baseline else subject.base.label: subject.base}
    if inquiry.strong and inquiry.strong.label != subject.base.label:
        hands[STRONG] = inquiry.strong
    played = {column: play(base, RANKING) for column, base in hands.items()}
    column, picks = list(played.items())[-1]
    if not picks.options:
        raise BoardsimError(
            f"In {picks.games:,} games, the choice that {inquiry.question.name} is about never came up."
        )
    ranked = sorted(picks.options, key=lambda option: (-picks.gain(option, players).value, option))
    told = [names.get(each, str(each)) for each in ranked]
    findings = [
        Finding(
            "options",
            f"{name}, for {heading}",
            each.gain(option, players, len(ranked) * len(played)),
            each.games,
            cell=Cell(name, heading),
        )
        for option, name in zip(ranked, told, strict=True)
        for heading, each in played.items()
        if option in each.options
    ]
    fresh = play(hands[column], CONFIRMING, FRESH_DEALS)
    gain = fresh.gain(ranked[0], players) if ranked[0] in fresh.options else Interval(0.0, -fair, 1 - fair)
    headline = Finding("answer", told[0], gain, fresh.games)
    text = f"{subject.habit.say or 'Choose'} the one that is higher in this table."
    if len(told) >= 2 * SHOWN:
        text += f" At the top are {listing(told[:SHOWN])}, and at the bottom {listing(told[-SHOWN:])}."
    text += f" On fresh deals, {told[0]} won {in_100(gain)} than a fair share for {column}."
    opening = Text(f"{text} Neighbors may swap.", f"{told[0]}." if headline.verdict == "better" else "No clear winner.")
    key = "Figures are extra wins in 100 games over a fair share, where everyone chooses at random"
    effects = [Text(faces[each].effect, f"{faces[each].title}:") for each in ranked if each in faces]
    prose = Prose(f"{opening.lead} {text}", opening, details=effects, key=key)
    return Answer(inquiry, headline, prose, findings, [*played.values(), fresh])
