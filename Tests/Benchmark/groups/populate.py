"""The first sync at each cache size, and the size of the resulting file."""

from collections.abc import Iterator

from caches import get_wal_byte_count, prepare_cache
from context import BenchmarkContext
from report import (
    Result,
    Row,
    Series,
    format_duration,
    format_integer,
    format_megabytes,
    make_limit_row,
    make_ratio_row,
)


def run_benchmarks(context: BenchmarkContext) -> Iterator[Result]:
    caches = [prepare_cache(context, cache_size) for cache_size in context.cache_sizes]
    yield Series(
        "First sync, including server time",
        {cache.account_count: format_duration(cache.sync_wall_seconds) for cache in caches},
    )
    yield Series("Peak memory", {cache.account_count: format_megabytes(cache.sync_peak_megabytes) for cache in caches})

    cache = caches[-1]
    accounts_per_cpu_second = cache.account_count / cache.sync_cpu_seconds
    bytes_per_account = (cache.path.stat().st_size + get_wal_byte_count(cache.path)) / cache.account_count
    label = f"First sync of {cache.account_count:,}, no avatars: accounts per CPU second"
    yield Row(
        label, format_integer(accounts_per_cpu_second), target="≥ 8,000", is_target_met=accounts_per_cpu_second >= 8000
    )
    yield make_limit_row("Peak memory", cache.sync_peak_megabytes, 80, format_megabytes)
    yield make_limit_row("Cache size, in bytes per account", bytes_per_account, 650, format_integer)
    if len(caches) > 1:
        smaller_cache, larger_cache = caches[-2:]
        yield make_ratio_row(
            f"CPU time per account at {larger_cache.account_count:,}",
            larger_cache.sync_cpu_seconds / larger_cache.account_count,
            f"at {smaller_cache.account_count:,}",
            smaller_cache.sync_cpu_seconds / smaller_cache.account_count,
            1.3,
            lambda seconds: f"{seconds * 1e6:.0f} µs",
        )
