"""Reading a table against numpy.loadtxt, and how the cost grows."""

import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np

from playground.storage.tables.selection import Selection, make_points
from playground.storage.tables.table import read_table
from tests.benchmarks.measuring import report, times_as_fast


def write_table(folder, rows, columns=10):
    path, x = Path(folder) / f"{rows}.csv", np.random.default_rng(0).normal(size=(rows, columns))
    x[:, -1] = x[:, 0] * x[:, 1] > 0
    header = ",".join(f"c{at}" for at in range(columns))
    np.savetxt(path, x, "%.6g", ",", header=header, comments="")
    return path


def load(path):
    return make_points(read_table(path), Selection(tuple(range(9)), (9,), "classify"))


def peak_bytes(path):
    tracemalloc.start()
    load(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main():
    with tempfile.TemporaryDirectory() as folder:
        small, large = write_table(folder, 10_000), write_table(folder, 100_000)
        loadtxt = partial(np.loadtxt, large, delimiter=",", skiprows=1)
        ratio = times_as_fast(loadtxt, partial(load, large))
        report("100,000 rows of 10 columns: time against numpy.loadtxt", ratio, "×", at_most=10)
        ratio = times_as_fast(partial(load, small), partial(load, large))
        report("the same: time against 10,000 rows", ratio, "×", at_most=12)
        report(
            "the same: memory against 10,000 rows",
            peak_bytes(large) / peak_bytes(small),
            "×",
            at_most=12,
        )
