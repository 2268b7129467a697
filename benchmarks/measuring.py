"""Clocks. Each side of a comparison has a process of its own, and so its own allocator."""

import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

# A process starts with its parent's peak of memory, so a small one has to launch it.
LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    gigabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.gigabytes:.2f} GB"


def cost_of(program: str, *arguments: object, folder: Path | None = None) -> Cost:
    """A whole process of one of this environment's programs, and its largest resident memory."""
    command = [Path(sys.executable).with_name(program), *map(str, arguments)]
    launch = [sys.executable, "-S", "-c", LAUNCHER, *command]
    done = subprocess.run(launch, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{command} failed: {done.stderr}")
    seconds, kilobytes = map(float, done.stdout.split())
    return Cost(seconds, kilobytes * 1024 / 1e9)


def peak_memory() -> int:
    """This process's largest resident memory, in bytes. `getrusage` would count its parent's."""
    status = Path("/proc/self/status").read_text()
    return 1024 * int(status.partition("VmHWM:")[2].split()[0])


def seconds_of(function: Callable[[], object]) -> float:
    started = perf_counter()
    function()
    return perf_counter() - started


def apart[Result](function: Callable[..., Result], *arguments: object) -> Result:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def against(work: str, baseline: str, ours: float, theirs: float) -> list[str]:
    """A row for two rates, in tokens a second."""
    return [work, f"{ours:,.0f}", baseline, f"{theirs:,.0f}", f"{ours / theirs:.2f}×"]


RATE_HEADINGS = ["Work", "Tokens a second", "Baseline", "Its tokens a second", "Ratio"]
