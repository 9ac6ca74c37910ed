"""Figures of estimates with their intervals, one to a row."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from boardsim.plots.style import FAINT, INK, PALETTE, WIDTH, canvas, colors_for, wrap


def win_rates(summary: pd.DataFrame, fair: float, title: str, colors: Mapping[str, str] | None = None) -> Figure:
    """From the columns `strategy`, `win_rate`, `low` and `high`."""
    colors = colors or colors_for(summary.strategy)
    with canvas(WIDTH, _height(summary.strategy), title) as axes:
        rows = summary[["strategy", "win_rate", "low", "high"]].to_numpy()
        _dots(axes, rows, [colors.get(name, INK) for name in summary.strategy], "{:.1%}")
        axes.axvline(fair, color=INK, linestyle=":", linewidth=1)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.set_xlabel("Win rate and 95% interval\n(dotted: a fair share)")
    return axes.figure


def gains(table: pd.DataFrame, margin: float, title: str, color: str = PALETTE[0]) -> Figure:
    """From the columns `label`, `difference`, `low` and `high`."""
    with canvas(WIDTH, _height(table.label), title) as axes:
        rows = [(row.label, 100 * row.difference, 100 * row.low, 100 * row.high) for row in table.itertuples()]
        _dots(axes, rows, [color] * len(rows), "{:+.1f}")
        axes.axvspan(-100 * margin, 100 * margin, color=FAINT, zorder=0)
        axes.axvline(0, color=INK, linewidth=0.8)
        axes.set_xlabel("Change in win rate, in points\n(shaded: too small to matter)")
    return axes.figure


def _height(labels: Sequence[str]) -> float:
    return 1.5 + len(labels) * max(0.32, 0.2 * max(wrap(label).count("\n") + 1 for label in labels))


def _dots(axes: Any, rows: Sequence[Any], colors: Sequence[str], form: str) -> None:
    for place, ((_, value, low, high), color) in enumerate(zip(rows, colors, strict=True)):
        axes.plot([low, high], [place, place], color=color, linewidth=2.5, solid_capstyle="butt")
        axes.plot(value, place, "o", color=color, markersize=6)
        axes.text(1.02, place, form.format(value), transform=axes.get_yaxis_transform(), va="center")
    axes.set_yticks(range(len(rows)), [wrap(row[0]) for row in rows])
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")
