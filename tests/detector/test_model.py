"""Loading a detector's folder, and the one verdict that it gives."""

import json
import shutil
from pathlib import Path

import pytest
from safetensors.torch import load_file, save_file
from transformers import AutoModel, AutoTokenizer

from propspan import UserError
from propspan.core.sentences import split_sentences
from propspan.detector.manifest import Manifest
from propspan.detector.model import Model
from propspan.scoring.metrics import score_flc


@pytest.fixture(scope="module")
def model(overfitted):
    return Model.load(overfitted.folder, device="cpu")


@pytest.fixture(scope="module")
def text(overfitted):
    """Known sentences, and their words backwards, of which the model is less sure."""
    known = overfitted.run.corpus.train[0].text
    return known + " ".join(reversed(known.split()))


def find(model, text, threshold=None):
    return model.find([text], [split_sentences(text)], threshold)[0]


def nudge(file, part):
    weights = {name: tensor.clone() for name, tensor in load_file(file).items()}
    weights[next(name for name in weights if part in name)].view(-1)[5] += 0.1
    save_file(weights, file)


def test_the_default_threshold_gives_the_default_result(model, text):
    assert find(model, text, model.threshold) == find(model, text)


def test_a_sentence_is_flagged_exactly_where_it_holds_a_span(model, text):
    flagged = []
    for threshold in (0, model.threshold, 0.9, 1):
        spans, sentences = find(model, text, threshold)
        for sentence in sentences:
            holds = any(s.start < sentence.end and sentence.start < s.end for s in spans)
            assert sentence.propaganda == holds
        flagged.append({sentence.start for sentence in sentences if sentence.propaganda})
    assert flagged[0] >= flagged[1] >= flagged[3] != flagged[0]


def test_a_damaged_adapter_is_refused(overfitted, tmp_path):
    folder = shutil.copytree(overfitted.folder, tmp_path / "detector")
    nudge(folder / "model.safetensors", ".up")
    with pytest.raises(UserError, match=r"model\.safetensors are damaged.*again"):
        Model.load(folder)


@pytest.mark.parametrize("part", ["word_embeddings", "layer.1.output.dense.weight"])
def test_another_encoder_of_the_same_shape_is_refused(overfitted, tmp_path, part):
    encoder = shutil.copytree(overfitted.settings.encoder, tmp_path / "encoder")
    nudge(encoder / "model.safetensors", part)
    with pytest.raises(UserError, match=r"model\.safetensors and its tokenizer are not the"):
        Model.load(overfitted.folder, encoder)


def test_an_encoder_that_was_saved_anew_is_the_same_one(overfitted, model, text, tmp_path):
    for auto in (AutoModel, AutoTokenizer):
        auto.from_pretrained(overfitted.settings.encoder).save_pretrained(tmp_path)
    moved = Model.load(overfitted.folder, tmp_path, "cpu")
    assert (moved.digest, find(moved, text)) == (model.digest, find(model, text))


def test_an_edited_manifest_makes_another_model(overfitted, model, tmp_path):
    folder = shutil.copytree(overfitted.folder, tmp_path / "detector")
    manifest = Manifest.load(folder)
    decoding = manifest.decoding.model_copy(update={"threshold": 0.99})
    manifest.model_copy(update={"decoding": decoding}).save(folder)
    assert Model.load(folder).digest != model.digest


@pytest.mark.parametrize("device", ["cuda:99", "gpu", ""])
def test_an_absent_device_is_refused_with_those_that_are_there(overfitted, device):
    with pytest.raises(UserError, match=r"no device .* It has cpu"):
        Model.load(overfitted.folder, device=device)


def test_a_relative_encoder_folder_is_recorded_in_full(overfitted, monkeypatch):
    folder = Path(overfitted.settings.encoder).resolve()
    monkeypatch.chdir(folder.parent)
    settings = overfitted.settings.model_copy(update={"encoder": folder.name})
    assert settings.architecture.encoder == str(folder)


def test_a_detector_of_format_1_finds_its_spans_by_its_own_settings(overfitted, tmp_path):
    """Its weights are those of today's first job, and its manifest is as it was written."""
    shutil.copy(overfitted.trained / "epoch-120" / "model.safetensors", tmp_path)
    rules = {"inside": 0.45, "share_of_peak": 0.35, "gap": 0, "nested": 0.4}
    decoding = rules | {
        "threshold": 0.55,
        "second_technique": 0.3,
        "span_calibration": [-0.862, 0.3443, 0.238, 0.2873],
        "sentence_calibration": [-0.321, 0.3184, 0.3634],
        "sentence_threshold": 0.275,
    }
    manifest = {
        "format_version": 1,
        "architecture": overfitted.settings.architecture.model_dump(),
        "techniques": overfitted.run.corpus.techniques,
        "decoding": decoding,
    }
    (tmp_path / "detector.json").write_text(json.dumps(manifest))
    old, documents = Model.load(tmp_path), overfitted.run.corpus.train
    assert (old.threshold, old.languages) == (0.55, ())
    assert old.manifest.decoding.passages.model_dump() == rules
    found = {document.id: find(old, document.text).spans for document in documents}
    assert score_flc(found, {d.id: d.spans for d in documents}).official.f1 > 0.9
    assert {span.technique_confidence for spans in found.values() for span in spans} == {None}


def test_a_new_detector_knows_its_language_and_how_sure_a_technique_is(model, text):
    assert model.languages == ("en",)
    spans = [*find(model, text).spans, *model.classify(text, [(0, 7)])]
    assert len(spans) > 1
    assert all(0 < span.technique_confidence <= 1 for span in spans)
