"""A matrix of win rates as a picture."""

import io
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from matclash_env.core.state import Array
from matclash_env.errors import InputError, printable
from matclash_env.files.writing import check_free, write_new

_LONGEST_LABEL = 28
_MOST_BOTS_WITH_FIGURES = 20


def image_format(path: str) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in (".png", ".svg", ".pdf"):
        raise InputError(printable(f"{path}: a heat map's name ends in .png, .svg or .pdf"))
    return suffix[1:]


def win_rate_grid(result: dict[str, Any]) -> Array:
    """Row against column, in the order of the ratings; NaN on the diagonal."""
    place = {row["bot"]: index for index, row in enumerate(result["ratings"])}
    grid = np.full((len(place), len(place)), np.nan)
    for match in result["matches"]:
        first, second = (place[name] for name in match["bots"])
        grid[first, second], grid[second, first] = match["win_rate"], 1 - match["win_rate"]
    return grid


def check_heat_map(path: str | None, force: bool) -> None:
    """Before the games are played."""
    if path is not None:
        image_format(path)
        check_free(path, force=force)
    elif force:
        raise InputError("--force needs --heat-map FILE")


def write_heat_map(path: str, result: dict[str, Any], force: bool = False) -> None:
    """Of an arena."""
    title = f"{result['game']}: row against column\n{result['games']:,} games a pair"
    ratings = [f" ({row['rating']:+.0f})" for row in result["ratings"]]
    draw_grid(path, win_rate_grid(result), [row["bot"] for row in result["ratings"]], title, ratings, force)


def draw_grid(
    path: str, rates: Array, names: Sequence[str], title: str, notes: Sequence[str] = (), force: bool = False
) -> None:
    """`notes` follow the rows' names."""
    from matplotlib.figure import Figure  # Slow to load, and needed only here.

    grid, labels = 100 * rates, list(map(_label, names))
    side = min(3.5 + 0.55 * len(labels), 16)
    figure = Figure(figsize=(side + 2.5, side), dpi=120, layout="constrained")
    axes = figure.subplots()
    image = axes.imshow(grid, cmap="RdBu", vmin=0, vmax=100)
    rated = [label + note for label, note in zip_longest(labels, notes, fillvalue="")]
    axes.set_yticks(range(len(labels)), rated, parse_math=False)
    axes.set_xticks(
        range(len(labels)), labels, rotation=35, ha="right", rotation_mode="anchor", parse_math=False
    )
    axes.set_title(title, parse_math=False)
    figure.colorbar(image, label="win rate (%)", shrink=0.8)
    if len(labels) <= _MOST_BOTS_WITH_FIGURES:
        for row, column in np.argwhere(~np.isnan(grid)):
            ink = "white" if abs(grid[row, column] - 50) > 28 else "black"
            axes.text(column, row, f"{grid[row, column]:.1f}", ha="center", va="center", color=ink, size=9)
    picture = io.BytesIO()
    figure.savefig(picture, format=image_format(path))
    write_new(path, picture.getvalue(), force=force)


def _label(name: str) -> str:
    name = name.removesuffix(".safetensors")
    return name if len(name) <= _LONGEST_LABEL else "..." + name[3 - _LONGEST_LABEL :]
