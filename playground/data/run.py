"""A project in training: its trainer and its error curve."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from playground.data.curve import Curve
from playground.data.project import Project
from playground.engine.arrays import Array, Indices
from playground.engine.errors import PlaygroundError
from playground.engine.model import Model
from playground.engine.objective import Examples
from playground.engine.settings import SETTINGS
from playground.engine.state import TrainingState
from playground.engine.trainer import Stop, Trainer
from playground.engine.work import Work

USUAL_EPOCHS = 500  # for a run that nobody is there to pause


class Snapshot(NamedTuple):
    """A run at one moment: what a project file holds."""

    project: Project
    state: TrainingState
    curve: Array


class Run:
    def __init__(
        self, project: Project, state: TrainingState | None = None, curve: Array | None = None
    ) -> None:
        self.project = project
        self.curve = Curve(curve)
        self._split(state or TrainingState(project.first_model()))

    def _split(self, state: TrainingState) -> None:
        dataset, settings, model = self.project.dataset, self.project.settings, state.model
        held = dataset.held_out(settings.holdout)
        self.training_rows: Indices = np.flatnonzero(~held)
        encoding = replace(model.encoding, names=dataset.names)

        def examples(rows: Indices) -> Examples:
            return encoding.encode(model.network, dataset.x.take(rows, 0), dataset.y.take(rows, 0))

        state = replace(state, model=replace(model, encoding=encoding))
        with np.errstate(all="ignore"):
            sides = examples(self.training_rows), examples(np.flatnonzero(held))
        self.trainer = Trainer(state, settings, *sides)

    @property
    def model(self) -> Model:
        """The weights as of the latest finished step. They are always finite."""
        return self.trainer.last_finite.model

    def snapshot(self) -> Snapshot:
        return Snapshot(self.project, self.trainer.state(), self.curve.rows)

    def can_carry_on(self, project: Project) -> bool:
        changed = project.settings.differences(self.project.settings)
        return project.network == self.project.network and not any(
            SETTINGS[name].restarts for name in changed
        )

    def carry_on(self, project: Project, state: TrainingState | None = None) -> None:
        """Go on with other points or settings, from the current state or the one given."""
        before, trainer = self.project, self.trainer
        state = state or trainer.state()
        if not np.isfinite(state.model.weights).all():  # caught midway through diverging
            state = trainer.last_finite
        self.project = project
        new_points = project.dataset is not before.dataset
        if new_points or project.settings.loss != before.settings.loss:
            state = replace(state, recent_errors=(), best=None)  # they no longer compare
        if new_points:
            self._split(state)
        else:
            self.trainer = Trainer(state, project.settings, trainer.training, trainer.holdout)

    def check_trainable(self) -> None:
        if reason := self.project.why_untrainable():
            raise PlaygroundError(reason)

    def epoch(self) -> Work[None]:
        yield from self._recorded(self.trainer.run_epoch())

    def update(self) -> Work[None]:
        yield from self._recorded(self.trainer.run_update())

    def _recorded(self, work: Work[None]) -> Work[None]:
        yield from self.record_start()
        epoch = self.trainer.epoch
        yield from work
        if self.trainer.epoch > epoch:
            self.curve.append(self.trainer.epoch, self.trainer.errors)

    def record_start(self) -> Work[None]:
        if self.trainer.epoch == 0 and self.trainer.position == 0:
            errors = yield from self.trainer.measure()
            self.curve = Curve()
            if math.isfinite(errors.training):
                self.curve.append(0, errors)

    def to_end(self) -> Work[Stop]:
        """Train until a rule says to stop: with no limit set, after `USUAL_EPOCHS` more."""
        trainer, limit = self.trainer, self.project.settings.epochs
        last = trainer.epoch + USUAL_EPOCHS if limit is None else limit
        if trainer.epoch < last:
            self.check_trainable()
        while trainer.epoch < last:
            yield from self.epoch()
            if trainer.stopped:
                return trainer.stopped
        return "epochs"
