"""The Surface tab: contours of the error over a plane of weights, and the path across it."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from playground.analysis import surface
from playground.analysis.plane import Box, contour, evenly
from playground.analysis.race import Race
from playground.analysis.surface import WeightPlane
from playground.engine.arrays import Array
from playground.engine.errors import PlaygroundError
from playground.engine.work import Work
from playground.ui import colours
from playground.ui.plot import Line, Lines, Plot, Shading, faded, pen
from playground.ui.theme import theme
from playground.ui.ticker import Ticker
from playground.ui.view import View
from playground.ui.widgets import ARROWS, Field, OneLine, Segments, column, figure, label, row
from playground.workbench.changes import Change
from playground.workbench.desk import Desk
from playground.workbench.network_edits import set_weights

_PLANES = {
    "path": ("Best plane", "The plane through the current weights that fits the path best."),
    "two": ("Two weights", "Two weights of your choice, with the others held as they are."),
}
_SIDES = (12, 24, 48, 96)  # nodes, from coarse to fine
_LEVELS = np.linspace(0, 1, 15) ** 1.8  # quantiles: closest at the bottom, where the path ends


class SurfacePlot(Plot):
    """A click, a drag or an arrow key moves the weights."""

    def __init__(self, desk: Desk) -> None:
        super().__init__("Error surface", zoomable=True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.view_box.setAspectLocked(True)
        self.plane: WeightPlane | None = None
        self.gesture: object = None
        self._desk = desk

    def _move_to(self, place: Sequence[float] | Array | None, gesture: object) -> None:
        model = self._desk.model
        if place is not None and self.plane and len(self.plane.origin) == len(model.weights):
            self._desk.attempt(
                set_weights, self._desk, self.plane.weights_at(np.array(place)), gesture
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.gesture = object()
            self._move_to(self.place_of(event.position()), self.gesture)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.gesture:
            self._move_to(self.place_of(event.position()), self.gesture)
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.gesture = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        weights = self._desk.model.weights
        if event.key() in ARROWS and self.plane and len(self.plane.origin) == len(weights):
            step = 8 * self.pixel_size() * ARROWS[Qt.Key(event.key())]
            self._move_to(self.plane.project([weights])[0] + step, "surface keys")
        else:
            event.ignore()


class SurfaceView(View):
    follows = Change.RUN | Change.LAYOUT | Change.EXPERIMENT | Change.DATA
    interval = 0.05

    def __init__(self, ticker: Ticker) -> None:
        super().__init__(ticker)
        self.picture = self.plot = plot = SurfacePlot(self.desk)
        self._shading, self._contours = plot.add(Shading(), 0), plot.add(Line(), 1)
        self._rivals, self.path = Lines(plot, 2), plot.add(Line(), 3)
        self._ends = plot.add(pg.ScatterPlotItem(), 4)
        self.mode = Segments(_PLANES)
        self.mode.chosen.connect(self._choose_mode)
        self.names = [
            Field(f"Weight {way}", "A weight’s name, such as w3,1.", 7) for way in ("across", "up")
        ]
        for axis, field in enumerate(self.names):
            field.entered.connect(partial(self.desk.attempt, self._choose_weight, axis))
        self.note, self._readout = label(role="quiet", wrap=True), OneLine("quiet")
        header = row(self.mode, *self.names, self._readout)
        header.setStretch(3, 1)
        self.setLayout(column(header, plot, self.note, spacing=4))
        plot.view_box.sigRangeChanged.connect(lambda: self.redraw(Change.SLICE))
        plot.hovered.connect(self._hover)
        self._home: Box | None = None
        self._mode: object = None
        self._drawn: tuple[WeightPlane, Box, Array] | None = None

    def _choose_mode(self, mode: str) -> None:
        count = len(self.desk.model.weights)
        self.desk.look(surface=None if mode == "path" else (1, 2) if count > 2 else (0, 1))

    def _choose_weight(self, axis: int, name: str) -> None:
        chosen = list(self.desk.focus.surface or (0, 1))
        chosen[axis] = self.desk.model.network.find_weight(name)
        if chosen[0] == chosen[1]:
            raise PlaygroundError("The two axes need two different weights.")
        self.desk.look(surface=tuple(chosen))

    def _hover(self, place: tuple[float, float] | None) -> None:
        text = ""
        if place and self._drawn:
            _, box, errors = self._drawn
            across, up = (
                np.abs(axis - at).argmin()
                for axis, at in zip(box.axes(len(errors)), place, strict=True)
            )
            text = f"E ≈ {figure(errors[up, across], 3)}"
        self._readout.say(text)

    def restyle(self) -> None:
        self.plot.restyle()
        self._contours.style(faded(theme().quiet, 0.6), 1)
        self.path.style(theme().colour(4), 1.8)
        self.note.setMinimumHeight(theme().size(32))

    def refresh(self, change: Change) -> Work[None]:
        desk, run, chosen = self.desk, self.desk.run, self.desk.focus.surface
        self.mode.show_choice("two" if chosen else "path")
        for field, index in zip(self.names, chosen or (0, 0), strict=True):
            field.setVisible(bool(chosen))
            field.show_text(run.model.network.weight_name(index))
        if not len(run.training_rows):
            self._erase()
            return
        paths = self._paths()
        plane = self._plane(
            paths,
            keep=Change.JUMP in change
            or (Change.WEIGHTS not in change and Change.EXPERIMENT not in change),
        )
        places = [plane.project(path) for path in paths]
        self._fit(
            np.concatenate(places),
            (chosen, run.model.network) if Change.DATA not in change else object(),
        )
        self._mode = chosen, run.model.network
        self.pending &= ~Change.SLICE  # the range is only now being read
        box, drawn = self.plot.box, self._drawn
        if drawn and (
            change & (Change.PROJECT | Change.STYLE)
            or drawn[1] != box
            or not drawn[0].equals(plane)
        ):
            drawn = None
        note = self._note(plane, paths, desk.run.trainer.training.rows)
        if drawn:
            self._draw_paths(plane, places, note)
        cost = min(run.trainer.training.rows, surface.MOST_POINTS) * (
            run.model.network.weight_count + 100
        )
        for side in _SIDES:
            if (drawn and side <= len(drawn[2])) or (side < 48 and cost * (2 * side) ** 2 < 3e6):
                continue
            if drawn and (self.pending or cost * side**2 > 3e10):
                return
            errors = yield from surface.errors_over(
                run.trainer.objective, run.trainer.training, plane, box, side
            )
            drawn = self._drawn = plane, box, errors
            self._draw_errors(errors, box)
            self._draw_paths(plane, places, note)
            self.shown_so_far()
            if self.bench.busy and not plane.holds(paths[0][0]):
                yield  # by now the weights have usually moved on

    def _paths(self) -> list[list[Array]]:
        """The run's own, and then those of a race between networks of its shape."""
        run, race = self.desk.run, self.bench.lab.experiment
        own = [state.model.weights for state in self.desk.document.timeline.until(run.state)]
        most = max(8, min(400, 2_000_000 // len(own[0])))
        rivals = [
            [*entry.path, entry.run.model.weights]
            for entry in (race.entries if isinstance(race, Race) else [])
            if entry.run.model.network.sizes == run.model.network.sizes
        ]
        return [surface.shortened_path(path, most) for path in (own, *rivals)]

    def _plane(self, paths: list[list[Array]], keep: bool) -> WeightPlane:
        model, chosen, old = self.desk.model, self.desk.focus.surface, self.plot.plane
        names = (
            [model.network.weight_name(at) for at in chosen]
            if chosen
            else ["main direction", "second direction"]
        )
        self.plot.name_axes(*names)
        if chosen:
            return surface.two_weights(model.weights, *chosen)
        if not old or self._mode != (None, model.network):
            return surface.fitted_plane(model, paths, None)
        # It must not turn under the pointer.
        return (
            old
            if keep and old.holds(model.weights)
            else surface.fitted_plane(model, paths, old.directions)
        )

    def _fit(self, places: Array, mode: object) -> None:
        """The view stays still for as long as the paths are within it, and not lost in it."""
        home, wanted = (
            self._home,
            surface.box_for(places, around_zero=bool(self.desk.focus.surface)),
        )
        if self.plot.gesture:
            return
        outgrown = (
            not home
            or not home.holds(*places.T)
            or home.right - home.left > 5 * (wanted.right - wanted.left)
        )
        if mode != self._mode or outgrown:
            self._home = wanted
            self.plot.show_box(wanted)

    def _note(self, plane: WeightPlane, paths: list[list[Array]], rows: int) -> str:
        count, own = len(plane.origin), paths[0]
        ending = "Click to move the weights."
        if rows > surface.MOST_POINTS:
            ending += f" Estimated from {surface.MOST_POINTS:,} points."
        if count == 2:
            return f"The whole surface: greyer is higher. {ending}"
        if len(own) > 1 and all(plane.holds(own[at]) for at in evenly(len(own), 5)):
            return f"A slice, but the whole path lies in it. Greyer is higher. {ending}"
        return (
            f"Only a slice, in 2 of {count:,} dimensions: the path "
            f"is its shadow. Greyer is higher. {ending}"
        )

    def _draw_errors(self, errors: Array, box: Box) -> None:
        levels = np.unique(np.quantile(errors, _LEVELS))
        heights = np.interp(errors, levels, np.linspace(0, 1, len(levels)))
        self._shading.draw(colours.to_image(colours.greys(heights, 0.5)), box)
        self._contours.draw(*contour(errors, box, *levels[1:-1]).T)

    def _draw_paths(self, plane: WeightPlane, places: list[Array], note: str) -> None:
        look, (own, *rivals) = theme(), places
        self.plot.plane = plane
        self.note.setText(note)
        self.path.draw(*own.T)
        for number, (line, path) in enumerate(
            zip(self._rivals.take(len(rivals)), rivals, strict=True)
        ):
            line.style(look.colour(number), 1.5)
            line.draw(*path.T)
        brushes = [pg.mkBrush(colour) for colour in (look.paper, look.colour(4))]
        self._ends.setData(
            *own[[0, -1]].T, size=[look.size(8), look.size(12)], pen=pen(look.ink), brush=brushes
        )

    def _erase(self) -> None:
        self._drawn = self.plot.plane = None
        for item in (self._shading, self._contours, self.path):
            item.erase()
        self._rivals.take(0)
        self._ends.setData([], [])
        self.note.setText(
            "Add some points: the surface is their error, for every choice of weights."
        )
