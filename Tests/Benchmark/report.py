"""Compares measurements with their targets, and formats them as Markdown tables."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

Formatter = Callable[[float], str]
FAILED_CELL = "**failed**"


@dataclass(frozen=True)
class Row:
    """One formatted measurement. `is_target_met` is None if the measurement has no target."""

    label: str
    ghcache_value: str
    baseline: str = ""
    ratio: str = ""
    target: str = ""
    is_target_met: bool | None = None

    def format_cells(self) -> dict[str, str]:
        """Returns the text of each cell, keyed by column header."""
        ghcache_value = f"**{self.ghcache_value}**" if self.is_target_met is False else self.ghcache_value
        comparison = ", ".join(filter(None, [self.baseline, self.ratio]))
        return {"Benchmark": self.label, "ghcache": ghcache_value, "Baseline": comparison, "Target": self.target}


@dataclass(frozen=True)
class Series:
    """The formatted measurements of one benchmark at several cache sizes."""

    label: str
    values_by_cache_size: Mapping[int, str]

    def format_cells(self) -> dict[str, str]:
        """Returns the text of each cell, keyed by column header."""
        value_cells = {f"{cache_size:,}": value for cache_size, value in self.values_by_cache_size.items()}
        return {"Accounts cached": self.label} | value_cells


Result = Row | Series


def format_duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.3g} ms" if seconds < 0.1 else f"{seconds * 1000:.0f} ms"


def format_megabytes(megabytes: float) -> str:
    return f"{megabytes:.1f} MB"


def format_integer(number: float) -> str:
    return f"{number:,.0f}"


def make_limit_row(
    label: str, value: float, max_value: float, format_value: Formatter = format_duration, baseline: str = ""
) -> Row:
    """Returns a row whose target is `value <= max_value`."""
    target = f"≤ {format_value(max_value)}" if max_value else "0"
    return Row(label, format_value(value), baseline, target=target, is_target_met=value <= max_value)


def make_speedup_row(
    label: str, ghcache_seconds: float, peer_name: str, peer_seconds: float, min_speedup: float | None
) -> Row:
    """Returns a row whose target is `peer_seconds / ghcache_seconds >= min_speedup`, unless `min_speedup` is None."""
    speedup = peer_seconds / ghcache_seconds
    cells = (
        label,
        format_duration(ghcache_seconds),
        f"{peer_name}: {format_duration(peer_seconds)}",
        f"{speedup:.1f}× as fast",
    )
    if min_speedup is None:
        return Row(*cells)
    return Row(*cells, target=f"≥ {min_speedup:g}×", is_target_met=speedup >= min_speedup)


def make_ratio_row(
    label: str,
    value: float,
    baseline_name: str,
    baseline_value: float,
    max_ratio: float,
    format_value: Formatter = format_duration,
) -> Row:
    """Returns a row whose target is `value / baseline_value <= max_ratio`."""
    ratio = value / baseline_value
    return Row(
        label,
        format_value(value),
        baseline=f"{baseline_name}: {format_value(baseline_value)}",
        ratio=f"{ratio:.2f}× as much",
        target=f"≤ {max_ratio:g}×",
        is_target_met=ratio <= max_ratio,
    )


def transpose_to_series(results_by_cache_size: Mapping[int, Mapping[str, str]]) -> list[Series]:
    """Converts a mapping of cache size to label to value into one `Series` per label."""
    labels = dict.fromkeys(label for results in results_by_cache_size.values() for label in results)
    return [
        Series(label, {cache_size: results.get(label, "") for cache_size, results in results_by_cache_size.items()})
        for label in labels
    ]


def format_tables(results: Sequence[Result]) -> str:
    """Returns one Markdown table for the `Row` results and one for the `Series` results, without empty columns."""
    markdown = ""
    for result_type in (Row, Series):
        rows = [result.format_cells() for result in results if isinstance(result, result_type)]
        if not rows:
            continue
        headers = [header for header in rows[0] if any(row[header] for row in rows)]
        markdown += "| " + " | ".join(headers) + " |\n" + "|---" * len(headers) + "|\n"
        for row in rows:
            markdown += "| " + " | ".join(row[header].replace("|", r"\|") for header in headers) + " |\n"
        markdown += "\n"
    return markdown


def log_progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
