"""python -m benchmarks [TABLE …]"""

import os
import re
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from propspan.detector.runtime.devices import choose_arithmetic

TABLES = [
    "detection",
    "avx2",
    "adapters",
    "training",
    "spans",
    "commands",
    "formats",
    "scaling",
    "precision",
    "stock",
]
PAGE = Path("docs/speed.md")


def machine() -> str:
    import torch

    name = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = torch.cuda.get_device_name() if torch.cuda.is_available() else name and name[1]
    precision = choose_arithmetic()
    cores = len(os.sched_getaffinity(0))
    vectors = torch.backends.cpu.get_cpu_capability()
    versions = f"propspan {version('propspan')}, torch {torch.__version__}"
    return f"Measured on {processor} ({precision}, {vectors}). Cores: {cores}. {versions}."


def main(names: list[str]) -> None:
    if unknown := set(names) - set(TABLES):
        sys.exit(f"{', '.join(unknown)}: the tables are {', '.join(TABLES)}")
    for name in names or TABLES:
        module = import_module(f"benchmarks.{name}")
        lines = [
            f"| {' | '.join(row)} |" for row in (module.HEADINGS, ["---"] * len(module.HEADINGS))
        ]
        for row in module.rows():
            lines.append(f"| {' | '.join(row)} |")
            print(lines[-1], flush=True)
        opening, closing = f"<!-- {name} -->\n", f"\n<!-- /{name} -->"
        before, _, rest = PAGE.read_text("utf-8").partition(opening)
        table = "\n".join([*lines, "", machine()])
        PAGE.write_text(before + opening + table + rest[rest.index(closing) :], "utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
