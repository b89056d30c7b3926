"""Time each job beside its baseline, check that the answers agree, and print a Markdown table.

python benchmarks/run.py [--rounds N] [GROUP ...]
"""

from __future__ import annotations

import argparse
import json
import operator
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import warnsdorff_rs as w

HERE = Path(__file__).resolve().parent
YARDSTICK = HERE / "build" / "yardstick"
DEFAULT = str(w.Order())

Timed = tuple[float, Any]  # seconds, and the answer
Shape = tuple[int, int]


@dataclass
class Row:
    name: str
    baseline: Callable[[], Timed]
    ours: Callable[[], Timed]
    agree: Callable[[Any, Any], bool]
    required: float
    goal: float | None = None


def yardstick(job: str, shape: Shape, tiebreak: str = "order", *more: object) -> Callable[[], Timed]:
    def run() -> Timed:
        command = [str(part) for part in (YARDSTICK, job, *shape, tiebreak, *more)]
        answer = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        return answer["seconds"], answer

    return run


def timed(call: Callable[..., Any], *args: Any, **keywords: Any) -> Callable[[], Timed]:
    """As the yardstick times itself: the mean of as many repeats as fit in 0.2 s."""

    def run() -> Timed:
        repeats, batch, began = 0, 1, time.perf_counter()
        while (elapsed := time.perf_counter() - began) < 0.2:
            for _ in range(batch):
                answer = call(*args, **keywords)
            repeats += batch
            batch = 1 + repeats // 8
        return elapsed / repeats, answer

    return run


def label(job: str, shape: Shape, *details: str) -> str:
    return ", ".join([f"`{job}` {shape[0]}x{shape[1]}", *(d for d in details if d not in ("order", DEFAULT))])


def survey_row(shape: Shape, order: str, tiebreak: Any, required: float) -> Row:
    return Row(
        label("survey", shape, order, tiebreak),
        yardstick("survey", shape, tiebreak, order),
        timed(w.survey, shape, order, tiebreak=tiebreak, threads=1),
        lambda theirs, ours: theirs["lengths"] == ours.lengths.ravel().tolist(),
        required,
        5,
    )


def one_order() -> Iterator[Row]:
    def passes(theirs: Any, ours: Any) -> bool:
        return bool(ours) and min(theirs["lengths"]) == len(theirs["lengths"])

    for n, order in [(18, DEFAULT), (24, "12385764")]:
        baseline = yardstick("survey", (n, n), "order", order)
        yield Row(
            label("verify", (n, n), order), baseline, timed(w.verify, n, order, threads=1), passes, 3, 5
        )
    for shape, order in [((16, 16), DEFAULT), ((27, 38), "51867342"), ((40, 40), DEFAULT)]:
        yield survey_row(shape, order, "order", 3)
    for shape, order in [((64, 64), DEFAULT), ((131, 90), "43218765"), ((200, 200), DEFAULT)]:
        yield survey_row(shape, order, "order", 2.5)
    for tiebreak in ("roth", "pohl"):
        for n in (24, 100):
            yield survey_row((n, n), DEFAULT, tiebreak, 2.5)


def sweep_row(job: str, shape: Shape, tiebreak: Any, required: float, goal: float) -> Row:
    def agree(theirs: Any, ours: Any) -> bool:
        if job == "census":
            return theirs["failures"] == ours.total_failures
        return theirs["classes"] == [*map(str, ours.classes)] and theirs["orders"] == len(ours.orders)

    ours = timed(getattr(w, job), shape, tiebreak=tiebreak, threads=1)
    return Row(label(job, shape, tiebreak), yardstick(job, shape, tiebreak), ours, agree, required, goal)


def all_orders() -> Iterator[Row]:
    for job in ("search", "census"):
        yield sweep_row(job, (8, 8), "order", 20, 100)
        yield sweep_row(job, (12, 12), "order", 5, 15)
    for shape in [(20, 20), (31, 31), (50, 50), (60, 83), (200, 200)]:
        yield sweep_row("search", shape, "order", 3, 8)


def roth() -> Iterator[Row]:
    for n in (24, 25, 35, 36):
        yield sweep_row("search", (n, n), "roth", *((40, 250) if n % 2 else (150, 1000)))


def single() -> Iterator[Row]:
    def same_length(theirs: Any, ours: w.Walk) -> bool:
        return bool(theirs["length"] == ours.length)

    def per_square(measure: Callable[[], Timed], area: int) -> Timed:
        seconds, answer = measure()
        return seconds * area / answer["length"], answer

    def baseline(n: int, order: str = DEFAULT) -> Callable[[], Timed]:
        return yardstick("walk", (n, n), "order", order, 0, 0)

    yield Row(label("walk", (8, 8)), baseline(8), timed(w.walk, 8), same_length, 1 / 8, 1 / 2)
    for n, order in [(1000, DEFAULT), (1500, "43218765"), (2500, "51867342"), (4000, DEFAULT)]:
        yield Row(
            label("walk", (n, n), order),
            baseline(n, order),
            timed(w.walk, n, order=order),
            same_length,
            1.5,
            3,
        )
    for n in (1000, 2001, 4000):
        yield Row(
            label("solve", (n, n), "square for square against `walk`"),
            partial(per_square, baseline(n), n * n),
            timed(w.solve, n, (n // 3, n // 3)),
            lambda _, ours: w.Walk.from_grid(ours.grid).complete,
            2,
            8,
        )


def threads() -> Iterator[Row]:
    jobs: list[tuple[str, int, str]] = [
        ("survey", 100, "order"),
        ("search", 20, "order"),
        ("search", 100, "order"),
        ("census", 20, "order"),
        ("census", 60, "roth"),
    ]
    for job, n, tiebreak in jobs:
        one, two = (timed(getattr(w, job), n, tiebreak=tiebreak, threads=count) for count in (1, 2))
        yield Row(label(job, (n, n), tiebreak, "two threads against one"), one, two, operator.eq, 1.8, 1.95)
    for n, tiebreak in [(500, "roth"), (200, "pohl")]:
        one, two = (timed(w.search, n, starts=[(3, 5)], tiebreak=tiebreak, threads=count) for count in (1, 2))
        name = label("search", (n, n), tiebreak, "from one start, two threads against one")
        yield Row(name, one, two, operator.eq, 1.8, 1.95)


def ties() -> Iterator[Row]:
    yield Row(
        "`explore` 10x10 from a corner, two threads, against `survey` 200x200",
        yardstick("survey", (200, 200), "order", DEFAULT),
        timed(w.explore, 10, (0, 0), threads=2),
        # Olsen and Babicheva 2024
        lambda _, ours: (ours.tours, ours.dead_ends) == (1_980_656_188, 75_202_530),
        1,
    )


def long_runs() -> Iterator[Row]:
    from distributed import Client

    def stored() -> w.Survey:
        with tempfile.TemporaryDirectory(dir=YARDSTICK.parent) as folder:
            return w.survey(336, threads=1, store=Path(folder, "runs.db"))

    def on_dask() -> Timed:
        with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
            return timed(w.survey, 336, executor=client.get_executor())()

    plain = timed(w.survey, 336, threads=1)
    yield Row("`survey` 336x336 with a store, against none", plain, timed(stored), operator.eq, 0.97)
    yield Row("`survey` 336x336 on two Dask workers, against one thread", plain, on_dask, operator.eq, 1.7)


def files() -> Iterator[Row]:
    def cli(*arguments: object) -> str:
        command = [sys.executable, "-m", "warnsdorff_rs", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, check=True, text=True).stdout

    grid = w.solve(2000).grid
    with tempfile.TemporaryDirectory(dir=YARDSTICK.parent) as folder:
        theirs, ours = Path(folder, "numpy.txt"), Path(folder, "tour.txt")
        yield Row(
            "`warnsdorff solve 2000 -o tour.txt`, against `numpy.savetxt`",
            timed(np.savetxt, theirs, grid, fmt="%7d"),
            timed(cli, "solve", 2000, "-o", ours),
            lambda *_: theirs.read_bytes() == ours.read_bytes(),
            1,
        )
        yield Row(
            "`warnsdorff check tour.txt`, against `numpy.loadtxt`",
            timed(np.loadtxt, ours, dtype=int),
            timed(cli, "check", ours),
            lambda loaded, report: np.array_equal(loaded, grid) and "tour of 2000x2000" in report,
            1 / 2,
        )


def peak_megabytes(statement: str) -> float:
    process = subprocess.Popen([sys.executable, "-c", f"import warnsdorff_rs as w; {statement}"])
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{statement} failed")
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def print_memory() -> None:
    print("| Call | Peak memory of the process | Limit |\n|---|---|---|")
    limits = {
        "walk(10000)": 300,
        "walk(10000, tiebreak='roth')": 300,
        "solve(10000)": 400,
        "search(1000, starts=[(0, 0)], tiebreak='roth')": None,
        "explore(10, (0, 0))": 2000,
    }
    for call, limit in limits.items():
        print(
            f"| `{call}` | {peak_megabytes(f'w.{call}'):.0f} MB | {f'{limit} MB' if limit else ''} |",
            flush=True,
        )
    print()


def interrupt_delay(call: str, after: float) -> float:
    timer = threading.Timer(after, os.kill, (os.getpid(), signal.SIGINT))
    began = time.perf_counter()
    timer.start()
    try:
        while True:
            eval(f"w.{call}")
    except KeyboardInterrupt:
        return time.perf_counter() - began - after


def print_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    print("| Call | Longest wait for Ctrl-C, of 6 |\n|---|---|")
    calls = ["walk(46340)", "solve(20000).grid", "survey(5000)", "census(1000)"]
    calls += ["search(1000, starts=[(0, 0)], tiebreak='roth')", "explore(11, (0, 0), memory_limit=8 * 10**9)"]
    for call in calls:
        delay = max(interrupt_delay(call, after) for after in (0.03, 0.2, 0.5, 1.1, 2.3, 7))
        print(f"| `{call}` | {duration(delay)} |", flush=True)
    print()


def duration(seconds: float) -> str:
    scale, unit = next(
        pair for pair in [(1, "s"), (1e-3, "ms"), (1e-6, "µs"), (0, "")] if seconds >= pair[0] / 2
    )
    return f"{seconds / scale:.3g} {unit}"


def print_row(row: Row, rounds: int) -> bool:
    """Each side's best round. The sides take turns, and a short job gets three times as many."""
    theirs, ours = [row.baseline()], [row.ours()]
    for _ in range((3 if ours[0][0] < 1 else 1) * rounds - 1):
        theirs += [row.baseline()] if theirs[0][0] < 5 or ours[0][0] > 5 else []
        ours.append(row.ours())
    if not row.agree(theirs[0][1], ours[0][1]):
        raise SystemExit(f"{row.name}: the answers differ")
    their_time, our_time = (min(seconds for seconds, _ in side) for side in (theirs, ours))
    ratio = their_time / our_time
    cells = [row.name, duration(their_time), duration(our_time), f"**{ratio:.{2 if ratio < 20 else 0}f}**"]
    cells += [f"{row.required:.3g}" + ("" if ratio >= row.required else " (missed)"), f"{row.goal or ''}"]
    print(f"| {' | '.join(cells)} |", flush=True)
    return ratio >= row.required


def main() -> int:
    # Memory is first, because a child's peak starts at its parent's.
    tables = {"memory": print_memory, "interrupts": print_interrupts}
    groups = {g.__name__: g for g in (one_order, all_orders, roth, single, threads, ties, long_runs, files)}
    names = [*tables, *groups]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"{', '.join(names)}; by default all")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    chosen = arguments.groups or names
    if unknown := set(chosen) - set(names):
        parser.error(f"no such group: {', '.join(unknown)}")
    YARDSTICK.parent.mkdir(exist_ok=True)
    subprocess.run([os.environ.get("CC", "cc"), "-O3", "-o", YARDSTICK, HERE / "yardstick.c"], check=True)
    for name in tables:
        if name in chosen:
            tables[name]()
    if set(chosen) & set(groups):
        print("| Job | Baseline | Ours | Ratio | Required | Goal |\n|---|---|---|---|---|---|")
    met = [print_row(row, arguments.rounds) for name in chosen if name in groups for row in groups[name]()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
