"""A thin layer over schemdraw, for diagrams of boxes joined by straight wires."""

from itertools import pairwise

import schemdraw
from schemdraw import elements as elm
from schemdraw.segments import Segment, SegmentText

RED, BLACK, BLUE, GREEN, ORANGE, GREY = "#c62828", "#222222", "#1565c0", "#2e7d32", "#c25e00", "#777777"


class Sheet:
    """y counts rows downwards."""

    def __init__(self):
        schemdraw.svgconfig.text = "text"
        self.drawing = schemdraw.Drawing(canvas="svg", show=False)
        self.drawing.config(fontsize=12, font="sans-serif", lw=1.6, bgcolor="white", margin=0.6, inches_per_unit=0.42)

    def svg(self):
        return self.drawing.get_imagedata("svg").decode() + "\n"

    def text(self, x, y, text, align="center", colour=BLACK, size=12):
        # The viewer's font may be wider than schemdraw reckons, so an unseen line keeps room for it.
        width = len(text) * size / 48
        left = x - width * {"left": 0, "center": 0.5, "right": 1}[align]
        element = elm.Element().at((0, 0)).theta(0)
        element.segments.append(Segment([(left, -y), (left + width, -y)], color="none"))
        element.segments.append(SegmentText((x, -y), text, align=(align, "center"), color=colour, fontsize=size))
        self.drawing.add(element)

    def rectangle(self, left, top, right, bottom, fill="#f4f1e8"):
        self.drawing.add(elm.Rect((left, -top), (right, -bottom)).at((0, 0)).theta(0).fill(fill).zorder(0))

    def box(self, left, top, right, bottom, title, inputs=(), outputs=()):
        """`inputs` and `outputs` are (row, text) on the left and right edges."""
        self.rectangle(left, top, right, bottom)
        self.text((left + right) / 2, top + 0.55, title, size=14)
        for y, text in inputs:
            self.text(left + 0.2, y, text, "left")
        for y, text in outputs:
            self.text(right - 0.2, y, text, "right")

    def wire(self, *points, colour=BLUE):
        for start, end in pairwise(points):
            self.part(elm.Line, start, end, colour=colour)

    def part(self, kind, start, end, label="", colour=BLACK):
        self.drawing.add(kind().endpoints((start[0], -start[1]), (end[0], -end[1])).color(colour))
        if label:
            self.text((start[0] + end[0]) / 2, start[1] - 0.55, label, size=10)

    def dot(self, x, y, colour=BLACK, radius=0.1):
        self.drawing.add(elm.Dot(radius=radius).at((x, -y)).color(colour))

    def rail(self, x, y, name, direction=1):
        """A stub with a name. All stubs of one name are joined."""
        colour = {"GND": BLACK, "3.3 V": ORANGE}.get(name, RED)
        self.wire((x, y), (x + direction * 0.8, y), colour=colour)
        self.dot(x + direction * 0.8, y, colour)
        self.text(x + direction * 1.05, y, name, "left" if direction > 0 else "right", colour)

    def to_ground(self, x, y, kind, name, ohms=None):
        """One row: a resistor or plain wire, the part, ground, and what it is for."""
        self.part(elm.ResistorIEC if ohms else elm.Line, (x, y), (x + 2.4, y), f"{ohms} Ω" if ohms else "")
        self.part(kind, (x + 2.4, y), (x + 4.2, y))
        self.rail(x + 4.2, y, "GND")
        self.text(x + 6.7, y, name, "left")
