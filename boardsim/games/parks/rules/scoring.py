"""Scores the end of the game."""

import numpy as np

from boardsim.games.parks.enums import Metric, Token
from boardsim.games.parks.records import Player, Result, State, View, YearCard
from boardsim.games.parks.rules.prices import five
from boardsim.games.parks.rules.transfers import count_of
from boardsim.games.parks.state import MOST_PARKS


def progress(player: Player, card: YearCard) -> int:
    """Returns how much the player has of what a year card counts."""
    metric = card.metric
    icons = player.icons
    worth = player.parks_worth
    if metric == Metric.ICONS or metric == Metric.ICONS_AND_PHOTOS:
        return icons[card.token]
    if metric == Metric.ICONS_BEST_SINGLE_TYPE:
        return max(icons[0], icons[1], icons[2], icons[3])
    if metric == Metric.SETS_OF_ALL_FOUR_ICONS:
        return min(icons[0], icons[1], icons[2], icons[3])
    if metric == Metric.PARKS_SHOWING:
        return player.parks_showing[card.token]
    if metric == Metric.PARKS_WITH_POINTS:
        return worth[card.token] + worth[card.token + 1]
    if metric == Metric.SETS_OF_2_3_4_POINT_PARKS:
        return min(worth[2], worth[3], worth[4])
    if metric == Metric.PARKS_WITH_INSTANT:
        return player.instants
    if metric == Metric.PRINTED_GEAR_COST:
        return player.gear_cost
    if metric == Metric.PHOTOS:
        return player.photos
    if metric == Metric.WILDLIFE_HELD:
        return player.tokens[Token.WILDLIFE]
    return sum(five(player.tokens))


def card_points(player: Player, card: YearCard) -> int:
    """Returns what one year card would score now."""
    count = progress(player, card)
    if card.per:
        return count // card.per * card.points_per
    for tier in (1, 0):  # the goal for 3 points, and then the one for 2
        if count >= card.needs[tier] and player.photos >= card.photos[tier]:
            return 2 + tier
    return 0


def points_of_years(view: View, player: Player, years: np.ndarray) -> int:
    """Adds up the points of some year cards. Two cards of one kind count once."""
    points = 0
    for index in range(player.year_count):
        if not count_of(years[:index], years[index]):
            points += card_points(player, view.rules.years[years[index]])
    return points


def result(state: State, seat: int, row: Result) -> None:
    player = state.seats[seat]
    row.park_points = player.park_points
    row.photos = player.photos
    row.marker = 1 if player.has_marker else 0
    row.year_points = points_of_years(state, player, state.year_hands[seat])
    row.score = row.park_points + row.photos + row.marker + row.year_points
    row.standing = row.score * (MOST_PARKS + 1) + player.parks  # a tie goes to the player with more parks
    row.parks = player.parks
    row.gear_bought = player.gear_bought
    row.camps = player.camps
    row.reservations = player.reservations
    row.stops = player.stops
