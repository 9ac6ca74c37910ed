"""The two playbooks beside this file, as someone would write them in Python."""

import numpy as np

import boardsim as bs
from boardsim.games import parks, yellowstone
from boardsim.kit import Record


@bs.strategy("yellowstone")
def for_yellowstone(view: Record, move: Record) -> float:
    score, places = yellowstone.cautious(view, move), move.kind == yellowstone.Kind.PLACE
    if 2 <= move.number <= 6 and yellowstone.terms.rival_piles(view) <= 8:
        score -= 1
    if view.deck_size >= 11 and places and move.bonus <= 1:
        score -= 2
    if move.occupied >= 1 and move.cost <= 2:
        score += 2
    if view.hand_size <= 4 and view.round <= 4 and yellowstone.terms.misfits(view, move) >= 1:
        score += 4
    free_after, avoidable = yellowstone.terms.free_cards_after(view, move), yellowstone.terms.avoidable_cost(view, move)
    if view.board_size >= 7 and free_after >= 1 and avoidable >= 2:
        score -= 6
    if places and free_after <= 0:
        score -= 0.5
    if view.round <= 2 and places and avoidable <= 1:
        score += 3
    if places and yellowstone.terms.free_inner_cards(view) >= 1 and yellowstone.terms.unseen_fillers(view, move) <= 10:
        score += 0.5
    if view.played <= 0 and free_after >= 1 and move.occupied >= 3:
        score += 4
    if move.kind == yellowstone.Kind.KEEP and view.pile_size >= 6 and view.deck_size >= 18:
        score += 2
    return score


@bs.strategy("parks")
def for_parks(view: Record, moves: np.ndarray, scores: np.ndarray) -> None:
    parks.balanced(view, moves, scores)
    held, arrivals = parks.terms.tokens_held(view), parks.arrivals_left(view)
    for index, move in enumerate(moves):
        gear = parks.terms.gear_kind(view, move)
        buys_discount = move.kind == parks.Kind.BUY and gear == parks.Gear.PARK_DISCOUNT
        if buys_discount:
            scores[index] += 3
        if move.kind == parks.Kind.CAMP and parks.terms.tokens_paid(view, move) == 2:
            scores[index] += 1.5
        if move.campfire and held <= 10:
            scores[index] -= 1
        if gear == parks.Gear.EXTRA_VISIT and view.season <= 3:
            scores[index] += 6
        if move.kind == parks.Kind.FILL and parks.terms.tokens_gained(view, move) <= 0 and held <= 11:
            scores[index] -= 0.5
        if parks.terms.sun_gained(view, move) >= 1 and parks.terms.sun(view) <= 3:
            scores[index] += 0.5
        if move.steps >= 2 and arrivals <= 7 and parks.terms.rear_hiker(view, move):
            scores[index] -= 1
        if buys_discount and not parks.terms.hikers_apart(view):
            scores[index] -= 1.5
        if (
            move.token == parks.Token.WATER
            and parks.terms.water_gained(view, move) >= 1
            and parks.terms.forest(view) >= 2
        ):
            scores[index] += 0.5
        if buys_discount and arrivals >= 6:
            scores[index] += 2
