"""Typing, freezing and cutting the selected weight."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from playground.engine.setting_kinds import read_number
from playground.ui.ticker import Ticker
from playground.ui.view import View
from playground.ui.widgets import Field, check_box, label, row, small_button
from playground.workbench import network_edits
from playground.workbench.changes import Change


class WeightBar(View):
    follows = Change.RUN | Change.SELECTION
    interval = 0.2

    def __init__(self, ticker: Ticker) -> None:
        super().__init__(ticker)
        attempt = self.desk.attempt
        self.name = Field(
            "Weight name", "wj,i runs from unit i to unit j, and wj,0 is j’s bias.", 6
        )
        self.name.setPlaceholderText("weight")
        self.name.entered.connect(partial(attempt, self._choose))
        self.value = Field(
            "Weight value", "Type a value and press Enter. Down goes on to the next weight.", 10
        )
        self.value.entered.connect(partial(attempt, self._set))
        self.frozen = check_box(
            "Freeze", "Training leaves a frozen weight as it is.", partial(self._freeze, False)
        )
        self.cut = check_box("Cut", "A cut connection is frozen at 0.", partial(self._freeze, True))
        before = small_button("‹", "The weight before.", lambda: self._move(-1), "Previous weight")
        after = small_button("›", "The next weight.", lambda: self._move(1), "Next weight")
        self.setLayout(
            row(
                row(before, self.name, after, spacing=2),
                label("="),
                self.value,
                self.frozen,
                self.cut,
                None,
            )
        )
        self._typed_for: int | None = None

    def start_typing(self) -> None:
        self.value.setModified(False)
        self.refresh(Change.SELECTION)
        self.value.setFocus()
        self.value.selectAll()

    def _choose(self, name: str) -> None:
        self.desk.look(weight=self.desk.model.network.find_weight(name))
        self.start_typing()

    def _move(self, step: int) -> None:
        self.value.editingFinished.emit()
        index, count = self.desk.focus.weight, len(self.desk.model.weights)
        self.desk.look(weight=0 if index is None else (index + step) % count)
        self.start_typing()

    def _set(self, text: str) -> None:
        # Not the selected weight: a click on the next one is what ends the typing.
        if (index := self._typed_for) is not None and index < len(self.desk.model.weights):
            network_edits.set_weight(self.desk, index, read_number(text))
            self.value.selectAll()

    def _freeze(self, cut: bool, on: bool) -> None:
        if (index := self.desk.focus.weight) is not None:
            name = self.desk.model.network.weight_name(index)
            self.desk.attempt(network_edits.freeze, self.desk, name, on, cut and on)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            self._move(1 if event.key() == Qt.Key.Key_Down else -1)
        else:
            event.ignore()

    def refresh(self, change: Change) -> None:
        model, index = self.desk.model, self.desk.focus.weight
        self._typed_for = index
        for part in (self.value, self.frozen, self.cut):
            part.setEnabled(index is not None)
        self.name.show_text("" if index is None else model.network.weight_name(index))
        self.value.show_text("" if index is None else f"{model.weights[index]:.8g}")
        self.frozen.setChecked(index is not None and bool(model.frozen[index]))
        self.cut.setChecked(self.frozen.isChecked() and not model.weights[index or 0])
