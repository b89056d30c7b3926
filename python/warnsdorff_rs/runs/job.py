"""What a run is to compute, and what comes back."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _core
from ..arguments import IntegerArray, Pair, SquareLike, Tiebreak, seed_for
from ..order import DEFAULT, Order, Orders, as_order, as_orders

Kind: TypeAlias = Literal["verify", "survey", "search", "census"]
StartsLike: TypeAlias = "Iterable[SquareLike] | IntegerArray | NDArray[np.bool_]"


class Tally(NamedTuple):
    """The failures found in part of a job. The tallies of disjoint parts add up."""

    by_start: NDArray[np.int32]
    """Flat pairs of a square's row-major index and its walk's length or, in a census, a count."""
    by_order: NDArray[np.int32]
    """Counts by the order's rank; empty in a job of one order."""


class Chunk(NamedTuple):
    """The finished units `first <= unit < end` of a job."""

    first: int
    end: int
    horizon: int
    """No unit of the job from this one on can change its answer."""
    tally: Tally


@dataclass(frozen=True)
class Job:
    """Everything that decides a run's answer, and nothing else."""

    kind: Kind
    shape: Pair
    order: Order | None = None
    orders: Orders | None = None
    starts: bytes | None = None
    """Increasing row-major indices, as little-endian int32; `None` for every square."""
    tiebreak: Tiebreak = "order"
    seed: int | None = None
    judges_all: bool = False

    @classmethod
    def for_one_order(
        cls,
        kind: Kind,
        board: object,
        order: object,
        starts: object,
        tiebreak: Tiebreak,
        seed: object,
        *,
        is_stored: bool,
    ) -> Job:
        shape, checked_order, checked_seed = _core.shape(board), as_order(order), seed_for(tiebreak, seed)
        if is_stored and tiebreak == "random" and seed is None:
            raise ValueError("seed: a stored run with random ties needs one, or it could never be resumed")
        used_order = None if tiebreak == "random" else checked_order
        return cls(kind, shape, used_order, None, _listed(shape, starts), tiebreak, checked_seed)

    @classmethod
    def for_many_orders(
        cls, kind: Kind, board: object, orders: object, starts: object, tiebreak: Tiebreak
    ) -> Job:
        if seed_for(tiebreak, None) is not None:
            raise ValueError(
                f'tiebreak: "random" uses no order, so {kind} has nothing to compare; try survey'
            )
        shape, tried = _core.shape(board), Order.all() if orders is None else as_orders(orders)
        return cls(kind, shape, None, tried, _listed(shape, starts), tiebreak)

    @property
    def area(self) -> int:
        return self.shape[0] * self.shape[1]

    @property
    def listed_count(self) -> int:
        return self.area if self.starts is None else len(self.starts) // 4

    def listed_starts(self) -> NDArray[np.int32] | None:
        return None if self.starts is None else np.frombuffer(self.starts, "<i4").astype(np.int32)

    def core_starts(self) -> _core.Starts:
        return _core.Starts(self.shape, self.listed_starts(), self.judges_all)

    def plan(self) -> _core.Sweep:
        starts, stops_early = self.core_starts(), self.kind in ("verify", "search")
        if self.orders is None:
            rank = (self.order or DEFAULT)._rank
            return _core.Sweep.one_order(starts, rank, self.tiebreak, self.seed, stops_early)
        ranks = None if len(self.orders) == _core.ORDER_COUNT else self.orders._ranks
        return _core.Sweep.all_orders(starts, ranks, self.tiebreak, stops_early)


def _listed(shape: Pair, starts: object) -> bytes | None:
    if starts is None:
        return None
    if isinstance(starts, np.ndarray) and starts.dtype == np.bool_:
        if starts.shape != shape:
            raise ValueError(f"starts: a mask must have the shape {shape}, not {starts.shape}")
        indices: IntegerArray = np.flatnonzero(starts)
    else:
        indices = np.sort(_core.square_indices(shape, starts, "starts"))
        indices = indices[np.diff(indices, prepend=-1) > 0]
    if len(indices) == 0:
        raise ValueError("starts: needs at least one square")
    return None if len(indices) == shape[0] * shape[1] else indices.astype("<i4").tobytes()
