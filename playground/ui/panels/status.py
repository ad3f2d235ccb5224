"""The bottom line: what just happened, or what is wrong and how to mend it."""

from PySide6.QtWidgets import QLabel, QSizePolicy

from playground.ui.texts import literal, shortened, tip
from playground.ui.theme import theme
from playground.ui.ticker import Ticker
from playground.ui.view import View
from playground.ui.widgets import button, described, label, row
from playground.workbench.changes import Change
from playground.workbench.hints import hint


class Status(View):
    follows = Change.MESSAGE | Change.PROJECT

    def __init__(self, ticker: Ticker) -> None:
        super().__init__(ticker)
        self.text: QLabel = described(label(wrap=True), "Status")
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        doctor, errands = self.bench.doctor, self.bench.errands
        self.remedy = button(
            "Remedy", "Undo reverts it.", lambda: self.desk.attempt(doctor.apply_remedy)
        )
        self._cancel = button("Cancel", "Stop waiting for it.", errands.cancel)
        layout = row(self.text, self.remedy, self._cancel)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._hint = ""

    def restyle(self) -> None:
        self.setFixedHeight(theme().size(32))

    def refresh(self, change: Change) -> None:
        if change & Change.PROJECT:
            self._hint = hint(self.desk.project) if len(self.desk.points) else ""
        message, finding = self.desk.message, self.bench.doctor.finding
        errand = next(iter(self.bench.errands.waiting), None)
        diverged = self.desk.run.trainer.stopped == "diverged"
        refused = message.is_problem and not (diverged and message.text.startswith("Diverged"))
        if errand:
            text = f"{errand.label}…"
        elif finding and not refused:
            text = finding.text
        else:
            text = (
                message.text
                if self._hint in message.text or refused
                else f"{message.text} {self._hint}"
            )
        self.text.setText(shortened(" ".join(text.split()), 330))
        self.text.setToolTip(tip(text))
        self.text.setAccessibleDescription(text)
        colour = f"color: {theme().problem}" if message.is_problem and not errand else ""
        if colour != self.text.styleSheet():
            self.text.setStyleSheet(colour)
        self._cancel.setVisible(bool(errand and errand.can_cancel))
        self.remedy.setVisible(bool(finding) and not errand and not refused)
        if finding:
            self.remedy.setText(literal(finding.remedy))
