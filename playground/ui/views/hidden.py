"""The Hidden tab: the points, and a grid over the plane, as a hidden layer sees them."""

import numpy as np

from playground.analysis.hidden_space import HiddenSpace, hidden_space, output_model
from playground.analysis.plane import Box, Slice, boundary, evenly, field_over
from playground.data.road.examples import is_road
from playground.engine.activations import ACTIVATIONS
from playground.engine.arrays import Array
from playground.engine.work import Work
from playground.ui import colours
from playground.ui.markers import Markers, groups, value_range
from playground.ui.plot import Line, Plot, Shading, faded
from playground.ui.theme import theme
from playground.ui.ticker import Ticker
from playground.ui.view import View
from playground.ui.widgets import Choices, column, label, row
from playground.workbench.changes import Change

_MOST_POINTS = 600


class HiddenView(View):
    follows = Change.RUN | Change.SLICE
    interval = 0.05

    def __init__(self, ticker: Ticker) -> None:
        super().__init__(ticker)
        self.picture = self.plot = plot = Plot("Hidden space")
        self._shading, self._grid = plot.add(Shading(), 0), plot.add(Line(), 1)
        self.boundary, self._markers = plot.add(Line(), 2), Markers(plot, moving=True)
        self.layer = Choices("Hidden layer")
        self.across, self.up = Choices("Axis across"), Choices("Axis up")
        for choices in (self.layer, self.across, self.up):
            choices.activated.connect(lambda _: self.redraw())
        self.note = label(role="quiet", wrap=True)
        self.setLayout(column(row(self.layer, self.across, self.up), plot, self.note, spacing=4))
        self._hidden: tuple[int, ...] | None = None
        self._directions: Array | None = None
        self._box: Box | None = None

    def restyle(self) -> None:
        self.plot.restyle()
        self._grid.style(faded(theme().quiet, 0.45), 1)
        self.boundary.style(theme().ink, 2)
        self.note.setFixedHeight(theme().size(32))

    def _choices(self) -> tuple[int, tuple[int, int] | None]:
        """The layer, and its two units or else None for its main directions."""
        network = self.desk.model.network
        if network.hidden != self._hidden:
            self._hidden = network.hidden
            self.layer.offer(
                [f"hidden layer {at + 1}" for at in range(len(network.hidden))],
                len(network.hidden) - 1,
            )
            self.across.clear()
        layer = self.layer.currentIndex()
        units = [f"unit {network.unit_number(layer, at)}" for at in range(network.hidden[layer])]
        options = units if len(units) <= 2 else ["main directions", *units]
        if (
            self.across.count() != len(options)
            or self.across.itemText(len(options) - 1) != options[-1]
        ):
            self.across.offer(options, 0)
            self.up.offer(units, min(1, len(units) - 1))
        across = self.across.currentIndex() - (len(options) - len(units))
        self.up.setVisible(across >= 0 and len(units) > 1)
        return layer, None if across < 0 else (across, self.up.currentIndex())

    def refresh(self, change: Change) -> Work[None]:
        desk, model, focus = self.desk, self.desk.model, self.desk.focus
        for part in (self.layer, self.across, self.plot):
            part.setVisible(bool(model.network.hidden))
        if not model.network.hidden:
            self.up.hide()
            self.note.setText(
                "There is no hidden layer: the output sees the plane just as you do. "
                "Add one to see it bend the plane."
            )
            return
        layer, units = self._choices()
        points = desk.points.take(evenly(len(desk.points), _MOST_POINTS))
        home = focus.plane.home(points, model, focus.target)
        space = yield from hidden_space(
            model, layer, points.x, focus.plane, home, units, self._directions
        )
        self._directions = space.directions
        grid = space.grid[:0] if is_road(points) else space.grid
        box = self._fit(
            np.concatenate([space.points, grid[~np.isnan(grid[:, 0])]]), layer, units, change
        )
        exact = (
            layer == len(model.network.hidden) - 1
            and units in ((0, 1), (1, 0))
            and model.network.hidden[layer] == 2
        )
        yield from self._draw_output(box, units if exact and points.classes else None)
        self._grid.draw(*grid.T)
        span = None if points.classes else value_range(desk.points, focus.target)
        held = points.held_out(desk.project.settings.holdout)
        self._markers.draw(
            space.points[:, 0], space.points[:, 1], groups(points, focus.target, span), held
        )
        self._explain(space, units, exact and bool(points.classes), len(points))

    def _fit(self, places: Array, layer: int, units: tuple[int, int] | None, change: Change) -> Box:
        g, box = ACTIVATIONS[self.desk.model.network.activations[layer]], self._box
        if units and g.bounded:
            ends = np.array([g.low, g.high])
            wanted = Box.around(ends, ends, 0.08)
        else:
            wanted = Box.around(places[:, 0], places[:, 1], 0.15)
            if box and change == Change.WEIGHTS and box.holds(*places.T):
                wanted = box  # new ticks on every frame would be slow, and restless
        if wanted != box:
            self._box = wanted
            self.plot.show_box(wanted)
        return wanted

    def _draw_output(self, box: Box, units: tuple[int, int] | None) -> Work[None]:
        """Where the layer has just these two units, the output's own regions can be drawn."""
        if units:
            top = output_model(self.desk.model)
            field = yield from field_over(top, Slice(*units, np.zeros(2)), box, 40)
            self._shading.draw(colours.to_image(colours.class_regions(top, field)), box)
            self.boundary.draw(*boundary(top, field, box).T)
        else:
            self._shading.erase()
            self.boundary.erase()

    def _explain(
        self, space: HiddenSpace, units: tuple[int, int] | None, exact: bool, shown: int
    ) -> None:
        if not units:
            self.plot.name_axes("main direction", "second")
            text = f"The two main directions hold {space.share:.0%} of the points’ variance."
        else:
            self.plot.name_axes(
                self.across.currentText(), self.up.currentText() if self.up.isVisible() else ""
            )
            text = (
                "Here the output’s boundary is straight."
                if exact
                else "Each axis is one unit’s output."
            )
        some = f" {shown} of the points are drawn." if shown < len(self.desk.points) else ""
        self.note.setText(f"{text} The grid is the plane’s, bent by the network.{some}")
