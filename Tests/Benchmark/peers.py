"""Commands and input data for the peers: the tools that ghcache is compared with."""

import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from caches import SEARCHED_COLUMNS, CacheFixture
from context import BenchmarkContext
from process import Command
from report import log_progress


def prepare_peer_data(context: BenchmarkContext, cache: CacheFixture) -> Path:
    """Returns a directory with the `SEARCHED_COLUMNS` of `cache` as a full-text index and as a text file."""

    def export_columns(directory: Path) -> None:
        log_progress("  preparing the peer data")
        database_path = directory / "people.db"
        with closing(sqlite3.connect(database_path)) as database, (directory / "people.txt").open("w") as text_file:
            database.execute("ATTACH ? AS cache", [str(cache.path)])
            database.execute(f"CREATE TABLE people AS SELECT {', '.join(SEARCHED_COLUMNS)} FROM cache.users")
            for row in database.execute("SELECT * FROM people"):
                print(*" ".join(filter(None, row)).split(), file=text_file)
        make_sqlite_utils_command(context, "enable-fts", database_path, "people", *SEARCHED_COLUMNS).run()

    return context.prepare_fixture(f"peers-{cache.account_count}", export_columns)


def make_sqlite_utils_command(context: BenchmarkContext, *arguments: str | Path) -> Command:
    return context.make_command(Path(sys.executable).with_name("sqlite-utils"), *arguments)


def make_fzf_command(context: BenchmarkContext, query: str, input_path: Path) -> Command:
    return replace(context.make_command("fzf", "--filter", query), stdin_path=input_path)


def prepare_cached_gh_commands(context: BenchmarkContext, cache: CacheFixture, logins: list[str]) -> list[Command]:
    """Returns one `gh api --cache` command per login, after running each once to populate the cache of gh.

    The fake server is stopped before this function returns, so the commands can succeed only from that cache.
    """
    with cache.run_server(context) as server:
        commands = [
            server.make_gh_command("api", "--cache", "1h", f"users/{login}").expect_output(f'"{login}"')
            for login in logins
        ]
        for command in commands:
            command.run()
    return commands
