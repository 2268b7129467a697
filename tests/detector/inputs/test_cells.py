import json

import pytest
from support.input_files import FILES, articles_in

from propspan.core.sentences import split_sentences
from propspan.detector.inputs.cells import text_of_cell
from propspan.detector.inputs.errors import UnreadableError


def test_a_text_with_tags_has_the_sentences_of_the_plain_one():
    articles, _ = articles_in({"html-markup.jsonl": None})
    plain, *others = ([a.text[i:j] for i, j in split_sentences(a.text)] for a in articles)
    assert len(plain) == 3 and others == [plain, plain]
    assert [article.converted for article in articles] == [False, True, True]


def test_markup_is_kept_on_request():
    articles, _ = articles_in({"html-markup.jsonl": None}, keep_markup=True)
    rows = map(json.loads, (FILES / "html-markup.jsonl").read_text().splitlines())
    assert [(a.text, a.converted) for a in articles] == [(row["text"], False) for row in rows]


@pytest.mark.parametrize(
    "prose",
    [
        "a < b",
        "If a <b and c> d,  then\r\nso be it.",
        "Write to <desk@example.org> or <https://example.org>.",
        "<laughs> They lie <3 </sarcasm>",
        "AT&T; R&D &copyright; ?a=1&copy=2",
        "Where x <p and p> 0",
    ],
)
def test_prose_is_not_html(prose):
    assert text_of_cell(prose) == prose


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<p>They\nlie.<P>Again", "They lie.\n\nAgain"),
        (
            "<b>They</b> lie.\n\nA<b, says <desk@example.org>",
            "They lie.\n\nA<b, says <desk@example.org>",
        ),
        ('One<br>two <img src="a.png"><o:p></o:p>', "One\ntwo"),
        ("<p>Calm.</p><script>if (a<b) lie()</script><!-- <p>Fools</p> -->", "Calm."),
        ("Tom &amp; Jo said &#8220;no&#x201d;.\n  a < b", "Tom & Jo said “no”.\n  a < b"),
        ("<p>Café &lt;b&gt; 😀</p>", "Café <b> 😀"),
        ("<p>One.</p></body></html><p>Two.</p>", "One.\n\nTwo."),
        ("<html><body><nav>Menu</nav><article><p>The story.</p></article>", "The story."),
    ],
)
def test_html_is_read_as_its_text(cell, text):
    assert text_of_cell(cell) == text


def test_no_depth_of_tags_loses_text():
    assert text_of_cell("<b>a " * 5000 + "</b>end").split() == ["a"] * 5000 + ["end"]
    with pytest.raises(UnreadableError, match="nested past the limit"):
        text_of_cell("<div>" * 20_000 + "</b>")
