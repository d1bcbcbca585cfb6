"""Fuzzy search for a full name with one typo."""

import random
import string
from collections.abc import Iterator

import peers
from caches import prepare_largest_cache, select_column
from context import BenchmarkContext
from fake_server import run_fake_server
from process import require
from report import Row, format_duration, make_limit_row
from terminal import run_on_terminal

ACCOUNT_COUNT = 2000
ACCURACY_QUERY_COUNT = 200
TIMED_QUERY_COUNT = 30


def add_typo(name: str, rng: random.Random) -> str:
    """Deletes, inserts, replaces or transposes one letter of `name`, preferring words of four or more letters."""
    words = name.lower().split()
    word_index = rng.choice([index for index, word in enumerate(words) if len(word) >= 4] or range(len(words)))
    word = words[word_index]
    while words[word_index] == word:
        letter_index = rng.randrange(len(word))
        letter = rng.choice(string.ascii_lowercase)
        prefix, suffix = word[:letter_index], word[letter_index:]
        edited_suffixes = [suffix[1:], letter + suffix, letter + suffix[1:], suffix[1:2] + suffix[0] + suffix[2:]]
        words[word_index] = prefix + rng.choice(edited_suffixes)
    return " ".join(words)


def measure_accuracy(context: BenchmarkContext) -> Row:
    cache_path = context.temp_directory / "cache.db"
    fzf_input_path = context.temp_directory / "people.txt"
    with run_fake_server(context, "--unlimited", "--followers", ACCOUNT_COUNT, "--distinct-names") as server:
        server.make_ghcache_command(cache_path, "sync", "followers:mona", "--no-avatars").run()
    accounts = [line.split(" ", 1) for line in select_column(cache_path, "login || ' ' || name FROM users ORDER BY id")]
    require(len({name for _, name in accounts}) == ACCOUNT_COUNT, "the names are not distinct")
    fzf_input_path.write_text("".join(f"{login} {name}\n" for login, name in accounts))

    rng = random.Random(1)
    hit_counts = [0, 0]
    for login, name in rng.sample(accounts, ACCURACY_QUERY_COUNT):
        misspelled_name = add_typo(name, rng)
        query_command = context.make_ghcache_command(
            cache_path, "query", misspelled_name, "--similar", "--format", "{login}"
        )
        fzf_command = peers.make_fzf_command(context, misspelled_name, fzf_input_path)
        for tool_index, command in enumerate([query_command, fzf_command]):
            top_results = command.expect_output(statuses={0, 1}).run().stdout.splitlines()[:3]
            hit_counts[tool_index] += login in (line.split()[0] for line in top_results)
    ghcache_percent, fzf_percent = (100 * hit_count / ACCURACY_QUERY_COUNT for hit_count in hit_counts)
    label = f"The account is in the top three results, among {ACCOUNT_COUNT:,} with distinct names"
    return Row(label, f"{ghcache_percent:g}%", f"`fzf --filter`: {fzf_percent:g}%", "", "≥ 95%", ghcache_percent >= 95)


def measure_latency(context: BenchmarkContext) -> Row:
    cache = prepare_largest_cache(context)
    rng = random.Random(1)
    names = [account.name for account in cache.sample_accounts(3 * TIMED_QUERY_COUNT) if " " in account.name]
    query_commands = [
        context.make_ghcache_command(cache.path, "query", add_typo(name, rng)).expect_output(statuses={0, 1})
        for name in names[:TIMED_QUERY_COUNT]
    ]
    latencies = sorted(run_on_terminal(query_command).wall_seconds for query_command in query_commands)
    median_latency = format_duration(latencies[len(latencies) // 2])
    label = f"The slowest of {len(latencies)} fuzzy searches among {cache.account_count:,} (median {median_latency})"
    return make_limit_row(label, latencies[-1], 0.1)


def run_benchmarks(context: BenchmarkContext) -> Iterator[Row]:
    yield measure_accuracy(context)
    yield measure_latency(context)
