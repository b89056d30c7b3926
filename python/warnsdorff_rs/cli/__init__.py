"""The `warnsdorff` command: `parser` -> `commands` -> `output`. Here, errors become exit codes."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Sequence

from .parser import build_parser

_BAD_USAGE = 2
_INTERRUPTED = 130
_BROKEN_PIPE = 141


def main(arguments: Sequence[str] | None = None) -> int:
    gc.freeze()  # or Python spends a tenth of a short command, at exit, on collecting NumPy's modules
    options = None
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115 (it is None when closed by the shell)
    try:
        options = build_parser().parse_args(arguments)
        is_yes = options.run(options)
        sys.stdout.flush()
        return 0 if is_yes else 1
    except BrokenPipeError:
        _drop_pending_output()
        return _BROKEN_PIPE
    except KeyboardInterrupt:
        print(f"\nwarnsdorff: interrupted.{_how_to_resume(options)}", file=sys.stderr)
        return _INTERRUPTED
    except Exception as error:  # whatever a library or a worker raises, one line and no traceback
        print(f"warnsdorff: error: {' '.join(str(error).split()) or type(error).__name__}", file=sys.stderr)
        _drop_pending_output()
        return _BAD_USAGE


def _drop_pending_output() -> None:
    """If standard output cannot be written, Python would try again at exit, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _how_to_resume(options: object) -> str:
    if not hasattr(options, "store"):
        return ""
    if options.store is None:
        return " Nothing was saved; add --store FILE to a run that you may want to resume."
    return f" The finished work is saved in {options.store}; run the same command again to resume."
