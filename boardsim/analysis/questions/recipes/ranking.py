"""The recipe for a ranking of what chance hands out: everyone picks at random, and the wins are counted."""

from dataclasses import replace

import numpy as np

from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.steps import confirm
from boardsim.engine.model.rule_options import cards_under
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import CardFace, Quantity
from boardsim.errors import BoardsimError
from boardsim.experiment.confirm import Contest
from boardsim.experiment.recording import Recording
from boardsim.experiment.statistics.intervals import RATE, Interval, interval
from boardsim.experiment.statistics.moments import Moments, Sample
from boardsim.experiment.tasks import Tally, Task
from boardsim.experiment.totals import Totals, shares_of_a_win
from boardsim.findings.finding import Measured
from boardsim.findings.others import RankedOption, RankingFindings
from boardsim.findings.question import RankingSubject
from boardsim.habits.expression_reader import read_condition
from boardsim.habits.expressions import Expression, card_code, threshold
from boardsim.habits.interpreter import MOST_HABITS
from boardsim.habits.lines import ALWAYS, Habit
from boardsim.habits.playbook import Playbook
from boardsim.players.override import Override
from boardsim.players.recorder import DecisionRecorder

RANKING = 6.0  # in budgets
CONFIRMING = 3.0  # likewise
POINTS = 1e4  # between neighbors in the order, which no base's scores outweigh


class Picks:
    """Holds for each option the moments, over games, of how often it was picked and of the wins that followed."""

    def __init__(self, played: Totals) -> None:
        self.games, self.options, self._info = played.games, dict[int, Moments](), played.infos[0]
        self.is_optional = any(part["others"].any() for part in played.rows)
        for part in played.rows:
            for option in np.unique(part["option"]).astype(int).tolist():
                more = Moments.of(part["counts"][part["option"] == option])
                self.options[option] = self.options[option] + more if option in self.options else more

    def gain(self, option: int, claims: int = 1) -> Interval:
        """It is a ratio of sums, linearized, so that the seats of one game do not count as independent."""
        moments, shares = self.options[option], shares_of_a_win(self._info.players)
        all_picks, all_shares = np.sum([option.sums for option in self.options.values()], axis=0)
        usual = self._info.fair_share or all_shares / shares / all_picks
        picks, rate = moments.sums[0], moments.sums[1] / shares / moments.sums[0]
        sample = Sample(int(picks), rate, moments.sample(np.array([-rate, 1 / shares])).spread)
        found = interval(sample, RATE if self._info.aim.is_win else None, claims=claims)
        return Interval(*(float(end - usual) for end in found))


def _tally_picks(task: Task, deals: range) -> Tally:
    """Keeps a row for each game and option: its picks there, and their shares of the win, or of the aim's measure."""
    (match,) = task.matches
    noted = Recording(match, deals)
    picked = np.column_stack([noted.places[:, 0] - deals.start, noted.terms[noted.best(noted.fits), 0]])
    pairs, row = np.unique(picked, axis=0, return_inverse=True)
    shares = np.rint(noted.wins * match.aim.unit * shares_of_a_win(match.players))
    counts = np.column_stack([np.bincount(row.ravel()), np.bincount(row.ravel(), shares)])
    others = np.array([np.count_nonzero(~noted.fits)])
    return Tally(noted.capped, [{"option": pairs[:, 1].astype(np.int32), "counts": counts, "others": others}])


def study_ranking(inquiry: Inquiry, subject: RankingSubject) -> RankingFindings:
    setting = inquiry.setting
    faces = {face.code: face for face in cards_under(setting.game, setting.rules)} if subject.rank.term.card else {}
    hands = [subject.base]
    if inquiry.strong and inquiry.strong.label != subject.base.label:
        hands.append(inquiry.strong)
    played = {player: _picks(inquiry, subject, player) for player in hands}
    picks = played[subject.base]
    if not picks.options:
        raise BoardsimError(
            f"In {picks.games:,} games, the choice that {inquiry.question.name} is about never came up."
        )
    ranked = sorted(picks.options, key=lambda option: (-picks.gain(option).value, option))
    habits = _in_order(subject, ranked, faces)
    contest = Contest(setting, Playbook(subject.base, habits), subject.base, inquiry.field)
    following = confirm.measured(inquiry, contest, CONFIRMING)
    is_advised = following.verdict == "better"
    return RankingFindings(
        subject,
        [_ranked_option(subject, option, faces.get(option), played) for option in ranked],
        picks.is_optional,
        following,
        confirm.at_places(inquiry, contest, inquiry.other_counts()),
        confirm.among_followers(inquiry, contest, lambda rival: Playbook(rival, habits)) if is_advised else {},
    )


def _picks(inquiry: Inquiry, subject: RankingSubject, base: Player) -> Picks:
    setting, rank = inquiry.setting, subject.rank
    at_random = Playbook(setting.player("random"), [replace(subject.habit, points=ALWAYS)])
    picker = Override(base, at_random, [subject.habit])
    match = setting.match(DecisionRecorder(picker, [card_code(rank) if rank.term.card else rank], habit=subject.habit))
    deals = inquiry.experiment.deals("search", setting.teams * inquiry.deals(setting, base, share=RANKING))
    return Picks(*inquiry.experiment.play([Task([match], deals, _tally_picks)], "Ranking"))


def _ranked_option(
    subject: RankingSubject, option: int, face: CardFace | None, played: dict[Player, Picks]
) -> RankedOption:
    words = {value: word.replace("_", " ") for word, value in subject.rank.words.items()}
    claims = len(played[subject.base].options) * len(played)
    gains = {
        player: Measured(picks.gain(option, claims), picks.games)
        for player, picks in played.items()
        if option in picks.options
    }
    return RankedOption(face.title if face else words.get(option, str(option)), face, gains)


def _in_order(subject: RankingSubject, ranked: list[int], faces: dict[int, CardFace]) -> list[Habit]:
    """Returns the habits of a player who picks by the ranking."""
    habit = subject.habit
    return [
        replace(habit, do=habit.do & _is(subject.rank, option, faces), points=POINTS * place, say=None)
        for place, option in enumerate(reversed(ranked[:MOST_HABITS]), 1)
    ]


def _is(rank: Quantity, option: int, faces: dict[int, CardFace]) -> Expression:
    if option in faces:
        return read_condition(f'{rank.name} == "{faces[option].id}"', {rank.name: rank}, "rank")
    return threshold(rank, "==", option)
