"""Pig for one and for two, solved by dynamic programming."""

from functools import cache

import numpy as np

GOAL, HOLD_AT = 100, 20


@cache
def gains(score, pot=0):
    """`holder`'s chance of banking each amount in one turn."""
    if pot >= HOLD_AT or score + pot >= GOAL:
        return {pot: 1.0}
    chances = {0: 1 / 6}
    for die in range(2, 7):
        for gain, chance in gains(score, pot + die).items():
            chances[gain] = chances.get(gain, 0) + chance / 6
    return chances


@cache
def still_playing(turns=200):
    """The chance that a `holder` is short of the goal after 0, 1, 2... turns. It takes no notice of its rival."""
    steps = np.zeros((GOAL, GOAL))
    for score in range(GOAL):
        for gain, chance in gains(score).items():
            if score + gain < GOAL:
                steps[score, score + gain] = chance
    return np.array([np.linalg.matrix_power(steps, turn)[0].sum() for turn in range(turns)])


def first_player_chance():
    short = still_playing()
    return float((short[:-1] - short[1:]) @ short[:-1])


def mean_turns():
    """The sum of the chances that each turn is played."""
    short = still_playing()
    return float(short @ short + short[1:] @ short[:-1])


def best_against_holder():
    """The best possible win rate, over both seats. `mine` and `theirs` are by whose turn begins."""
    mine, theirs = np.zeros((GOAL, GOAL)), np.ones((2 * GOAL + 6, GOAL))
    for rival in range(GOAL - 1, -1, -1):
        for me in range(GOAL - 1, -1, -1):
            banked = sum(p * mine[me, rival + gain] for gain, p in gains(rival).items() if 0 < gain < GOAL - rival)
            holding, value = theirs[me : GOAL + 6, rival].tolist(), 0.5
            for _ in range(40):  # two busts in a row come back here
                bust, by_pot = banked + gains(rival)[0] * value, holding.copy()
                for pot in range(GOAL - me - 1, -1, -1):
                    rolling = (bust + sum(by_pot[pot + 2 : pot + 7])) / 6
                    by_pot[pot] = max(rolling, holding[pot]) if pot else rolling
                value, change = by_pot[0], abs(by_pot[0] - value)
                if change < 1e-6:
                    break
            mine[me, rival], theirs[me, rival] = value, banked + gains(rival)[0] * value
    return (mine[0, 0] + theirs[0, 0]) / 2


def turns_alone():
    """`holder`'s mean turns to the goal."""
    return float(still_playing().sum())


def fewest_turns_alone():
    """The least mean turns that any strategy takes."""
    return float(turns_left_alone()[0])


def turns_saved_by_rolling(left, score):
    """By the pot, how many fewer turns the best play takes after a roll than after holding."""
    by_pot, saved = left[score : GOAL + 6].tolist(), {}
    for pot in range(GOAL - score - 1, 1, -1):
        rolling = (left[score] + sum(by_pot[pot + 2 : pot + 7])) / 6
        saved[pot], by_pot[pot] = by_pot[pot] - rolling, min(rolling, by_pot[pot])
    return saved


def turns_left_alone():
    """The turns that the best play has still to begin, by what it has banked."""
    left = np.zeros(2 * GOAL + 6)
    for score in range(GOAL - 1, -1, -1):
        for _ in range(200):  # a bust comes back here
            by_pot = left[score : GOAL + 6].tolist()
            for pot in range(GOAL - score - 1, -1, -1):
                rolling = (left[score] + sum(by_pot[pot + 2 : pot + 7])) / 6
                by_pot[pot] = min(rolling, by_pot[pot]) if pot else rolling
            left[score], change = 1 + by_pot[0], abs(1 + by_pot[0] - left[score])
            if change < 1e-7:
                break
    return left
