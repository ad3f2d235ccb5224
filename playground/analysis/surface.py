"""The error over a plane in the space of weights."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground.analysis.hidden_space import main_directions
from playground.analysis.plane import Box, drawable, evenly
from playground.engine.arrays import Array, Mask
from playground.engine.objective import Examples, Objective
from playground.engine.work import Work

MOST_POINTS = 1000  # with more training points, the surface is estimated from this many


@dataclass(frozen=True, eq=False)
class WeightPlane:
    """The weights origin + a·directions[:, 0] + b·directions[:, 1], for coordinates (a, b)."""

    origin: Array
    directions: Array

    def weights_at(self, places: Array) -> Array:
        weights: Array = self.origin + places @ self.directions.T
        return weights

    def project(self, path: Sequence[Array]) -> Array:
        offset = self.origin @ self.directions
        return drawable(np.array([weights @ self.directions for weights in path]) - offset)

    def holds(self, weights: Array) -> bool:
        nearest = self.weights_at(self.project([weights]))[0]
        return bool(np.allclose(nearest, weights, rtol=1e-9, atol=1e-9))


def two_weights(weights: Array, first: int, second: int) -> WeightPlane:
    """The coordinates are those two weights; the others stay as they are."""
    directions = np.zeros((len(weights), 2))
    directions[[first, second], [0, 1]] = 1.0
    origin = weights.copy()
    origin[[first, second]] = 0.0
    return WeightPlane(origin, directions)


def fitted_plane(
    weights: Array, frozen: Mask, paths: Sequence[Sequence[Array]], like: Array | None
) -> tuple[WeightPlane, float]:
    """Of the planes through `weights`, the one nearest the paths; and how much of them it shows."""
    each = max(2, min(64, 500_000 // len(weights)) // len(paths))
    steps = np.array([path[at] for path in paths for at in evenly(len(path), each)])
    offsets = drawable(steps - weights)
    free = ~frozen if np.count_nonzero(~frozen) >= 2 else np.ones_like(frozen)
    directions = np.zeros((len(weights), 2))
    same_size = like is not None and len(like) == len(weights)
    directions[free] = main_directions(
        offsets[:, free], like[free] if like is not None and same_size else None
    )
    total = float(np.square(offsets).sum())
    share = float(np.square(offsets @ directions).sum()) / total if total else 1.0
    return WeightPlane(weights, directions), share


def errors_over(
    objective: Objective, examples: Examples, plane: WeightPlane, box: Box, count: int
) -> Work[Array]:
    """E per point at count × count nodes. The nodes go through backprop as stacks of networks."""
    examples = examples.take(evenly(examples.rows, MOST_POINTS))
    network = objective.network
    across, up = box.axes(count)
    places = np.column_stack([np.tile(across, count), up.repeat(count)])
    cost = min(examples.rows, network.chunk_rows) * sum(network.sizes[1:]) + network.weight_count
    group = max(1, min(len(places), 100_000 // cost))
    stack = objective.at(np.zeros((group, network.weight_count)))
    errors = np.empty(len(places))
    for start in range(0, len(places), group):
        part = places[start : start + group]
        stack.weights[: len(part)] = plane.weights_at(part)
        errors[start : start + group] = (yield from stack.error(examples))[: len(part)]
    return drawable(np.where(np.isnan(errors), np.inf, errors) / examples.rows).reshape(
        count, count
    )
