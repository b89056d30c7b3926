"""The results of `verify` and `survey`."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .. import _core
from ..arguments import IntegerArray, Pair, stretches
from ..order import DEFAULT, Order
from ..runs import Job, Tally
from .base import SweepResult, read_only
from .walk import Walk

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False, repr=False)
class _OneOrderResult(SweepResult):
    @property
    def order(self) -> Order | None:
        """`None` under random ties, which use no order."""
        return self._job.order

    @property
    def seed(self) -> int | None:
        return self._job.seed


@dataclass(frozen=True, eq=False, repr=False)
class Verdict(_OneOrderResult):
    """True if every judged start tours."""

    _failing_start: Pair | None

    @classmethod
    def from_tally(cls, job: Job, tally: Tally) -> Verdict:
        return cls(job, divmod(int(tally.by_start[::2].min()), job.shape[1]) if len(tally.by_start) else None)

    @cached_property
    def counterexample(self) -> Walk | None:
        """The walk from the first failing start in row-major order."""
        if self._failing_start is None:
            return None
        path = _core.walk(
            self.shape, self._failing_start, (self.order or DEFAULT)._rank, self.tiebreak, self.seed
        )
        return Walk(path, self.order, self.tiebreak, self.seed)

    def __bool__(self) -> bool:
        return self._failing_start is None

    @property
    def _summary(self) -> str:
        if self:
            return f"{self._title}: yes, a tour from each of {self._judged_starts}."
        return (
            f"{self._title}: no, the first failure among {self._judged_starts} is from {self._failing_start}."
        )

    def __str__(self) -> str:
        return self._summary if self else f"{self._summary}\n{self.counterexample}"

    def __repr__(self) -> str:
        return f"<Verdict {self._title}: {'yes' if self else f'no, dead end from {self._failing_start}'}>"


@dataclass(frozen=True, eq=False, repr=False)
class Survey(_OneOrderResult):
    """How far one order gets from each start."""

    _lengths: NDArray[np.int32]
    """For just the starts that were walked, in row-major order."""

    _instead_of_bool = ".failures or .failure_rate"

    @classmethod
    def from_tally(cls, job: Job, tally: Tally) -> Survey:
        dead_ends, listed = tally.by_start.reshape(-1, 2), job.listed_starts()
        lengths = np.full(job.listed_count, job.area, np.int32)
        for part in stretches(len(dead_ends)):
            starts = dead_ends[part, 0]
            lengths[starts if listed is None else listed.searchsorted(starts)] = dead_ends[part, 1]
        return cls(job, lengths)

    @cached_property
    def lengths(self) -> NDArray[np.int32]:
        """Squares visited from each start, impossible ones too; 0 where `starts` left one out."""
        lengths = self._lengths
        if (listed := self._job.listed_starts()) is not None:
            lengths = np.zeros(self._job.area, np.int32)
            lengths[listed] = self._lengths
        return read_only(lengths).reshape(self.shape)

    @cached_property
    def _failing(self) -> IntegerArray:
        places, listed = np.flatnonzero(self._lengths < self._job.area), self._job.listed_starts()
        starts = places if listed is None else listed[places]
        return starts if len(self._lengths) == self.judged_count else starts[self.judged.ravel()[starts]]

    @cached_property
    def failures(self) -> tuple[Pair, ...]:
        """The judged starts that fail, in row-major order."""
        rows, cols = np.divmod(self._failing, self.shape[1])
        return tuple(zip(rows.tolist(), cols.tolist(), strict=True))

    @property
    def failure_rate(self) -> float:
        """The share of the judged starts that fail."""
        return len(self._failing) / self.judged_count

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the map of failing starts with matplotlib."""
        from ..pictures.plot import plot_survey

        return plot_survey(self, ax)

    @property
    def _summary(self) -> str:
        share = f"{len(self._failing)} of {self._judged_starts} ({self.failure_rate:.2%})"
        return f"{self._title}: a dead end from {share}"

    def __str__(self) -> str:
        shown = [str(divmod(index, self.shape[1])) for index in self._failing[:6].tolist()]
        listing = ", ".join(shown + ["..."] * (len(self._failing) > len(shown)))
        return f"{self._summary}.{self._caveat}" + (f"\nFailing starts: {listing}" if shown else "")

    def __repr__(self) -> str:
        return f"<Survey {self._summary}>"
