from collections import Counter
from dataclasses import replace

import pytest
import torch
from support.runs import last_predictions

from propspan import Detector
from propspan.core.document import Document, Span
from propspan.core.errors import UserError
from propspan.data.corpora.corpus import save_documents
from propspan.data.corpora.leakage import load_seen
from propspan.detector.model import Model
from propspan.scoring.metrics import score_flc, score_si, score_tc
from propspan.systems.detector import Tuning
from propspan.systems.detector.calibration import middle_of_plateau
from propspan.systems.detector.marking import annotated_sentences, taught_sentences
from propspan.systems.detector.model import train
from propspan.systems.detector.targets import SegmentTargets, Targets, load_targets
from propspan.systems.detector.teaching import teach, teach_as_released
from propspan.systems.detector.tuning import languages_of, tune
from propspan.systems.sentences import flags_of
from propspan.training.record import Record
from propspan.training.run import Run


def test_it_overfits_and_a_user_gets_the_predictions_that_were_scored(overfitted):
    documents, predictions = overfitted.run.corpus.train, last_predictions(overfitted.folder)
    gold = {document.id: document.spans for document in documents}
    assert score_si({p.id: p.spans for p in predictions}, gold).official.f1 > 0.95
    assert score_flc({p.id: p.spans for p in predictions}, gold).official.f1 > 0.9
    assert score_tc({p.id: p.classified for p in predictions}, gold).official.f1 == 1
    assert flags_of(predictions) == flags_of(documents)

    detector = Detector.load(overfitted.folder)
    for document, prediction in zip(documents, predictions, strict=True):
        spans = detector.detect(document.text).spans
        assert [(s.start, s.end, s.technique, s.confidence) for s in spans] == [
            (s.start, s.end, s.technique, s.confidence) for s in prediction.spans
        ]


@pytest.mark.parametrize("family", ["bert", "modernbert"])
def test_a_student_of_another_family_learns_what_its_teacher_says_of_the_news(
    overfitted, encoders, tmp_path, family
):
    silver, trained, student = (tmp_path / name for name in ("silver", "trained", "student"))
    for folder in (silver, trained, student):
        folder.mkdir()
    news = [Document.from_lines(f"news-{d.id}", d.text) for d in overfitted.run.corpus.train[1:]]
    save_documents(news, tmp_path)
    teach(silver, overfitted.settings, overfitted.run, overfitted.trained, tmp_path)
    # The student's own corpus has those articles' labels, but none of their text.
    run = Run(**overfitted.run.model_dump() | {"silver_folders": [silver]})
    first, *others = run.corpus.train
    emptied = [replace(document, text="", sentences=()) for document in others]
    run.corpus = run.corpus.model_copy(update={"train": [first, *emptied]})
    settings = overfitted.settings.model_copy(
        update={"encoder": encoders[family], "tuning": Tuning(segment_news=2)}
    )
    train(trained, settings, run)
    tune(student, settings, run, trained)

    taught, learned = (
        {document.id: detector.detect(document.text).spans for document in news}
        for detector in map(Detector.load, (overfitted.folder, student))
    )
    assert score_flc(learned, taught).official.f1 > 0.85
    assert {document.id for document in news} < Record.load(student).trained_on.keys()


def test_a_finished_detector_teaches_as_its_training_does(overfitted, tmp_path):
    documents = overfitted.run.corpus.train
    news = [Document.from_lines(f"news-{d.id}", d.text) for d in documents]
    save_documents(news, tmp_path)
    folders = trained, finished = tmp_path / "trained", tmp_path / "finished"
    trained.mkdir()
    finished.mkdir()
    teach(trained, overfitted.settings, overfitted.run, overfitted.trained, tmp_path)
    teach_as_released(finished, str(overfitted.folder), overfitted.run.corpus_folder, tmp_path)
    assert load_seen(finished) == load_seen(trained)
    for one, other in zip(*(load_targets(Targets, [f], news) for f in folders), strict=True):
        assert (one.tags - other.tags).abs().mean() < 0.01

    readings = Model.load(overfitted.folder).reader.read([document.text for document in news])
    taught = load_targets(SegmentTargets, folders, news)
    for document, reading, targets in zip(documents, readings, taught, strict=True):
        gold = likely_segments(annotated_sentences(document, reading))
        assert likely_segments(taught_sentences(targets, reading)) == gold != set()


def likely_segments(sentences):
    totals = Counter()
    for sentence in sentences:
        for segment, chance in zip(sentence.segments.tolist(), sentence.probabilities, strict=True):
            totals[sentence.words.places, *segment] += float(chance)
    assert max(totals.values()) < 1.001
    return {segment for segment, total in totals.items() if total > 0.5}


def test_teachers_with_different_tokens_are_averaged_character_by_character():
    def says(starts, inside, extent):
        return Targets(
            token_starts=torch.tensor(starts),
            tags=torch.tensor(inside)[:, None],
            weights=torch.ones(len(starts)),
            sentences=torch.tensor([max(inside)]),
            extents=torch.tensor([extent]),
            techniques=torch.ones(1, 1),
        )

    mean = Targets.mean([says([0, 4], [0.0, 1.0], (4, 9)), says([0, 2, 7], [0.5, 0, 0.5], (7, 9))])
    assert mean.tags[mean.rows_at(torch.tensor([1, 3, 5, 8])), 0].tolist() == [0.25, 0, 0.5, 0.75]
    assert mean.sentences.tolist() == [0.75]
    assert mean.extents.tolist() == [[4, 9], [7, 9]]
    assert mean.techniques.tolist() == [[0.5], [0.5]]


def test_a_teacher_of_other_techniques_is_refused(overfitted, tmp_path):
    with pytest.raises(UserError, match="`fast` names other techniques"):
        teach_as_released(tmp_path, "fast", overfitted.run.corpus_folder, tmp_path)


def test_a_threshold_is_the_middle_of_the_plateau_and_not_its_peak():
    scores = [0.3, 0.4, 0.503, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.4, 0.3]
    assert middle_of_plateau(dict(enumerate(scores))) == 5


def test_the_outer_tier_joins_spans_and_the_inner_one_keeps_the_innermost(overfitted, monkeypatch):
    text = 'Stop the "vile men" now. They lie.'
    spans = (Span(0, 33, "A"), Span(9, 19, "B"), Span(9, 19, "C"))
    monkeypatch.setattr("propspan.detector.segments.LEAST_LOGIT", -1e9)
    [reading] = Model.load(overfitted.folder).reader.read([text])
    marked = [
        (tier, text[slice(*reading.extent(sentence.words.places[first : last + 1]))])
        for sentence in annotated_sentences(Document("", text, spans), reading)
        for tier, first, last in sentence.segments.tolist()
    ]
    assert marked == [(0, 'Stop the "vile men" now'), (1, "vile men"), (0, "They lie")]


def test_a_stray_article_adds_no_language():
    english = Document("", "The council approved the new harbour levy on Tuesday after a debate.")
    german = Document(
        "", "Der Stadtrat hat am Dienstag nach langer Debatte die Abgabe beschlossen."
    )
    assert languages_of([english] * 30 + [german]) == ("en",)
    assert languages_of([english, german]) == ("de", "en")
    assert languages_of([english, Document("", "1"), Document("", "2")]) == ()
