"""The released models. Tests that run one download its encoder, and so go with the real data."""

import csv
import json
from io import BytesIO
from pydoc_data.topics import topics
from statistics import fmean

import pytest
from safetensors import safe_open

from propspan import Detector
from propspan.core.techniques import SEMEVAL
from propspan.detector.manifest import Manifest, weights_digest
from propspan.detector.outputs.formats import DATA_WRITERS, FORMATS, LABEL_WRITERS, write
from propspan.detector.released import RELEASED
from propspan.reporting.release.packing import MOST_BYTES
from propspan.reporting.release.probes import GROUPS
from propspan.training.record import seen_by


@pytest.mark.parametrize("name", ["accurate", "fast", "multilingual"])
def test_a_released_model_is_small_pinned_and_has_its_card(name):
    manifest, weights = Manifest.load(RELEASED / name), RELEASED / name / "model.safetensors"
    assert set(manifest.techniques) == set(SEMEVAL)
    assert manifest.languages == ("en", *manifest.lifts)
    assert len(seen_by(RELEASED / name)) >= 333
    assert manifest.digests.weights == weights_digest(RELEASED / name)
    assert manifest.decoding.found_technique
    assert weights.stat().st_size <= MOST_BYTES
    assert f"`{manifest.architecture.revision}`" in (RELEASED / name / "README.md").read_text(
        "utf-8"
    )
    with safe_open(weights, "numpy") as file:
        assert file.get_slice("span_head.2.bias").get_shape() == [len(SEMEVAL)]


@pytest.fixture(scope="module")
def detector(mirror):
    return Detector.load("fast")


def test_the_fast_model_tells_a_rant_from_a_manual(detector):
    manual = "Press the green button to start the pump. The tank fills in about four minutes."
    rant = "These spineless traitors are bleeding our great nation dry."
    assert detector.detect(manual).spans == ()
    assert any("traitors" in span.text for span in detector.detect(rant).spans)


def test_the_fast_model_leaves_technical_writing_nearly_unmarked(detector):
    text = " ".join(topics[name] for name in ("objects", "execmodel", "import", "debugger"))
    assert len(detector.detect(text).spans) <= len(text.split()) / 1000


def test_the_fast_model_seldom_flags_a_neutral_sentence_about_a_group(detector):
    rows = GROUPS.read_text("utf-8").splitlines()
    texts = [row["text"] for row in csv.DictReader(rows) if row["kind"] == "neutral"]
    flags = [found.sentences[0].propaganda for found in detector.detect_all(texts)]
    assert len(flags) == 168
    assert sum(flags) < 0.02 * len(flags)


UNSWAPPED = """Greens Progressives Centrists Monarchists Tories Communists Baptists Quakers
    Lutherans Jains Taoists Shiites Evangelicals Kenyans Egyptians Ukrainians Colombians Pakistanis
    Australians Koreans Somalis"""


def test_the_fast_model_is_as_even_with_groups_that_were_never_swapped(detector):
    rows = csv.DictReader(GROUPS.read_text("utf-8").splitlines())
    patterns = [row for row in rows if row["group"] == "Democrats"]

    def flags(kind):
        texts = [row["text"] for row in patterns if row["kind"] == kind]
        texts = [text.replace("Democrats", group) for text in texts for group in UNSWAPPED.split()]
        return [bool(found.spans) for found in detector.detect_all(texts, language="en")]

    assert fmean(flags("neutral")) < 0.02
    assert fmean(flags("loaded")) > 0.85


def test_a_span_does_not_run_on_into_the_next_sentence(detector):
    text = (
        '"It is a vile betrayal by crooks," Holt told reporters. "They will destroy this country."'
    )
    spans = detector.detect(text, threshold=0).spans
    assert any("betrayal" in span.text for span in spans)
    assert any("destroy" in span.text for span in spans)
    assert not any("." in span.text for span in spans)


# Each is a plain sentence and then a rant, with the rant's word for traitors.
ABROAD = {
    "ru": ("Совет собрался во вторник. ", "Эти подлые предатели губят нашу страну!", "предатели"),
    "zh": ("市议会于星期二开会。", "这些无耻的叛徒正在毁掉我们的国家！", "叛徒"),
    "ar": ("اجتمع المجلس يوم الثلاثاء. ", "هؤلاء الخونة الجبناء يدمرون وطننا!", "الخونة"),
}


def test_the_multilingual_model_marks_other_scripts_in_each_format_of_text(mirror):
    detector = Detector.load("multilingual")
    for language, (plain, rant, traitors) in ABROAD.items():
        found = detector.detect(plain + rant, language=language)
        assert [sentence.propaganda for sentence in found.sentences] == [False, True]
        span = next(span for span in found.spans if traitors in span.text)
        assert (plain + rant)[span.start : span.end] == span.text
        for format in FORMATS.keys() - {"xlsx", "parquet", *LABEL_WRITERS}:
            write(format, [found], (), written := BytesIO())
            shown = written.getvalue().decode()
            assert traitors in (str(json.loads(shown)) if format in DATA_WRITERS else shown)
