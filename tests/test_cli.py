import csv
import json
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import warnsdorff_rs as w
from warnsdorff_rs.cli import main

COMMAND = [sys.executable, "-m", "warnsdorff_rs"]
PASTED = Path(__file__).parent / "data" / "pasted"


@pytest.fixture
def cli(capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        try:
            status = main([*line.split(), *map(str, more)])
        except SystemExit as stop:
            status = stop.code
        return status, *capfd.readouterr()

    return run


@pytest.mark.parametrize(
    ("line", "status", "text"),
    [
        ("walk 8 e4", 0, "Open tour of 8x8, from (4, 4)"),
        ("walk 8x10 --start 1,2", 0, "of 8x10, from (1, 2)"),
        ("walk 6 2,2 --order 76543218", 1, "does exist, and `warnsdorff solve 6x6 2,2` finds one"),
        ("walk 5 0,1", 1, "No tour begins at (0, 1)"),
        ("verify 12", 0, "yes, a tour from each of 144"),
        ("verify 16", 1, "after 248 of 256 squares, from (13, 5)"),
        ("verify 14..16..2", 0, "16x16, order 12846375: no"),
        ("survey 8 --order 12345678", 0, "Failing starts: (5, 4)"),
        ("survey 8 --tiebreak random --seed 4 --starts a1 b2 --threads 2 --no-progress", 0, "of 2 judged"),
        ("search 8", 0, "7376 of 40320"),
        ("search 5", 1, "0 of 40320"),
        ("search 8 --orders 12345678,12846375 43218765", 0, "1 of 3 orders"),
        ("census 8", 0, "78832 of 2580480"),
        ("trap 8 e4", 0, "Dead end on 8x8"),
        ("trap 6 a1", 1, "No trap"),
        ("trap 6", 0, "from (2, 2)"),
        ("explore 8 a1 --memory-limit 100MB", 0, "137300 tours"),
        ("solve 100 e4 --closed", 0, "Closed tour of 100x100"),
        ("solve 9 --closed", 1, "Schwenk"),
    ],
)
def test_answers_as_text_and_as_json(cli, line, status, text):
    found, printed, errors = cli(line)
    assert (found, errors) == (status, "")
    assert text in printed
    found, printed, _ = cli(line, "--json")
    assert found == status
    assert all("shape" in json.loads(row) for row in printed.splitlines())


def test_ranges_and_all_starts(cli):
    rows = [json.loads(row) for row in cli("search 6..12..2 --json")[1].splitlines()]
    assert [(row["shape"][0], row["count"]) for row in rows] == [
        (6, 25088),
        (8, 7376),
        (10, 12368),
        (12, 11136),
    ]
    assert [len(cli(line)[1].splitlines()) for line in ("explore 7", "explore 5x6", "trap 8")] == [10, 9, 10]
    assert cli("search 5..7 -o counts.csv")[0] == cli("trap 6 -o traps.csv")[0] == 0
    with open("counts.csv") as counts, open("traps.csv") as traps:
        assert [(row["rows"], row["count"]) for row in csv.DictReader(counts)][1:] == [
            ("6", "25088"),
            ("7", "168"),
        ]
        assert len({len(row) for row in csv.reader(traps)}) == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "required"),
        ("walk", "required"),
        ("walk 0", "at least 1"),
        ("walk 8.5", "not a board"),
        ("walk 6..8", "not a board"),
        ("walk 46341", "past the limit"),
        ("walk 8 z9", "off the 8x8 board"),
        ("walk 8 a1 --start b2", "once"),
        ("walk 8 --order 11223344", "repeated"),
        ("walk 8 --seed 3", "seed"),
        ("search 9..6", "empty"),
        ("search 6..99999", "past the limit"),
        ("survey 8 --threads 0", "threads"),
        ("explore 20 a1", "memory limit"),
        ("survey 5000 -o result.pdf", "extension"),
        ("survey 5000 -o no/folder.txt", "cannot write no/folder.txt"),
        ("solve 9000 -o tour.txt", "past the limit"),
        ("check missing.txt", "No such file"),
        ("runs missing.db", "No such file"),
    ],
)
def test_bad_usage_is_one_line(cli, tmp_path, line, cause):
    status, printed, errors = cli(line)
    assert (status, printed, len(errors.splitlines())) == (2, "", 1)
    assert cause in errors
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "status", "text"),
    [
        ("grid.txt", 0, "Open tour of 5x6"),
        ("grid-from-zero.txt", 0, "counting from 0"),
        ("dead-end-dots.txt", 1, "It obeys Warnsdorff's rule, and is made by"),
        ("bad-step.txt", 1, "Not a legal walk: 10 to 11"),
        ("ambiguous-one-line.txt", 2, "ambiguous"),
    ],
)
def test_check(cli, name, status, text):
    found, printed, errors = cli("check", PASTED / name)
    assert found == status
    assert text in printed + errors


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_check_reads_what_walk_prints(options):
    walk = subprocess.run([*COMMAND, "walk", "16", "13,5", *options], capture_output=True).stdout
    report = json.loads(subprocess.run([*COMMAND, "check", "--json"], input=walk, capture_output=True).stdout)
    assert (report["legal"], report["length"], report["outcome"], report["obeys_rule"]) == (
        True,
        248,
        "stuck",
        True,
    )
    assert "12846375" in report["explaining_orders"]


def test_files_by_extension(cli):
    signatures = {
        "svg": b"<svg",
        "png": b"\x89PNG",
        "npy": b"\x93NUMPY",
        "json": b'{"shape"',
        "csv": b",",
        "txt": b"8",
    }
    for job in ("walk", "solve", "survey", "census"):
        for extension, signature in signatures.items():
            assert cli(f"{job} 8 -o {job}.{extension}")[0] == 0
            assert signature in Path(f"{job}.{extension}").read_bytes()[:400]
    assert w.load("walk.csv") == w.walk(8)
    assert np.array_equal(np.load("census.npy"), w.census(8).failures_by_start)
    assert np.array_equal(np.loadtxt("solve.txt"), w.solve(8).grid)
    assert cli("solve 3 -o walk.txt")[0] == 1
    assert w.load("walk.txt") == w.walk(8)


def test_listing_a_store(cli):
    cli("search 6..7 --tiebreak roth --starts a1 --store runs.db")
    assert cli("runs runs.db")[1].splitlines() == [
        f"search {n}x{n}, tiebreak roth, 1 start: finished" for n in (6, 7)
    ]


@pytest.mark.parametrize(
    "command", ["walk", "verify", "survey", "search", "census", "trap", "explore", "solve", "check", "runs"]
)
def test_help_has_examples(cli, command):
    assert f"examples:\n  warnsdorff {command} " in cli(f"{command} --help")[1]


def test_start_up_is_light():
    imports = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "--help"], capture_output=True, text=True
    )
    assert "warnsdorff_rs.cli" in imports.stderr
    assert not any(
        heavy in imports.stderr for heavy in ("matplotlib", "dask", "distributed", "tqdm", "sqlite3")
    )


def test_the_installed_command():
    command = Path(sys.executable).with_name("warnsdorff")
    assert subprocess.check_output([command, "--version"], text=True) == f"warnsdorff {w.__version__}\n"


def test_a_closed_pipe_is_quiet():
    with subprocess.Popen(
        [*COMMAND, "solve", "999", "--json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_says_how_to_resume(tmp_path):
    command = [*COMMAND, "survey", "8..2008..2000", "--store", tmp_path / "runs.db"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **pipes
    ) as process:
        assert process.stdout.readline().startswith("8x8")  # flushed, though the next takes hours
        process.send_signal(signal.SIGINT)
        errors = process.communicate()[1]
    assert process.returncode == 130
    assert "run the same command again to resume" in errors
    assert "Traceback" not in errors
