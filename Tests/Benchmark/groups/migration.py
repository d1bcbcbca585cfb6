"""Migration of a cache that was written by version 0.1.0."""

import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from caches import copy_cache, count_rows, get_source_spec
from context import BenchmarkContext
from fake_server import run_fake_server
from process import Command, require, run_in_background, run_untimed_command, run_with_peak_memory
from report import Row, format_integer, format_megabytes, log_progress, make_limit_row
from terminal import run_on_terminal

# The commit of version 0.1.0.
RELEASE_COMMIT = "96a87ae"
# The migration of this many accounts takes long enough to be killed halfway.
KILL_TEST_ACCOUNT_COUNT = 100_000


def prepare_release_binary(context: BenchmarkContext) -> Path:
    def build_release(directory: Path) -> None:
        log_progress(f"  building {RELEASE_COMMIT}")
        source_directory = directory / "source"
        source_directory.mkdir()
        run_untimed_command("git", "archive", "--output", source_directory / "source.tar", RELEASE_COMMIT)
        run_untimed_command("tar", "-xf", source_directory / "source.tar", "-C", source_directory)
        run_untimed_command("make", "-C", source_directory, "build")
        shutil.copy(source_directory / ".build/release/ghcache", directory)
        shutil.rmtree(source_directory)

    return context.prepare_fixture(f"release-{RELEASE_COMMIT}", build_release, is_persistent=True) / "ghcache"


def prepare_format1_cache(context: BenchmarkContext, account_count: int) -> Path:
    def populate_cache(directory: Path) -> None:
        binary_path = prepare_release_binary(context)
        log_progress(f"  populating a cache of {account_count:,} accounts in format 1")
        with run_fake_server(context, "--unlimited", "--accounts", account_count) as server:
            sync_command = server.make_ghcache_command(
                directory / "cache.db", "sync", get_source_spec(account_count), "--no-avatars"
            )
            Command([binary_path, *sync_command.arguments[1:]], sync_command.environment).run()

    return context.prepare_fixture(f"format1-{account_count}", populate_cache, is_persistent=True) / "cache.db"


def count_accounts_after_killed_migration(context: BenchmarkContext, account_count: int) -> int:
    """Kills a migration at half of its measured duration, reruns it, and returns the number of synced members."""
    reference_cache_path, cache_path = (
        copy_cache(context, prepare_format1_cache(context, account_count)) for _ in range(2)
    )
    seconds = context.make_ghcache_command(reference_cache_path, "status").run().wall_seconds
    with run_in_background(context.make_ghcache_command(cache_path, "status")):
        time.sleep(seconds / 2)
    require(
        count_rows(cache_path, "pragma_user_version WHERE user_version = 1"),
        "the migration finished before it was killed",
    )
    context.make_ghcache_command(cache_path, "status").run()
    return count_rows(cache_path, "memberships JOIN users USING (id) WHERE synced_at NOT NULL")


def run_benchmarks(context: BenchmarkContext) -> Iterator[Row]:
    account_count = context.cache_sizes[-1]
    cache_path = copy_cache(context, prepare_format1_cache(context, account_count))
    result, peak_megabytes = run_with_peak_memory(context.make_ghcache_command(cache_path, "status"), run_on_terminal)
    require(count_rows(cache_path, "pragma_user_version WHERE user_version > 1"), "the cache was not migrated")
    require(count_rows(cache_path, "memberships") == account_count, "the migration lost members")
    yield make_limit_row(f"Migrating {account_count:,} accounts", result.wall_seconds, 30)
    yield make_limit_row("Peak memory", peak_megabytes, 100, format_megabytes)
    progress_update_count = result.stdout.count("%")
    yield Row(
        "Progress updates on a terminal",
        format_integer(progress_update_count),
        target="> 1",
        is_target_met=progress_update_count > 1,
    )
    lost_count = KILL_TEST_ACCOUNT_COUNT - count_accounts_after_killed_migration(context, KILL_TEST_ACCOUNT_COUNT)
    yield make_limit_row(
        f"Accounts lost, of {KILL_TEST_ACCOUNT_COUNT:,}, when killed halfway", lost_count, 0, format_integer
    )
