"""What the calls return."""

from .base import Result
from .many_orders import Census, Search
from .one_order import Survey, Verdict
from .tie_tree import TieTree
from .walk import Outcome, Walk

__all__ = ["Census", "Outcome", "Result", "Search", "Survey", "TieTree", "Verdict", "Walk"]
