"""Making the commands into actions and menus, and keeping their state up to date."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from playground.engine.rules import why_untrainable
from playground.ui.commands import Command, Menu
from playground.ui.texts import literal, tip
from playground.workbench.changes import Change
from playground.workbench.workbench import Workbench

_FOLLOWED = (
    Change.PROJECT
    | Change.JUMP
    | Change.PLAYER
    | Change.MESSAGE
    | Change.LAYOUT
    | Change.SELECTION
    | Change.STYLE
)


class Menus:
    def __init__(self, window: QWidget, bench: Workbench) -> None:
        self._window, self._bench = window, bench
        self.actions: dict[str, QAction] = {}
        self.by_title: dict[str, QMenu] = {}
        self._commands: dict[str, Command] = {}
        bench.desk.listeners.append(self.update)

    def build(self, menu: Menu) -> QMenu:
        made = self.by_title[menu.title.replace("&", "")] = QMenu(menu.title, self._window)
        for entry in menu.entries:
            if isinstance(entry, Menu):
                made.addMenu(self.build(entry))
            elif entry:
                made.addAction(self._action(entry))
            else:
                made.addSeparator()
        return made

    def _action(self, command: Command) -> QAction:
        action = QAction(command.text, self._window, checkable=command.is_on is not None)
        action.setObjectName(command.name)
        action.setShortcuts(QKeySequence.listFromString(command.keys) if command.keys else [])
        action.setAutoRepeat(
            command.name in ("step", "phase_back", "undo", "redo", "zoom_in", "zoom_out")
        )
        action.triggered.connect(lambda: self._run(command))
        self._window.addAction(action)
        self.actions[command.name], self._commands[command.name] = action, command
        return action

    def _run(self, command: Command) -> None:
        self._bench.desk.attempt(command.run)
        self.update(_FOLLOWED)

    def list_recent(
        self, recent: Callable[[], list[str]], open_file: Callable[[Path], None]
    ) -> None:
        menu = self.by_title["Open recent"]

        def fill() -> None:
            menu.clear()
            for name in recent():
                menu.addAction(
                    literal(name), partial(self._bench.desk.attempt, open_file, Path(name))
                )
            if menu.isEmpty():
                menu.addAction("Nothing yet").setEnabled(False)

        menu.aboutToShow.connect(fill)

    def update(self, change: Change) -> None:
        if not change & _FOLLOWED or "train" not in self.actions:
            return
        desk, actions = self._bench.desk, self.actions
        history, classes = desk.document.history, len(desk.points.classes)
        for name, entries in (("undo", history.past), ("redo", history.future)):
            actions[name].setEnabled(bool(entries))
            actions[name].setText(
                f"&{name.capitalize()} {entries[-1].label if entries else ''}".strip()
            )
        actions["train"].setText("Pause" if self._bench.player.training else "&Train")
        obstacle = why_untrainable(desk.project.settings, desk.model.network)
        reasons = {"train": obstacle, "step": obstacle if desk.focus.step != "phase" else None}
        for name, command in self._commands.items():
            if command.is_on:
                actions[name].setChecked(command.is_on())
            if command.about:
                actions[name].setEnabled(not reasons.get(name))
                actions[name].setToolTip(
                    tip(reasons.get(name) or f"{command.about} ({command.keys})")
                )
        for name in ("add_class", "rename_class", "remove_class"):
            actions[name].setEnabled(classes > 0)
        actions["remedy"].setEnabled(self._bench.doctor.finding is not None)
