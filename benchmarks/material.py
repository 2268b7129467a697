"""Real text to measure on, made by the workflow's own jobs and kept between runs."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import yaml

from benchmarks.measuring import cost_of
from propspan.data.corpora.corpus import Corpus, load_documents
from propspan.training.run import Run

DATA = Path("data/benchmark")
BASE, LARGE = "FacebookAI/roberta-base", "FacebookAI/roberta-large"


def overrides() -> dict:
    """The sources of the CPU study, which mirrors have."""
    study = yaml.safe_load(Path("studies/cpu.yaml").read_bytes())
    return {key: study[key] for key in ("require_gpu", "corpora", "lexicons")}


@cache
def made(name: str) -> Path:
    """A folder of the benchmark's study, such as "corpora/ptc"."""
    config = DATA / "study.yaml"
    DATA.mkdir(parents=True, exist_ok=True)
    config.write_text(yaml.safe_dump(overrides() | {"study": DATA.name}))
    cost_of("snakemake", DATA / f"{name}.done", "--configfile", config)
    return DATA / name


def news() -> list[str]:
    return [document.text for document in load_documents(made("news"))]


def ptc() -> Corpus:
    return Corpus.load(made("corpora/ptc"))


def run_on_ptc() -> Run:
    return Run(name="benchmark", seed=1, corpus_folder=made("corpora/ptc"))


def as_json_lines(texts: Iterable[str]) -> Path:
    path = DATA / "articles.jsonl"
    path.write_text("".join(json.dumps({"id": n, "text": t}) + "\n" for n, t in enumerate(texts)))
    return path


@cache
def detections() -> Path:
    """What `fast` finds in 30 articles."""
    path = DATA / "detections.jsonl"
    cost_of("propspan", "detect", as_json_lines(news()[:30]), "--model", "fast", "-o", path)
    return path
