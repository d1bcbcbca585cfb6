"""The rate limit points that a first sync and an unchanged sync cost."""

from collections.abc import Iterator

from context import BenchmarkContext
from fake_server import run_fake_server
from report import Row, format_integer, make_limit_row


def measure_sync_points(context: BenchmarkContext, api: str) -> list[int]:
    """Returns the points of three syncs: the first, an unchanged one with no profile due, and one with all due."""
    with run_fake_server(context, "--followers", context.follower_count) as server:
        cache_path = context.create_temp_subdirectory() / "cache.db"
        points_per_sync = []
        syncs = [
            ("0s", f"Profiles: {context.follower_count:,} new"),
            ("3650d", f"{context.follower_count:,} members"),
            ("0s", f"0 changed, {context.follower_count:,} unchanged"),
        ]
        for max_age, expected_summary in syncs:
            server.make_ghcache_command(
                cache_path, "sync", "followers:mona", "--api", api, "--max-age", max_age
            ).expect_output(expected_summary).run()
            points_per_sync.append(server.read_and_reset_usage().points)
    return points_per_sync


def run_benchmarks(context: BenchmarkContext) -> Iterator[Row]:
    follower_count = context.follower_count
    with run_fake_server(context, "--followers", follower_count) as server:
        peer_points = int(
            server.make_pygithub_command().expect_output(min_line_count=follower_count).run().stderr.split()[-1]
        )
    first_sync_points, no_profile_due_points, all_profiles_due_points = measure_sync_points(context, "auto")

    label = f"First sync of {follower_count:,} followers: points per account"
    baseline = f"PyGithub: {peer_points / follower_count:.3f}"
    yield make_limit_row(label, first_sync_points / follower_count, 0.05, "{:.3f}".format, baseline)
    yield make_limit_row("Unchanged, no profile due: points", no_profile_due_points, 0, format_integer)
    yield make_limit_row(
        "Unchanged, all profiles and avatars due: points per account",
        all_profiles_due_points / follower_count,
        0.05,
        "{:.3f}".format,
        baseline,
    )
