"""The `progress` argument."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn, TypeAlias

if TYPE_CHECKING:
    from tqdm import tqdm

ProgressLike: TypeAlias = bool | Callable[[int, int], object] | None

_SECONDS_BEFORE_BAR = 1.0


def _someone_is_watching() -> bool:
    get_ipython = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)
    return hasattr(get_ipython(), "kernel") or (sys.stderr is not None and sys.stderr.isatty())


class Progress:
    """Call it with the work done so far. A run that ends well is reported as complete."""

    def __init__(self, progress: object, label: str, total: int) -> None:
        self._callback = progress if callable(progress) else None
        if not (progress is None or callable(progress) or isinstance(progress, bool)):
            raise TypeError(f"progress: must be True, False or a callable, not {type(progress).__name__}")
        self._wants_bar = progress is None or progress is True
        self._label, self._total, self._done = label, total, 0
        self._began = time.monotonic()
        self._bar: tqdm[NoReturn] | None = None

    def __call__(self, done: int) -> None:
        self._done = min(max(done, self._done), self._total)
        if self._callback is not None:
            self._callback(self._done, self._total)
        elif self._bar is not None:
            self._bar.update(self._done - self._bar.n)
        elif self._wants_bar and time.monotonic() - self._began >= _SECONDS_BEFORE_BAR:
            self._wants_bar = False
            if _someone_is_watching():
                from tqdm import tqdm

                self._bar = tqdm(
                    desc=self._label,
                    total=self._total,
                    initial=self._done,
                    unit="",
                    unit_scale=True,
                    leave=False,
                )

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()
        elif self._callback is not None and error_type is None:
            self(self._total)
