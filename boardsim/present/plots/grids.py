"""Figures with two axes: sweeps, match-ups and score distributions."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from boardsim.plots import INK, PALETTE
from boardsim.present.plots.style import WIDTH, canvas, figure_of, wrap
from boardsim.present.wording import Wording

_MARKERS = "osD^vP<>X*"
_RATES = {"win_rate": "Win rate (dotted: a fair share)", "first_seat": "First seat's wins over a fair share"}


def sweep_lines(frame: pd.DataFrame, axes_names: Sequence[str], measure: str, title: str) -> Figure:
    """Draws a sweep. `measure` names the column that lies between `low` and `high`."""
    across, others = axes_names[0], axes_names[1:]
    names = list(dict.fromkeys(frame[across].map(str)))
    numeric = pd.api.types.is_numeric_dtype(frame[across]) and not pd.api.types.is_bool_dtype(frame[across])
    lines = frame.groupby(frame[others[0]].map(str), sort=False) if others else [("", frame)]
    has_rivals = frame.fair_share.notna().any()
    with canvas(WIDTH, 4, title) as axes:
        for index, (value, rows) in enumerate(lines):
            x = rows[across] if numeric else rows[across].map(str).map(names.index)
            errors = [rows[measure] - rows.low, rows.high - rows[measure]]
            style = _MARKERS[index % len(_MARKERS)]
            if numeric:
                style += "-"
            axes.errorbar(
                x, rows[measure], errors, fmt=style, color=PALETTE[index % len(PALETTE)], capsize=3, label=value
            )
            if measure in _RATES and has_rivals:
                fair = rows.fair_share if measure == "win_rate" else np.zeros(len(rows))
                axes.plot(x, fair, color=INK, linestyle=":", linewidth=1)
        if len(names) <= 12:
            ticks = frame[across].unique() if numeric else range(len(names))
            axes.set_xticks(ticks, [wrap(name, 12) for name in names])
        if others:
            axes.legend(title=others[0], loc="upper left", bbox_to_anchor=(1, 1))
        if measure in _RATES:
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        label = _RATES[measure] if has_rivals and measure in _RATES else measure.replace("_", " ").capitalize()
        axes.set(xlabel=across, ylabel=label)
        axes.grid(axis="y")
    return figure_of(axes)


def heat_map(matrix: pd.DataFrame, title: str, words: Wording) -> Figure:
    """Draws each row's strategy against a field of each column's, colored by its gain over that field's own figure."""
    figures = matrix.to_numpy()
    gaps = words.aim.sign * (figures - figures.diagonal())
    # The color scale ends at a quantile, since one hopeless strategy would otherwise leave all the other cells pale.
    limit = max(float(np.quantile(np.abs(gaps), 0.7)) * 1.5, 0.01 * words.aim.unit)
    with canvas(max(WIDTH, 2 + 0.36 * len(matrix)), 2.4 + 0.36 * len(matrix), title) as axes:
        axes.imshow(gaps, cmap="RdBu", vmin=-limit, vmax=limit, aspect="auto")
        for (row, column), gap in np.ndenumerate(gaps):
            ink = "white" if abs(gap) > 0.6 * limit else INK
            shown = words.roughly(figures[row, column])
            axes.text(column, row, shown, ha="center", va="center", color=ink, fontsize=10)
        names = [wrap(name, 20) for name in matrix.index]
        axes.set_yticks(range(len(names)), names)
        axes.set_xticks(range(len(names)), names, rotation=40, ha="right", rotation_mode="anchor")
        axes.set(
            xlabel=f"{words.heading.capitalize()} against a field of these\n(blue: better than theirs; red: worse)",
            ylabel="Alone",
        )
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
    return figure_of(axes)


def score_distributions(scores: Mapping[str, np.ndarray], colors: Mapping[str, str], label: str, title: str) -> Figure:
    """Draws one ridge for each strategy, with a tick at its mean."""
    low = min(np.quantile(values, 0.002) for values in scores.values())
    high = max(np.quantile(values, 0.998) for values in scores.values())
    edges = np.arange(int(low) - 0.5, high + 2, max(1, int(high - low) // 70))
    with canvas(WIDTH, 1.3 + 0.42 * len(scores), title) as axes:
        for place, (name, values) in enumerate(scores.items()):
            counts = np.histogram(values, edges)[0]
            axes.stairs(
                0.85 * counts / max(counts.max(), 1) - place, edges, baseline=-place, fill=True, color=colors[name]
            )
            axes.vlines(values.mean(), -place, 0.9 - place, color="black", linewidth=1.2)
            axes.text(1.02, 0.3 - place, f"{values.mean():.1f}", transform=axes.get_yaxis_transform(), va="center")
        axes.set_yticks(0.3 - np.arange(len(scores)), [wrap(name) for name in scores])
        axes.set_xlabel(f"{label}; the mean is marked")
        axes.tick_params(axis="y", length=0)
        axes.spines["left"].set_visible(False)
    return figure_of(axes)
