"""Figures of estimates with their intervals, one to a row."""

from collections.abc import Callable, Mapping, Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from boardsim.plots import FAINT, GRAY, INK
from boardsim.present.plots.style import WIDTH, canvas, colors_for, figure_of, panels, wrap
from boardsim.present.wording import WINS, Wording

Estimate = tuple[str, float, float, float]  # a label, a value, and the ends of its interval


def figures(
    summary: pd.DataFrame,
    fair: float | None,
    title: str,
    colors: Mapping[str, str] | None = None,
    words: Wording = WINS,
) -> Figure:
    """Draws win rates or an aim's means, from the columns `strategy`, `words.column`, `low` and `high`."""
    colors = colors or colors_for(summary.strategy)
    with canvas(WIDTH, _height(summary.strategy), title) as axes:
        rows = summary[["strategy", words.column, "low", "high"]].to_numpy()
        _dots(axes, rows, [colors.get(name, INK) for name in summary.strategy], words.figure)
        if fair:
            axes.axvline(fair, color=INK, linestyle=":", linewidth=1)
        label_figures(axes.xaxis, words, fair)
    return figure_of(axes)


def label_figures(axis: Axis, words: Wording, fair: float | None) -> None:
    if words.aim.is_win:
        axis.set_major_formatter(lambda rate, _: f"{100 * rate:.4g}%")
    axis.set_label_text(f"{words.heading.capitalize()} and 95% interval" + ("\n(dotted: a fair share)" if fair else ""))


def ratings(frame: pd.DataFrame, title: str, colors: Mapping[str, str], words: Wording) -> Figure:
    """Draws ratings, from the columns `strategy`, `rating`, `low` and `high`."""
    rows = frame[["strategy", "rating", "low", "high"]].to_numpy()
    with canvas(WIDTH, _height(frame.strategy), title) as axes:
        _dots(
            axes,
            rows,
            [colors[name] for name in frame.strategy],
            "{:+z.0f}".format if words.aim.is_win else words.signed,
        )
        axes.axvline(0, color=INK, linewidth=0.8)
        axes.set_xlabel("Rating and 95% interval")
        # If the last strategy is far behind, it would squash the rest into a dot. It then gets an arrow at the edge.
        low_of_the_rest = frame.low.iloc[-2]
        span = frame.high.max() - low_of_the_rest
        if len(frame) > 2 and low_of_the_rest - frame.high.iloc[-1] > 2 * span:
            axes.set_xlim(low_of_the_rest - 0.15 * span, frame.high.max() + 0.05 * span)
            color = colors[frame.strategy.iloc[-1]]
            axes.plot(low_of_the_rest - 0.12 * span, len(frame) - 1, "<", color=color, markersize=9)
    return figure_of(axes)


def gains(frame: pd.DataFrame, margin: float, title: str, words: Wording = WINS) -> Figure:
    """Draws gains, from the columns `label`, `difference`, `low` and `high`.

    Lines separate the values of any `group`.
    """
    with canvas(WIDTH, _height(frame.label), title) as axes:
        _gains(axes, frame, margin, words)
        groups = list(frame.get("group", []))
        for place in range(1, len(groups)):
            if groups[place] != groups[place - 1]:
                axes.axhline(place - 0.5, color=GRAY, linewidth=0.6)
        _label_gains(axes, words)
    return figure_of(axes)


def gains_by_column(frame: pd.DataFrame, margin: float, title: str, words: Wording) -> Figure:
    """Draws a table of `gains`, from the further columns `row` and `column`. Its panels share a scale."""
    columns = sorted(set(frame.column))
    parts = [frame[frame.column == column] for column in columns]
    heights = [_height(panel.row) - 0.85 for panel in parts]
    with panels([len(panel) for panel in parts], 1.0 + sum(heights), title) as grid:
        for axes, column, panel in zip(grid, columns, parts, strict=True):
            _gains(axes, panel.assign(label=panel.row), margin, words)
            axes.set_title(column, loc="left", weight="bold")
        lefts, rights = zip(*(axes.get_xlim() for axes in grid), strict=True)
        for axes in grid:
            axes.set_xlim(min(lefts), max(rights))
        _label_gains(grid[-1], words)
    return figure_of(axes)


def measures_by_row(frame: pd.DataFrame, title: str) -> Figure:
    """Draws measures, from the columns of `gains_by_column` and `unit`.

    Each row is a panel, and its scale starts at 0.
    """
    parts = [panel for _, panel in frame.groupby("row", sort=False)]
    colors = colors_for(frame.column)
    with panels([len(panel) for panel in parts], 0.6 + sum(0.62 + 0.24 * len(panel) for panel in parts), title) as grid:
        for axes, panel in zip(grid, parts, strict=True):
            is_number = panel.unit.iloc[0] == "number"
            rows = panel[["column", "difference", "low", "high"]].to_numpy()
            form = "{:.1f}" if is_number else "{:.0%}"
            _dots(axes, rows, [colors[column] for column in panel.column], form.format)
            axes.set_title(panel.row.iloc[0], loc="left", weight="bold")
            axes.set_xlim(0, 1.1 * max(panel.difference.max(), 1) if is_number else 1)
            if not is_number:
                axes.xaxis.set_major_formatter(lambda share, _: f"{share:.0%}")
    return figure_of(axes)


def _label_gains(axes: Axes, words: Wording) -> None:
    axes.set_xlabel(f"{words.gains.capitalize()}\n(shaded: too small to matter)")


def _gains(axes: Axes, frame: pd.DataFrame, margin: float, words: Wording) -> None:
    scale = words.scale
    rows = [(row.label, scale * row.difference, scale * row.low, scale * row.high) for row in frame.itertuples()]
    colors = [INK if low > 0 or high < 0 else GRAY for _, _, low, high in rows]
    _dots(axes, rows, colors, lambda gain: f"{gain:+z.{words.digits}f}")
    axes.axvspan(-scale * margin, scale * margin, color=FAINT, zorder=0)
    axes.axvline(0, color=INK, linewidth=0.8)


def _height(labels: Sequence[str]) -> float:
    """Returns the height in inches of a figure that has a row for each label."""
    return 1.5 + len(labels) * max(0.26, 0.19 * max(wrap(label).count("\n") + 1 for label in labels))


def _dots(axes: Axes, rows: Sequence[Estimate], colors: Sequence[str], form: Callable[[float], str]) -> None:
    """Draws each estimate as a dot on its interval. `form` writes its value, which is shown at the right."""
    for place, ((_, value, low, high), color) in enumerate(zip(rows, colors, strict=True)):
        axes.plot([low, high], [place, place], color=color, linewidth=2.5, solid_capstyle="butt")
        axes.plot(value, place, "o", color=color, markersize=6)
        axes.text(1.02, place, form(value), transform=axes.get_yaxis_transform(), va="center")
    axes.set_yticks(range(len(rows)), [wrap(row[0]) for row in rows])
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")
