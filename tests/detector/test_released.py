from pydoc_data.topics import topics

import pytest
from safetensors import safe_open

from propspan import Detector
from propspan.core.techniques import SEMEVAL
from propspan.detector.manifest import RELEASED, Manifest
from propspan.reporting.release import MOST_BYTES


@pytest.mark.parametrize("name", ["accurate", "fast"])
def test_a_released_model_is_small_pinned_and_has_its_card(name):
    manifest, weights = Manifest.load(RELEASED / name), RELEASED / name / "model.safetensors"
    assert set(manifest.techniques) == set(SEMEVAL)
    assert weights.stat().st_size <= MOST_BYTES
    assert f"`{manifest.architecture.revision}`" in (RELEASED / name / "README.md").read_text(
        "utf-8"
    )
    with safe_open(weights, "numpy") as file:
        assert file.get_slice("span_head.2.bias").get_shape() == [len(SEMEVAL)]


def test_the_fast_model_tells_a_rant_from_a_manual(mirror):
    """Runs with the real-data tests, because it downloads the real encoder."""
    detector = Detector.load("fast")
    manual = "Press the green button to start the pump. The tank fills in about four minutes."
    rant = "These spineless traitors are bleeding our great nation dry."
    assert detector.detect(manual).spans == ()
    assert any("traitors" in span.text for span in detector.detect(rant).spans)


def test_the_fast_model_leaves_technical_writing_nearly_unmarked(mirror):
    text = " ".join(topics[name] for name in ("objects", "execmodel", "import", "debugger"))
    assert len(Detector.load("fast").detect(text).spans) <= len(text.split()) / 1000
