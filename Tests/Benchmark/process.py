"""Runs subprocesses, measures their resource usage and validates their output."""

import os
import select
import shlex
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

MAX_CAPTURED_BYTES = 1 << 20


class BenchmarkError(Exception):
    """A command failed or produced incorrect output, so its measurement is invalid."""


def require(condition: object, message: str) -> None:
    """Raises `BenchmarkError` with `message` if `condition` is false."""
    if not condition:
        raise BenchmarkError(message)


@dataclass(frozen=True)
class CommandResult:
    """The timing and the output of a finished command."""

    wall_seconds: float
    cpu_seconds: float
    stdout: str  # `Command.run` truncates this to `MAX_CAPTURED_BYTES`.
    stdout_line_count: int
    stderr: str


@dataclass(frozen=True)
class Command:
    """A command line, its environment, and the exit status and output that a correct run must have."""

    arguments: Sequence[str | Path]
    environment: Mapping[str, str]
    stdin_path: Path = Path(os.devnull)
    expected_statuses: Set[int] = frozenset({0})
    expected_text: str = ""
    min_line_count: int = 0

    def __str__(self) -> str:
        return shlex.join(map(str, self.arguments))[:300]

    def expect_output(self, text: str = "", min_line_count: int = 0, statuses: Set[int] = frozenset({0})) -> "Command":
        """Returns a copy with new expectations. `text` may be on stdout or stderr; only stdout lines are counted."""
        return replace(self, expected_text=text, min_line_count=min_line_count, expected_statuses=statuses)

    def spawn(self, stdout_fd: int, stderr_fd: int) -> int:
        """Starts the command and returns its process ID."""
        stdin_flags = os.O_RDWR if self.stdin_path.is_char_device() else os.O_RDONLY
        file_actions = [
            (os.POSIX_SPAWN_OPEN, 0, str(self.stdin_path), stdin_flags, 0),
            (os.POSIX_SPAWN_DUP2, stdout_fd, 1),
            (os.POSIX_SPAWN_DUP2, stderr_fd, 2),
        ]
        argv = [str(argument) for argument in self.arguments]
        try:
            # With `setsid`, a terminal that is opened as standard input becomes the controlling terminal.
            return os.posix_spawnp(
                argv[0], argv, self.environment, file_actions=file_actions, setsid=True, setsigdef=[signal.SIGPIPE]
            )
        except OSError as error:
            raise BenchmarkError(f"cannot start `{self}`: {error}") from error

    def run(self) -> CommandResult:
        """Runs the command to completion, and returns its validated result."""
        with tempfile.TemporaryFile() as stdout_file, tempfile.TemporaryFile() as stderr_file:
            start_time = time.perf_counter()
            with ChildProcess(self.spawn(stdout_file.fileno(), stderr_file.fileno())) as child:
                exit_status, cpu_seconds = child.wait()
                wall_seconds = time.perf_counter() - start_time
            stdout_file.seek(0)
            stderr_file.seek(0)
            first_chunk = stdout_file.read(MAX_CAPTURED_BYTES)
            remaining_chunks = iter(lambda: stdout_file.read(MAX_CAPTURED_BYTES), b"")
            line_count = first_chunk.count(b"\n") + sum(chunk.count(b"\n") for chunk in remaining_chunks)
            stdout = first_chunk.decode(errors="replace")
            stderr = stderr_file.read().decode(errors="replace")
        return self.validate_result(exit_status, CommandResult(wall_seconds, cpu_seconds, stdout, line_count, stderr))

    def validate_result(self, exit_status: int, result: CommandResult) -> CommandResult:
        """Returns `result`, or raises `BenchmarkError` if the exit status or the output is not as expected."""
        output_tail = (result.stderr or result.stdout)[-400:]
        require(exit_status in self.expected_statuses, f"`{self}` exited with status {exit_status}: {output_tail}")
        require(
            self.expected_text in result.stdout + result.stderr,
            f"`{self}` did not print {self.expected_text!r}: {output_tail}",
        )
        require(
            result.stdout_line_count >= self.min_line_count,
            f"`{self}` printed {result.stdout_line_count} lines, expected at least {self.min_line_count}",
        )
        return result


class ChildProcess:
    """A started process. If it is still running when the `with` block exits, its process group is killed."""

    def __init__(self, pid: int) -> None:
        self.pid = pid
        self._has_exited = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if not self._has_exited:
            os.killpg(self.pid, signal.SIGKILL)
            self.wait()

    def wait(self) -> tuple[int, float]:
        """Waits for the process to exit, and returns its exit status and its CPU time in seconds."""
        _, wait_status, usage = os.wait4(self.pid, 0)
        self._has_exited = True
        return os.waitstatus_to_exitcode(wait_status), usage.ru_utime + usage.ru_stime

    def read_cpu_seconds(self) -> float:
        # This is the clock ID that clock_getcpuclockid(3) returns.
        # The 10 ms resolution of /proc is too low for an idle process.
        return time.clock_gettime(~self.pid << 3 | 2)

    def measure_idle_cpu_seconds(self, duration_seconds: float) -> float:
        """Sleeps for `duration_seconds`, and returns the CPU time that the process used in that interval."""
        initial_cpu_seconds = self.read_cpu_seconds()
        time.sleep(duration_seconds)
        used_cpu_seconds = self.read_cpu_seconds() - initial_cpu_seconds
        self.require_running()  # An exited process would also appear to be idle.
        return used_cpu_seconds

    def read_memory_megabytes(self, field_name: str = "VmRSS") -> float:
        """Returns the field `field_name` of /proc/PID/status. Raises `BenchmarkError` if the process has exited."""
        for line in Path(f"/proc/{self.pid}/status").read_text().splitlines():
            if line.startswith(field_name + ":"):
                return int(line.split()[1]) * 1024 / 1e6
        raise BenchmarkError(f"process {self.pid} exited unexpectedly")

    def require_running(self) -> None:
        """Raises `BenchmarkError` if the process has exited, in which case /proc has no memory fields for it."""
        self.read_memory_megabytes()

    def count_open_files(self) -> int:
        return len(os.listdir(f"/proc/{self.pid}/fd"))


@contextmanager
def run_in_background(command: Command) -> Iterator[tuple[ChildProcess, "LineReader"]]:
    """Starts `command`, and kills it when the `with` block exits."""
    read_fd, write_fd = os.pipe()
    try:
        try:
            pid = command.spawn(write_fd, write_fd)
        finally:
            os.close(write_fd)
        with ChildProcess(pid) as child:
            yield child, LineReader(read_fd, command)
    finally:
        os.close(read_fd)


class LineReader:
    """Reads the combined stdout and stderr of a background command line by line."""

    def __init__(self, descriptor: int, command: Command) -> None:
        self._descriptor = descriptor
        self._command = command
        self._buffer = b""

    def read_line(self, timeout_seconds: float = 60) -> str:
        while b"\n" not in self._buffer:
            is_readable = bool(select.select([self._descriptor], [], [], timeout_seconds)[0])
            require(is_readable, f"`{self._command}` printed nothing for {timeout_seconds} s")
            chunk = os.read(self._descriptor, 4096)
            require(chunk, f"`{self._command}` exited unexpectedly")
            self._buffer += chunk
        line, _, self._buffer = self._buffer.partition(b"\n")
        return line.decode()


def run_untimed_command(*arguments: str | Path) -> None:
    """Runs a setup command with the user's environment. Raises `BenchmarkError` if the command fails."""
    result = subprocess.run(arguments, capture_output=True, text=True, check=False)
    require(result.returncode == 0, f"`{arguments[0]}` exited with status {result.returncode}: {result.stderr[-400:]}")


def run_with_peak_memory(
    command: Command, run_command: Callable[[Command], CommandResult] = Command.run
) -> tuple[CommandResult, float]:
    """Runs `command` with `run_command`, and returns its result and its peak RSS in megabytes."""
    # A child's peak RSS starts at the RSS of its parent, so the parent is time(1), which is small, rather than Python.
    with tempfile.NamedTemporaryFile("r") as report_file:
        arguments = ["time", "-q", "-f", "%M", "-o", report_file.name, *command.arguments]
        result = run_command(replace(command, arguments=arguments))
        return result, int(report_file.read()) * 1024 / 1e6
