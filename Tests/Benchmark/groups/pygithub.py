"""Clients that send one request per profile: a first sync compared with PyGithub, and `--api rest`."""

from collections.abc import Iterator

from context import BenchmarkContext
from fake_server import run_fake_server
from groups.followers import LATENCY_OPTIONS, require_avatars, time_ghcache_sync
from groups.quota import measure_sync_points
from report import Row, format_integer, make_limit_row, make_speedup_row


def run_benchmarks(context: BenchmarkContext) -> Iterator[Row]:
    avatar_directory = context.create_temp_subdirectory()
    with run_fake_server(context, "--followers", context.follower_count, *LATENCY_OPTIONS) as server:
        time_ghcache_sync(context, server)  # Warm-up: the fake server renders each avatar on its first request.
        ghcache_seconds = time_ghcache_sync(context, server)
        peer_seconds = (
            server.make_pygithub_command(avatar_directory)
            .expect_output(min_line_count=context.follower_count)
            .run()
            .wall_seconds
        )
    require_avatars(avatar_directory, context.follower_count)
    yield make_speedup_row(
        f"First sync of {context.follower_count:,} followers with avatars",
        ghcache_seconds,
        "PyGithub",
        peer_seconds,
        25,
    )
    yield make_limit_row(
        "Unchanged, with `--api rest`: points", measure_sync_points(context, "rest")[-1], 0, format_integer
    )
