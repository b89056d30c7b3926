"""The package's own exceptions."""


class NoTourError(ValueError):
    """No tour exists, by a theorem that the message gives. Never a heuristic's failure."""


class LimitError(ValueError):
    """The job is past a stated limit. This says nothing about its answer."""


class IllegalWalkError(ValueError):
    """The input was understood, and is not a knight's walk."""


class StoreError(ValueError):
    """The file is damaged, is not a store, or is from a newer version. It was left untouched."""
