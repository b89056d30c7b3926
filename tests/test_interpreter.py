"""The interpreter lives: Ctrl-C, fork, threads, extreme shapes and too little memory."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import warnsdorff_rs as w

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals or fork")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS")


@posix_only
@pytest.mark.parametrize(
    "call",
    [
        "while True: w.walk(20000, tiebreak='roth')",
        "w.survey(2000)",
        "w.census(300, threads=1)",
        "w.search(1000, tiebreak='roth')",
        "w.explore(10, (4, 4), memory_limit=10**10)",
    ],
)
def test_ctrl_c_reaches_into_a_long_call(python, call):
    # Each call would run far longer than this test may. The benchmark measures the delay.
    program = f"""
import os, signal, threading, time
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    {call}
except KeyboardInterrupt:
    print(w.prov(8))
"""
    assert python(program) == "yes"


@posix_only
def test_it_works_after_fork(python):
    program = """
import multiprocessing, warnings
warnings.simplefilter("ignore", DeprecationWarning)
expected = w.survey(60, threads=2)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(w.survey, [60, 60]) == [expected, expected])
"""
    assert python(program) == "True"


def test_exit_while_a_daemon_thread_is_inside_a_call(python):
    program = "import threading, time; threading.Thread(target=w.census, args=(300,), daemon=True).start()"
    assert python(f"{program}; time.sleep(0.2); print('bye')") == "bye"


def test_concurrent_callers():
    calls = [lambda: w.survey(40), lambda: w.search(12), lambda: w.walk(500), lambda: w.explore(8, "c3")] * 4
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda call: call(), calls)) == [call() for call in calls]


def test_far_too_many_threads():
    assert w.survey(70, threads=10000) == w.survey(70, threads=1)
    assert w.search(14, threads=10000) == w.search(14, threads=1)


def test_short_walks_on_a_long_board_do_not_each_pay_for_all_of_it():
    assert (w.survey((1, 10**6)).lengths == 1).all()
    assert w.walk((1, 10**8), (0, 5)).length == 1


@linux_only
@pytest.mark.parametrize(
    "call",
    [
        "w.walk(46340)",
        "w.walk((2, 10**9))",
        "w.verify(46340)",
        "w.search(46340)",
        "w.solve(46340)",
        "w.possible_starts(46340)",
        "w.walk(9000).path",
        "w.Walk.from_path(46340, ['a1']).grid",
        "w.explore(10, (4, 4), memory_limit=10**10, threads=1)",
        "w.Walk.parse(',' * 10**8)",
    ],
)
def test_too_little_memory(python, call):
    program = f"""
import resource
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 300_000_000,) * 2)
try:
    {call}
except MemoryError:
    print(w.prov(8))
"""
    assert python(program) == "yes"


@linux_only
def test_lanes_and_threads_shrink_to_the_memory_that_there_is(python):
    program = """
import resource
starts = [(row, 7) for row in range(6)]
expected = [w.walk(4000, start).length for start in starts]
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 60_000_000,) * 2)
survey = w.survey(4000, starts=starts, threads=2)
print(survey._lengths.tolist() == expected)
"""
    assert python(program) == "True"
