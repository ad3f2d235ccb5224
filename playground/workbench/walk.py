"""Walking through one update, phase by phase.

The update is applied on entering the last phase, and taken back on leaving it backwards.
"""

from typing import NamedTuple

from playground.analysis.worksheet.working import Working, work_out
from playground.data.run import Snapshot
from playground.engine.errors import PlaygroundError
from playground.engine.state import TrainingState
from playground.engine.work import Work
from playground.workbench.changes import Change
from playground.workbench.desk import Desk
from playground.workbench.player import Player


class Applied(NamedTuple):
    working: Working
    before: Snapshot
    after: TrainingState
    point: int | None  # the one that was selected


class Walk:
    def __init__(self, desk: Desk, player: Player) -> None:
        self.desk = desk
        self.player = player
        self._index = 0
        self._applied: Applied | None = None  # the latest update, for as long as nothing has moved
        self._at_update = False  # whether that still shows, or the next point has been begun
        desk.listeners.append(self._notice)

    def current(self) -> Work[tuple[Working, int] | None]:
        """The working and the phase that it is at; None if there are no points."""
        if self._applied and self._at_update:
            return self._applied.working, self._index
        if not len(self.desk.points):
            return None
        working = yield from work_out(self.desk.run, self.desk.focus.point)
        before_update = len(working.phases) - (2 if working.update else 1)
        return working, min(self._index, before_update)

    @property
    def can_go_back(self) -> bool:
        return self._index > 0 or self._applied is not None

    def forwards(self) -> None:
        self._queue(1, relative=True)

    def back(self) -> None:
        self._queue(-1, relative=True)

    def go_to(self, index: int) -> None:
        self._queue(index, relative=False)

    def _queue(self, index: int, relative: bool) -> None:
        if not len(self.desk.points):
            raise PlaygroundError("Add a point first: backprop needs one to work on.")
        self.player.do(lambda: self._go(index, relative))

    def _go(self, index: int, relative: bool) -> Work[None]:
        if not (current := (yield from self.current())):
            return
        (working, now), run, applied = current, self.desk.run, self._applied
        index, last = index + now if relative else index, len(working.phases) - 1
        if index > last:  # on to the next point
            if not working.update and not run.project.why_untrainable() and self._trains(working):
                yield from run.update()
            self._at_update, index = False, 0
        elif index < 0:  # back to the point before
            self._at_update = applied is not None
            index = len(applied.working.phases) - 1 if applied else 0
        elif index == last and working.update and not self._at_update:
            before = run.snapshot()
            yield from run.update_from(working.update.batch)
            self._applied = Applied(working, before, run.state, self.desk.focus.point)
            self._at_update = True
        elif index < last and applied and self._at_update:
            self._applied, self._at_update = None, False
            self.desk.take_back(applied.before)
        self._index = index
        self.desk.announce(Change.WALK)

    def _trains(self, working: Working) -> bool:
        return working.row in self.desk.run.training_rows

    def _notice(self, change: Change) -> None:
        desk, applied = self.desk, self._applied
        if applied and (applied.after is not desk.run.state or applied.point != desk.focus.point):
            self._applied = None
        if (self._at_update and not self._applied) or (Change.DATA in change and self._index):
            self._at_update, self._index = False, 0
            desk.announce(Change.WALK)
