"""Benchmark groups. Each module defines `run_benchmarks`, and its docstring is printed above its results."""

import importlib
from types import ModuleType

DEFAULT_GROUPS = "populate quota followers organization busy handles show search typos editor screens avatars".split()
DEFAULT_GROUPS += "data browse daemon commands resync migration".split()
SLOW_GROUPS = ["pygithub", "endurance"]
"""These groups spend most of their time waiting for a peer's sequential requests or for the daemon's throttling."""


def import_group(name: str) -> ModuleType:
    return importlib.import_module(f"groups.{name}")
