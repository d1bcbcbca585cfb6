"""A first sync of followers with their avatars, with 30 ms of latency and 5 ms per account in GraphQL."""

from collections.abc import Iterator
from pathlib import Path

from context import BenchmarkContext
from fake_server import FakeServer, run_fake_server
from process import require
from report import Row, make_speedup_row
from timing import measure_medians

LATENCY_OPTIONS = ("--latency-ms", 30, "--graphql-ms", 5)
PROFILE_FIELDS = """
  databaseId login name company websiteUrl location bio twitterUsername isHireable isSiteAdmin
  createdAt updatedAt url avatarUrl followers { totalCount } following { totalCount }
  pronouns status { message indicatesLimitedAvailability expiresAt }
  repositories(first: 10, privacy: PUBLIC, ownerAffiliations: [OWNER],
    orderBy: {field: STARGAZERS, direction: DESC}) { totalCount nodes { name isFork primaryLanguage { name } } }
"""
FOLLOWERS_QUERY = f"""
query($login: String!, $endCursor: String) {{ user(login: $login) {{ followers(first: 100, after: $endCursor) {{
  pageInfo {{ hasNextPage endCursor }} nodes {{ ... on User {{ {PROFILE_FIELDS} }} }}
}} }} }}
"""


def require_avatars(avatar_directory: Path, expected_count: int) -> None:
    avatar_count = sum(file.stat().st_size > 0 for file in avatar_directory.iterdir())
    require(avatar_count == expected_count, f"the peer downloaded {avatar_count} avatars, expected {expected_count}")


def time_ghcache_sync(context: BenchmarkContext, server: FakeServer) -> float:
    sync_command = server.make_ghcache_command(
        context.create_temp_subdirectory() / "cache.db", "sync", "followers:mona"
    )
    result = sync_command.expect_output(f"Avatars: {context.follower_count:,} new").run()
    require(f"Profiles: {context.follower_count:,} new" in result.stderr, "the sync did not fetch every profile")
    return result.wall_seconds


def time_gh_and_curl(context: BenchmarkContext, server: FakeServer) -> float:
    jq_filter = ".data.user.followers.nodes[].avatarUrl"
    gh_command = server.make_gh_command(
        "api", "graphql", "--paginate", "-f", f"query={FOLLOWERS_QUERY}", "-f", "login=mona", "--jq", jq_filter
    )
    gh_result = gh_command.expect_output(min_line_count=context.follower_count).run()
    avatar_directory = context.create_temp_subdirectory()
    curl_result = server.make_curl_command(gh_result.stdout.split(), avatar_directory).run()
    require_avatars(avatar_directory, context.follower_count)
    return gh_result.wall_seconds + curl_result.wall_seconds


def run_benchmarks(context: BenchmarkContext) -> Iterator[Row]:
    with run_fake_server(context, "--followers", context.follower_count, *LATENCY_OPTIONS) as server:
        time_ghcache_sync(context, server)  # Warm-up: the fake server renders each avatar on its first request.
        ghcache_seconds, peer_seconds = measure_medians(
            [lambda _: time_ghcache_sync(context, server), lambda _: time_gh_and_curl(context, server)],
            budget_seconds=9,
            min_runs=1,
        )
    label = f"First sync of {context.follower_count:,} followers with avatars"
    yield make_speedup_row(label, ghcache_seconds, "`gh api graphql`, then `curl`", peer_seconds, 2.5)
