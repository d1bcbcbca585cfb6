"""Measures median run times. Runs are interleaved, so that transient system load affects all trials equally."""

import statistics
from collections.abc import Callable, Mapping, Sequence

from context import BenchmarkContext
from process import Command
from terminal import run_on_terminal

Trial = Callable[[int], float]
"""A function that takes the iteration index, runs a benchmark once and returns the elapsed seconds."""


def make_trial(commands: Sequence[Command]) -> Trial:
    """Returns a trial that runs one of `commands` per iteration, in round-robin order."""
    return lambda iteration: commands[iteration % len(commands)].run().wall_seconds


def make_terminal_trial(command: Command) -> Trial:
    return lambda _: run_on_terminal(command).wall_seconds


def measure_medians(
    trials: Sequence[Trial], budget_seconds: float = 1.0, min_runs: int = 3, max_runs: int = 101
) -> list[float]:
    """Returns the median time of each trial, in seconds.

    A trial stops after `max_runs` runs, or when it has run at least `min_runs` times and for `budget_seconds` in total.
    """
    samples_by_trial: list[list[float]] = [[] for _ in trials]
    for iteration in range(max_runs):
        for trial, samples in zip(trials, samples_by_trial):
            if iteration < min_runs or sum(samples) < budget_seconds:
                samples.append(trial(iteration))
    return [statistics.median(samples) for samples in samples_by_trial]


def measure_labeled_trials(context: BenchmarkContext, trials: Mapping[str, Trial]) -> dict[str, float | None]:
    """Returns the median time of each trial after a warm-up run, or None for a trial whose warm-up run fails."""
    passing_trials = {}
    for label, trial in trials.items():
        with context.record_failure(label):
            trial(0)
            passing_trials[label] = trial
    medians = measure_medians(list(passing_trials.values()), budget_seconds=0.2, min_runs=1, max_runs=11)
    return dict.fromkeys(trials) | dict(zip(passing_trials, medians))
