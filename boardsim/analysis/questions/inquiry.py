"""A question, put to one table with a given effort."""

from dataclasses import dataclass
from functools import cached_property

from boardsim.engine.model.rivals import Rivals
from boardsim.engine.model.strategy import Player
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.setting import Setting, check_games
from boardsim.experiment.strongest import strongest
from boardsim.findings.finding import Place
from boardsim.findings.question import Question

QUICK = 1 / 8  # the share of the games that --quick plays


@dataclass(frozen=True)
class Inquiry:
    question: Question
    setting: Setting
    field: Player
    games: int | None
    effort: float
    """The share of the usual games, where `games` does not name a number."""
    thorough: bool

    @cached_property
    def experiment(self) -> Experiment:
        return Experiment(self.setting, "ask")

    @cached_property
    def strong(self) -> Player | None:
        return strongest(self.setting)

    def deals(self, setting: Setting, *players: Player, share: float = 1.0) -> int:
        """Returns the deals for an estimate that is shown: the games that were asked for, or a share of the budget."""
        return setting.deals(setting.budget(self.games, *players, share=share * self.effort))

    def search_deals(self, setting: Setting, *players: Player, share: float) -> int:
        """Returns the deals for one of many candidates: a share of the games that were asked for, or of the budget."""
        if self.games is not None:
            games = check_games(self.games) * share
        else:
            games = setting.game.budget * share * self.effort / setting.cost(*players)
        return int(games / setting.teams)

    def other_places(self) -> list[Place]:
        return [*self.other_counts(), *self.other_rules(), *self.other_fields()]

    def other_counts(self) -> list[Place]:
        """Returns the tables of other sizes, the nearest first. Mixed rivals have only their own size.

        Playing alone is another game than playing with rivals, so an answer covers only one of the two.
        """
        if isinstance(self.field, Rivals):
            return []
        asked = self.setting
        counts = sorted(
            {*self.question.players} - {asked.players}, key=lambda count: (abs(count - asked.players), count)
        )
        settings = [asked.but(players) for players in counts]
        return [Place("players", other, self.field) for other in settings if (other.teams > 1) == (asked.teams > 1)]

    def other_rules(self) -> list[Place]:
        places = [
            Place("rules", self.setting.but(rules=rules.changed), self.field, preset=name)
            for name, rules in self.question.rules
        ]
        return [place for place in places if place.setting.rules.digest != self.setting.rules.digest]

    def other_fields(self) -> list[Place]:
        if self.setting.teams == 1:
            return []
        fields = list(self.question.fields)
        if not isinstance(self.question.field, Rivals):
            fields.insert(0, self.question.field)
        if self.thorough and self.strong:
            fields.append(self.strong)
        by_label = {field.label: field for field in fields if field.label != self.field.label}
        return [Place("opponents", self.setting, field) for field in by_label.values()]
