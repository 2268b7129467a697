"""Clocks. Each side of a comparison has a process of its own, and so its own allocator."""

import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryFile
from time import perf_counter
from typing import NamedTuple, TypeVar

Result = TypeVar("Result")


class Cost(NamedTuple):
    seconds: float
    gigabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.gigabytes:.2f} GB"


def cost_of(program: str, *arguments: object, folder: Path | None = None) -> Cost:
    """A whole process of one of this environment's programs, and its largest resident memory."""
    command = [Path(sys.executable).with_name(program), *map(str, arguments)]
    with TemporaryFile("w+") as messages:
        started = perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=messages)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = perf_counter() - started
        if status:
            messages.seek(0)
            raise RuntimeError(f"{command} failed: {messages.read()}")
    return Cost(seconds, usage.ru_maxrss * 1024 / 1e9)


def seconds_of(function: Callable[[], object]) -> float:
    started = perf_counter()
    function()
    return perf_counter() - started


def apart(function: Callable[..., Result], *arguments: object) -> Result:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def against(work: str, baseline: str, ours: float, theirs: float) -> list[str]:
    """A row for two rates, in tokens a second."""
    return [work, f"{ours:,.0f}", baseline, f"{theirs:,.0f}", f"{ours / theirs:.2f}×"]


RATE_HEADINGS = ["Work", "Tokens a second", "Baseline", "Its tokens a second", "Ratio"]
