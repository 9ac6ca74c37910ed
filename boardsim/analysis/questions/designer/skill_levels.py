"""A designer's question is put to a table of ordinary players, and to one of strong players."""

from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.match import Match
from boardsim.experiment.setting import Setting
from boardsim.findings.finding import Place

AllAlike = tuple[Match, range]  # a table at which everyone plays alike, and its deals


def skill_levels(inquiry: Inquiry, ordinary_share: float, strong_share: float) -> dict[Player, AllAlike]:
    """Returns a table of the field, and one of the strongest player. The shares are in budgets."""
    shares = {inquiry.field: ordinary_share}
    if inquiry.strong and inquiry.strong.label != inquiry.field.label:
        shares[inquiry.strong] = strong_share
    return {player: _all_alike(inquiry, inquiry.setting, player, share) for player, share in shares.items()}


def other_tables(inquiry: Inquiry, share: float) -> list[tuple[Place, AllAlike]]:
    """Seats ordinary players at the question's other player counts and rules, and each of its other fields."""
    places = [
        place for place in inquiry.other_places() if place.kind != "opponents" or place.field is not inquiry.strong
    ]
    places.sort(key=lambda place: (place.kind != "players", place.setting.players))
    return [(place, _all_alike(inquiry, place.setting, place.field, share)) for place in places]


def _all_alike(inquiry: Inquiry, setting: Setting, player: Player, share: float) -> AllAlike:
    """Where everyone plays alike, a deal is one game."""
    games = setting.teams * inquiry.deals(setting, player, share=share)
    return setting.match(player), inquiry.experiment.deals("tables", games)
