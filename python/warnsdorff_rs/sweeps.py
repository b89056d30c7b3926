"""Calls about many starts: one order or all, to the first failure or in full.

They share these keywords, of which only the first two can change a result:

- `starts`: the squares to try, as a list or a mask. By default, all.
- `tiebreak`: `"order"`, `"pohl"`, `"roth"` or, for one order, `"random"` with its `seed`.
- `threads`: by default one a core, or one a task under an executor.
- `progress`: `False` for silence, or a callable that gets `(done, total)`.
- `store`: a SQLite file in which the run is saved as it goes, and from which it resumes.
- `executor`: a `concurrent.futures.Executor` to spread the run over.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, SupportsIndex

from .arguments import BoardLike, FilePath, Tiebreak
from .order import OrderLike
from .results import Census, Search, Survey, Verdict
from .runs import Job, run
from .runs.job import StartsLike
from .runs.progress import ProgressLike

if TYPE_CHECKING:
    from collections.abc import Iterable
    from concurrent.futures import Executor


def verify(
    board: BoardLike,
    order: OrderLike | None = None,
    *,
    starts: StartsLike | None = None,
    tiebreak: Tiebreak = "order",
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    progress: ProgressLike = None,
    store: FilePath | None = None,
    executor: Executor | None = None,
) -> Verdict:
    """Whether `order` tours from every possible start. Stops at the first that fails."""
    job = Job.for_one_order("verify", board, order, starts, tiebreak, seed, is_stored=store is not None)
    return Verdict.from_tally(job, run(job, threads, progress, store, executor))


def survey(
    board: BoardLike,
    order: OrderLike | None = None,
    *,
    starts: StartsLike | None = None,
    tiebreak: Tiebreak = "order",
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    progress: ProgressLike = None,
    store: FilePath | None = None,
    executor: Executor | None = None,
) -> Survey:
    """How far `order` gets from every start."""
    job = Job.for_one_order("survey", board, order, starts, tiebreak, seed, is_stored=store is not None)
    return Survey.from_tally(job, run(job, threads, progress, store, executor))


def search(
    board: BoardLike,
    orders: Iterable[OrderLike] | None = None,
    *,
    starts: StartsLike | None = None,
    tiebreak: Tiebreak = "order",
    threads: SupportsIndex | None = None,
    progress: ProgressLike = None,
    store: FilePath | None = None,
    executor: Executor | None = None,
) -> Search:
    """Which of `orders`, by default all 40320, tour from every possible start."""
    job = Job.for_many_orders("search", board, orders, starts, tiebreak)
    return Search.from_tally(job, run(job, threads, progress, store, executor))


def census(
    board: BoardLike,
    orders: Iterable[OrderLike] | None = None,
    *,
    starts: StartsLike | None = None,
    tiebreak: Tiebreak = "order",
    threads: SupportsIndex | None = None,
    progress: ProgressLike = None,
    store: FilePath | None = None,
    executor: Executor | None = None,
) -> Census:
    """How often each of `orders`, by default all 40320, fails, and from which starts."""
    job = Job.for_many_orders("census", board, orders, starts, tiebreak)
    return Census.from_tally(job, run(job, threads, progress, store, executor))
