"""`browse` on a terminal: startup time, input latency, search cancellation and idle CPU time."""

import statistics
import time
from collections.abc import Iterator

from caches import prepare_largest_cache
from context import BenchmarkContext
from process import BenchmarkError, Command, require
from report import Row, format_duration, log_progress, make_limit_row
from search_terms import count_matches, find_rare_word, find_slowest_letter
from terminal import Screen, Terminal, spawn_on_terminal
from timing import measure_medians

MAX_KEY_LATENCY_SECONDS = 0.008
SEARCH_COUNT = 11
IDLE_SECONDS = 5
KEY_SEQUENCES = {"Down": ["j"], "Page Down": ["\x1b[6~"], "End, Home": ["\x1b[F", "\x1b[H"], "Tab": ["\t"]}


def has_accounts(screen: Screen) -> bool:
    return " accounts" in screen.get_line(0) and screen.contains_text("@")


def time_first_frame(browse_command: Command) -> float:
    with spawn_on_terminal(browse_command) as terminal:
        return terminal.wait_for_frame(has_accounts) - terminal.start_time


def time_key_press(terminal: Terminal, key: str) -> float:
    """Returns the seconds from sending `key` until the next frame is received."""
    terminal.wait_until_idle(0.03)
    send_time = terminal.send_keys(key)
    return terminal.wait_for_frame() - send_time


def time_key_presses(browse_command: Command, keys: list[str]) -> list[float]:
    with spawn_on_terminal(browse_command) as terminal:
        terminal.wait_for_frame(has_accounts)
        return [time_key_press(terminal, keys[index % len(keys)]) for index in range(20)]


def time_replaced_search(browse_command: Command, letter: str, word: str, match_count: int) -> tuple[float, float]:
    """Starts a slow search for `letter`, and replaces it with a search for `word` while it is running.

    Returns the seconds until `word` is echoed, and the seconds until `match_count` is displayed.
    """
    with spawn_on_terminal(browse_command) as terminal:
        terminal.wait_for_frame(has_accounts)
        time_key_press(terminal, "/")
        time_key_press(terminal, letter)
        time.sleep(0.005)
        send_time = terminal.send_keys("\x7f" + word)
        echo_time = results_time = terminal.wait_for_frame(lambda screen: word in screen.get_line(1))

        def has_matches(screen: Screen) -> bool:
            return f" {match_count:,} match" in screen.get_line(0)

        if not has_matches(terminal.screen):
            results_time = terminal.wait_for_frame(has_matches)
        return echo_time - send_time, results_time - send_time


def run_benchmarks(context: BenchmarkContext) -> Iterator[Row]:
    cache = prepare_largest_cache(context)
    browse_command = context.make_ghcache_command(cache.path, "browse")
    yield make_limit_row(
        f"First frame with accounts, among {cache.account_count:,}",
        measure_medians([lambda _: time_first_frame(browse_command)])[0],
        0.03,
    )

    for key_name, keys in KEY_SEQUENCES.items():
        latencies = time_key_presses(browse_command, keys)
        yield make_limit_row(
            f"Key to frame: {key_name} (slowest {format_duration(max(latencies))})",
            statistics.median(latencies),
            MAX_KEY_LATENCY_SECONDS,
        )

    letter = find_slowest_letter(context, cache)
    word = find_rare_word(cache)
    match_count = count_matches(context, cache, word)
    results = []
    for _ in range(SEARCH_COUNT):
        try:
            results.append(time_replaced_search(browse_command, letter, word, match_count))
        except BenchmarkError as error:
            log_progress(f"  {error}")
    require(results, "none of the searches displayed its results")
    echo_latencies, result_latencies = zip(*results)
    yield make_limit_row(
        f"Key to frame during the search for `{letter}`", statistics.median(echo_latencies), MAX_KEY_LATENCY_SECONDS
    )
    yield make_limit_row(f"Matches for `{word}`, typed during that search", statistics.median(result_latencies), 0.025)
    yield make_limit_row(
        f"Replaced searches that displayed no results, of {SEARCH_COUNT}", SEARCH_COUNT - len(results), 0, str
    )

    with spawn_on_terminal(browse_command) as terminal:
        terminal.wait_for_frame(has_accounts)
        terminal.wait_until_idle(6)  # The worker threads exit within this time.
        yield make_limit_row(
            f"CPU time in {IDLE_SECONDS} idle seconds", terminal.child.measure_idle_cpu_seconds(IDLE_SECONDS), 0.001
        )
