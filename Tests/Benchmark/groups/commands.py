"""Every command and flag at each cache size, to detect run times that grow faster than the input."""

import json
import shlex
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from caches import (
    ORGANIZATION_SOURCES,
    CacheFixture,
    copy_cache,
    count_rows,
    get_source_spec,
    prepare_cache,
    wait_for_next_second,
)
from context import BenchmarkContext
from fake_server import FakeServer
from lsp import run_language_server
from process import require, run_in_background
from report import FAILED_CELL, Series, format_duration, log_progress, transpose_to_series
from timing import Trial, make_terminal_trial, measure_labeled_trials

FOLLOWER_COUNT = 200
HANDLE_COUNT = 200
SOURCES = [
    "followers:mona",
    *ORGANIZATION_SOURCES,
    "contributors:acme/*",
    "stargazers:acme/*",
    "collaborators:acme/widget",
]

# Maps each read-only command line to text that it must print on a terminal. TIME is replaced with a timestamp.
READ_ONLY_COMMANDS = {
    "status": "followers:mona",
    "status --json": '"via"',
    "show mona": "Mona Lisa",
    "query 'in:team:acme/*'": "@",
    "query '-in:team:acme/*'": "@",
    "query 'language:go OR language:rust'": "@",
    "query role:owner": "@mona",
    "query is:former": "",
    "query is:busy": "@",
    "query --at TIME": "@",
    "query in:followers:mona --at TIME --csv": "login",
    "query --group-by team": "acme/core",
    "query --group-by company --count": "cme",
    "query 'in:contributors:acme/*' --sort contributions": "@mona",
    "query 'in:stargazers:acme/*' --sort starred": "@",
    "query mona --one --format coauthor": "1+mona@",
    "query 'mona lsia' --similar --json": '"mona"',
    "query in:org:acme --excel": "login",
    "query 'in:team:acme/*' --group-by team --csv --fields section,login,role,pronouns,top_repos": "maintainer",
    "changes": "renamed-",
    "changes --after 0 --jsonl": '"seq"',
    "changes 'team:acme/*' --until TIME": "",
    "__complete 'ghcache show mo'": "mona",
    "__complete 'ghcache query in:team:'": "acme/core",
}
EXPORT_COMMANDS = ["avatars in:followers:mona -o avatars", "wall in:followers:mona -o wall.svg"]
EXPORT_COMMANDS += ["wall in:followers:mona -o wall.md", "html in:followers:mona -o page.html"]
EXPORT_COMMANDS += ["html in:org:acme --group-by team --grid --title Acme -o page.html"]


def make_export_trial(context: BenchmarkContext, cache_path: Path, command_line: str) -> Trial:
    def run_trial(_: int) -> float:
        *arguments, output_name = command_line.split()
        output_path = context.create_temp_subdirectory() / output_name
        result = context.make_ghcache_command(cache_path, "export", *arguments, output_path).run()
        require(
            any(output_path.iterdir()) if output_path.is_dir() else output_path.stat().st_size,
            f"`export {command_line}` wrote nothing",
        )
        return result.wall_seconds

    return run_trial


def make_handle_trials(
    context: BenchmarkContext, cache: CacheFixture, cache_path: Path, server: FakeServer
) -> dict[str, Trial]:
    """Returns `check` and `lsp` trials for a CODEOWNERS file whose first handle is a former login."""
    changes_command = context.make_ghcache_command(cache_path, "changes", "--kind", "renamed", "--json")
    rename_change = json.loads(changes_command.run().stdout)[0]
    logins = [rename_change["old"], *(account.login for account in cache.sample_accounts(HANDLE_COUNT - 1))]
    codeowners_text = "".join(f"/{index}/ @{login}\n" for index, login in enumerate(logins))

    def make_check_trial(flags: str, expected_text: str) -> Trial:
        def run_trial(_: int) -> float:
            directory = context.create_temp_subdirectory()
            (directory / "CODEOWNERS").write_text(codeowners_text)
            arguments = flags.replace("FILE", str(directory / "handles.lock")).split()
            command = server.make_ghcache_command(cache_path, "check", directory, *arguments)
            return command.expect_output(expected_text, statuses={0, 1}).run().wall_seconds

        return run_trial

    def time_code_action(_: int) -> float:
        start_time = time.perf_counter()
        with run_language_server(context.make_ghcache_command(cache_path, "lsp")) as client:
            document = client.open_document("CODEOWNERS", codeowners_text)
            diagnostic = client.wait_for_diagnostics(document)[0]
            parameters = {"range": diagnostic["range"], "context": {"diagnostics": [diagnostic]}}
            require(
                client.send_request("textDocument/codeAction", textDocument=document, **parameters),
                "the language server returned no code action",
            )
            return time.perf_counter() - start_time

    expected_text_by_flags = {
        "": "CODEOWNERS:1",
        "--in team:acme/* --format github": "::error",
        "--fix --lock FILE": rename_change["new"],
        "--fetch": "CODEOWNERS:1",
    }
    trials = {
        f"`{f'check {flags}'.strip()}`, {HANDLE_COUNT} handles": make_check_trial(flags, expected_text)
        for flags, expected_text in expected_text_by_flags.items()
    }
    return trials | {"`lsp`, from startup to a code action in that file": time_code_action}


def make_notification_trials(context: BenchmarkContext, cache_path: Path, server: FakeServer) -> dict[str, Trial]:
    """Returns `changes --follow` and `--on-change` trials. They modify the cache, so run the read-only trials first."""
    hook_log_path = context.create_temp_subdirectory() / "hook.jsonl"
    sync_command = server.make_ghcache_command(
        cache_path, "sync", "followers:mona", "--no-avatars", "--on-change", f"cat >>{shlex.quote(str(hook_log_path))}"
    )

    def time_sync_with_hook(_: int) -> float:
        hook_log_path.write_text("")
        removed_id = server.remove_follower()
        seconds = sync_command.run().wall_seconds
        require(
            f'"id":{removed_id},' in hook_log_path.read_text(),
            f"the hook did not receive the removal of account {removed_id}",
        )
        return seconds

    def time_first_followed_change(_iteration: int) -> float:
        start_time = time.perf_counter()
        with run_in_background(
            context.make_ghcache_command(cache_path, "changes", "--follow", "--after", "0", "--jsonl")
        ) as (_, output):
            while not output.read_line().startswith("{"):
                pass
            return time.perf_counter() - start_time

    return {
        "`changes --follow --after 0`, to its first line": time_first_followed_change,
        "`sync followers:mona --on-change cat`": time_sync_with_hook,
    }


def time_deletion_commands(
    context: BenchmarkContext, cache: CacheFixture, cache_path: Path
) -> Iterator[tuple[str, str]]:
    """Runs each `forget` and `untrack` command once, in order and on the same cache. Yields its label and duration."""
    query_command = context.make_ghcache_command(cache_path, "query", "--limit", "1", "--format", "{login}")
    login = query_command.run().stdout.strip()
    arguments_by_label = {
        "`forget`, which rewrites the file": ["forget", login],
        "`untrack 'team:acme/*'`": ["untrack", "team:acme/*", "--yes"],
        "`untrack followers:mona`": ["untrack", "followers:mona", "--yes"],
        "`untrack` of all other accounts": ["untrack", get_source_spec(cache.account_count), "--yes"],
    }
    for label, arguments in arguments_by_label.items():
        yield label, format_duration(context.make_ghcache_command(cache_path, *arguments).run().wall_seconds)
    require(count_rows(cache_path, "users") <= 2 * FOLLOWER_COUNT, "`untrack` did not delete the accounts")


def time_all_commands(context: BenchmarkContext, cache: CacheFixture) -> dict[str, str]:
    """Times the commands on a copy of `cache` that also tracks `SOURCES`, with avatars and a change history."""
    cache_path = copy_cache(context, cache.path)
    follower_count = min(FOLLOWER_COUNT, cache.account_count)
    with cache.run_server(context, "--followers", follower_count, "--churn", follower_count // 2) as server:
        server.make_ghcache_command(cache_path, "sync", *SOURCES).run()
        timestamp = wait_for_next_second()
        server.mutate_followers()
        server.make_ghcache_command(cache_path, "sync", "followers:mona").run()

        def make_read_only_trial(command_line: str, expected_text: str) -> Trial:
            arguments = shlex.split(command_line.replace("TIME", timestamp))
            command = context.make_ghcache_command(cache_path, *arguments)
            statuses = {0} if expected_text else {0, 1}
            return make_terminal_trial(command.expect_output(expected_text, statuses=statuses))

        trials = {
            f"`{command_line}`": make_read_only_trial(command_line, expected_text)
            for command_line, expected_text in READ_ONLY_COMMANDS.items()
        }
        trials |= {
            f"`export {command_line}`": make_export_trial(context, cache_path, command_line)
            for command_line in EXPORT_COMMANDS
        }
        trials |= make_handle_trials(context, cache, cache_path, server)
        seconds_by_label = measure_labeled_trials(context, trials)
        seconds_by_label |= measure_labeled_trials(context, make_notification_trials(context, cache_path, server))
    results = {
        label: FAILED_CELL if value is None else format_duration(value) for label, value in seconds_by_label.items()
    }
    results |= time_deletion_commands(context, cache, cache_path)
    shutil.rmtree(cache_path.parent)
    return results


def run_benchmarks(context: BenchmarkContext) -> Iterator[Series]:
    results_by_cache_size = {}
    for cache_size in context.cache_sizes:
        log_progress(f"  cache size {cache_size:,}")
        with context.record_failure(f"commands at cache size {cache_size:,}"):
            results_by_cache_size[cache_size] = time_all_commands(context, prepare_cache(context, cache_size))
    yield from transpose_to_series(results_by_cache_size)
