"""Stepping, pausing, editing, undoing and rewinding."""

from time import perf_counter

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from playground.data.dataset import Recipe
from playground.engine.state import TrainingState
from playground.engine.work import finish
from playground.workbench import network_edits, point_edits
from playground.workbench.hints import hint
from playground.workbench.timeline import MOST_BYTES, MOST_CHECKPOINTS, Timeline
from playground.workbench.workbench import Workbench
from tests.helpers import bench_with, come_to_rest, project_of, sampled, train_bench, trained


@pytest.mark.parametrize("optimizer", ["descent", "adam", "conjugate"])
def test_steps_pauses_and_an_unbroken_run_give_the_same_weights(optimizer):
    project = sampled("moons", 45, 0.5, hidden=2, optimizer=optimizer, holdout=0.2)
    stepped, paused = bench_with(project), bench_with(project)
    for _ in range(100):
        stepped.step()
    come_to_rest(stepped)
    paused.player.speed, rng = float("inf"), np.random.default_rng(0)
    while (epoch := paused.desk.run.state.epoch) < 100:
        paused.player.train(100 - epoch)
        for _ in range(rng.integers(1, 200)):  # single slices, so that it stops within an epoch
            paused.player.advance(perf_counter())
        paused.player.pause()
    unbroken = trained(project, 100)
    for bench in (stepped, paused):
        assert_array_equal(bench.desk.model.weights, unbroken.model.weights)
        assert_array_equal(bench.desk.run.curve.rows, unbroken.curve.rows)


def test_reset_keeps_the_start_and_new_start_draws_another():
    bench = bench_with(sampled("moons"))
    first = bench.desk.model.weights
    train_bench(bench, 3)
    bench.player.reset()
    assert_array_equal(bench.desk.model.weights, first)
    bench.player.new_start()
    assert (bench.desk.model.weights != first).all()


def test_points_and_rates_carry_on_but_a_new_shape_restarts_and_says_so():
    bench = bench_with(sampled("moons"))
    desk = bench.desk
    train_bench(bench, 5)
    weights = desk.model.weights
    point_edits.add_points(desk, np.zeros((1, 2)), 1)
    network_edits.change_settings(desk, {"alpha": 0.3, "momentum": 0.5, "batch": 3})
    assert_array_equal(desk.model.weights, weights)
    assert (desk.run.state.epoch, desk.run.trainer.training.rows) == (5, 201)
    network_edits.change_settings(desk, {"hidden": 3})
    assert desk.run.state.epoch == 0
    assert "Restarted" in desk.message.text
    desk.undo()
    assert_array_equal(desk.model.weights, weights)


EDITS = {
    "add": lambda desk: point_edits.add_points(desk, np.ones((2, 2)), 0),
    "remove a class": lambda desk: point_edits.remove_class(desk, 1),
    "add a class": point_edits.add_class,
    "rename": lambda desk: point_edits.rename_class(desk, 0, "cats"),
    "clear": point_edits.clear,
    "sample": lambda desk: point_edits.choose_sample(desk, Recipe("valley")),
    "weight": lambda desk: network_edits.set_weight(desk, 2, 5.0),
    "cut": lambda desk: network_edits.freeze(desk, "w3,1", True, cut=True),
    "preset": lambda desk: network_edits.choose_preset(desk, "threshold"),
}


@pytest.mark.parametrize("edit", EDITS)
def test_undo_and_redo(edit):
    def look():
        points, model = desk.points, desk.model
        return (
            points.x.tolist(),
            points.classes,
            desk.project.settings,
            model.weights.tolist(),
            model.frozen.tolist(),
        )

    bench = bench_with(sampled("blobs", 30))
    desk = bench.desk
    train_bench(bench, 3)
    before = look()
    EDITS[edit](desk)
    after = look()
    assert after != before
    desk.undo()
    assert look() == before
    desk.undo(forwards=True)
    assert look() == after


@pytest.mark.parametrize("optimizer", ["descent", "adam", "levenberg-marquardt"])
def test_rewinding_and_training_on_gives_the_unbroken_run(optimizer):
    bench = bench_with(sampled("moons", 40, 0.3, optimizer=optimizer))
    train_bench(bench, 30)
    weights, curve = bench.desk.model.weights, bench.desk.run.curve.rows
    bench.player.rewind(12)
    assert (bench.desk.run.state.epoch, len(bench.desk.run.curve)) == (12, 13)
    train_bench(bench, 18)
    assert_array_equal(bench.desk.model.weights, weights)
    assert_array_equal(bench.desk.document.ghost, curve)


@pytest.mark.parametrize("hidden", [4, "256,256"])
def test_the_timeline_stays_bounded_and_spans_the_run(hidden):
    model = sampled("moons", hidden=hidden).first_model()
    timeline, memory = Timeline([TrainingState(model)]), dict.fromkeys("ab", model.weights)
    for epoch in range(1, 30_001):
        timeline.record(TrainingState(model, memory, epoch))
    epochs = [state.epoch for state in timeline.states]
    assert (epochs[0], epochs[-1]) == (0, 30_000)
    assert 10 < len(epochs) <= MOST_CHECKPOINTS
    assert sum(state.nbytes for state in timeline.states) <= MOST_BYTES


@pytest.mark.parametrize("batch", [1, 10])
def test_all_the_phases_make_one_plain_update_and_back_undoes_it(batch):
    project = sampled("moons", 30, batch=batch, hidden="3,2")
    bench, plain = bench_with(project), trained(project, 2)
    train_bench(bench, 2)
    before = bench.desk.model.weights
    for _ in finish(bench.walk.current())[0].phases[1:]:
        assert_array_equal(bench.desk.model.weights, before)
        bench.walk.forwards()
        come_to_rest(bench)
    finish(plain.update())
    assert_array_equal(bench.desk.model.weights, plain.model.weights)
    for move in (bench.walk.forwards, bench.walk.back, bench.walk.back):  # one too far, and back
        assert_array_equal(bench.desk.model.weights, plain.model.weights)
        move()
        come_to_rest(bench)
    assert_array_equal(bench.desk.model.weights, before)


def test_hints():
    assert "no points" in hint(Workbench().desk.project)
    assert "one class" in hint(project_of([[0, 0], [1, 1]], [0, 0]))
    assert "same place" in hint(project_of([[1, 1], [1, 1]], [0, 1]))
    assert "coincide" in hint(project_of([[1, 1], [1, 1], [0, 0]], [0, 1, 1]))
    assert not hint(sampled("xor"))


def test_an_experiment_leaves_the_run_alone_until_it_is_adopted():
    bench = bench_with(sampled("moons", 40))
    train_bench(bench, 3)
    state = bench.desk.run.state
    bench.lab.compare("alpha", [0.001, 0.3], 30)
    come_to_rest(bench)
    assert bench.desk.run.state is state
    bench.lab.adopt_best()
    assert (bench.desk.project.settings.alpha, bench.desk.run.state.epoch) == (0.3, 30)
    bench.desk.undo()
    assert_array_equal(bench.desk.model.weights, state.model.weights)
