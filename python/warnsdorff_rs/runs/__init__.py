"""Running a job: `job` -> tasks -> (inline | `pool`) -> `ledger` or `store` -> a tally."""

from .job import Job, Tally
from .runner import run

__all__ = ["Job", "Tally", "run"]
