"""Which cards are too cheap, and which too dear? Each is handed to one player at setup, and set against its price.

Counting what winners hold would credit cards with the wins that paid for them. The final lead needs far fewer games
than the win, so the survey of all cards goes by it, and turns it into wins at the rate at which these games did so.
That would overstate a very large gain, so the few cards that are played again get the wins that were counted.
"""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.compiler.records import new
from boardsim.engine.model.rule_options import cards_under
from boardsim.engine.model.terms import CardFace
from boardsim.engine.play.match import Match
from boardsim.errors import BoardsimError
from boardsim.experiment.confirm import confirm
from boardsim.experiment.criterion import Criterion, exchange_rate
from boardsim.experiment.race import Round, race
from boardsim.experiment.statistics.intervals import DIFFERENCE, Interval, errors_for
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import LEAD, Totals
from boardsim.findings.design import CardValueFindings, Outlier
from boardsim.findings.finding import Measured
from boardsim.players.starting_card import WithStartingCard

# In budgets, for all of a stage's cards together:
SURVEY = 5.0
SIFTING = 2.5
CONFIRMING = 3.0

SIFTED = 14  # cards
FINALISTS = 5
_MEASURES = "win", LEAD
PRICE_GAMES = 3  # times a card's, since many cards are set against one price


class Card(NamedTuple):
    face: CardFace
    gift: int


class Estimate(NamedTuple):
    """An estimate of a final lead, in points, or of a share of the wins."""

    mean: float
    variance: float
    games: int

    @classmethod
    def of(cls, totals: Totals, weights: np.ndarray) -> "Estimate":
        sample = totals.moments.sample(weights)
        games = totals.games // len(totals.infos)
        return cls(float(sample.mean), sample.spread / max(sample.deals - 1, 1) / sample.deals, games)

    def less(self, other: "Estimate") -> "Estimate":
        """Returns the difference from an estimate that was made on other deals."""
        return Estimate(self.mean - other.mean, self.variance + other.variance, self.games)

    def interval(self, claims: int, rate: float = 1.0) -> Interval:
        """Returns its interval, one of `claims` that hold at once, in the units that `rate` converts it to."""
        margin = errors_for(claims) * math.sqrt(self.variance)
        return Interval(rate * self.mean, rate * (self.mean - margin), rate * (self.mean + margin))


def study_card_values(inquiry: Inquiry) -> CardValueFindings:
    inquiry.setting.check_has_rivals("A card's worth")
    if inquiry.setting.game.teams:
        raise BoardsimError("A card's worth is found by handing it to one player, which is not done for teams.")
    survey = _Survey(inquiry)
    finalists = survey.finalists()
    fresh = survey.played_again(finalists)
    leads, wins = (survey.over_average(finalists, fresh, measure) for measure in (LEAD, "win"))
    outliers = [
        Outlier(card.face, _measured(wins[card], len(finalists)), leads[card].interval(len(finalists)))
        for card in sorted(finalists, key=lambda card: -abs(leads[card].mean))
    ]
    return CardValueFindings(survey.player, outliers, survey.worths(finalists, fresh))


class _Survey:
    """Hands each card, and each price, to one player when it is made.

    Every line-up has deals of its own, so that a group's average is far surer than any one card.
    """

    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry = inquiry
        self.player = inquiry.strong or inquiry.field
        self._cards = _cards(inquiry)
        self._groups: dict[str, list[Card]] = {}
        for card in self._cards:
            self._groups.setdefault(card.face.group, []).append(card)
        self._prices = list(dict.fromkeys(card.face.refund for card in self._cards))

        shares = {card.gift: 1 for card in self._cards} | dict.fromkeys(self._prices, PRICE_GAMES)
        deals = self._deals(SURVEY, sum(shares.values()))
        tasks = [
            Task([self._lineup(gift)], inquiry.experiment.deals("survey", share * deals), arguments=(_MEASURES,))
            for gift, share in shares.items()
        ]
        self._played = dict(zip(shares, inquiry.experiment.play(tasks, "Cards"), strict=True))
        self._net_leads = {
            card: self._estimate(card.gift, LEAD).less(self._estimate(card.face.refund, LEAD)) for card in self._cards
        }

    def _lineup(self, gift: int) -> Match:
        return self._inquiry.setting.match(WithStartingCard(self.player, gift), self._inquiry.field)

    def _deals(self, share: float, lineups: int) -> int:
        return self._inquiry.deals(self._inquiry.setting, self.player, self._inquiry.field, share=share / lineups)

    def _estimate(self, gift: int, measure: str) -> Estimate:
        return Estimate.of(self._played[gift], self._played[gift].weights(measure))

    def _average(self, group: str, measure: str) -> Estimate:
        estimates = [self._estimate(card.gift, measure) for card in self._groups[group]]
        variance = fmean(estimate.variance for estimate in estimates) / len(estimates)
        return Estimate(fmean(estimate.mean for estimate in estimates), variance, 0)

    def finalists(self) -> list[Card]:
        """Returns the cards that seem furthest from the average of their groups, after a race between the likeliest."""
        leads = self._net_leads
        usual = {name: fmean(leads[card].mean for card in group) for name, group in self._groups.items()}
        priced = [card for card in self._cards if card.face.price] or self._cards
        sifted = sorted(priced, key=lambda card: -abs(leads[card].mean - usual[card.face.group]))[:SIFTED]
        return race(
            self._inquiry.experiment,
            sifted,
            lambda card: self._lineup(card.gift),
            [Round(self._deals(SIFTING, len(sifted) + len(self._prices)), FINALISTS)],
            criterion=Criterion(LEAD),
            beside=[self._lineup(price) for price in self._prices],
            worth=lambda alive, heat: [abs(lead.mean) for lead in self.over_average(alive, heat.totals, LEAD).values()],
        )

    def played_again(self, cards: Sequence[Card]) -> Totals:
        """Plays some cards on fresh deals, and after them the prices."""
        lineups = [self._lineup(gift) for gift in (*(card.gift for card in cards), *self._prices)]
        return confirm(self._inquiry.experiment, (lineups, self._deals(CONFIRMING, len(lineups))), measures=_MEASURES)[
            0
        ]

    def over_average(self, tried: Sequence[Card], totals: Totals, measure: str) -> dict[Card, Estimate]:
        """Sets each card against its group, both net of their prices. The line-ups are `tried`, and then the prices."""
        prices = {price: totals.weights(measure, len(tried) + place) for place, price in enumerate(self._prices)}
        found = {}
        for place, card in enumerate(tried):
            usual_price = np.mean([prices[other.face.refund] for other in self._groups[card.face.group]], axis=0)
            own = Estimate.of(totals, totals.weights(measure, place) - (prices[card.face.refund] - usual_price))
            found[card] = own.less(self._average(card.face.group, measure))
        return found

    def worths(self, finalists: Sequence[Card], fresh: Totals) -> dict[CardFace, Measured]:
        """Returns every card's gain over its price: counted for the finalists, and for the rest from the final lead."""
        # By Stein's lemma, the slope of the win on the lead is what one more point of lead would win.
        played = *self._played.values(), fresh
        rate = exchange_rate(
            [(totals, Criterion().weights(totals), Criterion(LEAD).weights(totals)) for totals in played]
        )
        worths = {}
        for group in self._groups.values():
            for card in sorted(group, key=lambda card: -self._net_leads[card].mean):
                worths[card.face] = _measured(self._net_leads[card], len(self._cards), rate)
        for place, card in enumerate(finalists):
            price = fresh.weights("win", len(finalists) + self._prices.index(card.face.refund))
            worths[card.face] = _measured(Estimate.of(fresh, fresh.weights("win", place) - price), len(self._cards))
        return worths


def _measured(estimate: Estimate, claims: int, rate: float = 1.0) -> Measured:
    """Turns an estimate into wins. Each of its units is worth `rate` of them."""
    return Measured(Interval(*np.clip(estimate.interval(claims, rate), *DIFFERENCE).tolist()), estimate.games)


def _cards(inquiry: Inquiry) -> list[Card]:
    game, rules = inquiry.setting.game, inquiry.setting.rules
    assert game.gifts is not None
    faces = {(face.group, face.id): face for face in cards_under(game, rules)}
    cards = [
        Card(faces.get((group, name), CardFace(gift, group, name, name)), gift)
        for group, gifts in game.gifts(new(game.layout.rules, rules.content), rules.names).items()
        for name, gift in gifts.items()
    ]
    if not cards:
        raise BoardsimError(f"{game.title} has no cards to hand out under these rules.")
    return cards
