"""Which cards are too cheap, and which too dear? Each is handed to one player at setup, and set against its price.

Counting what winners hold would credit cards with the wins that paid for them. The final lead needs far fewer games
than the win, so the survey of all cards goes by it, and turns it into wins at the rate at which these games did so.
That would overstate a very large gain, so the few cards that are played again get the wins that were counted.
"""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from boardsim.analysis.questions.answer import Answer, Prose
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.compiler.records import new
from boardsim.engine.model.rule_options import cards_under
from boardsim.engine.model.terms import CardFace
from boardsim.engine.play.match import Match
from boardsim.english import capital, count, listing
from boardsim.errors import BoardsimError
from boardsim.experiment.confirm import confirm
from boardsim.experiment.criterion import Criterion, exchange_rate
from boardsim.experiment.race import Round, race
from boardsim.experiment.statistics.intervals import DIFFERENCE, Interval, errors_for
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import LEAD, Totals
from boardsim.players.starting_card import WithStartingCard
from boardsim.present.findings import Cell, Finding
from boardsim.present.results import Text
from boardsim.present.wording import WINS

SURVEY, SIFTING, CONFIRMING = 5.0, 2.5, 3.0  # in budgets, for all of a stage's cards together
SIFTED, FINALISTS, SHOWN = 14, 5, 3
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


def answer_card_values(inquiry: Inquiry) -> Answer:
    inquiry.setting.check_has_rivals("A card's worth")
    if inquiry.setting.game.teams:
        raise BoardsimError("A card's worth is found by handing it to one player, which is not done for teams.")
    setting, experiment, player = inquiry.setting, inquiry.experiment, inquiry.strong or inquiry.field
    cards = _cards(inquiry)
    groups = {each.face.group: [card for card in cards if card.face.group == each.face.group] for each in cards}
    prices = list(dict.fromkeys(each.face.refund for each in cards))

    def lineup(gift: int) -> Match:
        return setting.match(WithStartingCard(player, gift), inquiry.field)

    def deals(share: float, lineups: int) -> int:
        return inquiry.deals(setting, player, inquiry.field, share=share / lineups)

    # In the survey every line-up has deals of its own, so that a group's average is far surer than any one card.
    shares = {each.gift: 1 for each in cards} | dict.fromkeys(prices, PRICE_GAMES)
    each_card = deals(SURVEY, sum(shares.values()))
    tasks = [
        Task([lineup(gift)], experiment.deals("survey", share * each_card), arguments=(_MEASURES,))
        for gift, share in shares.items()
    ]
    survey = experiment.play(tasks, "Cards")
    by_gift = {
        measure: {
            gift: Estimate.of(totals, totals.weights(measure)) for gift, totals in zip(shares, survey, strict=True)
        }
        for measure in _MEASURES
    }
    surveyed = {card: by_gift[LEAD][card.gift].less(by_gift[LEAD][card.face.refund]) for card in cards}

    def over_average(tried: Sequence[Card], totals: Totals, measure: str = LEAD) -> dict[Card, Estimate]:
        """Sets each card against its group, both net of their prices. The line-ups are `tried`, and then the prices."""
        price = {each: totals.weights(measure, len(tried) + place) for place, each in enumerate(prices)}
        found = {}
        for place, card in enumerate(tried):
            group = groups[card.face.group]
            dearer = price[card.face.refund] - np.mean([price[each.face.refund] for each in group], axis=0)
            own = Estimate.of(totals, totals.weights(measure, place) - dearer)
            found[card] = own.less(_average(group, by_gift[measure]))
        return found

    usual = {name: fmean(surveyed[each].mean for each in group) for name, group in groups.items()}
    priced = [card for card in cards if card.face.price] or cards
    sifted = sorted(priced, key=lambda card: -abs(surveyed[card].mean - usual[card.face.group]))[:SIFTED]
    finalists = race(
        experiment,
        sifted,
        lambda card: lineup(card.gift),
        [Round(deals(SIFTING, len(sifted) + len(prices)), FINALISTS)],
        criterion=Criterion(LEAD),
        beside=[*map(lineup, prices)],
        worth=lambda alive, heat: [abs(each.mean) for each in over_average(alive, heat.totals).values()],
    )
    lineups = [lineup(gift) for gift in (*(each.gift for each in finalists), *prices)]
    (fresh,) = confirm(experiment, (lineups, deals(CONFIRMING, len(lineups))), measures=_MEASURES)
    apart = dict(sorted(over_average(finalists, fresh).items(), key=lambda item: -abs(item[1].mean)))
    # By Stein's lemma, the slope of the win on the lead is what one more point of lead would win.
    rate = exchange_rate(
        [(each, Criterion().weights(each), Criterion(LEAD).weights(each)) for each in (*survey, fresh)]
    )

    column, wins = "against the average card of its kind", over_average(finalists, fresh, "win")
    outliers = {
        card: _finding("outliers", card, wins[card], len(apart))._replace(cell=Cell(card.face.title, column))
        for card in apart
    }
    everything = {
        card: _finding(group, card, surveyed[card], len(cards), rate)
        for group, members in groups.items()
        for card in sorted(members, key=lambda member: -surveyed[member].mean)
    }
    for place, card in enumerate(finalists):
        price = fresh.weights("win", len(finalists) + prices.index(card.face.refund))
        counted = Estimate.of(fresh, fresh.weights("win", place) - price)
        everything[card] = _finding(card.face.group, card, counted, len(cards))
    opening, remarks = _verdicts(outliers, apart, len(cards))
    signs = {card: outliers[card].gain.sign or lead.interval(len(apart)).sign for card, lead in apart.items()}
    key = (
        f"Figures are extra wins in 100 games for {player.label}: counted for the cards that were played again, "
        "and for the rest worked out from the final lead"
    )
    prose = Prose(f"{opening.lead} {opening.text}", opening, remarks, _rankings(everything, signs), key)
    return Answer(inquiry, next(iter(outliers.values())), prose, [*outliers.values(), *everything.values()])


def _finding(group: str, card: Card, estimate: Estimate, claims: int, rate: float = 1.0) -> Finding:
    """Makes a finding of an estimate, each unit of which is worth `rate` wins."""
    least, most = DIFFERENCE
    gain = Interval(*(min(max(end, least), most) for end in estimate.interval(claims, rate)))
    return Finding(group, card.face.id, gain, estimate.games)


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


def _average(cards: Sequence[Card], by_gift: Mapping[int, Estimate]) -> Estimate:
    leads = [by_gift[each.gift] for each in cards]
    return Estimate(fmean(each.mean for each in leads), fmean(each.variance for each in leads) / len(leads), 0)


def _verdicts(outliers: dict[Card, Finding], apart: dict[Card, Estimate], cards: int) -> tuple[Text, list[Text]]:
    told = []
    for card, finding in outliers.items():
        lead = apart[card].interval(len(apart))
        if sign := finding.gain.sign or lead.sign:
            face, is_strong = card.face, sign > 0
            fault = ("too dear", "too cheap")[is_strong] if face.price else ("too weak", "too strong")[is_strong]
            facts = "; ".join(filter(None, [face.price and f"it costs {face.price}", face.effect]))
            text = (
                f"Held from the start{' and paid for' if face.price else ''}, it {WINS.gives(finding.gain)} than "
                f"the average of the {face.group}, and changes the final lead by {lead.value:+.1f} points "
                f"({lead.low:+.1f} to {lead.high:+.1f})."
            )
            verdict = f"{face.title} is {fault}." if finding.gain.sign else f"By the points, {face.title} is {fault}."
            told.append(Text(f"{capital(facts)}. {text}" if facts else text, verdict))
    if told:
        return told[0], told[1:]
    return Text(f"Of {count(cards, 'card')}, none was shown to be out of line with its kind.", "None clearly."), []


def _rankings(findings: dict[Card, Finding], signs_played_again: dict[Card, int]) -> list[Text]:
    """Names only the cards that are clearly apart from their group's average. The order of the others is luck."""
    paragraphs = []
    for group in dict.fromkeys(each.group for each in findings.values()):
        members = {card: each.gain for card, each in findings.items() if each.group == group}
        usual = fmean(each.value for each in members.values())
        # A card that was played again goes by those games, so that it has one verdict.
        signs = {each: int(gain.low > usual) - int(gain.high < usual) for each, gain in members.items()}
        signs |= {card: sign for card, sign in signs_played_again.items() if card in members}
        sides = {
            "Clearly above their average, net of any price": [each for each in members if signs[each] > 0],
            "Clearly below their average": [each for each in reversed(members) if signs[each] < 0],
        }
        told = [
            f"{side}: {listing([each.face.title for each in cards[:SHOWN]])}." for side, cards in sides.items() if cards
        ]
        margin = 100 * max(each.half_width for each in members.values())
        nothing = f"None is clearly apart from their average, with each measured to ± {margin:.1f}."
        paragraphs.append(Text(" ".join(told) or nothing, f"{capital(group)}."))
    return paragraphs
