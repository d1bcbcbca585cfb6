"""A sync that finds no changes, at each cache size."""

from collections.abc import Iterator

from caches import copy_cache, count_rows, prepare_cache
from context import BenchmarkContext
from process import require, run_with_peak_memory
from report import Series, format_duration, format_megabytes, log_progress, transpose_to_series


def run_benchmarks(context: BenchmarkContext) -> Iterator[Series]:
    results_by_cache_size: dict[int, dict[str, str]] = {}
    for cache in (prepare_cache(context, cache_size) for cache_size in context.cache_sizes):
        log_progress(f"  cache size {cache.account_count:,}")
        cache_path = copy_cache(context, cache.path)
        cases = [
            ("No profile due", "3650d", f"{cache.account_count:,} members"),
            ("Every profile due", "0s", f"0 new, 0 changed, {cache.account_count:,} unchanged"),
        ]
        results_by_cache_size[cache.account_count] = {}
        with cache.run_server(context) as server:
            for label, max_age, expected_summary in cases:
                sync_command = server.make_ghcache_command(
                    cache_path, "sync", "--no-avatars", "--max-age", max_age
                ).expect_output(expected_summary)
                result, peak_megabytes = run_with_peak_memory(sync_command)
                resource_usage = f"{format_duration(result.cpu_seconds)} CPU, {format_megabytes(peak_megabytes)}"
                cell_text = f"{format_duration(result.wall_seconds)} ({resource_usage})"
                results_by_cache_size[cache.account_count][label] = cell_text
        require(count_rows(cache_path, "changes") == 0, "an unchanged sync recorded changes")
    yield from transpose_to_series(results_by_cache_size)
