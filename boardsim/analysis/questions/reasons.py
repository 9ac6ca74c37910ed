"""Why a habit helps or hurts: the measures that it moves."""

import math

from boardsim.analysis.questions.file_keys import Why
from boardsim.english import listing
from boardsim.experiment.statistics.intervals import interval
from boardsim.experiment.totals import Totals


def reasons(whys: list[Why], totals: Totals, change: str = "the habit") -> str:
    moved, unmoved = [], []
    for why in whys:
        values, weights = [], []
        for side in (0, 1):
            top = totals.weights(why.measure, side)
            mean = totals.sample(why.measure, side).mean
            if why.per:  # a ratio of means, linearized for its interval
                bottom = totals.sample(why.per, side).mean or math.inf
                top = (top - mean / bottom * totals.weights(why.per, side)) / bottom
                mean /= bottom
            values.append(why.times * mean)
            weights.append(why.times * top)
        gap = totals.moments.sample(weights[0] - weights[1])._replace(mean=values[0] - values[1])
        shown = f"{100 * abs(gap.mean):.1f}" if why.per else f"{abs(gap.mean):.2f}"
        if interval(gap, None, claims=len(whys)).sign and float(shown):
            moved.append(f"{why.label} {'up' if gap.mean > 0 else 'down'} by {shown}{' points' * bool(why.per)}")
        else:
            unmoved.append(why.label)
    sentences = []
    if moved:
        sentences.append(f"What {change} changes in a game: {'; '.join(moved)}.")
    if unmoved:
        sentences.append(f"No clear change in {listing(unmoved, 'or')}.")
    return " ".join(sentences)
