"""Calls about one start."""

from __future__ import annotations

from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _core
from .arguments import BoardLike, SquareLike, Tiebreak, flag, positive, seed_for, thread_count
from .order import OrderLike, as_order
from .results import TieTree, Walk
from .runs.progress import Progress, ProgressLike


def walk(
    board: BoardLike,
    start: SquareLike = (0, 0),
    order: OrderLike | None = None,
    *,
    tiebreak: Tiebreak = "order",
    seed: SupportsIndex | None = None,
) -> Walk:
    """Follow Warnsdorff's rule from `start` until no move is left.

    A dead end is a result, not an exception: see `Walk.complete` and `Walk.outcome`.
    """
    seed, order = seed_for(tiebreak, seed), as_order(order)
    path = _core.walk(board, start, order._rank, tiebreak, seed)
    return Walk(path, order if seed is None else None, tiebreak, seed)


def solve(board: BoardLike, start: SquareLike = (0, 0), *, closed: bool = False) -> Walk:
    """A tour from `start` whenever one exists; otherwise `NoTourError`, with the reason.

    The tour is constructed, in time linear in the area, and need not obey Warnsdorff's rule.
    """
    return Walk(_core.solve(board, start, flag(closed, "closed")))


def squirrel_cull(n: SupportsIndex) -> Walk:
    """The walk of Squirrel and Cull's order-switching schedule on the n x n board, for n >= 5."""
    return Walk(_core.squirrel_cull(_core.shape(n, "n")))


def possible_starts(board: BoardLike) -> NDArray[np.bool_]:
    """The rows x cols mask of the squares on which some tour begins."""
    shape = _core.shape(board)
    return _core.possible_starts(shape).reshape(shape)


def trap(board: BoardLike, start: SquareLike) -> Walk | None:
    """A walk from `start` that obeys the rule and dead-ends, or `None` if there is provably none."""
    path = _core.trap(board, start)
    return None if path is None else Walk(path)


def explore(
    board: BoardLike,
    start: SquareLike,
    *,
    memory_limit: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    progress: ProgressLike = None,
) -> TieTree:
    """Count the walks from `start` over every choice at every tie.

    The cost is exponential. Past `memory_limit` bytes, by default 2 GB, it raises `LimitError`.
    """
    shape = _core.shape(board)
    start, threads = _core.square(shape, start, "start"), thread_count(threads)
    limit = _core.DEFAULT_MEMORY_LIMIT if memory_limit is None else positive(memory_limit, "memory_limit")
    with Progress(progress, "explore", shape[0] * shape[1]) as report:
        report(0)
        tours, closed, dead_ends, probability, shortest = _core.explore(shape, start, limit, threads, report)
    return TieTree(shape, start, tours, closed, dead_ends, probability, shortest and Walk(shortest))
