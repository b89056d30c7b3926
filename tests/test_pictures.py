import base64
import io
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.image import imread

import oracle
import warnsdorff_rs as w
from warnsdorff_rs.pictures import style

DEAD_END = w.walk(5, (0, 2), "36875124")


def test_the_svg_traces_the_path_and_marks_the_dead_squares():
    svg = ElementTree.fromstring(DEAD_END.to_svg())
    moves = [line.get("points").split() for line in svg.findall(".//{*}polyline")]
    assert [moves[0][0], *(move[1] for move in moves)] == [f"{col},{row}" for row, col in DEAD_END.path]
    assert len({line.get("stroke") for line in svg.findall(".//{*}polyline")}) == 16
    assert {*"abcde", *map(str, range(1, 18))} == {text.text for text in svg.findall(".//{*}text")}
    assert svg.find(".//*[@class='unvisited']")[0].get("d").count("z") == 8


def test_ties_and_animation():
    path = oracle.as_list(DEAD_END)
    tied = [
        at for place, at in enumerate(path) if len(oracle.allowed((5, 5), at, set(path[: place + 1]))) > 1
    ]
    rings = ElementTree.fromstring(DEAD_END.to_svg(ties=True)).find(".//*[@class='ties']")
    assert [(int(ring.get("cy")), int(ring.get("cx"))) for ring in rings] == tied
    assert "animate" not in DEAD_END.to_svg()
    assert ElementTree.fromstring(DEAD_END.to_svg(animate=True)).find(".//{*}animateMotion") is not None
    with pytest.raises(ValueError, match="animate: only boards"):
        w.walk(200).to_svg(animate=True)


@pytest.mark.parametrize("board", [1, (1, 30), 100, 101, (3, 100_000), 3000])
def test_a_notebook_is_never_flooded(board):
    svg = w.walk(board)._repr_svg_()
    assert len(svg) < 300_000
    assert ElementTree.fromstring(svg).tag.endswith("svg")


def test_one_dead_square_shows_on_a_large_board():
    walk = w.Walk.from_path(1500, w.solve(1500).path[:-1])
    source = ElementTree.fromstring(walk.to_svg()).find(".//{*}image").get("href")
    pixels = imread(io.BytesIO(base64.b64decode(source.partition(",")[2])))
    assert ((pixels[..., :3] * 255).round() == style.rgb(style.DEAD)).all(axis=-1).sum() == 1


def colours_drawn(result, squares):
    canvas = FigureCanvasAgg(Figure())
    ax = result.plot(canvas.figure.add_subplot())
    canvas.draw()
    pixels = np.asarray(canvas.buffer_rgba())
    places = ax.transData.transform([square[::-1] for square in squares]).astype(int)
    return [f"#{bytes(pixels[-y, x, :3]).hex()}" for x, y in places]


def test_starts_that_were_not_judged_are_grey():
    survey = w.survey(9, starts=[(0, 0), (6, 2), (0, 1)])
    expected = [style.TOURING, style.DEAD, style.NOT_JUDGED, style.NOT_JUDGED]
    assert colours_drawn(survey, [(0, 0), (6, 2), (0, 1), (4, 4)]) == expected
    corner, impossible = colours_drawn(w.census(7), [(0, 0), (0, 1)])
    assert impossible == style.NOT_JUDGED != corner


def test_walks_are_plotted_small_and_large():
    assert colours_drawn(DEAD_END, [(0, 3)]) == [style.DEAD]
    large = w.walk(700, (300, 200))
    assert large.grid[640:660, 40:60].max() == 0
    assert colours_drawn(large, [(650, 50)]) == [style.DEAD]


def test_without_matplotlib_the_error_says_what_to_install(python):
    program = """
import sys
sys.modules["matplotlib"] = None
assert w.walk(200).to_svg()
try:
    w.walk(8).plot()
except ImportError as error:
    print(error)
"""
    assert "warnsdorff-rs[plot]" in python(program)
