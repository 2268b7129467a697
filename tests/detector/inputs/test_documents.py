import io
import socket
import zipfile
from pathlib import Path

import pypdfium2
import pytest
from support.input_files import FILES, articles_in, only_article, only_fault, read

from propspan.core.sentences import split_sentences

STORY = [
    "Council closes the ferry",
    "The council of Orlen voted on Monday to close the ferry, which has carried people across the "
    "river since the first bridge fell, and which lost money in five of the last six years.",
    "“These spineless traitors lied again,” said the owner of a café on the quay.",
    "She has asked the regional office to look into the decision before the summer.",
    "What comes next",
    "A bus will run twice an hour from April.",
]


def sentences(text):
    return [" ".join(text[start:end].split()) for start, end in split_sentences(text)]


@pytest.mark.parametrize(
    "name",
    ["chromium.html", "chromium.mhtml", "chromium.pdf", "libreoffice.pdf", "libreoffice.docx"],
)
def test_a_story_reads_the_same_however_it_was_saved(name):
    """The pages have a menu and comments, and Chromium's print a head and a foot on each page."""
    article = only_article(name)
    assert (article.id, sentences(article.text), article.converted) == (name, STORY, True)


@pytest.mark.parametrize("name", ["chromium.html", "chromium.mhtml"])
def test_a_page_gives_its_title_site_and_date(name):
    expected = {"title": STORY[0], "site": "The Orlen Courier", "date": "2024-03-05"}
    assert only_article(name).fields == expected


def test_a_short_article_is_not_padded_with_the_menu():
    assert only_article("page.html").text == "The library opens at nine on Monday."


def page(head="", body=f"<p>{STORY[1]}</p>"):
    return f"<!doctype html><html><head>{head}</head><body>{body}</body></html>"


def structured(*days):
    items = ", ".join(f'{{"datePublished": "{day}"}}' for day in days)
    return f'<script type="application/ld+json">[{items}]</script>'


@pytest.mark.parametrize(
    ("head", "day"),
    [
        (structured("2024-03-05T23:30:00-05:00"), "2024-03-05"),
        ('<meta itemprop="datePublished" content="2024-03-05">', "2024-03-05"),
        (structured("2024-03-05", "2021-01-01"), None),
        ('<meta name="date" content="03/05/2024">', None),
        ('<meta property="article:modified_time" content="2024-03-05">', None),
        ('<link rel="canonical" href="https://example.org/2024/03/05/ferry">', None),
    ],
)
def test_a_date_is_never_guessed(head, day):
    assert only_article("a.html", page(head)).fields["date"] == day


def test_a_headline_outside_the_article_is_kept():
    body = f"<h1>{STORY[0]}</h1><article><p>{STORY[1]}</p><p>{STORY[2]}</p></article>"
    assert sentences(only_article("a.html", page(body=body)).text) == STORY[:3]


def test_a_page_brings_its_own_encoding():
    content = page('<meta charset="windows-1252">', f"<p>{STORY[2]}</p>").encode("cp1252")
    assert only_article("a.html", content).text == STORY[2]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("scanned.pdf", None, "has no text layer"),
        ("encrypted.pdf", None, "encrypted"),
        ("encrypted.docx", None, "encrypted"),
        ("encrypted.xlsx", None, "encrypted"),
        ("libreoffice.doc", None, "an old Word or Excel file; save it as .docx"),
        ("a.html", page(body='<div id="app"></div><script>draw()</script>'), "no article"),
        pytest.param("a.html", page(body="<div>Words. " * 400), "nested past", id="deep"),
        ("a.html", "", "no article"),
        ("a.mhtml", "Plain words", "holds no web page"),
        ("a.srt", "Plain words", "or another kind of file"),
    ],
)
def test_what_cannot_be_read_is_explained(name, content, cause):
    assert cause in only_fault(name, content).removeprefix(name)


def test_a_single_printed_page_loses_the_browser_s_head_and_foot():
    document = pypdfium2.PdfDocument.new()
    document.import_pages(pypdfium2.PdfDocument(FILES / "chromium.pdf"), [3])
    document.save("a.pdf")
    assert read({}, "a.pdf") == ([("a.pdf", STORY[-1])], [])


def test_a_scanned_page_among_others_is_reported():
    document = pypdfium2.PdfDocument(FILES / "libreoffice.pdf")
    document.import_pages(pypdfium2.PdfDocument(FILES / "scanned.pdf"))
    document.save("a.pdf")
    [article], [fault] = articles_in({}, "a.pdf")
    assert sentences(article.text) == STORY
    assert fault.startswith("a.pdf: pages '2' are pictures without text")


def test_word_is_read_with_its_notes_and_tables_and_without_deletions_and_comments():
    text = "The new mayor spoke. She left early\nby bus <b>.\n\nFor\n\nAgainst\n\nOn Monday."
    assert only_article("edited.docx").text == text


def test_nothing_in_a_file_opens_the_network_or_another_file():
    Path("other.txt").write_text("Elsewhere.")
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/"
        other = Path("other.txt").resolve().as_uri()
        entities = f'[<!ENTITY a SYSTEM "{address}"><!ENTITY b SYSTEM "{other}">]>'
        links = "".join(f'<iframe src="{to}"></iframe><img src="{to}">' for to in (address, other))
        word = io.BytesIO()
        with zipfile.ZipFile(FILES / "edited.docx") as old, zipfile.ZipFile(word, "w") as new:
            for name in old.namelist():
                xml = old.read(name).decode().replace("mayor", "mayor &a;&b;")
                new.writestr(name, xml.replace("<w:document", f"<!DOCTYPE d {entities}<w:document"))
        files = {
            "a.html": f"<!DOCTYPE html {entities}" + page(body=f"{links}<p>{STORY[1]}&a;&b;</p>"),
            "a.md": f"{links}\n\n![]({address}) Words.",
            "a.docx": word.getvalue(),
        }
        articles, _ = articles_in(files)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert len(articles) == 3 and not any("Elsewhere" in article.text for article in articles)


MARKDOWN = """\
---
title: Fools
---
# The *ferry*

These **spineless** [traitors](https://example.org/liars) lied,
and 2 * 3 < 7. <!-- idiots -->

- One
- Two
"""


@pytest.mark.parametrize("source", [MARKDOWN, "\ufeff" + MARKDOWN.replace("\n", "\r\n")])
def test_markdown_is_read_as_it_shows(source):
    text = "The ferry\n\nThese spineless traitors lied,\nand 2 * 3 < 7.\n\nOne\n\nTwo"
    assert only_article("a.md", source).text == text
    assert only_article("a.md", source, keep_markup=True).text == source


@pytest.mark.parametrize("line_end", ["\n", " \r\n"])
def test_a_sentence_runs_across_subtitles(line_end):
    source = (FILES / "subs.srt").read_text().replace("\n", line_end)
    expected = "We must act now or they will destroy our great nation forever."
    assert only_article("subs.srt", source).text == expected


def vtt(*cues):
    timed = (f"00:{start:06.3f} --> 00:{end:06.3f}\n{text}" for start, end, text in cues)
    return "\n\n".join(["WEBVTT", "NOTE Typed by fools", *timed])


@pytest.mark.parametrize(
    ("cues", "text"),
    [
        ([(0, 1, "<v Ann>They <i>lie</i>"), (1, 2, "<v Bo>Tom &amp; I")], "They lie\n\nTom & I"),
        ([(0, 1, "{\\an8}- Who?\n- Me, at\n-5 degrees")], "Who?\n\nMe, at -5 degrees"),
        ([(0, 1, "we go"), (9, 10, "later")], "we go\n\nlater"),
        ([(0, 1, "Get out!"), (1, 2, "Get out!")], "Get out! Get out!"),
        (
            [
                (0, 1, " \nwe<00:00:00.500><c> must</c>"),
                (1, 1.01, "we must\n "),
                (1.01, 2, "we must\nact now"),
            ],
            "we must act now",
        ),
    ],
    ids=["voices", "dashes", "pause", "chant", "rolling"],
)
def test_subtitles_give_what_is_said(cues, text):
    assert only_article("a.vtt", vtt(*cues)).text == text


def test_a_broken_cue_is_reported():
    source = (FILES / "subs.srt").read_text().replace("00:00:03,000 -->", "00:03 -->")
    [article], [fault] = articles_in({"a.srt": source})
    assert article.text.endswith("nation forever.") and fault.endswith("left out (1 of 3)")
