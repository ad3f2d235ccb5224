"""The points on the plane, with rings round those that the network gets wrong."""

import numpy as np
import pyqtgraph as pg

from playground.analysis.scores import score
from playground.data.labels import counted
from playground.data.splits import evenly
from playground.engine.arrays import Array, Indices, Mask
from playground.engine.work import Work
from playground.ui.markers import Markers, groups, marker_size, value_range
from playground.ui.plot import Plot, pen
from playground.ui.theme import theme
from playground.workbench.desk import Desk

MOST_DRAWN = 4000


class PointLayer:
    def __init__(self, plot: Plot, desk: Desk) -> None:
        self._desk = desk
        self._markers = Markers(plot)
        self.rings, self._selected = (plot.add(pg.ScatterPlotItem(), z) for z in (15, 30))
        self.rows: Indices = np.empty(0, dtype=np.intp)
        self.shown = desk.points
        self.span: tuple[float, float] | None = None  # of the colour scale, if values have one
        self.note = self.legend = ""
        self._places: tuple[Array, Array] = np.empty(0), np.empty(0)
        self._wrong: Mask | None = None

    def draw(self) -> None:
        desk, focus, points = self._desk, self._desk.focus, self._desk.points
        self.rows = evenly(len(points), MOST_DRAWN)
        if len(self.rows) < len(points):  # the newest too, so that a click is seen
            self.rows = np.union1d(self.rows, np.arange(len(points) - 200, len(points)))
        self.shown = shown = points.take(self.rows)
        by_value = not points.classes and focus.plane.up is not None
        self.span = value_range(points, focus.target) if by_value else None
        self._places = focus.plane.places(shown, desk.model, focus.target)
        held = shown.held_out(desk.project.settings.holdout)
        self._markers.draw(*self._places, groups(shown, focus.target, self.span), held)
        self._wrong = None
        self.rings.setData([], [])
        self.note = counted(len(points), "point")
        if len(shown) < len(points):
            self.note = f"Only {len(shown):,} of {self.note} are drawn"
        self.legend = "Ringed: misclassified.  " if points.classes and len(points) else ""
        self.legend += "Hollow: holdout." if held.any() else ""

    def mark_selected(self) -> None:
        desk, row = self._desk, self._desk.focus.point
        chosen = desk.points.take(np.array([] if row is None else [row], dtype=np.intp))
        self._selected.setData(
            *desk.focus.plane.places(chosen, desk.model, desk.focus.target),
            symbol="s",
            size=marker_size(len(self.rows)) + theme().size(14),
            pen=pen(theme().accent, 2),
            brush=None,
        )

    def ring_mistakes(self) -> Work[None]:
        """By each point's own inputs, all of them, whatever slice the plane shows."""
        if not self.shown.classes:
            return
        result = yield from score(self._desk.model, "squared", self.shown)
        wrong = result.actual != result.predicted if result else np.empty(0, dtype=bool)
        if self._wrong is None or not np.array_equal(wrong, self._wrong):
            self._wrong, size = wrong, marker_size(len(wrong))
            self.rings.setData(
                *(values[wrong] for values in self._places),
                size=1.5 * size + 3,
                pen=pen(theme().problem, 1.4 if size > 7 else 0.8),
                brush=None,
            )
