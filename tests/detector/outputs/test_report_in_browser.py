"""One visit to the report in Chromium. A script uses the page and records what a reader sees."""

import html
import io
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from support.phrases import SENTENCE, detection

from propspan.core.techniques import SEMEVAL
from propspan.detector.outputs.html import write_html

MARKUP = '</div><script>document.title = "ran"</script><img src=x> &amp; $script'
TEXT = f"\n😀👩‍👩‍👧 é {MARKUP} {SENTENCE}"
OWN_LABEL = 'Own_"<b>label'
VISIT = Path(__file__).with_name("visit.js").read_text()


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    browser = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not browser:
        pytest.skip("Chromium is not on PATH")
    folder, page = tmp_path_factory.mktemp("report"), io.StringIO()
    articles = [detection("", "empty"), detection(TEXT, MARKUP)]
    articles += [detection("Hail our great nation.", str(number)) for number in range(298)]
    write_html(articles, (*SEMEVAL, OWN_LABEL), page)
    path = folder / "report.html"
    path.write_text(
        page.getvalue().replace("</body>", f"<script>{VISIT}</script></body>"), encoding="utf-8"
    )
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync dump-dom"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " no-sandbox"
    command = [browser, *(f"--{flag}" for flag in flags.split()), f"--user-data-dir={folder}/user"]
    run = subprocess.run([*command, path.as_uri()], capture_output=True, timeout=120, check=True)
    return json.loads(html.unescape(re.search("<pre>(.*)</pre>", run.stdout.decode())[1]))


def test_users_text_stays_text(seen):
    assert seen["text"] == TEXT
    assert seen["start"]["rows"] == ["empty", MARKUP]
    assert seen["legend"][-1] == 'Own "<b>label'
    assert seen["foreign"] == 0


def test_overlaps_are_stacked_on_the_right_words_after_emoji(seen):
    assert seen["start"]["marks"] == ["traitors", " ruin ", "our", " great nation"]
    # A tint, and an underline for each span.
    assert seen["start"]["layers"] == [4, 2, 3, 2]


def test_counts_follow_the_confidence(seen):
    assert seen["start"]["summary"] == "302 spans in 299 of 300 articles"
    assert (seen["start"]["count"], seen["start"]["cells"][1]) == ("299", "4")
    assert seen["sure"]["summary"] == "2 spans in 1 of 300 articles (300 filtered out)"
    assert (seen["sure"]["count"], seen["sure"]["cells"][1]) == ("0", "2")
    assert seen["sure"]["marks"] == ["traitors", " ruin ", "our"]


def test_techniques_and_unflagged_articles_can_be_hidden(seen):
    assert seen["chosen"]["marks"] == ["traitors"]
    assert seen["chosen"]["chips"] == ["Name-calling or labelling: 1"]
    assert [seen[step]["articles"] for step in ("sure", "chosen", "none")] == [300, 1, 0]


def test_the_table_sorts(seen):
    assert seen["sorted"]["rows"] == [MARKUP, "0"]
