"""Commands and stages as users call them, each from a cold start. The best of three counts."""

import re
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import requests
import yaml

from benchmarks.material import DATA, as_json_lines, made, news, ptc
from benchmarks.measuring import apart, cost_of, seconds_of
from propspan.data.features.lexical import lexicon_features
from propspan.data.features.surface import surface_features
from propspan.labels import write_spans

HEADINGS = ["Work", "Seconds"]
SERVE = "--port", "0", "--no-browser"


def rows() -> Iterator[list[str]]:
    def row(work: str, *command: object) -> list[str]:
        return [work, f"{min(cost_of(*command).seconds for _ in range(3)):.2f}"]

    yield row("`propspan --help`", "propspan", "--help")
    labels, dev = DATA / "labels.tsv", ptc().evaluation
    for times, name in ((1, "PTC dev"), (100, "100 times PTC dev")):
        write_spans(
            labels,
            {f"{n}0{d.id}": d.spans for d in dev for n in range(1, times + 1)},
            techniques=True,
        )
        yield row(f"`propspan score flc` on {name}", "propspan", "score", "flc", labels, labels)
        command = "propspan", "errors", "si", labels, labels, "-o", DATA / "errors"
        yield row(f"`propspan errors si` on {name}", *command)

    texts = sorted(news(), key=len)
    article = as_json_lines([texts[len(texts) // 2]])
    for model in ("fast", "accurate", "multilingual"):
        work = f"`propspan detect --model {model}` on the median article"
        yield row(work, "propspan", "detect", article, "--model", model)
    yield row("Of which `import torch`", "python", "-c", "import os, torch; os._exit(0)")
    pasted = apart(served, texts[len(texts) // 2])
    yield ["The same article, pasted into `propspan serve` with `fast`", f"{pasted:.2f}"]
    yield row("`snakemake -n` on the full study", "snakemake", "-n")

    lexicons = [
        made(f"lexicons/{name}")
        for name in yaml.safe_load(Path("config.yaml").read_bytes())["lexicons"]
    ]
    yield [
        "Lexicon and surface features for all of PTC, in one process",
        f"{apart(features, made('corpora/ptc'), lexicons):.2f}",
    ]


def served(text: str) -> float:
    """A request over loopback, to a server that has loaded its model."""
    command = [Path(sys.executable).with_name("propspan"), "serve", "--model", "fast"]
    with subprocess.Popen(
        [*command, *SERVE], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as server:
        try:
            address = next(
                m[0] for line in server.stdout if (m := re.search(r"http://[\w.:]+", line))
            )
            post = partial(requests.post, f"{address}/api/detect", json={"text": text}, timeout=60)
            return min(seconds_of(lambda: post().raise_for_status()) for _ in range(4))
        finally:
            server.terminate()


def features(corpus: Path, lexicons: list[Path]) -> float:
    with TemporaryDirectory() as folder:
        seconds = sum(
            seconds_of(partial(lexicon_features, Path(folder), corpus, each)) for each in lexicons
        )
        return seconds + seconds_of(lambda: surface_features(Path(folder), corpus))
