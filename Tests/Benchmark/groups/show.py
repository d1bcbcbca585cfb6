"""Looking up one account."""

from collections.abc import Iterator

import peers
from caches import prepare_largest_cache
from context import BenchmarkContext
from report import Row, make_ratio_row, make_speedup_row
from timing import make_trial, measure_medians


def run_benchmarks(context: BenchmarkContext) -> Iterator[Row]:
    cache = prepare_largest_cache(context)
    logins = [account.login for account in cache.sample_accounts(20)]
    show_commands = []
    sqlite_commands = []
    for login in logins:
        expected_text = f'"login":"{login}"'
        sql = f"SELECT * FROM users WHERE login = '{login}'"
        show_commands.append(
            context.make_ghcache_command(cache.path, "show", login, "--json").expect_output(expected_text)
        )
        sqlite_commands.append(context.make_command("sqlite3", "-json", cache.path, sql).expect_output(expected_text))
    ghcache_seconds, sqlite_seconds, gh_seconds = measure_medians(
        [
            make_trial(show_commands),
            make_trial(sqlite_commands),
            make_trial(peers.prepare_cached_gh_commands(context, cache, logins)),
        ],
        budget_seconds=3,
    )
    label = f"`show LOGIN --json` among {cache.account_count:,}"
    yield make_ratio_row(label, ghcache_seconds, "`sqlite3`", sqlite_seconds, 2)
    yield make_speedup_row(label, ghcache_seconds, "`gh api --cache`", gh_seconds, None)
