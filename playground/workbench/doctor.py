"""Looking at the run every so often, and applying the remedy for what is found."""

from dataclasses import replace
from time import perf_counter

from playground.analysis.diagnosis import Finding, diagnose
from playground.data.run import Run
from playground.engine.work import Work, advance
from playground.workbench.changes import Change
from playground.workbench.desk import Desk
from playground.workbench.player import Player

_EVERY = 0.5  # seconds, while it trains
_SHOWN_AT_LEAST = 3.0  # seconds, so that the remedy does not vanish from under the pointer


class Doctor:
    def __init__(self, desk: Desk, player: Player) -> None:
        self.desk = desk
        self.finding: Finding | None = None
        self._player = player
        self._stale = True
        self._work: Work[None] | None = None
        self._looked = self._found = 0.0
        desk.listeners.append(self._notice)

    @property
    def busy(self) -> bool:
        return self._stale or self._work is not None

    def advance(self, deadline: float) -> None:
        if not self._work:
            every = _EVERY * (1 + len(self.desk.model.weights) / 100_000)  # a look copies them
            if self._player.training and perf_counter() - self._looked < every:
                return
            self._stale, self._looked, self._work = False, perf_counter(), self._look()
        if advance(self._work, deadline):
            self._work = None

    def _look(self) -> Work[None]:
        finding = yield from diagnose(self.desk.run.fork())
        if finding:
            self._found = perf_counter()
        if finding or not self._player.training or perf_counter() - self._found > _SHOWN_AT_LEAST:
            self._show(finding)

    def _show(self, finding: Finding | None) -> None:
        if finding is not self.finding:
            self.finding = finding
            self.desk.announce(Change.MESSAGE)

    def _notice(self, change: Change) -> None:
        if change & (Change.WEIGHTS | Change.PLAYER):
            self._stale = True
        if change & (Change.PROJECT | Change.JUMP):
            self._work = None
            self._show(None)

    def apply_remedy(self) -> None:
        if finding := self.finding:
            self.desk.resume("apply the remedy", remedied(self.desk.run, finding))
            back = "The run is back at its start. " if finding.restart else ""
            self.desk.tell(f"{finding.remedy}: done. {back}Undo reverts it.")


def remedied(run: Run, finding: Finding) -> Run:
    project = run.project.changed(finding.changes)
    if finding.restart:
        return Run(project)
    fork = run.fork()
    fork.carry_on(project)
    if finding.weights is not None:
        fork.set_model(replace(fork.model, weights=finding.weights))
    return fork
