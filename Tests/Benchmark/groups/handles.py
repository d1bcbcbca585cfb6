"""`check` on the ownership files of a large repository."""

import random
from collections.abc import Iterator

from caches import MEMBER_COUNT, prepare_organization_cache, select_column
from context import BenchmarkContext
from fake_server import run_fake_server
from report import Row, format_integer, make_limit_row
from timing import make_trial, measure_medians

FILE_COUNT = 1000
HANDLE_COUNT = 1000


def run_benchmarks(context: BenchmarkContext) -> Iterator[Row]:
    cache_path = prepare_organization_cache(context)
    logins = select_column(cache_path, "login FROM memberships WHERE source = 'org:acme' ORDER BY id")
    rng = random.Random(1)

    repository_root = context.create_temp_subdirectory()
    for index in range(FILE_COUNT):
        directory = repository_root / f"area{index // 30}" / f"part{index}"
        directory.mkdir(parents=True)
        sections = {"approvers": rng.sample(logins, 3), "reviewers": rng.sample(logins, 5), "labels": ["area/x"]}
        text = "".join(f"{key}:\n" + "".join(f"  - {item}\n" for item in items) for key, items in sections.items())
        (directory / "OWNERS").write_text(text)
    check_command = context.make_ghcache_command(
        cache_path, "check", repository_root, "--in", "org:acme"
    ).expect_output("handles")
    yield make_limit_row(
        f"`check` of {FILE_COUNT:,} `OWNERS` files, with 8 handles each",
        measure_medians([make_trial([check_command])])[0],
        0.1,
    )

    codeowners_path = context.create_temp_subdirectory() / "CODEOWNERS"
    codeowners_path.write_text("".join(f"/{login}/ @{login}\n" for login in rng.sample(logins, HANDLE_COUNT)))
    with run_fake_server(context, "--staff", MEMBER_COUNT) as server:
        server.make_ghcache_command(
            context.create_temp_subdirectory() / "cache.db", "check", codeowners_path, "--fetch"
        ).expect_output(f"{HANDLE_COUNT:,} ").run()
        request_count = server.read_and_reset_usage().request_count
    yield make_limit_row(
        f"`check --fetch` of {HANDLE_COUNT:,} handles, with no cache: requests", request_count, 20, format_integer
    )
