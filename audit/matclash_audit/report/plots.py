"""The report's plots, as SVG images that the page carries inside it."""

import base64
import io
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, LogNorm
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

_Figures = Mapping[str, Mapping[str, Any]]
"""Plain estimates by name."""
_COLOURS = ("#2563a8", "#d9822b")
_SERIES = ("this config", "the other config")
_MOST_MOVES = 48
STYLE: Any = {
    "svg.hashsalt": "matclash",
    "svg.fonttype": "none",
    "font.family": "sans-serif",
    "font.size": 9.5,
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#9aa3ad",
    "axes.axisbelow": True,
    "grid.color": "#e6e9ed",
    "legend.frameon": False,
    "xtick.color": "#48515b",
    "ytick.color": "#48515b",
}


def intervals(
    series: Sequence[_Figures],
    label: str,
    mark: float | None,
    width: float = 4.6,
    legend: Sequence[str] = _SERIES,
) -> str:
    """A dot and its 95% interval for each name, for one config or two. `mark` is the neutral value."""
    names = list(dict.fromkeys(name for figures in series for name in figures))
    axes = _axes(width, 0.85 + (0.14 + 0.07 * len(series)) * max(len(names), 4))
    for index, figures in enumerate(series):
        rows = np.array([names.index(name) for name in figures]) + 0.3 * (index - (len(series) - 1) / 2)
        low, high = (100 * np.array([one["interval"][end] for one in figures.values()]) for end in range(2))
        values = [100 * one["value"] for one in figures.values()]
        axes.hlines(rows, low, high, color=_COLOURS[index], linewidth=1.6)
        axes.plot(values, rows, "o", color=_COLOURS[index], markersize=4.5, label=legend[index])
    if mark is not None:
        axes.axvline(100 * mark, color="#6b7480", linewidth=0.9, linestyle="--")
    if mark != 0:
        axes.xaxis.set_major_formatter(PercentFormatter(decimals=0))
        axes.set_xlim(-2, 102)
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.set_xlabel(label)
    axes.grid()
    return _image(axes, legend=len(series) > 1)


def lengths(series: Sequence[Sequence[Sequence[int]]]) -> str:
    """Each config's pairs of a length and its number of games."""
    axes, tables = _axes(4.6, 2.4), [np.array(pairs) for pairs in series]
    longest = max(np.quantile(np.repeat(*table.T), 0.999) for table in tables)
    step = int(longest // 60) + 1
    for index, table in enumerate(tables):
        axes.hist(
            table[:, 0].clip(max=longest),
            np.arange(-0.5, longest + step, step).tolist(),
            weights=100 * table[:, 1] / table[:, 1].sum(),
            color=_COLOURS[index],
            alpha=0.85 if len(series) == 1 else 0.6,
            label=_SERIES[index],
        )
    axes.set_xlabel("steps in the game")
    axes.set_ylabel("% of games")
    axes.yaxis.set_major_locator(MaxNLocator(5))
    return _image(axes, legend=len(series) > 1)


def answers(pairs: Mapping[str, Mapping[str, Mapping[str, int]]]) -> str:
    """How often each answer followed each move. Where it was legal and never chosen, a cross."""
    moves = list(pairs)[:_MOST_MOVES]
    offered = dict.fromkeys(answer for move in moves for answer in pairs[move])
    replies = [name for name in dict.fromkeys([*moves, *offered]) if name in offered][:_MOST_MOVES]
    taken = np.array(
        [[pairs[move].get(reply, {"taken": -1})["taken"] for reply in replies] for move in moves]
    )
    axes = _axes(max(3.4 + 0.22 * len(replies), 6), 1.7 + 0.2 * len(moves))
    blues = ListedColormap(matplotlib.colormaps["Blues"](np.linspace(0.15, 1, 32)))
    mesh = axes.pcolormesh(
        np.ma.masked_less(taken, 1), cmap=blues, norm=LogNorm(1, max(taken.max(), 10)), edgecolors="white"
    )
    rows, columns = np.nonzero(taken == 0)
    axes.plot(columns + 0.5, rows + 0.5, "x", color="#b3261e", markersize=5)
    axes.set_xticks(np.arange(len(replies)) + 0.5, replies, rotation=50, ha="right", rotation_mode="anchor")
    axes.set_yticks(np.arange(len(moves)) + 0.5, moves)
    axes.invert_yaxis()
    bar = axes.figure.colorbar(mesh, label="times", shrink=0.7, format="{x:,.0f}")
    bar.minorticks_off()
    return _image(axes, legend=False)


def _axes(width: float, height: float) -> Axes:
    axes: Axes = Figure(figsize=(width, height), layout="constrained").subplots()
    return axes


def _image(axes: Axes, legend: bool) -> str:
    """A data address. As an image, no card's name can become part of the page."""
    figure, drawing = axes.get_figure(root=True), io.BytesIO()
    assert figure is not None
    if legend:
        figure.legend(loc="outside upper right", ncols=2)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The browser draws the text, so a glyph that we lack is no loss.
        figure.savefig(drawing, format="svg", metadata={"Date": None, "Creator": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(drawing.getvalue()).decode()}"
