"""Orders of preference among the eight moves, and sorted sequences of them."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from . import _core
from .arguments import IntegerArray, Pair

OrderLike: TypeAlias = "Order | str | SupportsIndex | Sequence[int] | Sequence[Sequence[int]] | IntegerArray"


@functools.total_ordering
class Order:
    """The matrix D: the eight knight moves, most preferred first.

    Give eight digits (`"12846375"` or `12846375`), a 2x8 matrix with the row increments above the
    column increments, or eight `(drow, dcol)` pairs. With nothing, it is the default order.
    """

    __slots__ = ("_rank",)
    _rank: int  # its place among all orders, sorted

    def __new__(cls, order: OrderLike | None = None) -> Order:
        return as_order(order)

    @classmethod
    def from_deltas(cls, *, drow: Sequence[int] | IntegerArray, dcol: Sequence[int] | IntegerArray) -> Order:
        """The order whose k-th move is `(drow[k], dcol[k])`."""
        return as_order([drow, dcol], "drow, dcol")

    @staticmethod
    def all() -> Orders:
        """All 40320 orders, sorted."""
        return Orders(np.arange(_core.ORDER_COUNT, dtype=np.uint16))

    @property
    def moves(self) -> tuple[Pair, ...]:
        """The eight `(drow, dcol)` pairs."""
        return tuple(_core.order_moves(self._rank))

    @property
    def matrix(self) -> NDArray[np.int64]:
        """The 2x8 matrix D."""
        return np.array(self.moves, dtype=np.int64).T.copy()

    def symmetries(self) -> Orders:
        """Its images under the eight symmetries of a square board, itself among them, sorted."""
        return Orders(np.array(sorted(_core.order_images(self._rank)), dtype=np.uint16))

    def canonical(self) -> Order:
        """The least of its eight images."""
        return _from_rank(min(_core.order_images(self._rank)))

    def __str__(self) -> str:
        return _core.order_digits(self._rank)

    def __repr__(self) -> str:
        return f"Order('{self}')"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __eq__(self, other: object) -> bool:
        return self._rank == other._rank if isinstance(other, Order) else NotImplemented

    def __lt__(self, other: Order) -> bool:
        return self._rank < other._rank if isinstance(other, Order) else NotImplemented

    def __hash__(self) -> int:
        return self._rank

    def __reduce__(self) -> tuple[type[Order], tuple[str]]:
        return Order, (str(self),)


class Orders(Sequence[Order]):
    """A sorted sequence of orders, which makes each `Order` only when it is asked for."""

    __slots__ = ("_ranks",)

    def __init__(self, ranks: NDArray[np.uint16]) -> None:
        self._ranks = ranks

    def __len__(self) -> int:
        return len(self._ranks)

    @overload
    def __getitem__(self, index: int) -> Order: ...
    @overload
    def __getitem__(self, index: slice) -> Orders: ...
    def __getitem__(self, index: int | slice) -> Order | Orders:
        if isinstance(index, slice):
            return Orders(self._ranks[index])
        return _from_rank(int(self._ranks[_core.integer(index, "index")]))

    def __iter__(self) -> Iterator[Order]:
        return map(_from_rank, self._ranks.tolist())

    def __contains__(self, order: object) -> bool:
        try:
            self.index(order)
        except (TypeError, ValueError):
            return False
        return True

    def index(self, value: object, start: int = 0, stop: int = _core.ORDER_COUNT) -> int:
        order = as_order(value)
        place = int(self._ranks.searchsorted(np.uint16(order._rank)))
        if place == len(self) or self._ranks[place] != order._rank:  # absent, or this is a reversed slice
            place = next(iter(np.flatnonzero(self._ranks == order._rank).tolist()), -1)
        if place not in range(len(self))[start:stop]:
            raise ValueError(f"{order} is not among these orders")
        return place

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Orders):
            return np.array_equal(self._ranks, other._ranks)
        return list(self) == list(other) if isinstance(other, list | tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self._ranks.tolist()))

    def __reduce__(self) -> tuple[type[Orders], tuple[NDArray[np.uint16]]]:
        return Orders, (self._ranks,)

    def __str__(self) -> str:
        shown = [*self[:4], "...", self[-1]] if len(self) > 8 else self
        return ", ".join(map(str, shown)) or "none"

    def __repr__(self) -> str:
        return f"<Orders ({len(self)}): {self}>"


def _from_rank(rank: int) -> Order:
    order = object.__new__(Order)
    order._rank = rank
    return order


DEFAULT = _from_rank(_core.DEFAULT_RANK)


def as_order(value: object, name: str = "order") -> Order:
    """`Order(value)`, with errors that name the argument."""
    if value is None:
        return DEFAULT
    if isinstance(value, Order):
        return value
    if isinstance(value, np.ndarray) and value.size <= 16:
        value = value.tolist()
    if isinstance(value, int | np.integer):
        value = str(_core.integer(value, name))
    if isinstance(value, str):
        return _from_rank(_core.order_from_digits(value[:100].encode(errors="replace").decode(), name))
    forms = f"{name}: must be eight digits, a 2x8 matrix or eight (drow, dcol) pairs"
    if not isinstance(value, list | tuple | np.ndarray):
        raise TypeError(f"{forms}, not {type(value).__name__}")
    cells = np.array(value, dtype=object) if len(value) <= 8 else np.empty(len(value), dtype=[])
    if cells.shape not in [(8,), (2, 8), (8, 2)]:
        raise ValueError(f"{forms}, not of shape {cells.shape}")
    numbers = [_core.integer(cell, name) for cell in (cells.T if len(cells) == 2 else cells).flat]
    if len(numbers) == 8:
        return as_order("".join(map(str, numbers)), name)
    return _from_rank(_core.order_from_deltas(list(zip(numbers[::2], numbers[1::2], strict=True)), name))


def as_orders(values: object) -> Orders:
    """The `orders` argument, sorted and without repeats."""
    if isinstance(values, Orders):
        return Orders(np.sort(values._ranks))
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise TypeError(
            f"orders: must be a list of orders, such as ['12846375'], not {type(values).__name__}"
        )
    most = 25 * _core.ORDER_COUNT  # an endless iterator must not hang us
    ranks = [as_order(value, "orders")._rank for value in itertools.islice(values, most + 1)]
    if len(ranks) > most:
        raise ValueError(f"orders: has more than {most} items, and there are only {_core.ORDER_COUNT} orders")
    return Orders(np.array(sorted(set(ranks)), dtype=np.uint16))
