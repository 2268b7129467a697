from dataclasses import replace

from support.runs import last_predictions

from propspan import Detector
from propspan.core.document import Document
from propspan.data.corpora.corpus import save_documents
from propspan.scoring.metrics import score_flc, score_si, score_tc
from propspan.systems.detector.model import train
from propspan.systems.detector.teaching import teach
from propspan.systems.detector.tuning import tune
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


def test_a_student_with_another_tokenizer_learns_what_its_teacher_says_of_the_news(
    overfitted, encoders, tmp_path
):
    silver, trained, student = (tmp_path / name for name in ("silver", "trained", "student"))
    for folder in (silver, trained, student):
        folder.mkdir()
    news = [Document.from_lines(f"news-{d.id}", d.text) for d in overfitted.run.corpus.train[1:]]
    save_documents(news, tmp_path)
    teach(silver, overfitted.settings, overfitted.run, overfitted.trained, tmp_path)
    # The student's own corpus has those articles' labels, but none of their text.
    run = Run(**overfitted.run.model_dump() | {"silver_folder": silver})
    first, *others = run.corpus.train
    emptied = [replace(document, text="", sentences=()) for document in others]
    run.corpus = run.corpus.model_copy(update={"train": [first, *emptied]})
    settings = overfitted.settings.model_copy(update={"encoder": encoders["bert"]})
    train(trained, settings, run)
    tune(student, settings, run, trained)

    taught, learned = (
        {document.id: detector.detect(document.text).spans for document in news}
        for detector in map(Detector.load, (overfitted.folder, student))
    )
    assert score_flc(learned, taught).official.f1 > 0.8
    assert {document.id for document in news} < Record.load(student).trained_on.keys()
