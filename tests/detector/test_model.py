"""Loading a detector's folder, and the one verdict that it gives."""

import json
import re
import shutil
from pathlib import Path

import pytest
from safetensors.torch import load_file, save_file
from transformers import AutoModel, AutoTokenizer

from propspan import UserError
from propspan.core.sentences import split_sentences
from propspan.detector import sections
from propspan.detector.manifest import Lift, Manifest
from propspan.detector.model import Model, Text
from propspan.detector.runtime.int8 import int8_works
from propspan.detector.runtime.quantising import Int8Linear
from propspan.scoring.metrics import score_flc

NEWER = {"layers", "english_stems"}


@pytest.fixture(scope="module")
def model(overfitted):
    return Model.load(overfitted.folder, device="cpu")


@pytest.fixture(scope="module")
def text(overfitted):
    """Known sentences, and their words backwards, of which the model is less sure."""
    known = overfitted.run.corpus.train[0].text
    return known + " ".join(reversed(known.split()))


def find(model, text, threshold=None):
    return model.find([Text(text, split_sentences(text))], threshold)[0]


def nudge(file, part):
    weights = {name: tensor.clone() for name, tensor in load_file(file).items()}
    weights[next(name for name in weights if part in name)].view(-1)[5] += 0.1
    save_file(weights, file)


def test_the_default_threshold_gives_the_default_result(model, text):
    assert find(model, text, model.threshold) == find(model, text)


def test_a_sentence_is_flagged_exactly_where_it_holds_a_span(model, text):
    flagged = []
    for threshold in (0, model.threshold, 0.9, 1.01):  # An overfitted model can be wholly sure.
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
        "architecture": overfitted.settings.architecture.model_dump(exclude=NEWER),
        "techniques": overfitted.run.corpus.techniques,
        "decoding": decoding,
    }
    (tmp_path / "detector.json").write_text(json.dumps(manifest))
    old, documents = Model.load(tmp_path), overfitted.run.corpus.train
    assert (old.threshold, old.languages) == (0.55, ())
    assert old.manifest.architecture.english_stems
    assert old.manifest.decoding.passages.model_dump() == rules
    found = {document.id: find(old, document.text).spans for document in documents}
    assert score_flc(found, {d.id: d.spans for d in documents}).official.f1 > 0.9
    assert {span.technique_confidence for spans in found.values() for span in spans} == {None}


def test_a_new_detector_knows_its_language_and_how_sure_a_technique_is(model, text):
    assert model.languages == ("en",)
    spans = [*find(model, text).spans, *model.classify(text, [(0, 7)])]
    assert len(spans) > 1
    assert all(0 < span.technique_confidence <= 1 for span in spans)


@pytest.mark.parametrize("layout", ["{} ", "{}\r\n", "{} and "])
def test_a_text_in_sections_has_the_same_sentences_and_finds_every_copy(
    model, overfitted, monkeypatch, layout
):
    document = overfitted.run.corpus.train[0]
    part = document.text.replace("\n", " ")
    text = layout.format(part.replace(".", ",") if "and" in layout else part) * 12
    whole = find(model, text)
    monkeypatch.setattr(sections, "FULL_SECTION", re.compile(r"(?:\s*+\S){400}+(?=\s*\S)"))
    assert len(list(sections.sections_of(text, split_sentences(text)))) > 3
    cut = find(model, text)
    assert [s.text for s in cut.sentences] == [s.text for s in whole.sentences]
    assert all(text[span.start : span.end] == span.text for span in cut.spans)
    assert len(cut.spans) > len(whole.spans) / 2
    assert cut.spans[-1].start > 0.8 * len(text)
    for sentence in cut.sentences:
        assert sentence.propaganda == any(
            sentence.start <= s.start < sentence.end for s in cut.spans
        )


def test_a_lift_raises_the_confidences_of_its_language_alone(model, text):
    manifest = model.manifest.model_copy(update={"lifts": {"en": Lift(span=1, sentence=-1)}})
    lifted = Model(manifest, model.reader, "")
    plain = find(model, text, 0)
    assert find(lifted, text, 0) == plain
    [found] = lifted.find([Text(text, split_sentences(text), "en")], 0)
    for kind, sign in (("spans", 1), ("sentences", -1)):
        pairs = zip(getattr(found, kind), getattr(plain, kind), strict=True)
        changes = [sign * (new.confidence - old.confidence) for new, old in pairs]
        assert min(changes) >= 0 < max(changes)


@pytest.mark.parametrize("precision", ["int8", "bfloat16", "float16", "float32"])
def test_every_precision_finds_the_learned_spans(overfitted, precision):
    if precision == "int8" and not int8_works():
        pytest.skip("torch has no int8 here")
    model, documents = (
        Model.load(overfitted.folder, None, "cpu", precision),
        overfitted.run.corpus.train,
    )
    found = {document.id: find(model, document.text).spans for document in documents}
    assert score_flc(found, {d.id: d.spans for d in documents}).official.f1 > 0.9
    [layer, *_] = model.reader.network.encoder.layers
    assert isinstance(layer.mix, Int8Linear) or str(layer.mix.weight.dtype).endswith(precision)
    assert isinstance(layer.mix, Int8Linear) == (precision == "int8")


def test_an_unknown_precision_is_refused(overfitted):
    with pytest.raises(UserError, match="one of int8, bfloat16, float16, float32, not 'fp16'"):
        Model.load(overfitted.folder, precision="fp16")
