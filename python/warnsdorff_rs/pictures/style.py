"""The colours and measures that all pictures share."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from ..arguments import Pair

LIGHT_SQUARE = "#f7f4ec"
DARK_SQUARE = "#e2dccb"
INK = "#26292e"
DEAD = "#d1283a"
UNVISITED_SQUARE = "#f6c3c3"
TOURING = "#9fd3e8"
NOT_JUDGED = "#c2c2c2"
# From the first move to the last. It grows lighter, so it also reads in greyscale, and has no red.
PATH_COLOURS = ["#33207a", "#2a62ad", "#12939a", "#54ad54", "#e0ae12"]

LONGEST_NUMBERED_SIDE = 16
LONGEST_TRACED_SIDE = 100


def rgb(colour: str) -> list[int]:
    return list(bytes.fromhex(colour[1:]))


def path_colours(fractions: ArrayLike) -> NDArray[np.uint8]:
    """Red, green and blue, along a last axis, for places from 0 to 1 along the path."""
    stops, places = np.array([*map(rgb, PATH_COLOURS)]), np.linspace(0, 1, len(PATH_COLOURS))
    channels = [np.interp(np.asarray(fractions, float), places, channel) for channel in stops.T]
    return np.stack(channels, axis=-1).round().astype(np.uint8)


def line_width(shape: Pair) -> float:
    """In squares. Smaller squares need a line that is thicker in proportion."""
    return 0.06 if max(shape) <= LONGEST_NUMBERED_SIDE else min(0.25, 0.06 + max(shape) / 500)


def dark_squares(shape: Pair) -> NDArray[np.bool_]:
    """a1 is dark, as on a chessboard."""
    rows, cols = np.indices(shape)
    dark: NDArray[np.bool_] = (shape[0] - 1 - rows + cols) % 2 == 0
    return dark


def pooled(cells: NDArray[np.integer], longest: int, pool: np.ufunc) -> NDArray[np.integer]:
    """At most `longest` cells a side. Pooling, unlike sampling, keeps a lone dead square in sight."""
    down, across = (np.arange(0, side, math.ceil(side / longest)) for side in cells.shape)
    bands = np.split(cells, down[1:])
    return np.stack([pool.reduceat(pool.reduce(band, axis=0), across) for band in bands])


def ticks(shape: Pair) -> tuple[dict[int, str], dict[int, str]]:
    """Labels by row and by column: chess names up to z, and otherwise round numbers from 0."""
    rows, cols = shape
    if max(shape) <= 26:
        files = {col: _core.square_name(shape, (rows - 1, col))[:-1] for col in range(cols)}
        return {row: _core.square_name(shape, (row, 0))[1:] for row in range(rows)}, files
    step = next(
        step for power in range(10) for unit in (1, 2, 5) if 8 * (step := unit * 10**power) >= max(shape)
    )
    return {row: str(row) for row in range(0, rows, step)}, {col: str(col) for col in range(0, cols, step)}


def squash(shape: Pair) -> float:
    """Height over width of one square: 1, unless that would leave a long strip too thin to see."""
    ratio = shape[0] / shape[1]
    return 1 if max(shape) <= LONGEST_TRACED_SIDE else min(max(ratio, 1 / 10), 10) / ratio
