"""Cache fixtures that the ghcache binary populates, and helpers that query them."""

import json
import os
import random
import shutil
import sqlite3
import time
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from pathlib import Path

from context import BenchmarkContext
from fake_server import FakeServer, run_fake_server
from process import require, run_with_peak_memory
from report import log_progress

SEARCHED_COLUMNS = ["login", "name", "bio", "company", "location"]
ORGANIZATION_SOURCES = ["org:acme", "team:acme/*"]
MEMBER_COUNT = 1500
TEAM_COUNT = 300
# The fake server always generates at least this many accounts.
MIN_ACCOUNT_COUNT = 80


@dataclass(frozen=True)
class SampledAccount:
    """A cached account. `searchable_text` is the concatenation of its `SEARCHED_COLUMNS`."""

    login: str
    name: str
    searchable_text: str


@dataclass(frozen=True)
class CacheFixture:
    """A cache of the fake server's first `account_count` accounts, without avatars, and the cost of its first sync."""

    path: Path
    account_count: int
    port: int
    sync_wall_seconds: float
    sync_cpu_seconds: float
    sync_peak_megabytes: float

    def run_server(self, context: BenchmarkContext, *options: str | int) -> AbstractContextManager[FakeServer]:
        """Runs a fake server with the accounts and the port that this cache was synced from."""
        return run_fake_server(context, "--unlimited", "--accounts", self.account_count, *options, port=self.port)

    def sample_accounts(self, count: int) -> list[SampledAccount]:
        """Returns a deterministic sample of `count` accounts whose names contain only letters and spaces."""
        rng = random.Random(1)
        accounts: list[SampledAccount] = []
        with closing(sqlite3.connect(self.path)) as database:
            query = f"SELECT {', '.join(SEARCHED_COLUMNS)} FROM users WHERE id >= ? ORDER BY id LIMIT 1"
            # The fake server skips every fifth ID, and its edge-case accounts have IDs far above this range.
            while len(accounts) < count:
                row = database.execute(query, [rng.randrange(self.account_count * 6 // 5)]).fetchone()
                login, name = row[:2]
                if name and name.replace(" ", "").isalpha():
                    accounts.append(SampledAccount(login, name, " ".join(filter(None, row))))
        return accounts


def get_source_spec(account_count: int) -> str:
    """Returns the source that syncs exactly `account_count` accounts from a fake server started with that count."""
    return "users:all" if account_count >= MIN_ACCOUNT_COUNT else f"users:{account_count}"


def prepare_cache(context: BenchmarkContext, account_count: int) -> CacheFixture:
    def populate_cache(directory: Path) -> None:
        log_progress(f"  populating a cache with {account_count:,} accounts")
        cache_path = directory / "cache.db"
        with run_fake_server(context, "--unlimited", "--accounts", account_count) as server:
            sync_command = server.make_ghcache_command(
                cache_path, "sync", get_source_spec(account_count), "--no-avatars"
            )
            result, peak_megabytes = run_with_peak_memory(sync_command)
        profile_count = count_rows(cache_path, "users WHERE synced_at NOT NULL")
        require(profile_count == account_count, f"expected {account_count} cached profiles, found {profile_count}")
        measurements = [server.port, result.wall_seconds, result.cpu_seconds, peak_megabytes]
        (directory / "cost.json").write_text(json.dumps(measurements))

    directory = context.prepare_fixture(f"cache-{account_count}", populate_cache)
    return CacheFixture(directory / "cache.db", account_count, *json.loads((directory / "cost.json").read_text()))


def prepare_largest_cache(context: BenchmarkContext) -> CacheFixture:
    return prepare_cache(context, context.cache_sizes[-1])


def prepare_organization_cache(context: BenchmarkContext) -> Path:
    """Returns the path of a cache of an organization with `MEMBER_COUNT` members and `TEAM_COUNT` teams."""

    def populate_cache(directory: Path) -> None:
        with run_fake_server(context, "--unlimited", "--staff", MEMBER_COUNT, "--teams", TEAM_COUNT) as server:
            server.make_ghcache_command(directory / "cache.db", "sync", *ORGANIZATION_SOURCES).run()

    return context.prepare_fixture("organization", populate_cache) / "cache.db"


def wait_for_next_second() -> str:
    """Sleeps until the next second starts, and returns an `--at` timestamp that is later than every completed sync."""
    time.sleep(1 - time.time() % 1)
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time()))


def select_column(cache_path: Path, select_clause: str) -> list[str]:
    """Runs `SELECT <select_clause>`, which must have one result column, and returns the values as strings."""
    with closing(sqlite3.connect(cache_path)) as database:
        return [str(value) for (value,) in database.execute(f"SELECT {select_clause}")]


def count_rows(cache_path: Path, from_clause: str) -> int:
    return int(select_column(cache_path, f"count(*) FROM {from_clause}")[0])


def get_wal_byte_count(cache_path: Path) -> int:
    wal_path = Path(f"{cache_path}-wal")
    return wal_path.stat().st_size if wal_path.exists() else 0


def copy_cache(context: BenchmarkContext, cache_path: Path) -> Path:
    require(get_wal_byte_count(cache_path) == 0, f"cannot copy {cache_path}: its WAL is not empty")
    copy_path = context.create_temp_subdirectory() / cache_path.name
    shutil.copy(cache_path, copy_path)
    # Without this fsync, the first timed command that calls fsync would include the cost of writing the copy.
    with copy_path.open("rb") as file:
        os.fsync(file.fileno())
    return copy_path
