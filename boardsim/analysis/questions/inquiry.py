"""A question, put to one table with a given effort."""

from dataclasses import dataclass, replace
from functools import cached_property

from boardsim.analysis.questions.question import Question
from boardsim.engine.model.strategy import Player
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.setting import Setting, check_games
from boardsim.experiment.strongest import strongest
from boardsim.present.wording import Wording

QUICK = 1 / 8  # the share of the games that --quick plays
BRIEF = 0.4  # of the games on strong play


@dataclass(frozen=True)
class Inquiry:
    question: Question
    setting: Setting
    field: Player
    games: int | None
    effort: float
    """The share of the usual games, where `games` does not name a number."""
    thorough: bool
    details: bool = False
    is_brief: bool = False
    """Whether a habit is tried at no other table, and set beside strong play only if advised or warned against."""
    part_of: "Inquiry | None" = None
    """The inquiry whose experiment it shares."""

    @cached_property
    def experiment(self) -> Experiment:
        return self.part_of.experiment if self.part_of else Experiment(self.setting, "ask")

    @property
    def words(self) -> Wording:
        return Wording(self.setting.aim)

    @cached_property
    def strong(self) -> Player | None:
        return strongest(self.setting)

    def for_strong_play(self) -> "Inquiry":
        """Returns the inquiry for what the strong player does, which gets fewer games in a brief one."""
        return replace(self, effort=self.effort * (BRIEF if self.is_brief else 1.0), part_of=self)

    def deals(self, setting: Setting, *players: Player, share: float = 1.0) -> int:
        """For an estimate that is shown: the games that were asked for, or else a share of the game's budget."""
        return setting.deals(setting.budget(self.games, *players, share=share * self.effort))

    def search_deals(self, setting: Setting, *players: Player, share: float) -> int:
        """For one of many candidates: a share of the games that were asked for, or of the budget."""
        if self.games is not None:
            games = check_games(self.games) * share
        else:
            games = setting.game.budget * share * self.effort / setting.cost(*players)
        return int(games / setting.teams)

    def other_fields(self) -> list[Player]:
        if self.setting.teams == 1:
            return []
        fields = [self.question.field, *self.question.fields]
        if self.thorough and self.strong:
            fields.append(self.strong)
        return list({each.label: each for each in fields if each.label != self.field.label}.values())

    def other_counts(self) -> list[Setting]:
        """Returns the tables of other sizes. Playing alone is another game than playing with rivals."""
        others = (self.setting.but(players) for players in self.question.players if players != self.setting.players)
        return [each for each in others if (each.teams > 1) == (self.setting.teams > 1)]

    def other_rules(self) -> list[tuple[str, Setting]]:
        settings = [(f"under {label}", self.setting.but(rules=rules.changed)) for label, rules in self.question.rules]
        return [(label, each) for label, each in settings if each.rules.digest != self.setting.rules.digest]
