"""The first screen of `query` on a terminal, timed from process start to exit."""

from collections.abc import Iterator
from dataclasses import replace

from caches import CacheFixture, prepare_largest_cache
from context import BenchmarkContext
from process import run_with_peak_memory
from report import Row, format_megabytes, make_limit_row
from search_terms import count_matches, find_frequent_words, find_rare_word, find_slowest_letter
from terminal import run_on_terminal
from timing import make_terminal_trial, measure_medians

FAST_TARGET_SECONDS = 0.025
SLOW_TARGET_SECONDS = 0.15
MAX_FAST_MATCH_COUNT = 20_000
TARGET_SECONDS_BY_SORT_KEY = {
    "followers": FAST_TARGET_SECONDS,
    "login": FAST_TARGET_SECONDS,
    "id": FAST_TARGET_SECONDS,
    "repos": SLOW_TARGET_SECONDS,
    "created": SLOW_TARGET_SECONDS,
    "name": SLOW_TARGET_SECONDS,
}
GROUPINGS = ["source", "language", "company", "location", "created", "letter", "type", "team"]
QUALIFIERS = [
    "in:users:all",
    "language:go",
    "language:zig",
    "location:berlin",
    "company:acme",
    "type:org",
    "followers:>1000",
    "following:>500",
    "repos:>500",
    "created:>2023-01-01",
    "language:rust location:berlin followers:>100",
    "engineer -language:go",
]


def generate_cases(context: BenchmarkContext, cache: CacheFixture) -> Iterator[tuple[list[str], str, float]]:
    """Yields the `query` arguments, the label suffix and the target time in seconds of each case."""
    yield [], "", FAST_TARGET_SECONDS
    for key, target_seconds in TARGET_SECONDS_BY_SORT_KEY.items():
        yield ["--sort", key], "", target_seconds
    for key in GROUPINGS:
        yield ["--group-by", key], "", SLOW_TARGET_SECONDS
    letter = find_slowest_letter(context, cache)
    for key in ["company", "location", "language"]:
        yield [letter, "--group-by", key], "", SLOW_TARGET_SECONDS
    for key in ["name", "created"]:
        yield [letter, "--sort", key], "", SLOW_TARGET_SECONDS
    for grouping, sort in [("company", "name"), ("location", "repos"), ("language", "created")]:
        yield ["--group-by", grouping, "--sort", sort], "", SLOW_TARGET_SECONDS
    frequent_words = find_frequent_words(context, cache, min(MAX_FAST_MATCH_COUNT, cache.account_count // 50))
    for word, key in zip(frequent_words, ["company", "location", "language"]):
        yield [word, "--group-by", key], f", matching {count_matches(context, cache, word):,}", FAST_TARGET_SECONDS
    for query in [find_rare_word(cache), *frequent_words, letter, *QUALIFIERS]:
        match_count = count_matches(context, cache, query)
        target_seconds = FAST_TARGET_SECONDS if match_count <= MAX_FAST_MATCH_COUNT else SLOW_TARGET_SECONDS
        yield [query], f", matching {match_count:,}", target_seconds


def run_benchmarks(context: BenchmarkContext) -> Iterator[Row]:
    cache = prepare_largest_cache(context)
    cases = list(generate_cases(context, cache))
    commands = [
        context.make_ghcache_command(cache.path, "query", *arguments).expect_output("@", min_line_count=2)
        for arguments, _, _ in cases
    ]
    memory_peaks = [run_with_peak_memory(command, run_on_terminal)[1] for command in commands]
    medians = measure_medians([make_terminal_trial(command) for command in commands], budget_seconds=0.3, max_runs=21)
    for (arguments, label_suffix, target_seconds), seconds, peak_megabytes in zip(cases, medians, memory_peaks):
        row = make_limit_row(f"`{' '.join(['query', *arguments])}`{label_suffix}", seconds, target_seconds)
        yield replace(row, ghcache_value=f"{row.ghcache_value}, {format_megabytes(peak_megabytes)}")
    yield make_limit_row(f"Maximum peak memory, among {cache.account_count:,}", max(memory_peaks), 40, format_megabytes)
