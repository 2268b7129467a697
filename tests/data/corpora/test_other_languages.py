import pytest
from support import SAMPLE

from propspan import UserError
from propspan.data.corpora.posts import read_arpro, read_unlp
from propspan.data.corpora.translations import Translations, build_translations
from propspan.data.sources.fetch import download_source


def test_a_span_past_the_end_of_its_post_is_clipped():
    corpus = read_unlp(SAMPLE / "unlp", "uk", 0.25)
    [post] = [document for document in corpus.documents if document.id == "uk-4"]
    assert post.spans[0].end == len(post.text)
    assert [document.id for document in corpus.evaluation] == ["uk-0", "uk-1"]
    assert len(corpus.documents) == 6


def test_translations_are_split_by_article(tmp_path):
    build_translations(tmp_path, SAMPLE / "ntrex", None)
    translations = Translations.load(tmp_path)
    assert [text.split("\n")[0] for text in translations.learning["de"]] == [
        "Hafenabgabe beschlossen"
    ]
    assert [text.split("\n")[0] for text in translations.measuring["zh"]] == ["大桥即将关闭"]
    with pytest.raises(UserError, match="at least two articles"):
        build_translations(tmp_path, SAMPLE / "ntrex", 1)


def test_the_real_corpora_have_their_published_sizes(mirror, tmp_path):
    for name in ("arpro", "unlp", "ntrex"):
        (tmp_path / name).mkdir()
        download_source(tmp_path / name, name)
    arabic = read_arpro(tmp_path / "arpro").evaluation
    assert (len(arabic), sum(len(document.spans) for document in arabic)) == (672, 1452)
    for language, posts in (("uk", 2147), ("ru", 1675)):
        corpus = read_unlp(tmp_path / "unlp", language, 0.1)
        assert (len(corpus.documents), len(corpus.evaluation)) == (posts, 300)
    build_translations(tmp_path, tmp_path / "ntrex", None)
    translations = Translations.load(tmp_path)
    assert len(translations.learning) == 8
    assert not set(translations.learning["en"]) & set(translations.measuring["en"])
