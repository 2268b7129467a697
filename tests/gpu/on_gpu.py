"""Every neural system and the released detectors on a GPU: a real one, or else the pretend one.

A plain `pytest` reaches these through test_on_gpu.py. It can also run this file alone.
"""

from importlib import import_module

import pytest
import torch
from support import pretend_gpu
from support.runs import memorising_run

from propspan import Detector
from propspan.data.corpora.corpus import save_documents
from propspan.nn.crf import BioCRF
from propspan.nn.device import Device, device_for_job
from propspan.nn.kernels import attend
from propspan.systems import span_enumeration, span_technique
from propspan.systems.shared.enumeration.network import SpanNetwork
from propspan.systems.shared.enumeration.terms import save_terms
from propspan.systems.shared.enumeration.words import Words
from propspan.training import checkpoint
from propspan.training.record import Record, read_predictions
from propspan.training.reloading import predict_with_saved
from propspan.training.vectors import pretrained_vectors
from propspan.workflow.config import SYSTEMS

IS_REAL = torch.cuda.is_available()
GPU = "cuda" if IS_REAL else pretend_gpu.NAME
only_pretending = pytest.mark.skipif(IS_REAL, reason="It looks inside the pretend GPU")
FEATURES = {"features": ["any"]}
CASES = [
    ("sentence_classifier", {"encoder": "bert"}),
    ("sentence_classifier", {"encoder": "xlnet"}),
    ("linear_neuron", {"encoder": "bert"}),
    ("text_to_text", {"encoder": "t5"}),
    ("frozen_linear", {"frozen_encoder": "any"}),
    ("featured_bilstm", {"frozen_encoder": "any", "hidden": 8, **FEATURES}),
    ("multi_granularity", {"encoder": "bert", "patience": 1, **FEATURES}),
    ("token_classifier", {"encoder": "roberta", "continuation_label": True}),
    ("crf_tagger", {"encoder": "roberta", **FEATURES}),
    ("sentence_span", {"encoder": "roberta", "alpha": 0.5, "hidden": 8, **FEATURES}),
    ("span_marker", {"encoder": "roberta", "reweight": True, "max_length": 24}),
    ("span_marker", {"encoder": "bert", "pooling": "span_cls", "max_length": 24}),
    ("span_enumeration", {"encoder": "roberta", "hidden": 4, "batch_size": 1}),
    ("span_technique", {"encoder": "xlnet", "hidden": 4, "batch_size": 1}),
    ("detector", {"encoder": "roberta", "frozen_layers": 1, "batch_size": 4}),
    ("detector", {"encoder": "modernbert", "frozen_layers": 1, "batch_size": 4}),
]


@pytest.fixture(scope="session")
def installed():
    if not IS_REAL:
        pretend_gpu.install()


def work_on_gpu():
    """A count that grows whenever the GPU computes."""
    if IS_REAL:
        return torch.cuda.memory_stats().get("allocation.all.allocated", 0)
    return pretend_gpu.counts["operations"]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


@pytest.fixture(autouse=True, params=["bfloat16", "float16"], ids="in_{}".format)
def device(installed, request, monkeypatch):
    """bfloat16 stands for an A100 or newer, and float16 for a T4."""
    device = Device(GPU, getattr(torch, request.param))
    monkeypatch.setattr(Device, "best", lambda: device)
    torch.use_deterministic_algorithms(False)
    return device


def test_no_neural_system_is_left_out():
    settings = {name: import_module(f"propspan.systems.{name}").Settings for name in SYSTEMS}
    tested = {name for name, _ in CASES} | {"transfer"}  # That only calls a finished detector.
    assert tested == {name for name in settings if settings[name].uses_gpu}


@pytest.mark.parametrize(("system", "options"), CASES, ids=lambda value: str(value)[:50])
def test_a_system_s_jobs_run(encoders, tmp_path, monkeypatch, device, system, options):
    options = {"epochs": [1], "learning_rate": 3e-3, "batch_size": 16} | options
    if "encoder" in options:
        options["encoder"] = encoders[options["encoder"]]
    package = f"propspan.systems.{system}"
    settings, model = import_module(package).Settings(**options), import_module(f"{package}.model")
    run = memorising_run(tmp_path / "corpus", articles=1 if settings.batch_size == 1 else 2)
    if "features" not in options:
        run.feature_files = []
    trained, tuned, silver = folders = [tmp_path / name for name in ("trained", "tuned", "silver")]
    for folder in folders:
        folder.mkdir()
    monkeypatch.setattr(checkpoint, "SECONDS_BETWEEN_CHECKPOINTS", 0)

    before = work_on_gpu()
    model.train(trained, settings, run)
    assert Record.load(trained).device == str(device)
    assert work_on_gpu() > before
    if IS_REAL:
        (again := tmp_path / "again").mkdir()
        model.train(again, settings, run)
        assert contents(again) == contents(trained)
    torch.use_deterministic_algorithms(False)  # In a study, the next job is a new process.

    if hasattr(settings, "tuning"):
        import_module(f"{package}.tuning").tune(tuned, settings, run, trained)
        [(_, predictions)] = read_predictions(tuned, "validation")
        assert len(predictions) == len(run.corpus.validation)
    else:
        built = []
        monkeypatch.setattr(model, "fit", lambda build, *_: built.append(build()))
        model.train(trained, settings, run)
        [(_, predictions)] = read_predictions(trained, "validation")
        assert predict_with_saved(built[0], trained, run.corpus.validation) == predictions

    if system in ("crf_tagger", "span_marker", "detector"):
        save_documents(run.corpus.train, tmp_path)
        import_module(f"{package}.teaching").teach(silver, settings, run, trained, tmp_path)
        assert any(silver.iterdir())


def test_the_cascade_learns_from_proposed_spans(encoders, tmp_path, device):
    settings = span_technique.Settings(
        encoder=encoders["bert"],
        epochs=[1],
        learning_rate=3e-3,
        hidden=4,
        proposers=["any"],
        candidate_threshold=0.01,
    )
    run = memorising_run(tmp_path / "corpus", articles=1)
    run.others = {"proposers": [run.corpus_folder]}
    [document], proposer = run.corpus.train, SpanNetwork(settings, classes=1)
    with torch.no_grad():
        terms = proposer(proposer.prepare(document.text, Words(document.text)))
    save_terms({document.id: terms}, run.corpus_folder, epoch=1)

    import_module("propspan.systems.span_technique.model").train(tmp_path, settings, run)
    record = Record.load(tmp_path)
    assert record.device == str(device)
    assert record.notes["candidates"] > record.notes["matched_candidates"] > 0


def test_sentence_vectors_are_computed(encoders, tmp_path):
    run = memorising_run(tmp_path / "corpus", articles=1)
    before = work_on_gpu()
    pretrained_vectors(tmp_path, run.corpus_folder, encoders["bert"])
    assert work_on_gpu() > before
    assert (tmp_path / "cls.safetensors").exists()


@pytest.mark.parametrize("name", ["fast", "accurate", "multilingual"])
def test_a_released_detector_finds_the_insult(mirror, name):
    """Runs with the real-data tests, because it downloads the real encoder."""
    detector = Detector.load(name)
    before = work_on_gpu()
    detection = detector.detect("These spineless traitors are bleeding our great nation dry.")
    assert work_on_gpu() > before
    assert any("traitors" in span.text for span in detection.spans)


@only_pretending
def test_the_crf_waits_no_more_often_for_a_longer_sequence():
    layer = BioCRF(labels=2).to(GPU)

    def waits(length):
        emissions = torch.randn(3, length, 5).to(GPU)
        tags = torch.zeros(3, length, dtype=torch.long).to(GPU)
        pretend_gpu.counts.clear()
        layer.loss(emissions, tags, tags == 0).backward()
        layer.decode(emissions, tags == 0)
        return pretend_gpu.counts["waits"]

    assert 0 < waits(2) == waits(20)


def test_attention_is_fused_in_training_too(monkeypatch, device):
    calls, fused = [], torch.nn.functional.scaled_dot_product_attention
    monkeypatch.setattr(
        "torch.nn.functional.scaled_dot_product_attention",
        lambda *arguments: calls.append(arguments) or fused(*arguments),
    )
    vectors = torch.randn(1, 2, 3, 4).to(GPU, device.dtype).requires_grad_()
    attend(vectors, vectors, vectors, None, 0.1)
    assert len(calls) == 1


def test_a_job_refuses_an_operation_that_would_not_repeat():
    device_for_job()
    assert not torch.is_deterministic_algorithms_warn_only_enabled()
    with pytest.raises(RuntimeError, match="deterministic"):
        torch.ones(3).to(GPU).histc()


@only_pretending
def test_the_span_model_s_limits_follow_the_gpu_s_memory(encoders, monkeypatch):
    settings = span_enumeration.Settings(encoder=encoders["xlnet"], epochs=[1], learning_rate=1)
    network = SpanNetwork(settings, classes=1)
    on_cpu, _ = network.token_limits()
    on_gpu, _ = network.to(GPU).token_limits()
    monkeypatch.setattr(pretend_gpu, "MEMORY", pretend_gpu.MEMORY // 2)
    assert on_cpu < network.token_limits()[0] == on_gpu // 2


@only_pretending
def test_the_pretend_gpu_catches_device_mistakes():
    on_gpu = torch.ones(3).to(GPU)
    with pytest.raises(RuntimeError, match="same device"):
        on_gpu + torch.ones(3)
    with pytest.raises((RuntimeError, TypeError), match="numpy"):
        on_gpu.numpy()
