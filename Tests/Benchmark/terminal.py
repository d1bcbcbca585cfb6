"""Runs a command on a pseudo-terminal, and emulates the screen contents."""

import os
import re
import select
import termios
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from process import BenchmarkError, ChildProcess, Command, CommandResult

ROW_COUNT = 40
COLUMN_COUNT = 120
# ghcache ends each frame with the sequence that ends a synchronized update.
FRAME_END = b"\x1b[?2026l"
DEVICE_ATTRIBUTES_QUERY = b"\x1b[c"
DEVICE_ATTRIBUTES_RESPONSE = "\x1b[?62;22c"
ESCAPE_PATTERN = re.compile(r"\x1b\[([0-?]*)([@-~])|\x1b\].*?(?:\x07|\x1b\\)")
TOKEN_PATTERN = re.compile(ESCAPE_PATTERN.pattern + r"|([^\x1b]+)")


class Screen:
    """A minimal terminal emulator that supports cursor positioning and clearing the screen."""

    def __init__(self) -> None:
        self._cells: dict[tuple[int, int], str] = {}
        self._cursor_row = 0
        self._cursor_column = 0

    def get_line(self, row: int) -> str:
        return "".join(self._cells.get((row, column), " ") for column in range(COLUMN_COUNT))

    def contains_text(self, text: str) -> bool:
        return any(text in self.get_line(row) for row in range(ROW_COUNT))

    def apply_frame(self, frame: bytes) -> None:
        for parameters, final_byte, text in TOKEN_PATTERN.findall(frame.decode(errors="replace")):
            if final_byte == "H":
                self._cursor_row, self._cursor_column = (int(value) - 1 for value in (parameters or "1;1").split(";"))
            elif final_byte == "G":
                self._cursor_column = int(parameters) - 1
            elif final_byte == "J":
                self._cells.clear()
            for character in text:
                self._cells[self._cursor_row, self._cursor_column] = character
                self._cursor_column += 2 if unicodedata.east_asian_width(character) in "WF" else 1


class Terminal:
    """The master side of the pseudo-terminal that `child` runs on. Timestamps are `time.perf_counter` values."""

    def __init__(self, master_fd: int, child: ChildProcess, start_time: float) -> None:
        self.child = child
        self.start_time = start_time
        self.screen = Screen()
        self._master_fd = master_fd
        self._buffer = b""
        self._last_read_time = start_time

    def send_keys(self, keys: str) -> float:
        """Writes `keys` to the terminal, and returns the timestamp of the write."""
        send_time = time.perf_counter()
        os.write(self._master_fd, keys.encode())
        return send_time

    def wait_for_frame(self, predicate: Callable[[Screen], bool] = lambda _: True) -> float:
        """Applies frames until the screen satisfies `predicate`, and returns the timestamp of the last read."""
        while True:
            while FRAME_END not in self._buffer:
                if not self._read_chunk(timeout_seconds=5):
                    first_lines = " ".join((self.screen.get_line(0) + self.screen.get_line(1)).split())
                    raise BenchmarkError(f"the expected frame was not received; the screen starts with: {first_lines}")
            frame, _, self._buffer = self._buffer.partition(FRAME_END)
            self.screen.apply_frame(frame)
            if predicate(self.screen):
                return self._last_read_time

    def wait_until_idle(self, idle_seconds: float) -> None:
        """Reads until there is no output for `idle_seconds`, and applies all complete frames."""
        while self._read_chunk(idle_seconds):
            pass
        while FRAME_END in self._buffer:
            self.wait_for_frame()

    def read_remaining_output(self) -> bytes:
        while self._read_chunk(timeout_seconds=120):
            pass
        return self._buffer

    def _read_chunk(self, timeout_seconds: float) -> bool:
        """Appends the available output to the buffer. Returns False on timeout or at the end of the output."""
        if not select.select([self._master_fd], [], [], timeout_seconds)[0]:
            return False
        try:
            chunk = os.read(self._master_fd, 1 << 16)
        except OSError:  # On Linux, the read fails with EIO after the slave side is closed.
            return False
        self._last_read_time = time.perf_counter()
        self._buffer += chunk
        if DEVICE_ATTRIBUTES_QUERY in self._buffer[-len(chunk) - 2 :]:
            self.send_keys(DEVICE_ATTRIBUTES_RESPONSE)
        return bool(chunk)


@contextmanager
def spawn_on_terminal(command: Command) -> Iterator[Terminal]:
    """Starts `command` on a new pseudo-terminal, and kills it when the `with` block exits."""
    master_fd, slave_fd = os.openpty()
    try:
        try:
            termios.tcsetwinsize(slave_fd, (ROW_COUNT, COLUMN_COUNT))
            terminal_command = replace(command, stdin_path=Path(os.ttyname(slave_fd)))
            start_time = time.perf_counter()
            pid = terminal_command.spawn(slave_fd, slave_fd)
        finally:
            os.close(slave_fd)
        with ChildProcess(pid) as child:
            yield Terminal(master_fd, child, start_time)
    finally:
        os.close(master_fd)


def run_on_terminal(command: Command) -> CommandResult:
    """Runs `command` on a pseudo-terminal. The result's `stdout` has both streams, without escape sequences."""
    with spawn_on_terminal(command) as terminal:
        raw_output = terminal.read_remaining_output()
        exit_status, cpu_seconds = terminal.child.wait()
        wall_seconds = time.perf_counter() - terminal.start_time
    text = ESCAPE_PATTERN.sub("", raw_output.decode(errors="replace"))
    return command.validate_result(exit_status, CommandResult(wall_seconds, cpu_seconds, text, text.count("\n"), ""))
