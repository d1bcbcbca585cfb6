"""An organization of 1,500 members in 300 teams, with 30 ms of latency and 5 ms per account in GraphQL."""

from collections.abc import Iterator
from pathlib import Path

from caches import (
    MEMBER_COUNT,
    ORGANIZATION_SOURCES,
    TEAM_COUNT,
    count_rows,
    prepare_organization_cache,
    wait_for_next_second,
)
from context import BenchmarkContext
from fake_server import FakeServer, run_fake_server
from groups.followers import PROFILE_FIELDS
from process import Command, require
from report import Row, format_integer, make_limit_row, make_speedup_row
from timing import make_terminal_trial, measure_labeled_trials, measure_medians

MEMBERS_QUERY = f"""
query($login: String!, $endCursor: String) {{ organization(login: $login) {{
  membersWithRole(first: 100, after: $endCursor) {{
    pageInfo {{ hasNextPage endCursor }} edges {{ role node {{ ... on User {{ {PROFILE_FIELDS} }} }} }}
}} }} }}
"""
TEAMS_QUERY = """
query($login: String!, $endCursor: String) { organization(login: $login) { teams(first: 50, after: $endCursor) {
  pageInfo { hasNextPage endCursor }
  nodes { slug members(first: 100) { totalCount edges { role node { login } } } }
} } }
"""
MAX_SCREEN_SECONDS = 0.015


def time_gh_queries(server: FakeServer) -> float:
    queries = [
        (MEMBERS_QUERY, ".data.organization.membersWithRole.edges[].node.login", MEMBER_COUNT),
        (TEAMS_QUERY, ".data.organization.teams.nodes[].slug", TEAM_COUNT),
    ]
    return sum(
        server.make_gh_command(
            "api", "graphql", "--paginate", "-f", f"query={query}", "-f", "login=acme", "--jq", jq_filter
        )
        .expect_output(min_line_count=line_count)
        .run()
        .wall_seconds
        for query, jq_filter, line_count in queries
    )


def measure_syncs(context: BenchmarkContext) -> Iterator[Row]:
    with run_fake_server(
        context, "--staff", MEMBER_COUNT, "--teams", TEAM_COUNT, "--latency-ms", 30, "--graphql-ms", 5
    ) as server:
        cache_paths: list[Path] = []
        points_by_sync: dict[str, int] = {}

        def time_sync(sync_name: str, cache_path: Path, *arguments: str) -> float:
            server.read_and_reset_usage()
            seconds = server.make_ghcache_command(cache_path, "sync", "--no-avatars", *arguments).run().wall_seconds
            points_by_sync[sync_name] = server.read_and_reset_usage().points
            return seconds

        def time_first_sync(_: int) -> float:
            cache_paths.append(context.create_temp_subdirectory() / "cache.db")
            return time_sync("first", cache_paths[-1], *ORGANIZATION_SOURCES)

        ghcache_seconds, resync_seconds = measure_medians(
            [time_first_sync, lambda _: time_sync("next", cache_paths[-1], "--max-age", "3650d")], max_runs=3
        )
        peer_seconds = time_gh_queries(server)
        peer_points = server.read_and_reset_usage().points
    team_count = count_rows(
        cache_paths[-1], "(SELECT DISTINCT source FROM memberships WHERE source LIKE 'team:%' AND role NOT NULL)"
    )
    require(team_count == TEAM_COUNT, f"expected cached roles for {TEAM_COUNT} teams, found {team_count}")

    peer_name = "Two `gh api graphql --paginate`"
    yield make_speedup_row(
        "First sync, with teams and roles, no avatars", ghcache_seconds, peer_name, peer_seconds, 2.5
    )
    yield make_limit_row("Rate limit points", points_by_sync["first"], 100, format_integer, f"gh: {peer_points}")
    yield make_speedup_row("The next pass, no profile due", resync_seconds, peer_name, peer_seconds, 3)
    yield make_limit_row("Rate limit points", points_by_sync["next"], 25, format_integer, f"gh: {peer_points}")


def measure_screens(context: BenchmarkContext) -> Iterator[Row]:
    cache_path = prepare_organization_cache(context)
    timestamp = wait_for_next_second()
    command_lines = [
        "query",
        "query in:org:acme --group-by team",
        "query in:team:acme/* --group-by team --grid",
        "query in:org:acme -in:team:acme/*",
        "query in:org:acme role:owner",
        "query in:org:acme --at TIME",
        "query in:org:acme --group-by team --at TIME",
        "query in:org:acme --group-by team --count",
        "show mona",
        "status",
    ]

    def make_screen_command(command_line: str) -> Command:
        return context.make_ghcache_command(cache_path, *command_line.replace("TIME", timestamp).split()).expect_output(
            "acme", min_line_count=2
        )

    trials = {
        f"`{command_line}`": make_terminal_trial(make_screen_command(command_line)) for command_line in command_lines
    }
    for label, seconds in measure_labeled_trials(context, trials).items():
        if seconds is not None:
            yield make_limit_row(label, seconds, MAX_SCREEN_SECONDS)


def run_benchmarks(context: BenchmarkContext) -> Iterator[Row]:
    yield from measure_screens(context)
    yield from measure_syncs(context)
