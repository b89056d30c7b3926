"""The one way in which `verify`, `survey`, `search` and `census` are run."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING

from .. import _core
from ..arguments import Pair, file_path, thread_count
from .job import Chunk, Job, Tally
from .ledger import Ledger
from .progress import Progress

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Chunks start short, so that a run which is killed again and again still gets somewhere.
_FIRST_CHUNK_SECONDS = 0.1
_CHUNK_SECONDS = 2.0


def run(
    job: Job,
    threads: object = None,
    progress: object = None,
    store: object = None,
    executor: Executor | None = None,
) -> Tally:
    threads, path = thread_count(threads), None if store is None else file_path(store, "store")
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise TypeError(f"executor: must be a concurrent.futures.Executor, not {type(executor).__name__}")
    sweep = job.plan()
    with Progress(progress, job.kind, sweep.units) as report:
        if path is None and executor is None:
            report(0)
            return Tally(*sweep.run((0, sweep.units), None, threads, None, report)[2:])
        with ExitStack() as stack:
            ledger = Ledger(sweep.units)
            if path is not None:
                from .store import Store, StoredLedger

                ledger = StoredLedger(stack.enter_context(Store(path)), job, sweep.units)
            report(ledger.units - ledger.remaining)
            if executor is None:
                _run_here(sweep, ledger, threads, report)
            else:
                from .pool import run_on

                run_on(executor, job, ledger, threads or 1, report)
            return ledger.tally()


def _run_here(sweep: _core.Sweep, ledger: Ledger, threads: int | None, report: Progress) -> None:
    def reporter(units: Pair) -> Callable[[int], None]:
        done_before = ledger.units - ledger.remaining
        return lambda position: report(done_before + position - units[0])

    seconds = _FIRST_CHUNK_SECONDS
    while units := ledger.next_units():
        end, horizon, *tally = sweep.run(units, seconds, threads, ledger.by_order, reporter(units))
        ledger.add(Chunk(units[0], end, horizon, Tally(*tally)))
        report(ledger.units - ledger.remaining)
        seconds = min(2 * seconds, _CHUNK_SECONDS)
