"""Resource usage of the daemon during one idle minute, and over many passes with changes."""

import os
import signal
import time
from collections.abc import Iterator

from caches import count_rows, get_wal_byte_count
from context import BenchmarkContext
from fake_server import FakeServer, run_fake_server
from groups.daemon import run_idle_daemon, wait_until_daemon_idle
from process import require, run_in_background
from report import Row, format_duration, format_megabytes, log_progress, make_limit_row, make_ratio_row
from terminal import spawn_on_terminal

# An idle daemon wakes once per minute to check the clock, so this interval includes one wakeup.
IDLE_SECONDS = 60
PASS_COUNT = 1000
BASELINE_PASS_COUNT = 100


def measure_repeated_passes(context: BenchmarkContext, server: FakeServer) -> Iterator[Row]:
    cache_path = context.create_temp_subdirectory() / "cache.db"
    memory_megabytes = []
    open_file_counts = []
    wal_megabytes = []
    daemon_command = server.make_ghcache_command(cache_path, "daemon", "followers:mona", "--max-age", "0s")
    with run_in_background(daemon_command) as (daemon, daemon_output):
        while "Profiles:" not in daemon_output.read_line():
            pass
        with spawn_on_terminal(context.make_ghcache_command(cache_path, "browse")) as browse_terminal:
            start_time = time.monotonic()
            for pass_number in range(1, PASS_COUNT + 1):
                server.mutate_followers()
                os.kill(daemon.pid, signal.SIGHUP)
                while "Profiles:" not in daemon_output.read_line():
                    pass
                wal_megabytes.append(get_wal_byte_count(cache_path) / 1e6)
                browse_terminal.wait_until_idle(0)
                if pass_number in (BASELINE_PASS_COUNT, PASS_COUNT):
                    log_progress(f"  {pass_number:,} passes")
                    wait_until_daemon_idle(context, cache_path, daemon)
                    memory_megabytes.append(daemon.read_memory_megabytes())
                    open_file_counts.append(daemon.count_open_files())
            seconds = time.monotonic() - start_time
            browse_terminal.child.require_running()
    change_count = count_rows(cache_path, "changes")
    require(change_count >= PASS_COUNT, f"{PASS_COUNT} passes recorded only {change_count} changes")

    yield Row(f"{PASS_COUNT:,} passes with {change_count:,} changes, while `browse` is open", format_duration(seconds))
    baseline_name = f"after {BASELINE_PASS_COUNT}"
    yield make_ratio_row(
        "Memory after the last pass", memory_megabytes[1], baseline_name, memory_megabytes[0], 1.1, format_megabytes
    )
    yield make_ratio_row(
        "Open files after the last pass", open_file_counts[1], baseline_name, open_file_counts[0], 1, str
    )
    baseline_wal_megabytes = max(wal_megabytes[:BASELINE_PASS_COUNT])
    final_wal_megabytes = max(wal_megabytes[-BASELINE_PASS_COUNT:])
    yield Row(
        f"Largest WAL in the last {BASELINE_PASS_COUNT}",
        f"{final_wal_megabytes:.2f} MB",
        f"in the first {BASELINE_PASS_COUNT}: {baseline_wal_megabytes:.2f} MB",
        target="≤ 1 MB more",
        is_target_met=final_wal_megabytes <= baseline_wal_megabytes + 1,
    )


def run_benchmarks(context: BenchmarkContext) -> Iterator[Row]:
    with run_fake_server(context, "--followers", context.follower_count) as server:
        cache_path = context.create_temp_subdirectory() / "cache.db"
        with run_idle_daemon(context, server, cache_path, "followers:mona") as daemon:
            cpu_seconds_per_hour = daemon.measure_idle_cpu_seconds(IDLE_SECONDS) * 3600 / IDLE_SECONDS
    yield make_limit_row(f"Idle CPU time per hour, extrapolated from {IDLE_SECONDS} s", cpu_seconds_per_hour, 0.1)
    with run_fake_server(context, "--unlimited", "--followers", 50, "--churn", 5) as server:
        yield from measure_repeated_passes(context, server)
