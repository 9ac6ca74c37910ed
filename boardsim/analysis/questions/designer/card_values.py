"""Which cards are too cheap, and which too dear? Each is handed to one player at setup, and set against its price.

Counting what winners hold would credit cards with the wins that paid for them. The final lead needs far fewer games
than the win, so it is what is measured, and it is turned into wins at the rate at which these games did so.
"""

import math
from collections.abc import Sequence
from itertools import count as counter
from statistics import fmean
from typing import NamedTuple

import numpy as np

from boardsim.analysis.questions.answer import Answer, Prose
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.question import CardValues
from boardsim.compiler.records import new
from boardsim.engine.model.rule_options import cards_under
from boardsim.engine.model.terms import CardFace
from boardsim.errors import BoardsimError
from boardsim.experiment.batches import total
from boardsim.experiment.race import Race
from boardsim.experiment.setting import DEALS_APART
from boardsim.experiment.statistics.intervals import Interval, errors_for
from boardsim.experiment.tasks import Work
from boardsim.experiment.totals import Totals
from boardsim.habits.sentences import capital
from boardsim.players.starting_card import WithStartingCard
from boardsim.present.findings import Cell, Finding, in_100
from boardsim.present.results import Text
from boardsim.present.words import count, listing, points

SURVEY, SIFTING, CONFIRMING = 5.0, 2.5, 3.0  # in budgets, for all of a stage's cards together
SIFTED, FINALISTS, SHOWN = 14, 5, 3
PRICE_GAMES = 3  # times a card's, since many cards are set against one price


class Card(NamedTuple):
    face: CardFace
    gift: int


class Lead(NamedTuple):
    """In points."""

    mean: float
    variance: float
    games: int

    def less(self, other: "Lead") -> "Lead":
        return Lead(self.mean - other.mean, self.variance + other.variance, self.games)


class _Market:
    """Every line-up has deals of its own, so that the errors are independent."""

    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry, self._first_deals = inquiry, counter(0, DEALS_APART)
        self.player = inquiry.strong or inquiry.field
        self.played: list[Totals] = []

    def net_leads(self, cards: Sequence[Card], share: float) -> dict[Card, Lead]:
        """What each card adds to the final lead, less what its price would."""
        inquiry, setting = self._inquiry, self._inquiry.setting
        prices = dict.fromkeys(each.face.refund for each in cards)
        weights = {each.gift: 1 for each in cards} | dict.fromkeys(prices, PRICE_GAMES if len(cards) > SIFTED else 1)
        deals = inquiry.deals(setting, self.player, inquiry.field, share=share / sum(weights.values()))
        work = [
            Work(
                Race(setting.match(WithStartingCard(self.player, gift), inquiry.field)),
                range(first, first + weight * deals),
            )
            for (gift, weight), first in zip(weights.items(), self._first_deals, strict=False)
        ]
        played = total(work, setting.jobs, "Cards")
        self.played += played
        leads = dict(zip(weights, map(_lead, played), strict=True))
        return {each: leads[each.gift].less(leads[each.face.refund]) for each in cards}

    def wins_for_a_point(self) -> float:
        """The slope of the win on the lead. By Stein's lemma that is what one more point of lead would win."""
        together = spread = 0.0
        for totals in self.played:
            covariance = totals.moments.covariance_of_sums(np.array([totals.weights(each) for each in ("win", "lead")]))
            together, spread = together + covariance[0, 1], spread + covariance[1, 1]
        return max(float(together / spread), 0.0) if spread > 0 else 0.0


def _lead(totals: Totals) -> Lead:
    sample = totals.sample("lead")
    return Lead(float(sample.mean), sample.spread / max(sample.deals - 1, 1) / sample.deals, totals.games)


def answer_card_values(inquiry: Inquiry, subject: CardValues) -> Answer:
    cards, market = _cards(inquiry), _Market(inquiry)
    surveyed = market.net_leads(cards, SURVEY)
    groups = {each.face.group: [card for card in cards if card.face.group == each.face.group] for each in cards}
    usual = {group: _average([surveyed[each] for each in members]) for group, members in groups.items()}

    def farthest(leads: dict[Card, Lead], most: int) -> list[Card]:
        return sorted(leads, key=lambda card: -abs(leads[card].mean - usual[card.face.group].mean))[:most]

    priced = {card: lead for card, lead in surveyed.items() if card.face.price} or surveyed
    finalists = farthest(market.net_leads(farthest(priced, SIFTED), SIFTING), FINALISTS)
    fresh = market.net_leads(finalists, CONFIRMING)
    apart = {card: fresh[card].less(usual[card.face.group]) for card in farthest(fresh, FINALISTS)}
    rate = market.wins_for_a_point()

    def finding(group: str, card: Card, lead: Lead, claims: int) -> Finding:
        margin = errors_for(claims) * math.sqrt(lead.variance)
        gain = Interval(*(rate * each for each in (lead.mean, lead.mean - margin, lead.mean + margin)))
        return Finding(group, card.face.id, gain, lead.games)

    column = "against the average card of its kind"
    outliers = {
        card: finding("outliers", card, lead, len(apart))._replace(cell=Cell(card.face.title, column))
        for card, lead in apart.items()
    }
    everything = {
        card: finding(group, card, surveyed[card], len(cards))
        for group, members in groups.items()
        for card in sorted(members, key=lambda each: -surveyed[each].mean)
    }
    opening, remarks = _verdicts(outliers, apart, len(cards))
    key = f"Figures are extra wins in 100 games for {market.player.label}, worked out from its final lead"
    prose = Prose(f"{opening.lead} {opening.text}", opening, remarks, _rankings(everything), key)
    return Answer(
        inquiry, next(iter(outliers.values())), prose, [*outliers.values(), *everything.values()], market.played
    )


def _cards(inquiry: Inquiry) -> list[Card]:
    game, rules = inquiry.setting.game, inquiry.setting.rules
    assert game.gifts is not None
    faces = {(each.group, each.id): each for each in cards_under(game, rules)}
    cards = [
        Card(faces.get((group, name), CardFace(gift, group, name, name)), gift)
        for group, gifts in game.gifts(new(game.layout.rules, rules.content), rules.names).items()
        for name, gift in gifts.items()
    ]
    if not cards:
        raise BoardsimError(f"{game.title} has no cards to hand out under these rules.")
    return cards


def _average(leads: Sequence[Lead]) -> Lead:
    return Lead(fmean(each.mean for each in leads), fmean(each.variance for each in leads) / len(leads), 0)


def _verdicts(outliers: dict[Card, Finding], apart: dict[Card, Lead], cards: int) -> tuple[Text, list[Text]]:
    told = []
    for card, finding in outliers.items():
        if finding.gain.sign:
            face, is_strong = card.face, finding.gain.sign > 0
            fault = ("too dear", "too cheap")[is_strong] if face.price else ("too weak", "too strong")[is_strong]
            facts = "; ".join(filter(None, [face.price and f"it costs {face.price}", face.effect]))
            text = (
                f"Held from the start{' and paid for' if face.price else ''}, it wins {in_100(finding.gain)} than the "
                f"average of the {face.group}, and changes the final lead by {apart[card].mean:+.1f} points."
            )
            told.append(Text(f"{capital(facts)}. {text}" if facts else text, f"{face.title} is {fault}."))
    if told:
        return told[0], told[1:]
    return Text(f"Of {count(cards, 'card')}, none was shown to be out of line with its kind.", "None clearly."), []


def _rankings(findings: dict[Card, Finding]) -> list[Text]:
    paragraphs = []
    for group in dict.fromkeys(each.group for each in findings.values()):
        members = {card: each for card, each in findings.items() if each.group == group}
        ranked = [f"{card.face.title} ({points(each.gain.value)})" for card, each in members.items()]
        text = f"Most, net of any price: {listing(ranked[:SHOWN])}."
        if least := ranked[SHOWN:][-SHOWN:]:
            text += f" Least: {listing(least)}."
        margin = 100 * max(each.gain.half_width for each in members.values())
        paragraphs.append(Text(f"{text} Each is ± {margin:.1f}, so this order is rough.", f"{capital(group)}."))
    return paragraphs
