from propspan.data.corpora.corpus import load_documents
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
