"""Draw the README's pictures: python examples/pictures.py docs"""

import sys
from pathlib import Path

import warnsdorff_rs as w

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    if (trap := w.trap(8, "e4")) is not None:
        w.save(trap, folder / "trap.svg")
    w.save(w.walk(40, (7, 9)), folder / "tour.svg")
