"""Boards, squares and sizes as they are typed on a command line."""

from __future__ import annotations

import re
from argparse import ArgumentTypeError
from collections.abc import Iterator
from dataclasses import dataclass

from .. import _core
from ..arguments import Pair

_BYTE_UNITS = {"": 1, "K": 10**3, "M": 10**6, "G": 10**9, "T": 10**12}


@dataclass(frozen=True)
class Boards:
    """One board, or a range of square ones."""

    largest: Pair
    sizes: range | None = None

    def __iter__(self) -> Iterator[Pair]:
        return iter([self.largest]) if self.sizes is None else ((n, n) for n in self.sizes)


def _shape(rows: int, cols: int) -> Pair:
    try:
        return _core.shape((rows, cols))
    except ValueError as error:
        raise ArgumentTypeError(str(error).removeprefix("board: ")) from None


def board(text: str) -> Pair:
    if not (match := re.fullmatch(r"(-?\d{1,30})(?:[xX×](-?\d{1,30}))?", text.strip())):
        raise ArgumentTypeError(f"{text!r} is not a board such as 8 or 8x10")
    return _shape(int(match[1]), int(match[2] or match[1]))


def boards(text: str) -> Boards:
    if ".." not in text:
        return Boards(board(text))
    if not (match := re.fullmatch(r"(\d{1,30})\.\.(\d{1,30})(?:\.\.(\d{1,30}))?", text.strip())):
        raise ArgumentTypeError(f"{text!r} is not a range such as 6..24 or 6..24..2")
    first, last, step = int(match[1]), int(match[2]), int(match[3] or 1)
    if first > last or step == 0:
        raise ArgumentTypeError(f"the range {text} is empty: it must go upward, in steps of at least 1")
    sizes = range(_shape(first, first)[0], last + 1, step)
    return Boards(_shape(sizes[-1], sizes[-1]), sizes)


def square(text: str) -> Pair | str:
    """`row,col`, or a name, which can only be checked against its board."""
    match = re.fullmatch(r"\(?\s*(-?\d{1,30})\s*,\s*(-?\d{1,30})\s*\)?", text.strip())
    return (int(match[1]), int(match[2])) if match else text


def orders(text: str) -> list[str]:
    return text.replace(",", " ").split()


def byte_count(text: str) -> int:
    if not (match := re.fullmatch(r"(\d{1,20}(?:\.\d+)?)\s*([KMGT]?)B?", text.strip().upper())):
        raise ArgumentTypeError(f"{text!r} is not a size such as 500MB or 8GB")
    return int(float(match[1]) * _BYTE_UNITS[match[2]])
