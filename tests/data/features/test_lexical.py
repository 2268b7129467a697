import pytest

from propspan.core.document import Document
from propspan.data.corpora.corpus import Corpus
from propspan.data.features.lexical import lexicon_features, score
from propspan.data.features.store import read_columns, read_features
from propspan.data.lexicons.lexicon import Lexicon

SCORES = {"war": [1], "torn": [10], "anti-war": [100], "won't": [1000], "café": [10000]}


@pytest.mark.parametrize(
    "sentence, total",
    [
        ("\ufeffWAR, “war” and—war!", 3),
        ("Nothing toward a warm match.", 0),
        ("war-torn", 11),
        ("anti-war", 100),
        ("the war's end, the war’s cost, the anti-war’s", 102),
        ("won't won’t", 2000),
        ("'war' ‘war’", 2),
        ("Café", 10000),
    ],
)
def test_words_match(sentence, total):
    assert score([sentence], Lexicon.of(SCORES, ["score"])).tolist() == [[total]]


def test_a_mean_is_over_the_matching_words():
    lexicon = Lexicon.of({"war": [1, 0], "peace": [0, 1]}, ["afraid", "happy"], "mean")
    assert score(["War, war, war and peace", "..."], lexicon).tolist() == [[0.75, 0.25], [0, 0]]


def test_each_document_gets_its_own_sentences(tmp_path):
    first, empty, last = (
        Document.from_lines(id, text)
        for id, text in {"1": "War.\n\nTorn.\n", "2": "\n", "3": "Café war"}.items()
    )
    Corpus(train=[first], validation=[empty], evaluation=[last], evaluation_name="dev").save(
        tmp_path
    )
    Lexicon.of(SCORES, ["score"]).save(tmp_path)
    lexicon_features(tmp_path, corpus=tmp_path, lexicon=tmp_path)

    path = tmp_path / "features.safetensors"
    assert read_columns(path) == ["score"]
    assert read_features([path], [last, empty, first]).tolist() == [[10001], [1], [10]]
