"""Runs the fake GitHub server on the loopback interface, and builds the commands that connect to it."""

import http.client
import random
import socket
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from context import BenchmarkContext
from process import BenchmarkError, Command, require, run_in_background

HOST = "127.0.0.1"
TOKEN = "benchmark"


@dataclass(frozen=True)
class APIUsage:
    """The number of requests that the server received, and the rate limit points that they cost."""

    request_count: int
    points: int


@dataclass(frozen=True)
class FakeServer:
    """A running `fake-github` process. It serves the API on `port` and avatars on `port + 1`."""

    context: BenchmarkContext
    port: int

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    def make_ghcache_command(self, cache_path: Path, *arguments: str | Path) -> Command:
        return self.context.make_ghcache_command(cache_path, *arguments, GHCACHE_API_URL=self.url, GHCACHE_TOKEN=TOKEN)

    def make_gh_command(self, *arguments: str) -> Command:
        # gh uses plain HTTP only for github.localhost and accepts no port there, so the fake server is its proxy.
        return self.context.make_command(
            "gh",
            *arguments,
            GH_HOST="github.localhost",
            GH_TOKEN=TOKEN,
            GH_CONFIG_DIR=str(self.context.temp_directory / "gh"),
            GH_NO_UPDATE_NOTIFIER="1",
            GH_TELEMETRY="false",
            HTTP_PROXY=self.url,
            HTTPS_PROXY=self.url,
        )

    def make_curl_command(self, avatar_urls: list[str], output_directory: Path) -> Command:
        base_url = f"http://{HOST}:{self.port + 1}/"
        transfer_arguments = []
        for index, url in enumerate(avatar_urls):
            require(url.startswith(base_url), f"avatar URL {url} does not start with {base_url}")
            transfer_arguments += ["-o", f"{output_directory}/{index}", url]
        return self.context.make_command(
            "curl", "-q", "-fsS", "--parallel", "--parallel-max", "32", *transfer_arguments
        )

    def make_pygithub_command(self, *arguments: str | Path) -> Command:
        script_path = Path(__file__).with_name("pygithub_loop.py")
        return self.context.make_command(sys.executable, script_path, str(self.port), *arguments)

    def mutate_followers(self) -> None:
        """Applies one change to each of the next `--churn` followers."""
        self._send_control_request("/churn")

    def remove_follower(self) -> int:
        """Removes one follower, and returns its account ID."""
        return self._send_control_request("/depart")[0]

    def read_and_reset_usage(self) -> APIUsage:
        """Returns the API usage since the previous call."""
        return APIUsage(*self._send_control_request("/cost"))

    def _send_control_request(self, path: str) -> list[int]:
        with closing(http.client.HTTPConnection(HOST, self.port, timeout=30)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            require(response.status == 200, f"the fake server returned HTTP {response.status} for {path}")
            return [int(value) for value in response.read().split()]


@contextmanager
def run_fake_server(context: BenchmarkContext, *options: str | int, port: int | None = None) -> Iterator[FakeServer]:
    """Runs `fake-github` with `options` until the `with` block exits.

    URLs and ETags depend on the port, so a resync finds no changes only if `port` is the port of the first sync.
    """
    server = FakeServer(context, port or find_free_port_pair())
    command = context.make_command(context.fake_github_path, "--port", str(server.port), *map(str, options))
    with run_in_background(command) as (_, output):
        first_line = output.read_line()
        require(first_line == server.url, f"the fake server did not start: {first_line}")
        yield server


def find_free_port_pair() -> int:
    """Returns the first of two consecutive free ports below the ephemeral port range."""
    for port in random.sample(range(20_000, 30_000), 20):
        with socket.socket() as api_socket, socket.socket() as avatar_socket:
            try:
                api_socket.bind((HOST, port))
                avatar_socket.bind((HOST, port + 1))
            except OSError:
                continue
        return port
    raise BenchmarkError("cannot find two consecutive free ports from 20000 to 30000")
