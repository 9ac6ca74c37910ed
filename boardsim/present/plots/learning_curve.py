"""Draws a learning curve."""

import pandas as pd
from matplotlib.figure import Figure

from boardsim.plots import FAINT, INK
from boardsim.present.plots.intervals import label_figures
from boardsim.present.plots.style import WIDTH, canvas, figure_of
from boardsim.present.wording import Wording


def learning_curve(frame: pd.DataFrame, fair: float | None, title: str, words: Wording) -> Figure:
    """Draws a learning curve, from the columns `games`, `words.column`, `low` and `high`."""
    with canvas(WIDTH, 3.6, title) as axes:
        axes.fill_between(frame.games, frame.low, frame.high, color=FAINT)
        axes.plot(frame.games, frame[words.column], "o-", color=INK, markersize=4)
        if fair:
            axes.axhline(fair, color=INK, linestyle=":", linewidth=1)
        axes.set_xlim(left=0)
        axes.locator_params(axis="x", nbins=5)
        axes.xaxis.set_major_formatter("{x:,.0f}")
        label_figures(axes.yaxis, words, fair)
        axes.set_xlabel("Games of training")
        axes.grid(axis="y")
    return figure_of(axes)
