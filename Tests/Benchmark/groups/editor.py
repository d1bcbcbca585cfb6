"""Language server latency, from a document edit to the response."""

import random
import statistics
import string
import time
from collections.abc import Iterator

import peers
from caches import CacheFixture, prepare_largest_cache
from context import BenchmarkContext
from lsp import run_language_server
from process import require
from report import Row, make_limit_row, make_speedup_row
from timing import make_trial, measure_medians

PREFIX_COUNT = 300


def sample_prefixes(cache: CacheFixture) -> list[str]:
    """Returns every single letter and random prefixes of sampled logins and name words, in shuffled order."""
    rng = random.Random(1)
    words = [
        rng.choice([account.login, *account.name.lower().split()]) for account in cache.sample_accounts(PREFIX_COUNT)
    ]
    prefixes = [*string.ascii_lowercase, *(word[: rng.randint(1, len(word))] for word in words)]
    rng.shuffle(prefixes)
    return prefixes


def run_benchmarks(context: BenchmarkContext) -> Iterator[Row]:
    cache = prepare_largest_cache(context)
    prefixes = sample_prefixes(cache)
    logins = [account.login for account in cache.sample_accounts(100)]
    completion_latencies = []
    hover_latencies = []
    with run_language_server(context.make_ghcache_command(cache.path, "lsp")) as client:
        document = client.open_document("notes.md", "")
        for prefix in prefixes:
            start_time = time.perf_counter()
            response = client.edit_and_send_request(document, f"Ask @{prefix}", "textDocument/completion")
            completion_latencies.append(time.perf_counter() - start_time)
            require(len(prefix) == 1 or response["items"], f"no completion items for @{prefix}")
        for login in logins:
            start_time = time.perf_counter()
            response = client.edit_and_send_request(document, f"Ask @{login}", "textDocument/hover", offset_from_end=1)
            hover_latencies.append(time.perf_counter() - start_time)
            require(login in str(response).replace("\\", ""), f"the hover response does not contain @{login}")

    fzf_input_path = peers.prepare_peer_data(context, cache) / "people.txt"
    fzf_commands = [
        peers.make_fzf_command(context, prefix, fzf_input_path).expect_output(min_line_count=1)
        for prefix in prefixes
        if len(prefix) > 1
    ]
    fzf_seconds, gh_seconds = measure_medians(
        [make_trial(fzf_commands), make_trial(peers.prepare_cached_gh_commands(context, cache, logins[:10]))],
        budget_seconds=2,
    )
    label = f"Completion among {cache.account_count:,}"
    yield make_speedup_row(
        f"{label}: the median of {len(prefixes)} prefixes",
        statistics.median(completion_latencies),
        "`fzf --filter`",
        fzf_seconds,
        None,
    )
    yield make_limit_row("95th percentile", statistics.quantiles(completion_latencies, n=20)[-1], 0.01)
    slowest_prefix = prefixes[completion_latencies.index(max(completion_latencies))]
    yield make_limit_row(f"The slowest, `@{slowest_prefix}`", max(completion_latencies), 0.03)
    yield make_speedup_row(
        f"Hover among {cache.account_count:,}", statistics.median(hover_latencies), "`gh api --cache`", gh_seconds, 30
    )
