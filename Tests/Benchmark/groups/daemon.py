"""Memory usage of the daemon between sync passes."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from caches import copy_cache, prepare_cache
from context import BenchmarkContext
from fake_server import FakeServer, run_fake_server
from process import ChildProcess, require, run_in_background
from report import Row, format_megabytes, make_limit_row

# Worker threads exit five seconds after their last job. Their cost counts toward the pass, not the idle period.
WORKER_EXIT_SECONDS = 6


def wait_until_daemon_idle(context: BenchmarkContext, cache_path: Path, daemon: ChildProcess) -> None:
    """Polls `status --json` until the daemon has finished its pass and scheduled the next one."""
    status_command = context.make_ghcache_command(cache_path, "status", "--json")
    while True:
        time.sleep(0.5)
        daemon.require_running()
        daemon_status = json.loads(status_command.run().stdout)["daemon"] if cache_path.exists() else {}
        require(not daemon_status.get("problem"), f"the daemon's pass failed: {daemon_status.get('problem')}")
        if daemon_status.get("next_sync_at"):
            return time.sleep(1)


@contextmanager
def run_idle_daemon(
    context: BenchmarkContext, server: FakeServer, cache_path: Path, *arguments: str
) -> Iterator[ChildProcess]:
    """Starts the daemon, and yields its process after the first pass has finished."""
    with run_in_background(server.make_ghcache_command(cache_path, "daemon", *arguments)) as (daemon, _):
        wait_until_daemon_idle(context, cache_path, daemon)
        time.sleep(WORKER_EXIT_SECONDS)
        yield daemon


def measure_memory(daemon: ChildProcess, cache_description: str) -> Iterator[Row]:
    yield make_limit_row(
        f"Private memory, with {cache_description}", daemon.read_memory_megabytes("RssAnon"), 8, format_megabytes
    )
    yield make_limit_row("Resident memory, mapped code included", daemon.read_memory_megabytes(), 25, format_megabytes)


def run_benchmarks(context: BenchmarkContext) -> Iterator[Row]:
    with run_fake_server(context, "--followers", context.follower_count) as server:
        cache_path = context.create_temp_subdirectory() / "cache.db"
        with run_idle_daemon(context, server, cache_path, "followers:mona") as daemon:
            yield from measure_memory(daemon, f"{context.follower_count:,} followers and their avatars")
    cache = prepare_cache(context, context.medium_cache_size)
    with cache.run_server(context) as server:
        with run_idle_daemon(context, server, copy_cache(context, cache.path), "--no-avatars") as daemon:
            yield from measure_memory(daemon, f"{cache.account_count:,} accounts and no avatars")
