import json
from dataclasses import replace

import pytest
from support import SAMPLE

from propspan.core.document import Document, Prediction
from propspan.core.errors import UserError
from propspan.core.receipt import Receipt
from propspan.data.corpora.build import build_corpus
from propspan.data.corpora.corpus import Corpus
from propspan.data.corpora.leakage import fingerprints_of
from propspan.data.corpora.settings import CorpusSettings
from propspan.reporting.evaluate import evaluate
from propspan.reporting.ledger import LedgerEntry
from propspan.reporting.tallies import from_json
from propspan.scoring.files import score_files
from propspan.scoring.scores import Tally
from propspan.training.record import Record, write_predictions


@pytest.fixture
def corpus(tmp_path):
    build_corpus(tmp_path, SAMPLE / "nlp4if", CorpusSettings(source="any", format="nlp4if"))
    return Corpus.load(tmp_path)


def score_gold(folder, corpus, trained_on):
    run = folder / "run"
    gold = [Prediction(d.id, d.sentences, d.spans, d.spans) for d in corpus.evaluation]
    write_predictions(run, "test", 1, gold)
    Record(device="cpu", trained_on=fingerprints_of(trained_on)).save(run)
    Receipt(definition="", content="", started=0, finished=1).save(run)
    (folder / "scores").mkdir()
    evaluate(folder / "scores", run, run, folder, {})
    return json.loads((folder / "scores" / "scores.json").read_text())


def test_the_gold_scores_one_on_each_task_and_so_do_the_files_written(tmp_path, corpus):
    rows = score_gold(tmp_path, corpus, corpus.train)
    f1 = {row["task"]: row["value"] for row in rows if row["metric"] == "f1"}
    assert f1 == dict.fromkeys(["slc", "si", "flc", "tc"], 1)
    for task in f1:
        written = tmp_path / "scores" / f"test-epoch-1.{task}.tsv"
        assert score_files(task, written, SAMPLE / "nlp4if" / "test", print).official.f1 == 1


def test_naming_the_only_technique_earns_no_score(tmp_path, corpus):
    documents = [
        replace(d, spans=tuple(replace(span, technique="Any") for span in d.spans))
        for d in corpus.evaluation
    ]
    corpus = corpus.model_copy(update={"train": documents, "evaluation": documents})
    corpus.save(tmp_path)
    assert {row["task"] for row in score_gold(tmp_path, corpus, [])} == {"slc", "si", "flc"}


def test_the_gold_beside_the_predictions_serves_the_scoring_commands(tmp_path, corpus):
    score_gold(tmp_path, corpus, corpus.train)
    for task in ("slc", "si", "flc", "tc"):
        written = tmp_path / "scores" / f"test-epoch-1.{task}.tsv"
        assert score_files(task, written, tmp_path / "scores", print).official.f1 == 1


def test_the_tallies_of_the_articles_add_up_to_the_gold(tmp_path, corpus):
    score_gold(tmp_path, corpus, corpus.train)
    lines = LedgerEntry.load(tmp_path / "scores" / "run.json.gz").tallies
    [articles] = [line["articles"] for line in lines if line["task"] == "tc"]
    for document in corpus.evaluation:
        assert from_json(articles[document.id]).official == Tally(*[len(document.spans)] * 4)


def test_a_model_is_not_scored_on_a_copy_of_an_article_that_it_saw(tmp_path, corpus):
    copy = Document("another id", corpus.evaluation[0].text + "\n\n")
    with pytest.raises(UserError, match=f"trained on test articles {corpus.evaluation[0].id}"):
        score_gold(tmp_path, corpus, [copy])
