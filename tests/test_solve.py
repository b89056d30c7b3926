import random

import pytest

import oracle
import warnsdorff_rs as w


def solved(shape, start, closed):
    try:
        tour = w.solve(shape, start, closed=closed)
    except w.NoTourError:
        return False
    oracle.assert_tour(tour.path, shape, start, closed)
    assert tour.end == tuple(tour.path[-1])
    return True


def is_ruled_out(shape, start, closed):
    """The theorems, for boards past their small exceptions."""
    across = start[shape.index(min(shape))]
    if min(shape) <= 2:
        return True
    if shape[0] * shape[1] % 2:
        return closed or sum(start) % 2 == 1
    return min(shape) == 4 and (closed or across in (1, 2))


@pytest.mark.parametrize("rows", range(1, 21))
def test_every_start_of_every_board_up_to_20x20(rows):
    for shape in ((rows, cols) for cols in range(1, 21)):
        possible = w.possible_starts(shape)
        for start in oracle.squares(shape):
            assert solved(shape, start, False) == possible[start]
            for closed in (False, True):
                if solved(shape, start, closed):
                    continue
                if shape[0] * shape[1] <= 28:
                    assert not oracle.tour_exists(shape, start, closed)
                else:
                    assert is_ruled_out(shape, start, closed)


def test_the_exhaustive_search_can_find_tours():
    assert oracle.tour_exists((3, 4), (0, 0), False)
    assert oracle.tour_exists((3, 10), (1, 4), True)


LARGE = [
    (3, 10001),
    (3, 10000),
    (4, 10000),
    (4, 9998),
    (5, 10001),
    (7, 3002),
    (301, 457),
    (400, 333),
    (512, 510),
]


@pytest.mark.parametrize("shape", LARGE + [shape[::-1] for shape in LARGE])
def test_random_starts_on_large_and_thin_boards(shape):
    rng = random.Random(str(shape))
    for start in [(0, 0), *((rng.randrange(shape[0]), rng.randrange(shape[1])) for _ in range(12))]:
        for closed in (False, True):
            assert solved(shape, start, closed) != is_ruled_out(shape, start, closed)


def test_it_is_deterministic():
    assert w.solve(37, (5, 9)) == w.solve(37, (5, 9))


@pytest.mark.parametrize(
    ("board", "start", "closed", "reason"),
    [
        (46339, (0, 1), False, "colour"),
        (9, (0, 0), True, "Schwenk"),
        ((4, 50), (0, 0), True, "Schwenk"),
        ((4, 50), (1, 7), False, "inner line"),
        ((3, 7), (1, 3), False, "small exception"),
        (4, (0, 0), False, "small exception"),
        ((1, 10**9), (0, 0), False, "too thin"),
    ],
)
def test_a_refusal_gives_its_reason(board, start, closed, reason):
    with pytest.raises(w.NoTourError, match=reason):
        w.solve(board, start, closed=closed)
