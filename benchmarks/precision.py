"""What the quick precisions cost the released detectors against float32, at one threshold."""

from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.material import ptc
from propspan.core.allocator import keep_freed_memory
from propspan.detector.model import Model
from propspan.detector.released import RELEASED
from propspan.reporting.evaluate import answers_of, score_answer
from propspan.systems.detector.calibration import Split

TASKS = ["si", "tc", "flc", "slc"]
HEADINGS = ["Model", "Precision", "Articles", *map(str.upper, TASKS), "Spans that differ"]


def rows() -> Iterator[list[str]]:
    return against_float32({each: partial(load, precision=each) for each in ("bfloat16", "int8")})


def load(name: str, precision: str = "float32") -> Model:
    return Model.load(RELEASED / name, device="cpu", precision=precision)


def against_float32(loaders: dict[str, Callable[[str], Model]]) -> Iterator[list[str]]:
    keep_freed_memory()
    corpus = ptc()
    for name, split, documents in (
        ("fast", "validation, dev", [*corpus.validation, *corpus.evaluation]),
        ("accurate", "validation", corpus.validation),
    ):
        exact, expected = run(load(name), documents)
        for precision, loader in loaders.items():
            rounded, found = run(loader(name), documents)
            changes = (f"{100 * (rounded[task] - exact[task]):+.2f}" for task in TASKS)
            lost = len(expected - found)
            differing = f"{lost} of {len(expected):,} ({lost / len(expected):.1%})"
            yield [f"`{name}`", precision, split, *changes, differing]


def run(model: Model, documents: list) -> tuple[dict[str, float], set]:
    """Each task's F1, and the spans with their techniques."""
    readings, decoding = model.reader.read([d.text for d in documents]), model.manifest.decoding
    split = Split(documents, readings, model.manifest.techniques, decoding)
    predictions = list(split.predict(decoding))
    scores = {
        task: score_answer(task, answer, documents, ptc()).official.f1
        for task, answer in answers_of(predictions, documents).items()
    }
    return scores, {(p.id, s.start, s.end, s.technique) for p in predictions for s in p.spans}
