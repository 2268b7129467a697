import json

from propspan.core.document import Document
from propspan.data.corpora.corpus import load_documents
from propspan.data.corpora.gum import build_sober_prose
from propspan.data.corpora.leakage import find_copies, fingerprints_of, load_seen
from propspan.data.corpora.news import build_news
from propspan.data.sources.fetch import download_source

ARTICLE = """<article id="{id}" title="Salt &amp;amp; tides">Loose <a>linked</a> text
<p>It rose.  It <a>fell</a>.</p> The end.</article>"""


def test_loose_text_is_kept_entities_are_undone_and_copies_are_dropped(tmp_path):
    articles = ARTICLE.format(id=1) + ARTICLE.format(id=2) + '<article id="3" title="Empty"/>'
    (tmp_path / "news.xml").write_text(f"<articles>{articles}</articles>")
    build_news(tmp_path, [tmp_path], articles=None)
    [document] = load_documents(tmp_path)
    assert document.text == "Salt & tides\n\nLoose linked text\nIt rose.\nIt fell.\nThe end."


def test_the_real_news(mirror, tmp_path):
    for name in ("news-train", "news-test"):
        download_source(tmp_path, name)
    build_news(tmp_path, [tmp_path], articles=None)
    documents = load_documents(tmp_path)
    assert len(documents) == 645 + 628 - 10
    assert 700_000 < sum(len(document.text.split()) for document in documents) < 780_000


def test_allsides_is_read_untokenised_and_short_sentences_also_stand_alone(tmp_path):
    body = "It rose. The tide came in early.\n\nNobody was hurt, police said."
    fields = {"title": "Tides", "content": "It rose .", "content_original": body}
    (tmp_path / "1a.json").write_text(json.dumps(fields))
    build_news(tmp_path, [tmp_path], articles=None, lone_sentences=5)
    article, *lone = (document.text for document in load_documents(tmp_path))
    assert article == "Tides\n\nIt rose.\nThe tide came in early.\nNobody was hurt, police said."
    assert sorted(lone) == ["Nobody was hurt, police said.", "The tide came in early."]


def test_a_lone_sentence_s_article_counts_as_seen_though_it_is_not_in_the_sample(tmp_path):
    (tmp_path / "1a.json").write_text(
        json.dumps({"title": "Tides", "content_original": "It rose. The tide came in early."})
    )
    build_news(tmp_path, [tmp_path], articles=0, lone_sentences=1)
    scored = fingerprints_of([Document("dev", "Tides\n\nIt rose.\nThe tide came in early.")])
    assert [copy.article for copy in find_copies(scored, load_seen(tmp_path))] == ["dev"]


def test_the_sober_prose_that_teaches_is_neither_measured_nor_non_commercial(mirror, tmp_path):
    download_source(tmp_path, "gum")
    build_sober_prose(tmp_path, tmp_path)
    documents = load_documents(tmp_path)
    assert {document.id.split("_")[1] for document in documents} == {"bio", "voyage"}
    assert all(len(document.sentences) > 10 and not document.spans for document in documents)
