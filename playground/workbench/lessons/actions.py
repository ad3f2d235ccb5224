"""Carrying out a lesson's actions."""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.data.dataset import Dataset, Recipe, check_values, make_dataset
from playground.data.labels import counted, label_key, number_label
from playground.data.project import Project
from playground.engine.encoding import Names
from playground.engine.errors import PlaygroundError
from playground.storage.lesson_file import Action, Lesson, Points, TableChoice
from playground.storage.tables import selection as choosing
from playground.storage.tables.table import read_table
from playground.storage.weights_file import model_from
from playground.workbench import network_edits, point_edits
from playground.workbench.desk import Desk
from playground.workbench.workbench import Workbench


def staged(lesson: Lesson, setups: list[Action]) -> Project:
    """The project that these set-ups give, beginning from an empty plane."""
    scratch = Workbench().desk
    for setup in setups:
        arrange(scratch, setup, lesson)
    return scratch.project


def arrange(desk: Desk, action: Action, lesson: Lesson) -> None:
    """The part of an action that changes the project."""
    if action.sample:
        recipe = Recipe(action.sample, action.size, action.noise, action.classes)
        point_edits.choose_sample(desk, recipe)
    if action.points:
        point_edits.replace_points(desk, "set the points", listed_points(action.points))
    if action.table:
        point_edits.replace_points(desk, "read a table", _table_points(action.table, lesson))
    if action.settings:
        network_edits.change_settings(desk, action.settings)
    if action.model:
        network_edits.import_weights(desk, model_from(action.model))
    if action.reset:
        desk.restart("reset", desk.project)
    if action.weights:
        weights = desk.model.weights.copy()
        for name, value in action.weights.items():
            weights[desk.model.network.find_weight(name)] = value
        network_edits.set_weights(desk, weights)
    for name in action.freeze:
        network_edits.freeze(desk, name, True)


def direct(bench: Workbench, action: Action) -> None:
    """The part of an action that chooses what shows, and sets something going."""
    desk, lab = bench.desk, bench.lab
    shown: dict[str, Any] = {
        "view": action.view,
        "notation": action.notation,
        "family": action.family,
        "pieces": action.pieces,
        "controls": None if action.controls is None else tuple(action.controls),
        "surface": action.surface and tuple(map(desk.model.network.find_weight, action.surface)),
        "point": action.point and action.point - 1,
    }
    desk.look(**{name: value for name, value in shown.items() if value is not None})
    if action.speed:
        bench.player.set_speed(action.speed)
    if action.gusts is not None:
        bench.driver.set_gusts(action.gusts)
    for _ in range(action.phases):
        bench.walk.forwards()
    if action.train:
        bench.player.train(action.train)
    if race := action.compare:
        lab.compare(race.setting, race.values, race.epochs)
    if action.restarts:
        lab.restarts(action.restarts.seeds, action.restarts.epochs)
    if trial := action.crossval:
        lab.cross_validate(trial.candidates, trial.folds, trial.epochs)
    if action.adopt:
        lab.adopt_best()
    if action.remedy:
        bench.doctor.apply_remedy()
    if action.measure:
        bench.driver.measure()


def listed_points(points: Points) -> Dataset:
    classes = tuple(points.classes) or (() if points.targets else ("A", "B"))
    names = Names(tuple(points.inputs), tuple(points.targets), classes)
    numbers = {label_key(name): number for number, name in enumerate(classes)}
    if len(numbers) < len(classes) or len(classes) == 1 or (classes and len(names.targets) > 1):
        raise PlaygroundError("`points` needs two or more different `classes`, or else `targets`.")
    inputs, ends = len(names.inputs), 1 if classes else len(names.targets)
    values = np.empty((len(points.rows), inputs + ends))
    for at, row in enumerate(points.rows):
        try:
            if len(row) != inputs + ends:
                raise ValueError
            label = row[-1] if isinstance(row[-1], str) else number_label(row[-1])
            values[at] = [*row[:-1], numbers[label_key(label)]] if classes else row
        except (KeyError, ValueError):
            end = "one of the classes" if classes else f"{counted(ends, 'target')}"
            raise PlaygroundError(
                f"`points.rows[{at}]` must be {counted(inputs, 'number')} and {end}."
            ) from None
    check_values(values)
    y = values[:, -1].astype(np.intp) if classes else values[:, inputs:]
    return replace(make_dataset(values[:, :inputs].copy(), y, names), drawn=points.drawn)


def _table_points(choice: TableChoice, lesson: Lesson) -> Dataset:
    table = read_table(lesson.file(choice.file))
    last = (len(table.columns) - 1,)
    targets = choosing.find_columns(table, choice.target) if choice.target else last
    inputs = tuple(at for name in choice.inputs for at in choosing.find_columns(table, name))
    selection = choosing.Selection(
        inputs or choosing.usual_inputs(table, targets),
        targets,
        choice.task or choosing.usual_task(table, targets),
    )
    return choosing.make_points(table, selection).dataset
