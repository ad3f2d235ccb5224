"""The Points tab: the data as a table, for typing exact coordinates."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelectionModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QTableView

from playground.data.labels import label_key, listing, number_label
from playground.engine.arrays import Array
from playground.engine.encoding import decide
from playground.engine.errors import PlaygroundError
from playground.engine.setting_kinds import read_number
from playground.engine.work import finish
from playground.ui.markers import class_icon
from playground.ui.theme import theme
from playground.ui.ticker import Ticker
from playground.ui.view import View
from playground.ui.widgets import button, column, described, label, row
from playground.workbench import point_edits
from playground.workbench.changes import Change
from playground.workbench.desk import Desk

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_BLOCK = 16


class PointsModel(QAbstractTableModel):
    """It shows the points as of the last `catch_up`, so its shape never changes unannounced."""

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self._desk, self._points, self._share = desk, desk.points, 0.0
        self._model = desk.model
        self._outputs: dict[int, Array] = {}  # for the blocks of rows that have been on show

    def catch_up(self) -> None:
        before, points = self._points, self._desk.points
        same_shape = len(points) == len(before) and points.names == before.names
        if not same_shape:
            self.beginResetModel()
        self._points, self._share = points, self._desk.project.settings.holdout
        self._model, self._outputs = self._desk.model, {}
        if not same_shape:
            self.endResetModel()
        elif len(points):
            self.dataChanged.emit(
                self.index(0, 0), self.index(len(points) - 1, self.columnCount() - 1)
            )
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, min(len(points), 5000) - 1)

    def catch_up_with_weights(self) -> None:
        """Only the predictions change, so a cell that is being typed in is left alone."""
        if self._points is self._desk.points and len(self._points):
            self._model, self._outputs = self._desk.model, {}
            last = self.index(len(self._points) - 1, self.columnCount() - 1)
            self.dataChanged.emit(self.index(0, self._given), last)

    @property
    def _given(self) -> int:
        """How many columns come before the predictions."""
        return self._points.input_count + len(self._points.names.targets)

    @property
    def headings(self) -> list[str]:
        names = self._points.names
        several = len(names.targets) > 1
        predicted = (f"predicted {name}" if several else "predicted" for name in names.targets)
        return [*names.inputs, *names.targets, *predicted]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self._points)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return self._given + len(self._points.names.targets)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() < self._given else flags

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        points = self._points
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            held = section < len(points) and points.tickets[section] < self._share
            return f"{section + 1} holdout" if held else str(section + 1)
        return [*self.headings, ""][min(section, self.columnCount())]

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        classes = self._points.classes if index.column() >= self._points.input_count else ()
        if role == Role.TextAlignmentRole and not classes:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == Role.DecorationRole and classes:
            return class_icon(int(self._value(index)))
        if role == Role.ForegroundRole and index.column() >= self._given:
            return QColor(theme().quiet)
        if role not in (Role.DisplayRole, Role.EditRole):
            return None
        value = self._value(index)
        if classes:
            return classes[int(value)]
        return f"{value:.6g}" if role == Role.DisplayRole else number_label(value)

    def _value(self, index: Index) -> float:
        """An input, a target or a prediction. A class is its number."""
        points, at, place = self._points, index.row(), index.column()
        if place < self._given:
            return float(np.append(points.x[at], points.y[at])[place])
        block = at // _BLOCK
        if block not in self._outputs:
            rows = points.x[block * _BLOCK : (block + 1) * _BLOCK]
            self._outputs[block] = finish(self._model.outputs(rows))
        outputs = self._outputs[block][at % _BLOCK, None]
        predicted = decide(self._model.network, outputs) if points.classes else outputs[0]
        return float(predicted[place - self._given])

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if self._points is not self._desk.points or value == self.data(index, Role.EditRole):
            return False
        done = self._desk.attempt(self._type, index.row(), index.column(), str(value))
        self.catch_up()
        return done

    def _type(self, at: int, place: int, text: str) -> None:
        points = self._points
        x, y = points.x[at].copy(), points.y[at].copy()
        if place < points.input_count:
            x[place] = read_number(text)
        elif points.classes:
            keys = [label_key(name) for name in points.classes]
            if label_key(text) not in keys:
                raise PlaygroundError(
                    f"There is no class {text!r}. Choose from {listing(points.classes)}, "
                    "or add one with +."
                )
            y = keys.index(label_key(text))
        else:
            y[place - points.input_count] = read_number(text)
        point_edits.change_point(self._desk, at, x, y)


class PointsView(View):
    follows = Change.RUN | Change.SELECTION
    interval = 0.3

    def __init__(self, ticker: Ticker) -> None:
        super().__init__(ticker)
        self.model = PointsModel(self.desk, self)
        self.table = described(QTableView(), "Points")
        self.table.setModel(self.model)
        # Tab still moves on from a cell that is being typed in.
        self.table.setTabKeyNavigation(False)
        self.table.horizontalHeader().setHighlightSections(False)
        self.table.selectionModel().currentRowChanged.connect(self._select)
        self.add = button(
            "Add a row", "A new point, to type over.", partial(self.desk.attempt, self._add)
        )
        self.remove = button(
            "Remove", "Remove the selected rows. (Delete)", partial(self.desk.attempt, self._remove)
        )
        self.setLayout(
            column(
                row(self.add, self.remove, label("Double-click a cell to type.", "quiet"), None),
                self.table,
                spacing=4,
            )
        )

    def _select(self, index: QModelIndex) -> None:
        if index.isValid():
            self.desk.look(point=index.row())

    def _add(self) -> None:
        points, focus = self.desk.points, self.desk.focus
        x = focus.plane.rows(np.zeros(1), np.zeros(1))
        point_edits.add_points(self.desk, x, focus.brush if points.classes else 0.0)
        self.model.catch_up()
        first = self.model.index(len(points), 0)
        self.table.setFocus()
        self.table.setCurrentIndex(first)
        self.table.edit(first)

    def _remove(self) -> None:
        self.model.catch_up()
        spans = [
            np.arange(span.top(), span.bottom() + 1)
            for span in self.table.selectionModel().selection().toList()
        ]
        point_edits.remove_points(self.desk, np.concatenate([np.empty(0, dtype=np.intp), *spans]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.desk.attempt(self._remove)
        else:
            event.ignore()

    def restyle(self) -> None:
        self.table.verticalHeader().setDefaultSectionSize(theme().size(24))

    def _fit_columns(self) -> None:
        """By their headings: measuring the cells of a large table would be slow."""
        metrics, least = self.table.fontMetrics(), theme().size(88)
        for place, heading in enumerate(self.model.headings[:100]):
            named = self.desk.points.classes if place >= self.desk.points.input_count else ()
            widest = max(map(metrics.horizontalAdvance, [heading, *(f"{n}    " for n in named)]))
            self.table.setColumnWidth(place, min(max(widest + 18, least), 3 * least))

    def refresh(self, change: Change) -> None:
        if change & Change.PROJECT:
            self.model.catch_up()
            self._fit_columns()
        elif change & Change.WEIGHTS:
            self.model.catch_up_with_weights()
        chosen = self.desk.focus.point
        if chosen is not None and chosen != self.table.currentIndex().row():
            how = (
                QItemSelectionModel.SelectionFlag.ClearAndSelect
                | QItemSelectionModel.SelectionFlag.Rows
            )
            self.table.selectionModel().setCurrentIndex(self.model.index(chosen, 0), how)
