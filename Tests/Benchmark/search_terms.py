"""Selects search terms from the contents of a cache, so that the benchmark does not use terms tuned for ghcache."""

import re
import string
from collections import Counter

from caches import CacheFixture
from context import BenchmarkContext

SAMPLE_SIZE = 5000


def count_matches(context: BenchmarkContext, cache: CacheFixture, query: str) -> int:
    command = context.make_ghcache_command(
        cache.path, "query", query, "--group-by", "none", "--count", "--format", "{count}"
    )
    return sum(map(int, command.expect_output(statuses={0, 1}).run().stdout.split()))


def find_frequent_words(context: BenchmarkContext, cache: CacheFixture, max_match_count: int) -> list[str]:
    """Returns up to three words whose match counts are closest to `max_match_count` without exceeding it."""
    frequencies = Counter(
        word
        for account in cache.sample_accounts(SAMPLE_SIZE)
        for word in set(re.findall(r"\b[a-z]{3,}\b", account.searchable_text.lower()))
    )

    def estimate_match_count(word: str) -> float:
        return frequencies[word] * cache.account_count / SAMPLE_SIZE

    candidates = sorted(frequencies, key=lambda word: (abs(estimate_match_count(word) - 0.9 * max_match_count), word))
    match_counts = {word: count_matches(context, cache, word) for word in candidates[:20]}
    eligible_words = [word for word, match_count in match_counts.items() if match_count <= max_match_count]
    return sorted(eligible_words, key=lambda word: -match_counts[word])[:3]


def find_rare_word(cache: CacheFixture) -> str:
    """Returns the longest alphanumeric login in a sample of `cache`."""
    return max((account.login for account in cache.sample_accounts(20) if account.login.isalnum()), key=len)


def find_slowest_letter(context: BenchmarkContext, cache: CacheFixture) -> str:
    """Returns the single-letter query that uses the most CPU time."""

    def measure_cpu_seconds(letter: str) -> float:
        return context.make_ghcache_command(cache.path, "query", letter, "--list").run().cpu_seconds

    return max(string.ascii_lowercase, key=measure_cpu_seconds)
