"""The commands, their options and their help."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from typing import Any, NoReturn

from .. import _core
from ..arguments import TIEBREAKS
from ..order import DEFAULT
from . import commands, values

_SQUARE = "a name such as e4, or ROW,COL from 0"
_OPTIONS: dict[str, dict[str, Any]] = {
    "board": {"type": values.board, "help": "8, or 8x10 for 8 rows and 10 columns"},
    "boards": {"type": values.boards, "metavar": "board", "help": "8, 8x10, or a range: 6..24, or 6..24..2"},
    "start": {"type": values.square, "nargs": "?", "help": _SQUARE},
    "--start": {
        "type": values.square,
        "dest": "start_option",
        "metavar": "SQUARE",
        "help": "the same, by name",
    },
    "--starts": {
        "type": values.square,
        "nargs": "+",
        "action": "extend",
        "metavar": "SQUARE",
        "help": "only these",
    },
    "--order": {"metavar": "DIGITS", "help": f"the moves in order of preference (default: {DEFAULT})"},
    "--orders": {
        "type": values.orders,
        "nargs": "+",
        "action": "extend",
        "metavar": "DIGITS",
        "help": "only these",
    },
    "--tiebreak": {
        "choices": TIEBREAKS,
        "default": "order",
        "help": "what acts between the degree and the order",
    },
    "--seed": {"type": int, "help": "for --tiebreak random"},
    "--closed": {"action": "store_true", "help": "end a knight's move from the start"},
    "--memory-limit": {"type": values.byte_count, "metavar": "SIZE", "help": "such as 8GB (default: 2GB)"},
    "--threads": {"type": int, "metavar": "N", "help": "default: one a core, or one a task on a cluster"},
    "--progress": {
        "action": argparse.BooleanOptionalAction,
        "help": "a bar in a terminal, unless turned off",
    },
    "--store": {"metavar": "FILE", "help": "save the run in this SQLite file as it goes, and resume from it"},
    "--scheduler": {"metavar": "ADDRESS", "help": "run on this Dask cluster, such as tcp://head:8786"},
    "file": {"nargs": "?", "default": "-", "help": "text or .npy (default: standard input)"},
    "--board": {"type": values.board, "help": "needed for a list of squares that does not fill its board"},
    "store_file": {"metavar": "store", "help": "a file made by --store"},
}
_FROM_A_SQUARE = "board start --start"
_LONG_RUN = "--starts --tiebreak --threads --progress --store --scheduler"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {' '.join(message.split())}\n")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="warnsdorff",
        description="Warnsdorff's rule for knight's tours: exact answers, fast.",
        epilog="examples:\n  warnsdorff walk 8 e4\n  warnsdorff search 6..24\n  warnsdorff solve --help\n\n"
        "exit status: 0 for yes, 1 for no, 2 for bad input or a limit, 130 for Ctrl-C",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"warnsdorff {_core.VERSION}")
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="command")

    def add(
        run: Callable[[argparse.Namespace], bool], name: str, summary: str, options: str, *examples: str
    ) -> None:
        epilog = "examples:" + "".join(f"\n  warnsdorff {name} {example}" for example in examples)
        command = subparsers.add_parser(
            name, help=summary, description=summary, epilog=epilog, formatter_class=parser.formatter_class
        )
        for option in options.split():
            command.add_argument(option, **_OPTIONS[option])
        command.add_argument("--json", action="store_true", help="print JSON, one line a result")
        command.add_argument(
            "-o", "--output", metavar="FILE", help="write .txt, .csv, .json, .npy, .svg or .png"
        )
        command.set_defaults(run=run)

    add(
        commands.walk,
        "walk",
        "follow the rule from one square (default: top left)",
        f"{_FROM_A_SQUARE} --order --tiebreak --seed",
        "8 e4",
        "8x10 0,2 --order 12345678 -o walk.svg",
    )
    add(
        commands.sweep,
        "verify",
        "does an order tour from every possible start?",
        f"boards --order --seed {_LONG_RUN}",
        "12",
        "6..24..2 --order 12385764",
    )
    add(
        commands.sweep,
        "survey",
        "from which starts does an order fail?",
        f"boards --order --seed {_LONG_RUN}",
        "50 -o failures.png",
        "60 --tiebreak random --seed 1 --store runs.db",
    )
    add(
        commands.sweep,
        "search",
        "which orders tour from every possible start?",
        f"boards --orders {_LONG_RUN}",
        "6..12",
        "30 --tiebreak roth --starts a1 --json",
    )
    add(
        commands.sweep,
        "census",
        "count the dead ends of all orders from all starts",
        f"boards --orders {_LONG_RUN}",
        "8",
        "12 -o by-order.csv",
    )
    add(
        commands.trap,
        "trap",
        "find a walk that obeys the rule and dead-ends (default: all starts up to symmetry)",
        _FROM_A_SQUARE,
        "8 e4",
        "6",
    )
    add(
        commands.explore,
        "explore",
        "count the walks over every choice at every tie (default: all starts up to symmetry)",
        f"{_FROM_A_SQUARE} --memory-limit --threads --progress",
        "8 a1",
        "7 --memory-limit 8GB",
    )
    add(
        commands.solve,
        "solve",
        "construct a tour whenever one exists (default: from top left)",
        f"{_FROM_A_SQUARE} --closed",
        "100 e4 --closed",
        "3x1001 -o tour.txt",
    )
    add(
        commands.check,
        "check",
        "is this walk legal, is it a tour, and does it obey the rule?",
        "file --board",
        "tour.txt",
        "--board 3x1001 --json tour.txt",
    )
    add(commands.runs, "runs", "list the runs that a store holds", "store_file", "runs.db")
    return parser
