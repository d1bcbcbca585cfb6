"""The settings, directories and subprocess environment of a benchmark run."""

import os
import shutil
import tempfile
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from process import BenchmarkError, Command
from report import log_progress


@dataclass
class BenchmarkContext:
    """The state that all groups of a run share. `cache_sizes` is sorted in ascending order."""

    ghcache_path: Path
    fake_github_path: Path
    work_directory: Path
    cache_sizes: list[int]
    follower_count: int
    should_reuse_fixtures: bool
    failures: list[str] = field(default_factory=list)
    _built_fixture_names: set[str] = field(default_factory=set)

    @property
    def temp_directory(self) -> Path:
        return self.work_directory / f"ghcache-scratch-{os.getpid()}"

    @property
    def medium_cache_size(self) -> int:
        """The second-largest cache size (or the only one), for benchmarks that are too slow on the largest cache."""
        return self.cache_sizes[-2:][0]

    @contextmanager
    def record_failure(self, label: str) -> Iterator[None]:
        """Catches an exception from the `with` block and appends it to `failures`, so that the run continues."""
        try:
            yield
        except Exception as error:
            if isinstance(error, BenchmarkError):
                cause = str(error)
            else:
                cause = "".join(traceback.format_exception(error, limit=-2))
            self.failures.append(f"{label}: {' '.join(cause.split())}")
            log_progress(f"  FAILED {self.failures[-1]}")

    @contextmanager
    def use_temp_directory(self) -> Iterator[None]:
        """Creates an empty `temp_directory`, and deletes it when the `with` block exits."""
        shutil.rmtree(self.temp_directory, ignore_errors=True)
        self.temp_directory.mkdir(parents=True)
        tempfile.tempdir = str(self.temp_directory)
        try:
            yield
        finally:
            shutil.rmtree(self.temp_directory)

    def create_temp_subdirectory(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.temp_directory))

    def prepare_fixture(self, name: str, build_fixture: Callable[[Path], object], is_persistent: bool = False) -> Path:
        """Returns the directory of the fixture `name`, and calls `build_fixture` at most once per run to populate it.

        A complete fixture from an earlier run is reused if `is_persistent` or `should_reuse_fixtures` is true.
        """
        directory = self.work_directory / name
        completion_marker = directory / "complete"
        is_reusable = is_persistent or self.should_reuse_fixtures or name in self._built_fixture_names
        if not (completion_marker.exists() and is_reusable):
            shutil.rmtree(directory, ignore_errors=True)
            directory.mkdir()
            build_fixture(directory)
            completion_marker.touch()
            self._built_fixture_names.add(name)
        return directory

    def make_command(self, *arguments: str | Path, **extra_environment: str) -> Command:
        """Returns a command that inherits only `PATH`, so the user's tokens, settings and proxies do not apply."""
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.temp_directory),
            "TMPDIR": str(self.temp_directory),
            "LANG": "C.UTF-8",
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "PAGER": "cat",
        }
        return Command([shutil.which(arguments[0]) or arguments[0], *arguments[1:]], environment | extra_environment)

    def make_ghcache_command(self, cache_path: Path, *arguments: str | Path, **extra_environment: str) -> Command:
        return self.make_command(self.ghcache_path, *arguments, GHCACHE_DB=str(cache_path), **extra_environment)
