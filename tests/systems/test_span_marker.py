import numpy as np
import pytest
from support.runs import last_predictions, memorising_run

from propspan.core.document import Document, Span
from propspan.systems import average
from propspan.systems.average import model as average_model
from propspan.systems.shared.given_spans import probabilities_file
from propspan.systems.span_marker import Settings
from propspan.systems.span_marker.model import SpanMarker
from propspan.training.record import Record


@pytest.fixture
def run(tmp_path):
    return memorising_run(tmp_path / "corpus")


@pytest.mark.parametrize("words_before", [0, 3, 300])
def test_markers_enclose_the_span_in_a_full_context_even_where_it_touches_a_word(
    encoders, run, words_before
):
    system = SpanMarker(
        Settings(encoder=encoders["bert"], epochs=[1], learning_rate=1, max_length=16), run
    )
    start = 4 * words_before + 1
    text = "the " * words_before + "(harbour)" + " the" * 50
    spans = [Span(start, start + 7, technique) for technique in run.corpus.techniques[:2]]
    [example] = system.examples([Document.from_lines("1", text, spans)])
    assert system.encoder.tokenizer.decode(example.ids[example.span]) == "harbour"
    assert [example.ids[example.span.start - 1]] == system.opening
    assert [example.ids[example.span.stop]] == system.closing
    assert len(system.encoder.framed(example.ids)) == 16
    assert example.span.start == min(words_before + 1, 5) + 1
    assert sum(example.labels) == 2


def test_weights_are_the_largest_count_over_each_class_s(encoders, run):
    system = SpanMarker(
        Settings(encoder=encoders["bert"], epochs=[1], learning_rate=1, reweight=True), run
    )
    system.examples(run.corpus.train)
    weights = dict(zip(system.techniques, system.positive_weights.tolist(), strict=True))
    assert (weights["Repetition"], weights["Loaded_Language"], weights["Doubt"]) == (1, 1.5, 3)


def test_the_average_is_of_probabilities_and_has_seen_what_its_members_saw(run, tmp_path):
    spans = sum(len(document.spans) for document in run.corpus.train)
    votes = {"sure": [0.9, 0.0], "unsure": [0.4, 0.5], "also unsure": [0.4, 0.5]}
    for name, vote in votes.items():
        (tmp_path / name).mkdir()
        Record(device="cpu", trained_on={name: [1]}).save(tmp_path / name)
        for split in run.corpus.predicted:
            np.save(probabilities_file(tmp_path / name, split), np.array([vote] * spans))
    run.others = {"members": [tmp_path / name for name in votes]}
    average_model.train(tmp_path, average.Settings(members=list(votes)), run)
    first = last_predictions(tmp_path)[0].classified[0]
    assert (first.technique, first.confidence) == (run.corpus.techniques[0], 0.5667)
    assert votes.keys() < Record.load(tmp_path).trained_on.keys()
