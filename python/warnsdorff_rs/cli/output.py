"""Where a command's answers go: the screen, as text or JSON, and any `-o` file."""

from __future__ import annotations

import csv
import io
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import BinaryIO

from .. import files
from ..arguments import Pair
from ..records import record
from ..results import Result, Walk

_LISTS = (".txt", ".json", ".csv")


class Output:
    """Checks the file's name before the job runs, so that no long run ends in a typing mistake.

    With `kind`, the file gets the one result, in that kind's own formats. Without, it gets a line or
    a row for each answer. It is only put in place when the command ends well.
    """

    def __init__(
        self, options: Namespace, kind: type[Result] | None = None, shape: Pair | None = None
    ) -> None:
        self._as_json, self._path, self._kind = options.json, options.output, kind
        self._extension = ""
        self._pending = io.BytesIO()
        if self._path is not None:
            self._extension = files.extension_among(
                self._path, _LISTS if kind is None else files.FORMATS[kind]
            )
            if kind is Walk and shape is not None:
                files.check_walk_size(shape, self._extension)
            if self._extension == ".png" or (self._extension == ".svg" and kind is not Walk):
                from ..pictures import plot  # noqa: F401
            files.check_writable(self._path)

    def __enter__(self) -> Output:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if error_type is None and self._path is not None and self._pending.tell():
            with files.replacing(self._path) as file:
                file.write(self._pending.getbuffer())

    def result(
        self, result: Result, text: str, fields: Callable[[], dict[str, object]] | None = None
    ) -> None:
        if self._kind is not None and self._path is not None:
            files.save(result, self._path)
        self.answer(text, fields or (lambda: record(result)), is_saved=self._kind is not None)

    def answer(self, text: str, fields: Callable[[], dict[str, object]], *, is_saved: bool = False) -> None:
        """`fields` is called only if it is needed, since it may be huge."""
        _write(sys.stdout.buffer, ".json" if self._as_json else ".txt", text, fields)
        sys.stdout.buffer.flush()
        if self._path is None or is_saved:
            return
        if self._kind is None:
            _write(self._pending, self._extension, text, fields)
        else:
            print(f"warnsdorff: there is no walk, so {self._path} was not written", file=sys.stderr)


def _write(file: BinaryIO, extension: str, text: str, fields: Callable[[], dict[str, object]]) -> None:
    if extension == ".json":
        file.writelines(files.json_line(fields()))
    elif extension == ".txt":
        file.write(f"{text}\n".encode(errors="replace"))
    else:
        row, lines = _flat(fields()), io.StringIO()
        csv.writer(lines, lineterminator="\n").writerows(
            [row.values()] if file.tell() else [row, row.values()]
        )
        file.write(lines.getvalue().encode())


def _flat(fields: dict[str, object]) -> dict[str, object]:
    """The fields that fit in a cell, with a board or a square as two."""
    pairs = {"shape": ("rows", "cols"), "start": ("start_row", "start_col")}
    walks = ("counterexample", "shortest_dead_end", "path")
    row: dict[str, object] = {}
    for key, value in fields.items():
        if key in pairs and isinstance(value, tuple | list):
            row |= zip(pairs[key], value, strict=True)
        elif key not in walks and not isinstance(value, tuple | list):
            row[key] = value
    return row
