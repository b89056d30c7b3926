"""The result of `explore`."""

from __future__ import annotations

from dataclasses import dataclass

from ..arguments import Pair
from .base import Result, board_name, counted
from .walk import Walk


@dataclass(frozen=True, eq=False, repr=False)
class TieTree(Result):
    """The walks from one start, over every choice at every tie."""

    shape: Pair
    start: Pair
    tours: int
    closed_tours: int
    dead_ends: int
    probability: float
    """Of a tour, when each tie is settled uniformly at random."""
    shortest_dead_end: Walk | None

    _instead_of_bool = ".tours or .dead_ends"

    @property
    def _summary(self) -> str:
        tours = f"{counted(self.tours, 'tour')} ({self.closed_tours} closed)"
        return (
            f"{board_name(self.shape)} from {self.start}: {tours} and {counted(self.dead_ends, 'dead end')}"
        )

    def __str__(self) -> str:
        if self.shortest_dead_end is None:
            return f"{self._summary}. Every choice of ties gives a tour."
        text = f"{self._summary}, the shortest of {counted(self.shortest_dead_end.length, 'square')}."
        if obstacle := self.shortest_dead_end._path.obstacle:
            return f"{text} No tour begins here: {obstacle}."
        if self.tours == 0:
            return f"{text} A tour from this start does exist, but none that obeys the rule."
        return f"{text} Random ties give a tour with probability {self.probability:.9g}."

    def __repr__(self) -> str:
        return f"<TieTree {self._summary}>"
