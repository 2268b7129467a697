"""Time and memory of whole processes, on a usual input and on ten times as much."""

import json
import shutil
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import yaml

from benchmarks.material import DATA, as_json_lines, detections, news, overrides, ptc
from benchmarks.measuring import Cost, cost_of
from propspan.detector.language import language_of
from propspan.detector.results import MOST_CHARACTERS

HEADINGS = ["Input", "A tenth of it", "All of it", "Times the time", "Times the memory"]


def rows() -> Iterator[list[str]]:
    texts = news()
    text = "\n\n".join(texts)
    english = [each for each in texts if language_of(each) == "en"]
    posts = [line for line in text.split("\n") if 40 < len(line) < 200]
    inputs = {
        "A text at the limit of 10 million characters, as HTML": (
            lambda n: [(text * 3)[: n * MOST_CHARACTERS // 10]],
            "html",
        ),
        "One line of 300,000 characters, in the terminal": (
            lambda n: [text[: n * 30_000].replace("\n", " ")],
            "terminal",
        ),
        "5,000 short posts, as CSV": (lambda n: posts[: n * 500], "csv"),
        "300 articles, as JSON Lines": (lambda n: english[: n * 30], "jsonl"),
    }
    for name, (make, format) in inputs.items():
        options = "--model", "fast", "--format", format
        yield row(
            name,
            *(cost_of("propspan", "detect", as_json_lines(make(n)), *options) for n in (1, 10)),
        )
    yield row("`summary` of 100,000 articles, as HTML", summary(10_000), summary(100_000))
    yield row("Ten times PTC, from your own corpus to the tables of `lr-sm`", study(1), study(10))


def row(name: str, small: Cost, large: Cost) -> list[str]:
    growth = (f"{after / before:.1f}" for before, after in zip(small, large, strict=True))
    return [name, str(small), str(large), *growth]


def summary(articles: int) -> Cost:
    """The results of real articles, under new ids, from 20 outlets over a year."""
    records, path = (
        list(map(json.loads, detections().read_bytes().splitlines())),
        DATA / "many.jsonl",
    )
    with path.open("w") as file:
        for n, record in zip(range(articles), cycle(records)):
            fields = {"outlet": f"Outlet {n % 20}", "date": f"2024-{n % 12 + 1:02}-15"}
            # An article whose sentences repeat another's would count as a copy.
            first = record["sentences"][0] | {
                "text": f"{n:06}" + record["sentences"][0]["text"][6:]
            }
            changed = {
                "id": str(n),
                "fields": fields,
                "sentences": [first, *record["sentences"][1:]],
            }
            print(json.dumps(record | changed), file=file)
    try:
        return cost_of("propspan", "summary", path, "--by", "outlet", "-o", DATA / "summary.html")
    finally:
        path.unlink()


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
