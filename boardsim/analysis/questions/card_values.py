"""What is a card worth? Hand it to one player at setup. Counting what winners hold would credit cards with wins
that paid for them."""

from collections.abc import Sequence

from boardsim.analysis.questions.answer import Answer, Prose
from boardsim.analysis.questions.findings import Finding, in_100
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.question import CardValues
from boardsim.analysis.result import Text
from boardsim.analysis.wording import count, listing, points
from boardsim.engine.jit.records import new
from boardsim.engine.model.rules import cards_under
from boardsim.engine.model.strategy import Origin, Player, Strategy, reach_of
from boardsim.engine.play.seated import Seated, Seater
from boardsim.engine.play.seating import prepare, seater_of
from boardsim.engine.play.stepper import Stepper
from boardsim.runner.batches import total
from boardsim.runner.tasks import Trial, Work
from boardsim.stats.moments import Sample
from boardsim.stats.selection import pick_and_confirm

SHOWN = 3


class _Gifted(Player):
    def __init__(self, player: Player, card: str, code: int) -> None:
        self.game = player.game
        self.name = card
        self._base: Player = player
        self.code = code

    @property
    def label(self) -> str:
        return f"{self._base.label} with {self.name}"

    def __str__(self) -> str:
        return str(self._base)

    def _roots(self) -> tuple[object, ...]:
        return reach_of(self._base).digest, self.code

    def _origin(self, built_in: Sequence[Strategy]) -> Origin:
        return Origin.INTERNAL  # a replay deals no extra card


@prepare.register
def _prepare_gifted(gifted: _Gifted, stepper: Stepper, players: int) -> Seater:
    seat = seater_of(gifted._base, stepper, players)

    def seat_with_gift() -> Seated:
        seated = seat()
        seated.record.gift = gifted.code
        return seated

    return seat_with_gift


def answer_card_values(inquiry: Inquiry, subject: CardValues) -> Answer:
    setting, field = inquiry.setting, inquiry.field
    assert setting.game.gifts is not None
    gifts = setting.game.gifts(new(setting.game.layout.rules, setting.rules.content), setting.rules.names)
    cards = [(group, name, _Gifted(field, name, code)) for group in gifts for name, code in gifts[group].items()]
    titles = {(each.group, each.id): each.title for each in cards_under(setting.game, setting.rules)}
    trials = [Trial(setting.match(player, field)) for _, _, player in cards]
    played = total(
        [Work(trial, range(inquiry.deals(setting, field, share=0.6))) for trial in trials], setting.jobs, "Cards"
    )
    findings = [
        Finding(group, name, totals.win_gain(claims=len(cards)), totals.games)
        for (group, name, _), totals in zip(cards, played, strict=True)
    ]

    def play_again(index: int) -> Sample:
        played.append(setting.confirm(trials[index], inquiry.deals(setting, field)))
        return played[-1].gain()

    best, gain = pick_and_confirm([each.gain() for each in played], play_again)
    lead = played[-1].sample("score").mean - played[-1].sample("score", entrant=1).mean
    winner = titles.get(cards[best][:2], cards[best][1])
    sentence = f"Of {count(len(cards), 'card')}, {winner} did the most for a player who was handed it at setup."
    opening = Text(f"On fresh deals it won {in_100(gain)}, with a score {lead:+.1f} from the others'.", sentence)
    paragraphs = []
    findings.sort(key=lambda each: (list(gifts).index(each.group), -each.gain.value))
    for group in filter(gifts.get, gifts):
        ranked = [each for each in findings if each.group == group]
        most, least = [
            listing([f"{titles.get((group, each.label), each.label)} ({points(each.gain.value)})" for each in part])
            for part in (ranked[:SHOWN], ranked[SHOWN:][-SHOWN:])
        ]
        text = f"Most: {most}."
        if least:
            text += f" Least: {least}."
        text += f" Each is ± {100 * max(each.gain.half_width for each in ranked):.1f}, so close neighbors may swap."
        paragraphs.append(Text(text, f"{group.capitalize()}."))
    paragraphs.append(Text(f"The cards are free here, and worth what {field.label} makes of them."))
    headline = Finding("answer", cards[best][1], gain, played[-1].games)
    return Answer(inquiry, headline, Prose(sentence, opening, paragraphs), findings, played)
