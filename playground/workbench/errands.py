"""Reading and writing files on a worker thread, so that the window stays live."""

from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple, TypeVar

from playground.engine.work import Work, advance, on_worker
from playground.workbench.changes import Change
from playground.workbench.desk import Desk
from playground.workbench.player import AT_ONCE

T = TypeVar("T")


class Errand(NamedTuple):
    label: str
    work: Work[None]
    can_cancel: bool


class Errands:
    """They are done one after another, so two saves cannot overtake each other."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.waiting: list[Errand] = []

    @property
    def busy(self) -> bool:
        return bool(self.waiting)

    def start(
        self,
        label: str,
        call: Callable[[], T],
        then: Callable[[T], object],
        can_cancel: bool = True,
    ) -> None:
        """`then` gets the result, on the window's thread. A quick errand is done on return."""

        def work() -> Work[None]:
            then((yield from on_worker(call)))

        self.waiting.append(Errand(label, work(), can_cancel))
        if len(self.waiting) == 1:
            self.advance(perf_counter() + AT_ONCE)
        self.desk.announce(Change.MESSAGE)

    def cancel(self) -> None:
        """The worker runs on to its end, and its result is dropped."""
        self.waiting = [errand for errand in self.waiting if not errand.can_cancel]
        self.desk.announce(Change.MESSAGE)

    def advance(self, deadline: float) -> None:
        errand = self.waiting.pop(0)

        def go_on() -> None:
            if not advance(errand.work, deadline):
                self.waiting.insert(0, errand)

        self.desk.attempt(go_on)
        if errand not in self.waiting:
            self.desk.announce(Change.MESSAGE)
