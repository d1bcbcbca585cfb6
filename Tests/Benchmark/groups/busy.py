"""Removal of one member from a list of 30,000 that gains a member for every 50 pages that are read."""

from collections.abc import Iterator

from caches import count_rows
from context import BenchmarkContext
from fake_server import run_fake_server
from report import Row, format_integer, make_limit_row

FOLLOWER_COUNT = 30_000


def run_benchmarks(context: BenchmarkContext) -> Iterator[Row]:
    cache_path = context.create_temp_subdirectory() / "cache.db"
    with run_fake_server(context, "--unlimited", "--followers", FOLLOWER_COUNT, "--busy", 50) as server:
        sync_command = server.make_ghcache_command(
            cache_path, "sync", "followers:mona", "--no-avatars", "--max-age", "3650d"
        )
        # Exit status 3 (incomplete sync) is acceptable while the list keeps changing.
        sync_command = sync_command.expect_output(statuses={0, 3})
        sync_command.run()
        correct_removal_count = 0
        for sync_name in ["the second sync", "the third sync"]:
            removed_id = server.remove_follower()
            server.read_and_reset_usage()
            sync_command.run()
            yield make_limit_row(
                f"Requests in {sync_name}",
                server.read_and_reset_usage().request_count,
                320,
                format_integer,
                f"One full scan: {FOLLOWER_COUNT // 100}",
            )
            record_count = count_rows(cache_path, f"changes WHERE kind = 'left' AND id = {removed_id}")
            correct_removal_count += record_count
            yield Row(
                "Changes recorded for the removed member",
                str(record_count),
                target="1",
                is_target_met=record_count == 1,
            )
    yield make_limit_row(
        "Incorrectly recorded removals",
        count_rows(cache_path, "changes WHERE kind = 'left'") - correct_removal_count,
        0,
        format_integer,
    )
