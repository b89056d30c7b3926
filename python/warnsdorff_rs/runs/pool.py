"""Feeding a run to someone else's executor."""

from __future__ import annotations

import functools
import pickle
import time
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait

import numpy as np
from numpy.typing import NDArray

import warnsdorff_rs

from .. import _core
from ..arguments import Pair
from .job import Chunk, Job, Tally
from .ledger import Ledger
from .progress import Progress

_TASK_SECONDS = 2.0
_SHORTEST_TASK_SECONDS = 0.1
_FIRST_TASK_MOVES = 20_000_000
_FEWEST_IN_FLIGHT = 4
_MOST_IN_FLIGHT = 1024
_POLL_SECONDS = 0.05


def run_task(version: str, task: bytes) -> tuple[Chunk, float]:
    """Runs on a worker, and changes nothing there, so running twice is harmless.

    Every release keeps this name and signature, so that a worker of any version can refuse.
    """
    if version != warnsdorff_rs.__version__:
        raise RuntimeError(
            f"a worker has warnsdorff-rs version {warnsdorff_rs.__version__} and the caller has {version}; "
            "install the same version everywhere"
        )
    job, units, threads, known_failures = pickle.loads(task)
    sweep, began = _plan(job), time.monotonic()
    end, horizon, *tally = sweep.run(units, 2 * _TASK_SECONDS, threads, known_failures, None)
    return Chunk(units[0], end, horizon, Tally(*tally)), time.monotonic() - began


@functools.lru_cache(maxsize=1)
def _plan(job: Job) -> _core.Sweep:
    return job.plan()


class _Pace:
    """Finds how large tasks should be and how many to keep in flight, which no executor tells."""

    def __init__(self, job: Job) -> None:
        self.in_flight = _FEWEST_IN_FLIGHT
        self._largest = self._smallest = max(1, _FIRST_TASK_MOVES // job.area)

    def size(self, remaining: int) -> int:
        # Tasks shrink toward the end, so that the workers finish together.
        return max(self._smallest, min(self._largest, remaining // (2 * self.in_flight)))

    def learn(self, units: int, seconds: float, turnaround: float) -> None:
        rate = units / max(seconds, 1e-6)
        self._largest = max(1, min(int(rate * _TASK_SECONDS), 8 * max(units, self._largest // 8)))
        self._smallest = max(1, min(int(rate * _SHORTEST_TASK_SECONDS), self._largest))
        # A task that waited for less time than it ran shows that the queue is nearly empty.
        change = 1 if turnaround < 2 * seconds else -1
        self.in_flight = min(max(self.in_flight + change, _FEWEST_IN_FLIGHT), _MOST_IN_FLIGHT)


def run_on(executor: Executor, job: Job, ledger: Ledger, threads: int, report: Progress) -> None:
    pace = _Pace(job)
    flying: dict[Future[tuple[Chunk, float]], tuple[Pair, float]] = {}
    try:
        while remaining := ledger.remaining:
            while len(flying) < pace.in_flight and (
                free := ledger.next_units(sorted(u for u, _ in flying.values()))
            ):
                units = (free[0], min(free[1], free[0] + pace.size(remaining)))
                known_failures: NDArray[np.int32] | None = ledger.by_order if job.kind == "search" else None
                task = pickle.dumps((job, units, threads, known_failures))
                flying[executor.submit(run_task, warnsdorff_rs.__version__, task)] = units, time.monotonic()
            wait(flying, _POLL_SECONDS, FIRST_COMPLETED)
            # Successes first, so that they are saved even if another task has failed.
            finished = [future for future in flying if future.done()]
            for future in sorted(
                finished, key=lambda future: future.cancelled() or future.exception() is not None
            ):
                (chunk, seconds), (_, submitted) = future.result(), flying.pop(future)
                pace.learn(chunk.end - chunk.first, seconds, time.monotonic() - submitted)
                ledger.add(chunk)
            report(ledger.units - ledger.remaining)
    finally:
        for future in flying:
            future.cancel()
