"""What 8-bit integers cost the released detectors, with the same thresholds."""

from collections.abc import Iterator

from benchmarks.material import ptc
from propspan.core.allocator import keep_freed_memory
from propspan.detector.manifest import RELEASED, Manifest
from propspan.detector.reading import Reader
from propspan.reporting.evaluate import answers_of, score_answer
from propspan.systems.detector.calibration import Split

TASKS = ["si", "tc", "flc", "slc"]
HEADINGS = ["Change in F1 × 100", *map(str.upper, TASKS)]


def rows() -> Iterator[list[str]]:
    keep_freed_memory()
    for name in ("fast", "accurate"):
        rounded, exact = (f1_scores(name, int8) for int8 in (True, False))
        yield [f"`{name}`", *(f"{100 * (rounded[task] - exact[task]):+.2f}" for task in TASKS)]


def f1_scores(name: str, int8: bool) -> dict[str, float]:
    """On validation and dev together, since a few spans move the F1 of either alone."""
    corpus, manifest = ptc(), Manifest.load(RELEASED / name)
    reader = Reader(manifest.architecture, len(manifest.techniques), RELEASED / name, int8)
    documents = [*corpus.validation, *corpus.evaluation]
    readings = reader.read([document.text for document in documents])
    split = Split(documents, readings, manifest.techniques, manifest.decoding)
    predictions = list(split.predict(manifest.decoding))
    return {
        task: score_answer(task, answer, documents, corpus).official.f1
        for task, answer in answers_of(predictions, documents).items()
    }
