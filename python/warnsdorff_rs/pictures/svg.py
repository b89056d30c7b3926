"""A walk as SVG: traced move by move, or as an image of move numbers when it is large."""

from __future__ import annotations

import base64
import itertools
import struct
import zlib
from typing import TYPE_CHECKING
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from . import style

if TYPE_CHECKING:
    from ..results import Walk

_SQUARE_PIXELS = 48
_LONGEST_SIDE_PIXELS = 720
_MOST_SEGMENTS = 256


def _add(parent: Element, tag: str, text: str | None = None, **attributes: object) -> Element:
    def as_text(value: object) -> str:
        return f"{value:.6g}" if isinstance(value, float) else str(value)

    child = ElementTree.SubElement(
        parent, tag, {k.replace("_", "-"): as_text(v) for k, v in attributes.items()}
    )
    child.text = text
    return child


def draw(walk: Walk, ties: bool, animate: bool) -> str:
    is_traced = max(walk.shape) <= style.LONGEST_TRACED_SIDE
    if (ties or animate) and not is_traced:
        option = "ties" if ties else "animate"
        raise ValueError(
            f"{option}: only boards with sides up to {style.LONGEST_TRACED_SIDE} are drawn move by move"
        )
    (rows, cols), squash = walk.shape, style.squash(walk.shape)
    across = min(_SQUARE_PIXELS, _LONGEST_SIDE_PIXELS / max(cols, rows * squash))
    down = across * squash
    row_labels, col_labels = style.ticks(walk.shape)
    left, top = 14 + 7 * max(map(len, row_labels.values())), 8
    width, height = round(left + cols * across + 20), round(top + rows * down + (24 if is_traced else 48))

    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width} {height}", role="img")
    svg.attrib |= {"width": str(width), "height": str(height), "font-family": "Helvetica, Arial, sans-serif"}
    _add(svg, "title", walk._verdict())
    _add(svg, "rect", width=width, height=height, fill="white")
    labels = _add(svg, "g", font_size=12, fill=style.INK)
    for row, label in row_labels.items():
        _add(labels, "text", label, x=left - 7, y=top + (row + 0.5) * down + 4, text_anchor="end")
    for col, label in col_labels.items():
        _add(
            labels,
            "text",
            label,
            x=left + (col + 0.5) * across,
            y=top + rows * down + 17,
            text_anchor="middle",
        )

    # In here a square is one unit, and (row, col) has its centre at x = col, y = row.
    transform = f"translate({left} {top}) scale({across:.6g} {down:.6g}) translate(0.5 0.5)"
    board = _add(svg, "g", transform=transform)
    if is_traced:
        _squares(board, walk)
        _trace(board, walk, ties, animate)
    else:
        _image(board, walk)
        _key(_add(labels, "g", transform=f"translate({left} {height - 18})"), walk, width - left)
    frame = {"fill": "none", "stroke": style.INK}
    _add(svg, "rect", x=left, y=top, width=cols * across, height=rows * down, **frame)
    return ElementTree.tostring(svg, encoding="unicode")


def _squares(board: Element, walk: Walk) -> None:
    rows, cols = walk.shape
    _add(board, "rect", x=-0.5, y=-0.5, width=cols, height=rows, fill=style.LIGHT_SQUARE)
    # One dashed line a row.
    lines = "".join(
        f"M{-0.5 if row[0] else 0.5} {y}H{cols - 0.5}" for y, row in enumerate(style.dark_squares(walk.shape))
    )
    _add(board, "path", d=lines, stroke=style.DARK_SQUARE, stroke_dasharray=1, shape_rendering="crispEdges")
    if unvisited := np.argwhere(walk.grid == 0).tolist():
        marks = _add(board, "g", **{"class": "unvisited"})
        _add(
            marks,
            "path",
            d="".join(f"M{x - 0.5} {y - 0.5}h1v1h-1z" for y, x in unvisited),
            fill=style.UNVISITED_SQUARE,
        )
        crosses = "".join(f"M{x - 0.2:g} {y - 0.2:g}l.4 .4m0-.4l-.4 .4" for y, x in unvisited)
        _add(marks, "path", d=crosses, stroke=style.DEAD, stroke_width=0.08, stroke_linecap="round")


def _trace(board: Element, walk: Walk, ties: bool, animate: bool) -> None:
    squares, moves = walk.path.tolist(), walk.length - 1
    points = [f"{x},{y}" for y, x in squares]
    colours = [f"#{bytes(colour).hex()}" for colour in style.path_colours(np.linspace(0, 1, walk.length))]
    is_numbered = max(walk.shape) <= style.LONGEST_NUMBERED_SIDE
    # The walk takes most of each cycle, and then stays in view for the rest.
    cycle, share = {"dur": f"{min(30, 2 + moves / 4):g}s", "repeatCount": "indefinite"}, 0.85

    def reveal(element: Element, place: int) -> None:
        if animate and place:
            times = f"0;{share * place / moves:.5f}"
            _add(
                element,
                "animate",
                attributeName="opacity",
                values="0;1",
                keyTimes=times,
                calcMode="discrete",
                **cycle,
            )

    weight = style.line_width(walk.shape)
    lines = _add(
        board, "g", fill="none", stroke_width=weight, stroke_linecap="round", stroke_linejoin="round"
    )
    cuts = np.linspace(0, moves, min(moves, _MOST_SEGMENTS) + 1).round().astype(int).tolist()
    for first, last in itertools.pairwise(cuts):
        reveal(
            _add(lines, "polyline", points=" ".join(points[first : last + 1]), stroke=colours[first]), last
        )
    if walk.closed:
        closing = f"{points[-1]} {points[0]}"
        reveal(_add(lines, "polyline", points=closing, stroke=style.INK, stroke_dasharray="0.02 0.14"), moves)
    if ties:
        rings = _add(board, "g", fill="none", stroke=style.INK, stroke_width=0.04, **{"class": "ties"})
        for place in np.flatnonzero(walk._path.ties()).tolist():
            y, x = squares[place]
            reveal(_add(rings, "circle", cx=x, cy=y, r=0.38 if is_numbered else 0.3), place)

    # Type is set large and scaled down, because browsers round tiny font sizes.
    stops = _add(board, "g", text_anchor="middle", font_size=29 if walk.length < 100 else 25, stroke_width=5)
    for place in range(walk.length) if is_numbered else sorted({0, moves}):
        (y, x), is_end = squares[place], place in (0, moves)
        stop = _add(stops, "g", transform=f"translate({x} {y}) scale(0.01)")
        fill = colours[place] if is_end else "white"
        radius = 28 if is_numbered else 30 + max(walk.shape) // 2
        _add(stop, "circle", r=radius, fill=fill, stroke=colours[place] if is_numbered else style.INK)
        if is_numbered:
            _add(stop, "text", str(place + 1), y="0.35em", fill="white" if place == 0 else style.INK)
        reveal(stop, place)
    if animate and moves:
        knight = _add(board, "circle", r=0.2 + weight, fill=style.INK, opacity=0.6)
        route = {"path": f"M{'L'.join(points)}", "keyPoints": "0;1;1", "keyTimes": f"0;{share};1"}
        _add(knight, "animateMotion", None, calcMode="linear", **route, **cycle)


def _image(board: Element, walk: Walk) -> None:
    numbers = style.pooled(walk.grid, _LONGEST_SIDE_PIXELS, np.minimum)
    palette = np.vstack([style.rgb(style.DEAD), style.path_colours(np.linspace(0, 1, 255))]).astype(np.uint8)
    shades = np.ceil(numbers / walk.length * 255).astype(np.uint8)
    source = f"data:image/png;base64,{base64.b64encode(_png(shades, palette)).decode()}"
    box = {"x": -0.5, "y": -0.5, "width": walk.shape[1], "height": walk.shape[0]}
    _add(board, "image", None, href=source, preserveAspectRatio="none", image_rendering="pixelated", **box)


def _key(key: Element, walk: Walk, room: int) -> None:
    if room < 320:
        return
    _add(key, "text", "first move", y=10)
    for place, colour in enumerate(style.path_colours(np.linspace(0, 1, 32))):
        _add(key, "rect", x=62 + 4 * place, width=5, height=12, fill=f"#{bytes(colour).hex()}")
    _add(key, "text", "last", x=198, y=10)
    if not walk.complete:
        _add(key, "rect", x=244, width=12, height=12, fill=style.DEAD)
        _add(key, "text", "unvisited", x=262, y=10)


def _png(shades: NDArray[np.uint8], palette: NDArray[np.uint8]) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(
        ">IIBBBBB", shades.shape[1], shades.shape[0], 8, 3, 0, 0, 0
    )  # 8 bits, with a palette
    scanlines = np.pad(shades, ((0, 0), (1, 0))).tobytes()  # each begins with filter 0
    chunks = [
        (b"IHDR", header),
        (b"PLTE", palette.tobytes()),
        (b"IDAT", zlib.compress(scanlines)),
        (b"IEND", b""),
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(itertools.starmap(chunk, chunks))
