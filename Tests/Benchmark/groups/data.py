"""Exporting an entire cache as CSV and JSON Lines."""

from collections.abc import Iterator

from caches import CacheFixture, prepare_cache, prepare_largest_cache
from context import BenchmarkContext
from process import Command, run_with_peak_memory
from report import Row, format_megabytes, make_ratio_row
from timing import make_trial, measure_medians

FORMAT_FLAGS = ["--csv", "--jsonl"]


def make_query_command(context: BenchmarkContext, cache: CacheFixture, flags: str) -> Command:
    return context.make_ghcache_command(cache.path, "query", *flags.split()).expect_output(
        min_line_count=cache.account_count
    )


def make_sqlite_command(context: BenchmarkContext, cache: CacheFixture, order_by_clause: str) -> Command:
    sql = f"SELECT * FROM users ORDER BY {order_by_clause}"
    return context.make_command("sqlite3", "-csv", "-header", cache.path, sql).expect_output(
        min_line_count=cache.account_count
    )


def run_benchmarks(context: BenchmarkContext) -> Iterator[Row]:
    cache = prepare_largest_cache(context)
    sort_by_id_flags = [f"{flag} --sort id" for flag in FORMAT_FLAGS]
    commands = [make_sqlite_command(context, cache, "id"), make_sqlite_command(context, cache, "followers DESC")]
    commands += [make_query_command(context, cache, flags) for flags in FORMAT_FLAGS + sort_by_id_flags]
    sqlite_by_id_seconds, sqlite_by_followers_seconds, *ghcache_medians = measure_medians(
        [make_trial([command]) for command in commands], budget_seconds=5, min_runs=1
    )
    for flags, seconds in zip(FORMAT_FLAGS + sort_by_id_flags, ghcache_medians):
        label = f"`query {flags}` of {cache.account_count:,}"
        yield make_ratio_row(label, seconds, "`sqlite3 -csv` by id", sqlite_by_id_seconds, 1.5)
        if flags in FORMAT_FLAGS:
            yield make_ratio_row(label, seconds, "`sqlite3 -csv` by followers", sqlite_by_followers_seconds, 1.5)
    for flag in FORMAT_FLAGS:
        peak_megabytes = [
            run_with_peak_memory(make_query_command(context, prepare_cache(context, cache_size), flag))[1]
            for cache_size in context.cache_sizes[-2:]
        ]
        label = f"`query {flag}` of {cache.account_count:,}: peak memory"
        if len(peak_megabytes) == 1:
            yield Row(label, format_megabytes(peak_megabytes[0]))
        else:
            yield make_ratio_row(
                label, peak_megabytes[1], f"of {context.cache_sizes[-2]:,}", peak_megabytes[0], 1.25, format_megabytes
            )
