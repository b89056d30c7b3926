"""Reading other people's walks, and our own files."""

import io
import json
import random
from pathlib import Path

import numpy as np
import pytest

import oracle
import warnsdorff_rs as w
from warnsdorff_rs import files

PASTED = Path(__file__).parent / "data" / "pasted"
EXPECTED = json.loads((PASTED / "expected.json").read_text())
ERRORS = {
    "ambiguous-one-line.txt": "flattened grid or a list of squares",
    "bad-step.txt": r"10 to 11, \(0, 1\) to \(4, 2\), is not a knight move",
    "bad-repeat.txt": "7 stands twice.* 17 is missing",
    "bad-short-row.txt": "line 3 has 5 numbers where the others have 6",
}


@pytest.mark.parametrize("name", EXPECTED["files"])
def test_samples(name):
    if "error" in (expected := EXPECTED["files"][name]):
        with pytest.raises(ValueError, match=ERRORS[name]):
            w.load(PASTED / name)
    else:
        assert w.load(PASTED / name).grid.tolist() == EXPECTED["walks"][expected["walk"]]


def rows(walk, separator=" ", blank="0", cell="{}", line="{cells}", first=1):
    def text(row):
        return separator.join(cell.format(number + first - 1) if number else blank for number in row)

    height = walk.shape[0]
    return "\n".join(
        line.format(cells=text(row), index=n, rank=height - n) for n, row in enumerate(walk.grid.tolist())
    )


def letters(walk, separator=" "):
    return separator.join("abcdefghijklmnopqrstuvwxyz"[: walk.shape[1]])


def columns(walk, separator=" ", first=0):
    return separator.join(str(first + col) for col in range(walk.shape[1]))


def saved_by_numpy(walk):
    np.savetxt(text := io.StringIO(), walk.grid, header="a tour")
    return text.getvalue()


def boxed(walk, blank):
    rule = "\n" + "├" + "────┼" * walk.shape[1] + "\n"
    return rule + rows(walk, " │ ", blank, "{:2}", "│ {cells} │").replace("\n", rule) + rule


GRIDS = {
    "printed": str,
    "tabs": lambda walk: rows(walk, "\t"),
    "trailing commas": lambda walk: rows(walk, ", ", line="{cells},"),
    "old mac": lambda walk: rows(walk).replace("\n", "\r"),
    "no-break spaces": lambda walk: rows(walk, "\xa0"),
    "quoted": lambda walk: rows(walk, ",", '"0"', '"{}"'),
    "margins": lambda walk: ";;;\n" + rows(walk, ";", line=";{cells};;") + "\n;;;",
    "from zero": lambda walk: rows(walk, blank="-1", cell="{:02}", first=0),
    "dashes": lambda walk: "Tour 1\n------\n" + rows(walk, blank="--"),
    "crosses": lambda walk: rows(walk, blank="x"),
    "title and footer": lambda walk: (
        f"Size: 8\nStart (0, 0), 2024-01-05\n{rows(walk)}\nTook 0.02 s\nMoves: 64"
    ),
    "size first": lambda walk: f"{walk.shape[0]} {walk.shape[1]}\n{rows(walk)}",
    "numpy str": lambda walk: str(walk.grid),
    "numpy repr": lambda walk: np.array_repr(walk.grid, max_line_width=30),
    "numpy floats": lambda walk: str(walk.grid.astype(float)),
    "savetxt": saved_by_numpy,
    "indented json": lambda walk: json.dumps(walk.grid.tolist(), indent=2),
    "c": lambda walk: "int board[8][8] = {\n" + rows(walk, ", ", line="  {{{cells}}},") + "\n};",
    "matlab": lambda walk: "H = [" + rows(walk).replace("\n", "; ") + "]",
    "latex": lambda walk: rows(walk, " & ", line=r"{cells} \\ \hline"),
    "each in brackets": lambda walk: rows(walk, "", "[ 0]", "[{:2}]"),
    "boxed": lambda walk: boxed(walk, " ."),
    "markdown": lambda walk: (
        f"| {letters(walk, ' | ')} |\n{'|---' * walk.shape[1]}|\n" + rows(walk, " | ", line="| {cells} |")
    ),
    "chess labels": lambda walk: (
        f"{letters(walk)}\n{rows(walk, line='{rank} {cells} {rank}')}\n{letters(walk)}"
    ),
    "number labels": lambda walk: f"  {columns(walk)}\n{rows(walk, line='{index} {cells}')}",
    "pandas csv": lambda walk: f",{columns(walk, ',')}\n{rows(walk, ',', line='{index},{cells}')}",
    "column numbers only": lambda walk: f"{columns(walk, first=1)}\n{rows(walk)}",
    "named columns": lambda walk: f"c{columns(walk, ',c')}\n{rows(walk, ',')}",
    "row captions": lambda walk: rows(walk, line="Row {index}: {cells}"),
}


def names(walk, item="{name}", separator=" "):
    def fields(number, row, col):
        name = "abcdefghijklmnopqrstuvwxyz"[col] + str(walk.shape[0] - row)
        return {"name": name, "NAME": name.upper(), "n": number, "row": row, "col": col}

    return separator.join(
        item.format(**fields(n, *square)) for n, square in enumerate(oracle.as_list(walk), 1)
    )


LISTS = {
    "spaces": names,
    "dashes": lambda walk: names(walk, separator="-"),
    "capitals": lambda walk: names(walk, "{NAME}", "\n"),
    "symbols": lambda walk: names(walk, "{n}.♘{name}", " → "),
    "captioned": lambda walk: "Tour from here: " + names(walk, separator=", "),
    "titled": lambda walk: "Starting at a1\n" + names(walk, "Move {n}: {name}", "\n"),
    "json names": lambda walk: f"[{names(walk, chr(34) + '{name}' + chr(34), ', ')}]",
    "tuples": lambda walk: names(walk, "({row}, {col})", " -> "),
    "numbered tuples": lambda walk: names(walk, "{n}. ({row},{col})", "\n"),
    "move captions": lambda walk: names(walk, "Step {n}: ({row}, {col})", "\n"),
    "two columns": lambda walk: "row,col\n" + names(walk, "{row},{col}", "\n"),
    "columns swapped": lambda walk: "col,row\n" + names(walk, "{col},{row}", "\n"),
    "three columns": lambda walk: "move,row,col\n" + names(walk, "{n},{row},{col}", "\n"),
    "tight pairs": lambda walk: names(walk, "{row},{col}"),
    "tight pairs in brackets": lambda walk: f"[{names(walk, '{row},{col}')}]",
    "loose pairs": lambda walk: names(walk, "{row} {col}", "; "),
    "array": lambda walk: repr(walk.path),
}
WALKS = [
    w.walk(8, "e4"),
    w.solve((5, 6)),
    w.walk(5, (0, 2), "36875124"),
    w.walk((3, 7), (1, 0)),
    w.solve((10, 3)),
]


@pytest.mark.parametrize("style", GRIDS)
def test_grids_as_people_write_them(style):
    for walk in WALKS:
        assert w.Walk.parse(GRIDS[style](walk)) == walk


@pytest.mark.parametrize("style", LISTS)
def test_lists_as_people_write_them(style):
    for walk in WALKS:
        assert w.Walk.parse(LISTS[style](walk), walk.shape) == walk
        if walk.complete:
            assert w.Walk.parse(LISTS[style](walk)) == walk
        else:
            with pytest.raises(ValueError, match="give the board"):
                w.Walk.parse(LISTS[style](walk))


def test_readings_that_are_not_obvious_come_with_a_note():
    tour = w.solve(6, closed=True)
    for text, board, note in [
        (rows(tour, first=0), None, "counting from 0"),
        (str((tour.path + 1).tolist()), None, "counting from 1"),
        (names(tour) + " a6", None, "return to the start"),
        (str(tour.grid.ravel().tolist()), 6, "flattened grid"),
        (str((tour.path @ [6, 1]).tolist()), 6, "read as squares"),
    ]:
        walk = w.Walk.parse(text, board)
        assert walk == tour
        assert note in walk.notes[0]


def test_a_single_zero_is_unvisited_unless_it_leads_to_1():
    grid = np.where(w.walk(8).grid == 64, 0, w.walk(8).grid)
    assert w.Walk.parse(str(grid)).length == 63
    closed = w.solve(6, closed=True).grid % 36
    assert (w.Walk.parse(str(closed)).length, w.Walk.from_grid(closed).length) == (36, 35)


def test_empty_cells():
    assert w.Walk.parse(rows(WALKS[2], ",", "")) == WALKS[2]
    assert w.Walk.parse(boxed(WALKS[2], "  ")) == WALKS[2]
    short = w.Walk.from_path(4, [(0, 0), (1, 2), (2, 0)])
    with pytest.raises(ValueError, match=r"ambiguous: empty cells .*3x3 or 4x4"):
        w.Walk.parse(rows(short, ",", ""))
    assert w.Walk.parse(rows(short, ",", ""), 4) == short


@pytest.mark.parametrize(
    ("text", "board", "cause"),
    [
        ("", None, "no walk found"),
        ("hello", None, "no walk found"),
        (rows(WALKS[0]).replace(" 33", " 3E"), None, "line . has"),
        (rows(WALKS[0]), 6, "has a 8x8 board, not 6x6"),
        (names(WALKS[0]).replace("c3", "oops"), None, '"oops" in the middle'),
        ("a1 b3 z9", 8, "z9 is off"),
        ("0 . .\n. . 2", None, "1 is missing"),
        ('{"shape": [3, 3]}', None, "needs a"),
        ('{"shape": [9000, 9000], "path": [[0, 0]]}', None, "past the limit"),
        ("1\0 \0", None, "UTF-16"),
    ],
)
def test_errors_name_the_cause(text, board, cause):
    with pytest.raises(ValueError, match=cause):
        w.Walk.parse(text, board)


def mutated(rng, text):
    pieces = [
        *'0123456789-.,;:|()[]{}"\n\r\t xeN+_',
        "−",
        "│",
        "♘",
        "\ud800",
        "a1",
        "1e9",
        "99999999999",
        "-2147483648",
    ]
    for _ in range(rng.randint(1, 6)):
        first = rng.randint(0, len(text))
        last = rng.choice([first, first + 1, rng.randint(first, len(text))])
        text = text[:first] + "".join(rng.choices(pieces, k=rng.choice([0, 1, 1, 8]))) + text[last:]
    return text


def test_any_text_gives_a_walk_or_a_value_error():
    rng, accepted = random.Random(7), 0
    seeds = ["", *(style(walk) for style in [*GRIDS.values(), *LISTS.values()] for walk in WALKS[1:3])]
    for _ in range(30000):
        try:
            walk = w.Walk.parse(mutated(rng, rng.choice(seeds)), rng.choice([None, None, 5, (5, 6), (1, 2)]))
        except ValueError:
            continue
        assert w.Walk.from_path(walk.shape, walk.path) == walk
        accepted += 1
    assert 100 < accepted < 29000


@pytest.mark.parametrize("extension", [".txt", ".csv", ".json", ".npy"])
def test_what_we_write_reads_back(tmp_path, extension):
    rng, path = random.Random(extension), tmp_path / f"walk{extension}"
    shapes = [
        (1, 1),
        (1, 2),
        (2, 1),
        (1, 9),
        (9, 1),
        (2, 2),
        (7, 2),
        (2, 7),
        (3, 3),
        (1100, 1000),
        (1, 2**20 + 5),
    ]
    for shape in shapes + [oracle.random_shape(rng, 9) for _ in range(300)]:
        whole = w.walk(shape, (rng.randrange(shape[0]), rng.randrange(shape[1])))
        part = w.Walk.from_path(shape, whole.path[: rng.choice([1, 2, 3, max(1, whole.length - 1)])])
        for walk in (whole, part):
            w.save(walk, path)
            assert w.load(path) == w.load(path, shape) == walk


def test_input_past_the_limit_is_refused_unread(tmp_path):
    with open(tmp_path / "huge.txt", "wb") as file:
        file.truncate(2**30 + 1)
    with pytest.raises(w.LimitError):
        w.load(tmp_path / "huge.txt")
    with pytest.raises(w.LimitError):
        w.save(w.Walk.from_path(9000, ["a1"]), tmp_path / "unreadable.txt")


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def disk_fills(*_):
        yield b"1 2"
        raise OSError(28, "No space left on device")

    (path := tmp_path / "tour.txt").write_text("precious")
    monkeypatch.setattr(files, "_content", disk_fills)
    with pytest.raises(OSError, match="No space"):
        w.save(w.walk(8), path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("tour.txt", "precious")]
