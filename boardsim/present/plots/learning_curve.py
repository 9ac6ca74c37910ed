"""Draws a learning curve."""

import pandas as pd
from matplotlib.figure import Figure

from boardsim.plots import FAINT, INK
from boardsim.present.plots.style import WIDTH, canvas, figure_of


def learning_curve(frame: pd.DataFrame, fair: float, title: str) -> Figure:
    """Draws a learning curve, from the columns `games`, `win_rate`, `low` and `high`."""
    with canvas(WIDTH, 3.6, title) as axes:
        axes.fill_between(frame.games, frame.low, frame.high, color=FAINT)
        axes.plot(frame.games, frame.win_rate, "o-", color=INK, markersize=4)
        axes.axhline(fair, color=INK, linestyle=":", linewidth=1)
        axes.set_xlim(left=0)
        axes.locator_params(axis="x", nbins=5)
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.yaxis.set_major_formatter(lambda rate, _: f"{100 * rate:.4g}%")
        axes.set(xlabel="Games of training", ylabel="Win rate and 95% interval\n(dotted: a fair share)")
        axes.grid(axis="y")
    return figure_of(axes)
