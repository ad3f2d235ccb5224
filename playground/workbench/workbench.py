"""The parts of the workbench, and the sharing of each frame's time among them."""

from time import perf_counter

from playground.data.dataset import empty_plane
from playground.data.project import Project
from playground.data.run import Run
from playground.engine.settings import Settings
from playground.workbench.desk import Desk
from playground.workbench.doctor import Doctor
from playground.workbench.document import Document
from playground.workbench.driver import Driver
from playground.workbench.errands import Errands
from playground.workbench.lab import Lab
from playground.workbench.player import Player
from playground.workbench.walk import Walk


class Workbench:
    def __init__(self, document: Document | None = None) -> None:
        self.desk = Desk(document or Document(Run(Project(empty_plane(), Settings()))))
        self.player = Player(self.desk)
        self.walk = Walk(self.desk, self.player)
        self.errands = Errands(self.desk)
        self.lab = Lab(self.desk, self.player, self.errands)
        self.doctor = Doctor(self.desk, self.player)
        self.driver = Driver(self.desk)
        # Those that are soon done come first, and leave the rest of their share to the others.
        self._workers = (self.errands, self.doctor, self.driver, self.lab, self.player)

    @property
    def busy(self) -> bool:
        return any(worker.busy for worker in self._workers)

    def step(self) -> None:
        if self.desk.focus.step == "phase":
            self.desk.look(view="backprop")
            self.walk.forwards()
        else:
            self.player.step(whole_epoch=self.desk.focus.step == "epoch")

    def halt(self) -> None:
        """Stop everything that is going on. Nothing is lost."""
        self.player.pause()
        self.lab.cancel()
        self.driver.stop()

    def advance(self, deadline: float) -> None:
        busy = [worker for worker in self._workers if worker.busy]
        for done, worker in enumerate(busy):
            now = perf_counter()
            if worker.busy:
                worker.advance(now + max(deadline - now, 0.001) / (len(busy) - done))
