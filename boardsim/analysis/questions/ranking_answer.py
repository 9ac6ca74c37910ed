"""Which of the options that chance hands out is best? Everyone picks at random, and the wins are counted."""

from dataclasses import replace

import numpy as np

from boardsim.analysis.questions.answer import Answer, Prose
from boardsim.analysis.questions.claims import Claim, measured
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.question import RankingSubject
from boardsim.engine.model.rule_options import cards_under
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import CardFace, Quantity
from boardsim.errors import BoardsimError
from boardsim.experiment.confirm import Contest
from boardsim.experiment.recording import Recording
from boardsim.experiment.statistics.intervals import NOTABLE, RATE, Interval, interval
from boardsim.experiment.statistics.moments import Moments, Sample
from boardsim.experiment.tasks import Tally, Task
from boardsim.experiment.totals import Totals, shares_of_a_win
from boardsim.habits.expression_reader import read_condition
from boardsim.habits.expressions import Expression, card_code, threshold
from boardsim.habits.interpreter import MOST_HABITS
from boardsim.habits.lines import ALWAYS
from boardsim.habits.playbook import Playbook
from boardsim.players.override import Override
from boardsim.players.recorder import DecisionRecorder
from boardsim.present.findings import ORDINARY, STRONG, Cell, Finding, no_change
from boardsim.present.results import Text
from boardsim.present.verdicts import LEADS

RANKING, CONFIRMING = 6.0, 3.0  # in budgets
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
        all_picks, all_shares = np.sum([each.sums for each in self.options.values()], axis=0)
        usual = self._info.fair_share or all_shares / shares / all_picks
        picks, rate = moments.sums[0], moments.sums[1] / shares / moments.sums[0]
        sample = Sample(int(picks), rate, moments.sample(np.array([-rate, 1 / shares])).spread)
        found = interval(sample, RATE if self._info.aim.is_win else None, claims=claims)
        return Interval(*(float(each - usual) for each in found))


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


def answer_ranking(inquiry: Inquiry, subject: RankingSubject) -> Answer:
    setting, rank = inquiry.setting, subject.rank
    names = {value: word.replace("_", " ") for word, value in rank.words.items()}
    faces: dict[int, CardFace] = {}
    if rank.term.card:
        faces = {each.code: each for each in cards_under(setting.game, setting.rules)}
        rank, names = card_code(rank), {code: each.title for code, each in faces.items()}

    at_random = Playbook(setting.player("random"), [replace(subject.habit, points=ALWAYS)])

    def play(base: Player) -> Picks:
        picker = Override(base, at_random, [subject.habit])
        match = setting.match(DecisionRecorder(picker, [rank], habit=subject.habit))
        deals = inquiry.experiment.deals("search", setting.teams * inquiry.deals(setting, base, share=RANKING))
        return Picks(*inquiry.experiment.play([Task([match], deals, _tally_picks)], "Ranking"))

    hands = {ORDINARY if subject.base.label == setting.game.baseline else subject.base.label: subject.base}
    if inquiry.strong and not inquiry.is_brief and inquiry.strong.label != subject.base.label:
        hands[STRONG] = inquiry.strong
    played = {column: play(base) for column, base in hands.items()}
    picks = next(iter(played.values()))
    if not picks.options:
        raise BoardsimError(
            f"In {picks.games:,} games, the choice that {inquiry.question.name} is about never came up."
        )
    ranked = sorted(picks.options, key=lambda option: (-picks.gain(option).value, option))
    told = [names.get(each, str(each)) for each in ranked]
    findings = [
        Finding(
            "options",
            f"{name}, for {heading}",
            each.gain(option, len(ranked) * len(played)),
            each.games,
            cell=Cell(name, heading),
            aim=setting.aim,
        )
        for option, name in zip(ranked, told, strict=True)
        for heading, each in played.items()
        if option in each.options
    ]
    habits = [
        replace(subject.habit, do=subject.habit.do & _is(subject.rank, option, faces), points=POINTS * place, say=None)
        for place, option in enumerate(reversed(ranked[:MOST_HABITS]), 1)
    ]
    contest = Contest(setting, Playbook(subject.base, habits), subject.base, inquiry.field)
    tried = measured(inquiry, Claim("tried", "following the order", contest, share=CONFIRMING))
    order = f"{subject.habit.say or 'Choose'} the one that comes first in this order: {', '.join(told)}."
    order += " Do so whenever you can." if picks.is_optional else ""
    effect = f"{inquiry.words.gives(tried.gain)} than the choice that {next(iter(hands))} makes"
    if tried.verdict == "better":
        headline, opening = tried._replace(group="answer"), Text(f"{order} That {effect}.", f"{told[0]} is best.")
    else:
        is_settled = tried.gain.high < NOTABLE * setting.aim.unit
        headline = no_change("answer", "at this table", is_settled=is_settled)
        text = f"Choose as you did before. Going by the order of this table {effect}."
        opening = Text(text, "No fixed order pays." if is_settled else LEADS["cannot tell"])
    key = (
        f"The order follows the column for {next(iter(hands))}. For the table, everyone chose at random. A figure is "
        f"the {inquiry.words.gains} of those who got that one, over the average"
    )
    effects = [Text(faces[each].effect, f"{faces[each].title}:") for each in ranked if each in faces]
    prose = Prose(f"{opening.lead} {opening.text}", opening, details=effects, key=key)
    return Answer(inquiry, headline, prose, [tried, *findings], contest.a if tried.verdict == "better" else contest.b)


def _is(rank: Quantity, option: int, faces: dict[int, CardFace]) -> Expression:
    if option in faces:
        return read_condition(f'{rank.name} == "{faces[option].id}"', {rank.name: rank}, "rank")
    return threshold(rank, "==", option)
