"""Edits to the points and their classes. Each is one entry for undo, or part of a gesture's."""

from collections.abc import Hashable

from playground.data.dataset import Dataset, Recipe
from playground.data.project import Project
from playground.data.samples import (
    SAMPLES,
    find_sample,
    own_settings,
    sample_points,
    sample_project,
)
from playground.engine.arrays import Array, Indices
from playground.workbench.desk import Desk


def _edit(desk: Desk, label: str, points: Dataset, gesture: Hashable = None) -> None:
    desk.edit(label, desk.project.with_dataset(points), gesture)


def add_points(desk: Desk, x: Array, target: float | Array, gesture: Hashable = None) -> None:
    _edit(desk, "add points", desk.points.with_points(x, target), gesture)


def change_point(
    desk: Desk, row: int, x: Array, target: float | Array, gesture: Hashable = None
) -> None:
    _edit(desk, "change a point", desk.points.with_point_changed(row, x, target), gesture)


def remove_points(desk: Desk, rows: Indices, gesture: Hashable = None) -> None:
    if len(rows):
        _edit(desk, "remove points", desk.points.without(rows), gesture)


def clear(desk: Desk) -> None:
    if len(desk.points):
        desk.restart("clear", desk.project.with_dataset(desk.points.cleared()), new_data=True)
        desk.tell("Cleared. Undo brings the points back.")


def add_class(desk: Desk) -> None:
    _edit(desk, "add a class", desk.points.with_class_added())
    desk.look(brush=len(desk.points.classes) - 1)


def choose_class(desk: Desk, number: int) -> None:
    """The number after the last adds a class."""
    count = len(desk.points.classes)
    if number < count:
        desk.look(brush=number)
    elif number == count > 0:
        add_class(desk)
    elif count:
        desk.tell(f"There are {count} classes. Press {count + 1} to add the next.")


def rename_class(desk: Desk, number: int, name: str) -> None:
    _edit(desk, "rename a class", desk.points.with_class_renamed(number, name))


def remove_class(desk: Desk, number: int) -> None:
    name = desk.points.classes[number]
    _edit(desk, "remove a class", desk.points.without_class(number))
    desk.tell(f"Removed the class {name} with its points, and restarted. Undo brings them back.")


def choose_sample(desk: Desk, recipe: Recipe) -> None:
    project, sample = desk.project, find_sample(recipe.name)
    current = SAMPLES.get(project.dataset.recipe.name) if project.dataset.recipe else None
    if current and current.settings == sample.settings and not sample.weights:
        # It brings no settings that the last did not, so the user's changes to those stay.
        project = Project.fitting(sample_points(recipe), project.settings)
    else:
        project = sample_project(recipe, own_settings(project))
    desk.document.holds_other_data |= current is not sample
    desk.restart("choose a sample", project, new_data=True)
    desk.tell(f"{sample.about}.")


def replace_points(desk: Desk, label: str, points: Dataset) -> None:
    desk.restart(label, Project.fitting(points, own_settings(desk.project)), new_data=True)
    desk.document.holds_other_data = True
