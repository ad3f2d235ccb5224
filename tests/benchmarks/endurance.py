"""Frame time and memory after ten thousand epochs, and after a million."""

from tests.benchmarks.measuring import peak_megabytes, report
from tests.benchmarks.watching import let_run, rates, window_on
from tests.helpers import sampled


def main():
    with window_on(sampled("moons", 250, 0.2, batch="full")) as user:
        user.key("Space")
        for epochs in (10_000, 1_000_000):
            while user.epoch < epochs:
                let_run(0.2)
            report(f"after {epochs:,} epochs: frame time", 1000 / rates(user, 5)[0], "ms")
            report(f"after {epochs:,} epochs: peak memory", peak_megabytes(), "MB", at_most=400)
