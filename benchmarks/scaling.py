"""Time and memory of whole processes, on a usual input and on ten times as much."""

import json
import shutil
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import yaml

from benchmarks.material import DATA, as_json_lines, news, overrides, ptc
from benchmarks.measuring import Cost, cost_of

HEADINGS = ["Input", "A tenth of it", "All of it", "Times the time", "Times the memory"]


def rows() -> Iterator[list[str]]:
    texts = news()
    text = "\n\n".join(texts)
    posts = [line for line in text.split("\n") if 40 < len(line) < 200]
    inputs = {
        "A document of 1 MB, as HTML": (lambda n: [text[: n * 100_000]], "html"),
        "One line of 1 MB, in the terminal": (
            lambda n: [text[: n * 100_000].replace("\n", " ")],
            "terminal",
        ),
        "10,000 short posts, as CSV": (lambda n: posts[: n * 1000], "csv"),
        "3,000 articles, as JSON Lines": (lambda n: islice(cycle(texts), n * 300), "jsonl"),
    }
    for name, (make, format) in inputs.items():
        options = "--model", "fast", "--format", format
        yield row(
            name,
            *(cost_of("propspan", "detect", as_json_lines(make(n)), *options) for n in (1, 10)),
        )
    yield row("Ten times PTC, from your own corpus to the tables of `lr-sm`", study(1), study(10))


def row(name: str, small: Cost, large: Cost) -> list[str]:
    growth = (f"{after / before:.1f}" for before, after in zip(small, large, strict=True))
    return [name, str(small), str(large), *growth]


def study(times: int) -> Cost:
    corpus, name, folder = ptc(), f"{DATA.name}-scaled", DATA / "scaled"
    folder.mkdir(exist_ok=True)
    for split, documents in zip(
        ("train", "dev", "test"), (corpus.train, *corpus.held_out.values()), strict=True
    ):
        articles = (
            {
                "id": f"{d.id}-{n}",
                "text": d.text,
                "spans": [[s.start, s.end, s.technique] for s in d.spans],
            }
            for n in range(times)
            for d in documents
        )
        (folder / f"{split}.jsonl").write_text("".join(json.dumps(a) + "\n" for a in articles))
    own = {"folder": str(folder), "format": "jsonl", "whole_words": False}
    config = {
        "study": name,
        "own_corpora": {"scaled": own},
        "run_on": ["scaled"],
        "only": ["lr-sm"],
        "seeds": [1],
    }
    (DATA / "scaled.yaml").write_text(yaml.safe_dump(overrides() | config))
    try:
        return cost_of(
            "snakemake", f"data/{name}/tables.done", "--configfile", DATA / "scaled.yaml"
        )
    finally:
        for root in ("data", "models", "results"):
            shutil.rmtree(Path(root, name), ignore_errors=True)
