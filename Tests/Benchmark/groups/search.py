"""A search for a randomly sampled name."""

from collections.abc import Iterator

import peers
from caches import prepare_largest_cache
from context import BenchmarkContext
from report import Row, make_speedup_row
from timing import make_trial, measure_medians

NAME_COUNT = 15


def run_benchmarks(context: BenchmarkContext) -> Iterator[Row]:
    cache = prepare_largest_cache(context)
    peer_data_directory = peers.prepare_peer_data(context, cache)
    query_commands = []
    fzf_commands = []
    sqlite_utils_commands = []
    for name in (account.name for account in cache.sample_accounts(NAME_COUNT)):
        query_commands.append(
            context.make_ghcache_command(cache.path, "query", name, "--limit", "20").expect_output(name)
        )
        fzf_commands.append(
            peers.make_fzf_command(context, name, peer_data_directory / "people.txt").expect_output(name)
        )
        search_command = peers.make_sqlite_utils_command(
            context, "search", peer_data_directory / "people.db", "people", name, "--limit", "20", "--tsv"
        )
        sqlite_utils_commands.append(search_command.expect_output(name))
    ghcache_seconds, *peer_medians = measure_medians(
        [make_trial(query_commands), make_trial(fzf_commands), make_trial(sqlite_utils_commands)],
        min_runs=NAME_COUNT,
        max_runs=NAME_COUNT,
    )
    for peer_name, seconds in zip(["`fzf --filter`", "`sqlite-utils search`"], peer_medians):
        yield make_speedup_row(
            f"A name among {cache.account_count:,}",
            ghcache_seconds,
            peer_name,
            seconds,
            20 if seconds == min(peer_medians) else None,
        )
