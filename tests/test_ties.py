import pytest

import oracle
import warnsdorff_rs as w


def test_a_trap_from_each_square_of_8x8():
    for start in oracle.squares((8, 8)):
        trap = w.trap(8, start)
        assert trap.start == start
        assert oracle.is_trap((8, 8), oracle.as_list(trap))
        assert trap == w.trap(8, start)


SMALL = [
    (1, 1),
    (1, 5),
    (2, 7),
    (9, 2),
    (3, 3),
    (3, 4),
    (4, 4),
    (4, 5),
    (5, 5),
    (3, 10),
    (6, 5),
    (6, 6),
    (7, 4),
]


@pytest.mark.parametrize("shape", SMALL)
def test_explore_and_trap_against_plain_enumeration(shape):
    for start in oracle.squares(shape):
        leaves, area = list(oracle.leaves(shape, [start])), shape[0] * shape[1]
        tours = [(path, chance) for path, chance in leaves if len(path) == area]
        dead_ends = [path for path, _ in leaves if len(path) < area]
        tree = w.explore(shape, start)
        assert (tree.tours, tree.dead_ends) == (len(tours), len(dead_ends))
        assert tree.closed_tours == sum(start in oracle.neighbours(shape, path[-1]) for path, _ in tours)
        assert tree.probability == pytest.approx(float(sum(chance for _, chance in tours)), rel=1e-15)
        if dead_ends:
            assert oracle.as_list(tree.shortest_dead_end) in dead_ends
            assert tree.shortest_dead_end.length == min(map(len, dead_ends))
            assert oracle.as_list(w.trap(shape, start)) in dead_ends
        else:
            assert tree.shortest_dead_end is w.trap(shape, start) is None


@pytest.mark.parametrize("cols", [40, 70])
def test_wide_keys_and_counts_past_64_bits_agree_with_the_transposed_board(cols):
    tree, transposed = w.explore((4, cols), (0, 0)), w.explore((cols, 4), (0, 0))
    assert (tree.tours, tree.dead_ends) == (transposed.tours, transposed.dead_ends)
    assert tree.probability == transposed.probability
    assert (tree.tours > 2**64) == (cols == 70)
    assert oracle.is_trap((4, cols), oracle.as_list(tree.shortest_dead_end))


def test_a_count_is_refused_rather_than_wrapped():
    with pytest.raises(w.LimitError, match="2\\^116"):
        w.explore((4, 140), (0, 0))


def test_the_result_does_not_depend_on_threads():
    assert (
        w.explore(9, (2, 2), threads=1) == w.explore(9, (2, 2), threads=2) == w.explore(9, (2, 2), threads=5)
    )


@pytest.mark.parametrize(
    ("shape", "start"), [((1000, 1000), (0, 0)), ((3, 5000), (0, 0)), ((2, 10**5), (0, 9))]
)
def test_traps_on_large_boards(shape, start):
    trap = w.trap(shape, start)
    assert (trap.start, trap.complete, trap.first_deviation()) == (start, False, None)
    assert w.Walk.from_path(shape, trap.path).outcome is not w.Outcome.UNFINISHED


def test_limits():
    with pytest.raises(w.LimitError, match="memory limit of 5 MB"):
        w.explore(9, (0, 0), memory_limit=5_000_000)
    assert w.explore(9, (0, 0), memory_limit=200_000_000).tours == 18_808_408
    for board in (11, 12, 1000, (3, 10**6)):
        seen = []
        with pytest.raises(w.LimitError):
            w.explore(board, (0, 0), progress=lambda *report, seen=seen: seen.append(report))
        assert max(done for done, _ in seen) == 0  # foreseen
    assert w.explore((2, 10**6), (0, 10)).dead_ends == 2
