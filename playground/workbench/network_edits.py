"""Edits to the settings and the weights."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from playground.data.adoption import adopt
from playground.data.dataset import check_values
from playground.data.project import Project
from playground.engine import rules
from playground.engine.arrays import Array
from playground.engine.errors import PlaygroundError
from playground.engine.model import Model
from playground.engine.settings import SETTINGS, Settings
from playground.workbench.desk import Desk


class Preset(NamedTuple):
    label: str
    about: str
    settings: Mapping[str, object]


_NEURON = {"hidden": (), "loss": "squared", "optimizer": "descent"}
PRESETS = {
    "linear": Preset(
        "Linear",
        "The linear perceptron: one neuron whose output is its weighted sum.",
        _NEURON | {"output": "linear"},
    ),
    "threshold": Preset(
        "Threshold",
        "The threshold unit: one neuron that is on or off, trained by the perceptron rule.",
        _NEURON | {"output": "auto", "optimizer": "perceptron"},
    ),
    "sigmoid": Preset(
        "Sigmoid",
        "The sigmoid perceptron: one neuron with a smooth step, trained by gradient descent.",
        _NEURON | {"output": "sigmoid"},
    ),
    "layers": Preset(
        "Layers",
        "A network with a hidden layer, trained by backprop.",
        {
            "hidden": Settings.hidden,
            "activation": Settings.activation,
            "output": "auto",
            "optimizer": "descent",
        },
    ),
}


def change_settings(desk: Desk, changes: Mapping[str, object], gesture: Hashable = None) -> None:
    project = desk.project.changed(changes)
    if project.settings != desk.project.settings:
        label = SETTINGS[next(iter(changes))].label
        desk.edit(f"change {label[0].lower()}{label[1:]}", project, gesture)


def why_refused(project: Project, name: str, value: object) -> str | None:
    """Why an option cannot be chosen. Step units can be, although they cannot be trained."""
    try:
        changed = replace(project, start=None).changed({name: value})
    except PlaygroundError as error:
        return str(error)
    if name in ("optimizer", "loss") and value != getattr(Settings, name):
        return rules.why_untrainable(changed.settings, changed.network)
    return None


def preset_of(project: Project) -> str | None:
    if project.network.hidden:
        return "layers"
    name = project.network.output.name
    return "threshold" if name == "step" else name if name in PRESETS else None


def choose_preset(desk: Desk, name: str) -> None:
    if name == preset_of(desk.project) and not desk.project.why_untrainable():
        return
    changes, x = dict(PRESETS[name].settings), desk.points.x
    if name == "threshold" and len(x) <= 16 and np.isin(x, (0, 1)).all():
        changes["scale"] = "none"  # so that the gates of a textbook can be typed in as they are
    desk.edit("choose a model", desk.project.changed(changes))
    desk.tell(PRESETS[name].about)


def set_weights(desk: Desk, weights: Array, gesture: Hashable = None) -> None:
    check_values(weights)
    desk.set_model("move the weights", replace(desk.model, weights=weights), gesture)


def set_weight(desk: Desk, index: int, value: float, gesture: Hashable = None) -> None:
    check_values(np.array(value))
    weights = desk.model.weights.copy()
    weights[index] = value
    name = desk.model.network.weight_name(index)
    desk.set_model(f"set {name}", replace(desk.model, weights=weights), gesture)


def freeze(desk: Desk, name: str, frozen: bool, cut: bool = False) -> None:
    """`name` is a weight's, or "biases". A cut connection is a weight frozen at 0."""
    model = desk.model
    chosen = model.network.find_weights([name])
    weights = np.where(chosen & cut, 0.0, model.weights)
    label = f"{'cut' if cut else 'freeze' if frozen else 'release'} {name}"
    mask = np.where(chosen, frozen, model.frozen)
    desk.set_model(label, replace(model, weights=weights, frozen=mask))


def import_weights(desk: Desk, model: Model) -> None:
    notes: list[str] = []
    desk.restart("import weights", adopt(desk.project, model, notes), not len(desk.points))
    desk.tell(" ".join([f"Imported a {model.network} network.", *notes]))
