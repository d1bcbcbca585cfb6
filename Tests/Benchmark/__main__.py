"""Benchmarks ghcache and comparable tools (peers) against the fake GitHub server, and prints Markdown tables."""

import argparse
import os
import signal
import sys
import time
from dataclasses import replace
from pathlib import Path

from context import BenchmarkContext
from groups import DEFAULT_GROUPS, SLOW_GROUPS, import_group
from process import BenchmarkError
from report import Result, Row, format_tables, log_progress

# Prevents a hung group from blocking the remaining groups. A normal run takes far less time.
GROUP_TIMEOUT_SECONDS = 900


def parse_cache_sizes(text: str) -> list[int]:
    cache_sizes = sorted({int(item) for item in text.split(",")})
    if cache_sizes[0] < 50:
        raise argparse.ArgumentTypeError(f"invalid cache size {cache_sizes[0]}: the minimum is 50")
    return cache_sizes


def parse_follower_count(text: str) -> int:
    # A REST client sends one request per follower, and the quota is 5,000 requests.
    if not 50 <= int(text) <= 4000:
        raise argparse.ArgumentTypeError(f"invalid follower count {text}: expected 50 to 4000")
    return int(text)


def parse_group_names(text: str) -> list[str]:
    aliases = {"default": DEFAULT_GROUPS, "slow": SLOW_GROUPS, "all": DEFAULT_GROUPS + SLOW_GROUPS}
    group_names = [name for item in text.split(",") for name in aliases.get(item, [item])]
    if not set(group_names) <= set(aliases["all"]):
        choices = ", ".join([*aliases, *aliases["all"]])
        raise argparse.ArgumentTypeError(f"unknown group in '{text}': choose from {choices}")
    return group_names


def parse_executable_path(text: str) -> Path:
    if not os.access(text, os.X_OK):
        raise argparse.ArgumentTypeError(f"executable not found: {text}")
    return Path(text).resolve()


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument(
        "--binary",
        type=parse_executable_path,
        default=".build/release/ghcache",
        help="path of ghcache; default: %(default)s",
    )
    parser.add_argument(
        "--fake",
        type=parse_executable_path,
        default=".build/release/fake-github",
        help="path of fake-github; default: %(default)s",
    )
    parser.add_argument(
        "--work", type=Path, default=".build/bench", metavar="DIR", help="work directory; default: %(default)s"
    )
    parser.add_argument(
        "--sizes",
        type=parse_cache_sizes,
        default="50,1000,100000,1000000",
        help="number of accounts in each cache; default: %(default)s",
    )
    parser.add_argument(
        "--followers",
        type=parse_follower_count,
        default=2000,
        metavar="N",
        help="number of followers to sync; default: %(default)s",
    )
    groups_help = (
        f"comma-separated group names or aliases: default ({', '.join(DEFAULT_GROUPS)}), "
        f"slow ({', '.join(SLOW_GROUPS)}), all"
    )
    parser.add_argument("--only", type=parse_group_names, default=DEFAULT_GROUPS, metavar="GROUPS", help=groups_help)
    parser.add_argument("--reuse", action="store_true", help="reuse the caches and peer data of an earlier run")
    return parser.parse_args()


def raise_timeout(*_: object) -> None:
    raise BenchmarkError(f"timed out after {GROUP_TIMEOUT_SECONDS} s")


def run_group(context: BenchmarkContext, group_name: str) -> list[Result]:
    """Runs the group `group_name`. If the group fails, returns the results that it produced before the failure."""
    log_progress(f"{group_name}...")
    start_time = time.monotonic()
    results: list[Result] = []
    signal.alarm(GROUP_TIMEOUT_SECONDS)
    with context.record_failure(group_name), context.use_temp_directory():
        for result in import_group(group_name).run_benchmarks(context):
            results.append(result)
    log_progress(f"{group_name} took {time.monotonic() - start_time:.0f} s")
    return results


def main() -> int:
    options = parse_options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    signal.signal(signal.SIGALRM, raise_timeout)
    context = BenchmarkContext(
        ghcache_path=options.binary,
        fake_github_path=options.fake,
        work_directory=options.work.resolve(),
        cache_sizes=options.sizes,
        follower_count=options.followers,
        should_reuse_fixtures=options.reuse,
    )
    missed_targets: list[Result] = []
    for group_name in options.only:
        results = run_group(context, group_name)
        description = import_group(group_name).__doc__
        print(f"### {group_name}\n\n{description}\n\n{format_tables(results)}", end="", flush=True)
        missed_rows = [row for row in results if isinstance(row, Row) and row.is_target_met is False]
        missed_targets += [replace(row, label=f"{group_name}: {row.label}") for row in missed_rows]
    if missed_targets:
        print(f"### Missed targets\n\n{format_tables(missed_targets)}", end="")
    if context.failures:
        print("### Failures\n", *(f"- {failure}" for failure in context.failures), sep="\n")
    return 1 if context.failures else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
