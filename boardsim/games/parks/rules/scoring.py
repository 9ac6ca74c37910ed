"""Scores the end of the game."""

import numpy as np

from boardsim.games.parks.enums import Metric, Token
from boardsim.games.parks.rules.prices import five
from boardsim.games.parks.rules.transfers import count_of
from boardsim.games.parks.state import MOST_PARKS
from boardsim.kit import Record


def progress(player: Record, card: Record) -> int:
    """Returns how much the player has of what a year card counts."""
    metric, icons, worth = card.metric, player.icons, player.parks_worth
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
    return player.tokens[Token.WILDLIFE] if metric == Metric.WILDLIFE_HELD else sum(five(player.tokens))


def card_points(player: Record, card: Record) -> int:
    count = progress(player, card)
    if card.per:
        return count // card.per * card.points_per
    for tier in (1, 0):
        if count >= card.needs[tier] and player.photos >= card.photos[tier]:
            return 2 + tier
    return 0


def points_of_years(state: Record, player: Record, years: np.ndarray) -> int:
    """Adds up the points of some year cards. Two cards of one kind count once."""
    points = 0
    for index in range(player.year_count):
        if not count_of(years[:index], years[index]):
            points += card_points(player, state.rules.years[years[index]])
    return points


def result(state: Record, seat: int, row: Record) -> None:
    player = state.seats[seat]
    row.park_points, row.photos, row.marker = player.park_points, player.photos, player.has_marker
    row.year_points = points_of_years(state, player, state.year_hands[seat])
    row.score = row.park_points + row.photos + row.marker + row.year_points
    row.standing = row.score * (MOST_PARKS + 1) + player.parks
    row.parks, row.gear_bought, row.camps = player.parks, player.gear_bought, player.camps
    row.reservations, row.stops = player.reservations, player.stops
