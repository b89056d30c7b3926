"""Results drawn with matplotlib."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arguments import Pair
from . import style

try:
    from matplotlib.axes import Axes
    from matplotlib.collections import LineCollection
    from matplotlib.colors import Colormap, LinearSegmentedColormap, ListedColormap
    from matplotlib.figure import Figure
    from matplotlib.image import AxesImage
    from matplotlib.patches import Circle, Patch
    from matplotlib.ticker import MaxNLocator
except ImportError as error:
    raise ImportError(
        'plots need matplotlib: pip install matplotlib, or install this package as "warnsdorff-rs[plot]"'
    ) from error

if TYPE_CHECKING:
    from ..results import Census, Survey, Walk

# Fewer cells than the axes have pixels, so that drawing drops none.
_LONGEST_SIDE_CELLS = 400
_LARGEST_SAMPLE = 10_000
_FIGURE: dict[str, Any] = {"figsize": (6.4, 6), "layout": "constrained"}
_PATH_COLOURS = LinearSegmentedColormap.from_list("path", style.PATH_COLOURS)
_HEAT_COLOURS = LinearSegmentedColormap.from_list("heat", ["#fff7ec", "#fdbb84", "#e34a33", "#6b0a18"])


def render(result: Walk | Survey | Census, file_format: str) -> bytes:
    """A picture file, made without pyplot, so that no window or global state is involved."""
    figure, content = Figure(**_FIGURE), io.BytesIO()
    result.plot(figure.add_subplot())
    figure.savefig(content, format=file_format, dpi=160, bbox_inches="tight")
    return content.getvalue()


def _axes(ax: object, shape: Pair, title: str) -> Axes:
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(**_FIGURE).add_subplot()
    if not isinstance(ax, Axes):
        raise TypeError(f"ax: must be a matplotlib Axes, not {type(ax).__name__}")
    row_labels, col_labels = style.ticks(shape)
    ax.set_yticks(list(row_labels), list(row_labels.values()))
    ax.set_xticks(list(col_labels), list(col_labels.values()))
    ax.tick_params(length=0 if len(col_labels) == shape[1] else 3, labelsize=9)
    ax.set_title(title, fontsize=10)
    return ax


def _show(ax: Axes, shape: Pair, cells: Any, colours: Colormap, low: float, high: float) -> AxesImage:
    extent = (-0.5, shape[1] - 0.5, shape[0] - 0.5, -0.5)
    return ax.imshow(
        cells,
        colours,
        vmin=low,
        vmax=high,
        extent=extent,
        aspect=style.squash(shape),
        interpolation="nearest",
    )


def _colour_bar(ax: Axes, image: AxesImage, label: str) -> None:
    ax.figure.colorbar(
        image, ax.inset_axes((1.03, 0, 0.04, 1)), label=label, ticks=MaxNLocator("auto", integer=True)
    )


def _legend(ax: Axes, colours: dict[str, str]) -> None:
    handles = [Patch(facecolor=colour, label=label) for label, colour in colours.items()]
    placing: dict[str, Any] = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "borderaxespad": 2}
    ax.legend(handles=handles, ncols=len(handles), frameon=False, fontsize=9, **placing)


def plot_walk(walk: Walk, ax: Axes | None) -> Axes:
    ax, shape = _axes(ax, walk.shape, walk._headline), walk.shape
    if max(shape) > style.LONGEST_TRACED_SIDE:
        numbers = np.ma.masked_equal(style.pooled(walk.grid, _LONGEST_SIDE_CELLS, np.minimum), 0)
        colours = _PATH_COLOURS.with_extremes(bad=style.DEAD)
        _colour_bar(ax, _show(ax, shape, numbers, colours, 1, max(2, walk.length)), "move number")
        if not walk.complete:
            _legend(ax, {"unvisited": style.DEAD})
        return ax

    squares = ListedColormap([style.LIGHT_SQUARE, style.DARK_SQUARE, style.UNVISITED_SQUARE])
    _show(ax, shape, np.where(walk.grid == 0, 2, style.dark_squares(shape)), squares, 0, 2)
    # About how many points wide a square is, so that marks suit a small subplot too.
    size = 72 / ax.figure.dpi * min(ax.bbox.width / shape[1], ax.bbox.height / shape[0])
    points, colours_by_move = walk.path[:, ::-1], style.path_colours(np.linspace(0, 1, walk.length)) / 255
    moves, weight = list(np.stack([points[:-1], points[1:]], axis=1)), style.line_width(shape) * size
    ax.add_collection(LineCollection(moves, colors=colours_by_move, linewidths=weight), autolim=False)
    if walk.closed:
        ax.plot(*points[[-1, 0]].T, ":", color=style.INK, linewidth=weight)
    unvisited = np.argwhere(walk.grid == 0)[:, ::-1]
    ax.plot(*unvisited.T, "x", color=style.DEAD, markersize=0.4 * size, markeredgewidth=0.08 * size)
    is_numbered, ends = max(shape) <= style.LONGEST_NUMBERED_SIDE, (0, walk.length - 1)
    for place in range(walk.length) if is_numbered else ends:
        (x, y), colour = points[place].tolist(), tuple(colours_by_move[place])
        radius, edge = (0.28, colour) if is_numbered else (0.3 + max(shape) / 200, style.INK)
        fill = colour if place in ends else "white"
        ax.add_artist(
            Circle((x, y), radius, facecolor=fill, edgecolor=edge, linewidth=0.8 * weight, zorder=3)
        )
        if is_numbered:
            font = {
                "fontsize": size * (0.3 if walk.length < 100 else 0.24),
                "color": style.INK if place else "white",
            }
            ax.text(x, y, str(place + 1), font, ha="center", va="center_baseline")
    return ax


def plot_survey(survey: Survey, ax: Axes | None) -> Axes:
    ax = _axes(ax, survey.shape, survey._summary.replace(": a", "\nA"))
    colours = {"not judged": style.NOT_JUDGED, "tour": style.TOURING, "dead end": style.DEAD}
    states = survey.judged * (1 + (survey.lengths < survey.lengths.size).astype(np.int8))
    # A few starts on a large board are enlarged. Many are blended, since pooling would overstate failure.
    is_sample = survey.judged_count <= _LARGEST_SAMPLE
    cells = style.pooled(states, _LONGEST_SIDE_CELLS, np.maximum) if is_sample else states
    image = _show(ax, survey.shape, cells, ListedColormap(list(colours.values())), 0, 2)
    if max(cells.shape) > _LONGEST_SIDE_CELLS:
        image.set(interpolation="hanning", interpolation_stage="rgba")
    if survey.judged.all():
        del colours["not judged"]
    _legend(ax, colours)
    return ax


def plot_census(census: Census, ax: Axes | None) -> Axes:
    ax = _axes(ax, census.shape, census._summary.replace(": a", "\nA"))
    counts = np.where(census.judged, census.failures_by_start, -1)
    cells = np.ma.masked_less(style.pooled(counts, _LONGEST_SIDE_CELLS, np.maximum), 0)
    colours = _HEAT_COLOURS.with_extremes(bad=style.NOT_JUDGED)
    image = _show(ax, census.shape, cells, colours, cells.min(), max(cells.max(), cells.min() + 1))
    _colour_bar(ax, image, f"failing orders, of {len(census.orders)}")
    if not census.judged.all():
        _legend(ax, {"not judged": style.NOT_JUDGED})
    return ax
