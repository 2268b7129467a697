import csv
import shutil

import pytest
from support import SAMPLE

from propspan.core.document import Document
from propspan.core.errors import UserError
from propspan.data.corpora.build import build_corpus
from propspan.data.corpora.corpus import Corpus
from propspan.data.corpora.settings import CorpusSettings
from propspan.data.corpora.splits import hold_out
from propspan.data.sources.fetch import download_source
from propspan.systems.sentences import flags_of


def build(output, folder, format):
    output.mkdir(exist_ok=True)
    build_corpus(output, folder, CorpusSettings(source="any", format=format))
    with (output / "dropped.csv").open() as file:
        return Corpus.load(output), list(csv.DictReader(file))


def test_the_validation_split_does_not_depend_on_the_order_of_the_articles():
    documents = [Document(str(number), "") for number in range(50)]
    rest, held = hold_out(documents, 0.1)
    assert len(held) == 5
    assert set(rest) == set(documents) - set(held)
    assert set(hold_out(documents[::-1], 0.1)[1]) == set(held)


def test_a_test_set_that_could_not_be_fetched_costs_only_the_submission(tmp_path):
    (tmp_path / "test").mkdir()
    (tmp_path / "test" / ".snakemake_timestamp").touch()
    settings = CorpusSettings(source="any", format="ptc")
    build_corpus(tmp_path, SAMPLE / "ptc", settings, submission=tmp_path / "test")
    assert list(Corpus.load(tmp_path).predicted) == ["validation", "dev"]


def test_offsets_count_a_byte_order_mark(tmp_path):
    corpus, _ = build(tmp_path, SAMPLE / "ptc", "ptc")
    [marked] = [document for document in corpus.documents if document.text.startswith("\ufeff")]
    assert marked.spans
    assert not any(marked.text[span.start - 1].isalpha() for span in marked.spans)
    assert all(marked.text_of(span) == marked.text_of(span).strip() for span in marked.spans)


def test_a_training_copy_of_a_test_article_is_dropped_and_listed(tmp_path):
    corpus, dropped = build(tmp_path, SAMPLE / "nlp4if", "nlp4if")
    assert [(row["article"], row["copies_article"]) for row in dropped] == [
        ("9000001029", "900000102")
    ]
    ids = [document.id for document in corpus.documents]
    assert "900000102" in ids
    assert "9000001029" not in ids


def test_labels_of_a_missing_article_are_an_error(tmp_path):
    folder = shutil.copytree(SAMPLE / "ptc", tmp_path / "ptc")
    (folder / "dev-articles" / "article900000101.txt").unlink()
    with pytest.raises(UserError, match="900000101"):
        build(tmp_path / "out", folder, "ptc")


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        (
            "essay_sentences",
            {
                "Title?": False,
                "We say “Go.”": False,
                "Cats win.": True,
                "They purr, e.g. now.": True,
            },
        ),
        ("essay_components", {"Cats win.": True, "They purr, e.g. now.": False}),
    ],
)
def test_essays_become_labelled_sentences(tmp_path, format, expected):
    folder = shutil.copytree(SAMPLE / "essays", tmp_path / "essays")
    (folder / "essay99.txt").write_text("Title?\n\nWe say “Go.” Cats win. They purr, e.g. now.\n")
    (folder / "essay99.ann").write_text(
        "T1\tMajorClaim 21 29\tCats win\nA1\tStance T1 For\nT2\tPremise 31 40\tThey\tpurr\n"
    )
    corpus, _ = build(tmp_path / "out", folder, format)
    [essay] = [document for document in corpus.documents if document.id == "essay99"]
    assert {essay.text_of(sentence): sentence.flagged for sentence in essay.sentences} == expected


class TestRealCorpora:
    @pytest.fixture
    def real(self, mirror, tmp_path):
        def read(source, format):
            (tmp_path / "source").mkdir()
            download_source(tmp_path / "source", source)
            return build(tmp_path / "corpus", tmp_path / "source", format)

        return read

    def test_ptc(self, real):
        corpus, dropped = real("ptc", "ptc")
        assert len(corpus.train) + len(corpus.validation) + len(dropped) == 371
        assert (len(corpus.validation), len(corpus.evaluation)) == (37, 75)
        assert sum(len(document.spans) for document in corpus.evaluation) == 1063
        assert len(corpus.techniques) == 14

    def test_nlp4if(self, real):
        corpus, dropped = real("nlp4if", "nlp4if")
        of_test = {row["article"] for row in dropped if row["copies_split"] == "test"}
        assert of_test == {"7383612089", "7384471099", "7385423989"}
        assert [len(corpus.train), len(corpus.validation), len(corpus.evaluation)] == [282, 57, 101]
        assert sum(len(document.spans) for document in corpus.evaluation) == 1439
        flags = flags_of(corpus.evaluation)
        assert (sum(flags), len(flags)) == (1048, 4042)

    def test_essays(self, real):
        corpus, _ = real("essays", "essay_sentences")
        assert (len(corpus.documents), len(corpus.evaluation)) == (90, 18)
        flags = [sentence.flagged for essay in corpus.documents for sentence in essay.sentences]
        assert (sum(flags), len(flags)) == (1348, 1675)
