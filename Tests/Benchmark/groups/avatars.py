"""Rendering avatars with Unicode block characters."""

from collections.abc import Iterator

from context import BenchmarkContext
from fake_server import run_fake_server
from process import require
from report import Row, make_limit_row, make_speedup_row
from terminal import spawn_on_terminal
from timing import make_trial, measure_medians

AVATAR_COUNT = 24
AVATAR_ROW_COUNT = 5


def run_benchmarks(context: BenchmarkContext) -> Iterator[Row]:
    cache_path = context.temp_directory / "cache.db"
    avatar_directory = context.temp_directory / "avatars"
    with run_fake_server(context, "--followers", AVATAR_COUNT) as server:
        server.make_ghcache_command(cache_path, "sync", "followers:mona").expect_output(
            f"Avatars: {AVATAR_COUNT} new"
        ).run()
    context.make_ghcache_command(cache_path, "export", "avatars", "-o", avatar_directory).expect_output(
        f"{AVATAR_COUNT} written"
    ).run()

    # Only images use 24-bit color, so this sequence shows that avatars were rendered instead of initials.
    truecolor_sequence = "38;2;"
    grid_command = context.make_ghcache_command(
        cache_path, "query", "--grid", "--group-by", "none", "--color", "always", COLUMNS="120"
    )
    chafa_options = [
        "--format",
        "symbols",
        "--symbols",
        "block+space",
        "--colors",
        "full",
        "--size",
        f"{2 * AVATAR_ROW_COUNT}x{AVATAR_ROW_COUNT}",
    ]
    chafa_command = context.make_command(
        "chafa", *chafa_options, "--animate", "off", *sorted(avatar_directory.glob("[!.]*"))
    )
    require(grid_command.run().stdout.count("╭") == AVATAR_COUNT, f"the grid does not have {AVATAR_COUNT} cards")
    trials = [
        make_trial([grid_command.expect_output(truecolor_sequence)]),
        make_trial([chafa_command.expect_output(truecolor_sequence, min_line_count=AVATAR_COUNT * AVATAR_ROW_COUNT)]),
    ]
    ghcache_seconds, peer_seconds = measure_medians(trials, budget_seconds=2)
    yield make_speedup_row(f"`query --grid` with {AVATAR_COUNT} avatars", ghcache_seconds, "`chafa`", peer_seconds, 1.5)

    with spawn_on_terminal(context.make_ghcache_command(cache_path, "browse", "--grid")) as terminal:
        terminal.wait_for_frame(lambda screen: screen.contains_text("@"))
        terminal.wait_until_idle(6)  # The worker threads exit within this time.
        yield make_limit_row(
            "`browse --grid` of the same cache: CPU time in 5 idle seconds",
            terminal.child.measure_idle_cpu_seconds(5),
            0.0001,
        )
