"""The report in Chromium, used as readers use it."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.browser import PHONE, accessibility_faults, clipboard, scrolls_sideways

from propspan.core.techniques import SEMEVAL
from propspan.detector.outputs.html import html_fragment, write_html
from propspan.detector.results import DetectedSentence, DetectedSpan, Detection, Provenance

pytest_plugins = ["support.browser"]

CASES = Path(__file__).with_name("cases")
FAST = Provenance("fast", "0123456789abcdef", 0.45, "1.0")
NAME_CALLING, LOADED, FLAG = "Name-calling or labelling", "Loaded language", "Flag-waving"
PHRASES = [
    ("traitors", "Name_Calling,Labeling", 0.9, 0.64, False),
    ("traitors ruin our", "Loaded_Language", 0.5996, 0.5, False),
    ("our great nation", "Flag-Waving", 0.6, 0.8, False),
    ("spineless cowards", "Name_Calling,Labeling", 0.452, 0.7, True),
]


def article(id, text, phrases=PHRASES, **fields):
    spans = [
        DetectedSpan(*match.span(), match[0], *facts)
        for phrase, *facts in phrases
        for match in re.finditer(phrase, text)
    ]
    sentences = [
        DetectedSentence(*match.span(), match[0], any(p[0] in match[0] for p in phrases), 0.5)
        for match in re.finditer(r"\S[^.\n]*\.?", text)
    ]
    spans.sort(key=lambda span: span.start)
    return Detection(id, text, tuple(spans), tuple(sentences), model=FAST, fields=fields)


WALL = article(
    "news/wall.txt",
    "👩‍👩‍👧 The council met. These traitors ruin our great nation. It rained.\n\n"
    "She called them “spineless cowards” twice.",
    title="Wall vote splits the council",
    site="Harbour Courier",
    date="2024-05-01",
    desk="City",
)
TIDES = article("news/tides.txt", "Tides at the café\nHigh water is at noon.")
FEAST = article("news/feast.txt", "A feast for our great nation.")


@pytest.fixture
def write(tmp_path):
    def write(*articles):
        with (tmp_path / "report.html").open("w", encoding="utf-8") as out:
            write_html(articles, SEMEVAL, out)
        return tmp_path / "report.html"

    return write


def labels(page):
    return page.locator("article .tag:visible").evaluate_all("all => all.map(x => x.ariaLabel)")


def underlined(page):
    """The words that the reader sees marked, by the style that the browser computed."""
    words = """all => all
      .filter(x => x.checkVisibility() && getComputedStyle(x).textDecorationLine === "underline")
      .map(x => x.textContent)"""
    return page.locator("article .found").evaluate_all(words)


def headlines(page):
    return page.locator(".headline:visible").all_text_contents()


def open_article(page, headline):
    page.get_by_role("link", name=headline).click()
    expect(page.locator("#reader")).to_be_visible()


def copied(page, what, kind="text/plain"):
    expect(page.locator("#notice")).to_have_text(f"{what} copied")
    return clipboard(page, kind)


def test_the_list_has_headlines_and_sources_and_names_the_model(visit, write):
    page = visit(write(WALL, TIDES, FEAST))
    assert headlines(page) == [WALL.fields["title"], "Tides at the café", FEAST.text]
    first = page.locator("tbody tr").first
    expect(first).to_contain_text("Harbour Courier · 2024-05-01 · news/wall.txt")
    expect(first).to_contain_text(f"These traitors ruin our great nation. {NAME_CALLING}")
    expect(page.locator("#summary")).to_have_text("5 spans in 2 of 3 articles")
    expect(page.locator("#models")).to_have_text("Model fast, threshold 0.45")

    for search, found in [
        ("CAFE noon", 1),
        ("courier", 1),
        ('"great nation"', 2),
        ('"nation great"', 0),
    ]:
        page.get_by_role("searchbox").fill(search)
        assert len(headlines(page)) == found
    page.get_by_role("searchbox").fill("")
    page.get_by_label("Only with highlights").check()
    assert "Tides at the café" not in headlines(page)


def test_overlaps_are_stacked_on_the_right_words_after_emoji(visit, write):
    page = visit(write(WALL))
    assert underlined(page) == [
        *["traitors"] * 2, " ruin ", *["our"] * 2, " great nation", "spineless cowards",
    ]  # fmt: skip
    offsets = page.locator(".found", has_text="traitors").evaluate_all(
        "all => all.map(x => getComputedStyle(x).textUnderlineOffset)"
    )
    assert len(set(offsets)) == 2
    assert labels(page) == [NAME_CALLING, LOADED, FLAG, f"{NAME_CALLING}, quoted"]


def test_the_commonest_techniques_are_defined_without_scrolling(visit, write):
    phrases = [(f"w{i}x", technique, 0.5) for i, technique in enumerate(SEMEVAL)]
    text = " ".join(f"w{i}x " * (i + 1) for i in range(len(SEMEVAL)))
    legend = visit(write(article("a", text, phrases))).locator("#present li")
    assert legend.locator(".count").all_text_contents() == [str(n) for n in range(14, 0, -1)]
    expect(legend.nth(4).locator("p")).to_be_in_viewport(ratio=1)


def test_the_keyboard_reaches_articles_highlights_and_cards(visit, write):
    page = visit(write(WALL, TIDES))

    def tab_to(selector):
        for _ in range(10):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return page.keyboard.press("Enter")
        pytest.fail(f"ten tabs do not reach {selector}")

    tab_to("#skip")
    tab_to(".headline")
    expect(page.locator("article.open h2")).to_be_focused()
    tab_to(".tag")
    card = page.locator("#card")
    expect(card).to_contain_text("Pins a label on someone")
    expect(card).to_contain_text("same words90.0%If so, that this is the technique64.0%Not in a")
    tab_to("#card .toolbar button")
    assert copied(page, "Passage").startswith("These traitors ruin our great nation.\n\n- ")
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name=LOADED, exact=True)).to_be_focused()
    page.go_back()
    expect(page.locator(".headline").first).to_be_focused()


def test_on_a_phone_the_text_starts_on_the_first_screen_and_answers_a_touch(visit, write):
    page = visit(write(WALL, article("x" * 300, "y" * 300)), **PHONE)
    assert not scrolls_sideways(page)
    page.locator(".headline").first.tap()
    expect(page.locator("article.open .text p").first).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0
    words = page.locator("article .found", has_text="spineless cowards")
    words.tap()
    expect(page.locator("#card")).to_contain_text("In a quotation")
    expect(page.locator("#card")).to_be_in_viewport(ratio=0.99)
    box = words.bounding_box()
    assert 0 < box["y"] + box["height"] < page.locator("#card").bounding_box()["y"]
    page.get_by_role("button", name="Close").tap()
    page.get_by_role("button", name="Filters and techniques").tap()
    page.get_by_label("Leave out quoted spans").tap()
    assert "spineless cowards" not in underlined(page)
    page.get_by_role("link", name="Next").tap()
    expect(page.locator("#summary")).to_have_text("0 spans")
    assert not scrolls_sideways(page)


def test_the_slider_starts_where_it_acts_and_compares_exact_values(visit, write):
    page = visit(write(WALL))
    slider = page.get_by_role("slider")
    expect(page.locator("#least-shown")).to_have_text("45%")
    slider.press("ArrowRight")
    assert labels(page) == [NAME_CALLING, LOADED, FLAG]
    page.get_by_role("button", name=LOADED, exact=True).click()
    expect(page.locator("#card")).to_contain_text("59.9%")
    slider.fill("60")
    assert labels(page) == [NAME_CALLING, FLAG]
    expect(page.locator("#card")).to_be_hidden()
    expect(page.locator("#summary")).to_have_text("2 spans (2 filtered out: confidence under 60%)")
    page.get_by_role("button", name=f"Show only {FLAG}").click()
    assert underlined(page) == ["our", " great nation"]
    page.get_by_role("button", name="Clear filters").click()
    assert len(labels(page)) == 4


def test_controls_and_text_agree_after_back_forward_and_reload(visit, write):
    page = visit(write(WALL, FEAST))
    flag = page.get_by_role("checkbox", name=FLAG)
    open_article(page, "Wall vote")
    flag.uncheck()
    page.get_by_role("slider").fill("50")

    def come_back():
        page.goto("about:blank")
        page.go_back()

    page.go_back()
    expect(page.locator("#summary")).to_have_text("5 spans in 2 of 2 articles")
    expect(flag).to_be_checked()
    expect(page.get_by_role("slider")).to_have_value("45")
    for move in (page.go_forward, page.reload, come_back):
        move()
        expect(flag).not_to_be_checked()
        expect(page.get_by_role("slider")).to_have_value("50")
        assert labels(page) == [NAME_CALLING, LOADED]


def test_a_copied_selection_has_the_techniques_that_show_and_no_others(visit, write):
    page = visit(write(WALL))
    page.get_by_role("checkbox", name=LOADED).uncheck()
    page.get_by_role("checkbox", name=FLAG).uncheck()
    page.locator("article .text p").first.click(click_count=3, position={"x": 60, "y": 12})
    page.keyboard.press("ControlOrMeta+c")
    assert clipboard(page) == (
        f"{WALL.text.splitlines()[0]}\n\n"
        f"- “traitors”: {NAME_CALLING} (confidence 90.0%, technique 64.0%)\n\n"
        "Source: Wall vote splits the council, Harbour Courier, 2024-05-01. "
        "Marked by propspan. Model fast, threshold 0.45."
    )
    page.get_by_role("button", name="Copy findings").click()
    assert "“spineless cowards”: " in copied(page, "Findings")
    assert "in a quotation" in clipboard(page) and FLAG not in clipboard(page)

    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("ControlOrMeta+c")
    pasted = visit("about:blank")
    pasted.set_content("<div contenteditable autofocus></div>")
    pasted.locator("div").press("ControlOrMeta+v")
    expect(pasted.locator("body")).to_contain_text("She called them")
    coloured = """all => all.filter(x => getComputedStyle(x).backgroundColor !== "rgba(0, 0, 0, 0)")
      .map(x => x.textContent)"""
    assert pasted.locator("div *").evaluate_all(coloured) == ["traitors", "spineless cowards"]


def test_a_link_carries_span_and_filters_and_outlives_added_and_renamed_files(visit, write):
    page = visit(write(WALL))
    page.get_by_label("Leave out quoted spans").check()
    page.get_by_role("button", name=FLAG, exact=True).click()
    page.locator("#card").get_by_role("button", name="Copy link").click()
    link = copied(page, "Link")

    reprint = replace(WALL, id="reprint", fields={"title": "A reprint"})
    for articles in [(TIDES, reprint, WALL), (FEAST, replace(WALL, id="moved"))]:
        write(*articles)
        page = visit(link)
        expect(page.locator("article.open h2")).to_have_text(WALL.fields["title"])
        expect(page.locator("#card")).to_contain_text(FLAG)
        assert labels(page) == [NAME_CALLING, LOADED, FLAG]
        expect(page.locator("#lost")).to_be_hidden()
    write(TIDES, FEAST)
    expect(visit(link).locator("#lost")).to_be_visible()


def test_a_damaged_address_and_an_empty_report_do_no_harm(visit, write):
    page = visit(f"{write(WALL, TIDES).as_uri()}#least=x&page=-9&sort=shown&hide=%&search=%22")
    assert len(headlines(page)) == 2
    expect(visit(write()).locator("#summary")).to_have_text("0 spans in 0 of 0 articles")


def test_print_has_the_open_article_alone_or_all_that_are_listed(visit, write):
    page = visit(write(WALL, TIDES, FEAST))
    page.get_by_role("checkbox", name=LOADED).uncheck()
    page.get_by_label("Only with highlights").check()

    def printed(button):
        page.evaluate("window.print = () => { window.asked = true }; window.asked = false")
        page.get_by_role("button", name=button, exact=True).click()
        assert page.evaluate("asked")
        page.emulate_media(media="print")
        paper, on_paper = page.locator("body").inner_text(), labels(page)
        page.emulate_media(media="screen")
        page.evaluate("dispatchEvent(new Event('afterprint'))")
        return paper, on_paper

    paper, on_paper = printed("Print articles")
    assert "It rained" in paper and "A feast" in paper and "Tides" not in paper
    assert len(on_paper) == 4 and LOADED not in on_paper
    open_article(page, "Wall vote")
    paper, _ = printed("Print")
    assert "It rained" in paper and "A feast" not in paper and "Copy link" not in paper
    for needed in ("1 filtered out", "Pins a label", "threshold 0.45", "no verdict"):
        assert needed in paper


def test_thousands_of_articles_come_a_page_at_a_time_and_sorting_shows_the_top(visit, write):
    many = [article(str(n), f"Number {n} of our great nation.") for n in range(2000)]
    page = visit(write(*many, WALL, WALL))
    expect(page.locator("#summary")).to_have_text("2,008 spans in 2,002 of 2,002 articles")
    page.get_by_role("link", name="Next page").click()
    expect(page.locator("#listed")).to_have_text("51–100 of 2,002 articles")
    assert page.locator("article").evaluate_all("all => !all.some(x => x.checkVisibility())")
    page.locator("#listed").scroll_into_view_if_needed()
    page.locator("thead button[value=spans]").click()
    expect(page.locator(".headline").first).to_have_text(WALL.fields["title"])
    expect(page.locator(".headline").first).to_be_in_viewport(ratio=1)
    # Even two articles that are alike in everything can be walked through.
    page.locator(".headline").nth(1).click()
    page.locator("#next").click()
    expect(page.locator("article.open h2")).to_have_text("0")


def test_an_earlier_result_shows_its_flagged_sentence_and_claims_nothing_else(visit, write):
    sentence = DetectedSentence(6, 21, "Tariffs ruin us", True, 0.3)
    page = visit(write(Detection("a", "Calm. Tariffs ruin us", (), (sentence,))))
    assert (underlined(page), labels(page)) == (["Tariffs ruin us"], ["Flagged sentence"])
    expect(page.locator("#summary")).to_have_text("0 spans and 1 flagged sentence")
    expect(page.locator("#models")).to_have_text("Model and threshold not recorded")
    expect(page.get_by_label("Leave out quoted spans")).to_be_hidden()
    page.locator("article .found").click()
    expect(page.locator("#card")).to_contain_text("30.0%Copy passage")


def test_each_paragraph_has_its_own_direction(visit, write):
    cases = {
        "rtl-first": ["ltr", "ltr", "ltr"],
        "rtl-isolates": ["ltr", "rtl", "ltr"],
        "rtl-paragraph": ["ltr", "rtl", "rtl", "ltr"],
    }
    texts = {name: (CASES / f"{name}.txt").read_text("utf-8") for name in cases}
    phrases = [*PHRASES, ("الخونة الجبناء", "Name_Calling,Labeling", 0.8)]
    page = visit(write(*(article(name, text, phrases) for name, text in texts.items())))
    for number, (name, directions) in enumerate(cases.items()):
        text = page.locator("article .text").nth(number)
        assert text.text_content() == texts[name]
        computed = "all => all.map(x => getComputedStyle(x).direction)"
        assert text.locator("p").evaluate_all(computed) == directions
    expect(page.locator(".headline").first).to_have_css("direction", "ltr")


MARKUP = '</div></script><script>document.title = "ran"</script><img src=x> &amp; {{ 1 }} "'
MARKED_UP = replace(
    article(MARKUP, f"{MARKUP} traitors", [(".+", MARKUP, 0.5)], title=MARKUP, **{MARKUP: MARKUP}),
    model=Provenance(MARKUP, MARKUP, 0.5, MARKUP),
    language=MARKUP,
)


def test_users_text_stays_text(visit, write):
    page = visit(write(MARKED_UP, TIDES))
    assert headlines(page)[0] == MARKUP
    open_article(page, MARKUP)
    assert page.locator("article.open .text").text_content() == MARKED_UP.text
    page.locator("article .tag").click()
    expect(page.locator("#card strong")).to_have_text(MARKUP)
    page.get_by_role("button", name="Copy passage").click()
    assert "<img" not in copied(page, "Passage", "text/html")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 3)


def test_without_scripts_every_article_shows_with_its_highlights(visit, write):
    page = visit(write(WALL, FEAST), java_script_enabled=False)
    expect(page.locator("article:visible")).to_have_count(2)
    expect(page.locator(".tag:visible")).to_have_count(5)


def test_a_fragment_shows_its_highlights_and_leaves_the_notebook_alone(visit):
    page = visit("about:blank")
    outside = '<div class="text"><p><span class="found">Other output</span></p></div>'
    page.set_content(outside + html_fragment(WALL) + html_fragment(MARKED_UP))
    expect(page.locator("body")).to_contain_text(f"traitors [{NAME_CALLING}] ruin our [{LOADED}]")
    expect(page.locator(".found").first).to_have_css("text-decoration-line", "none")
    expect(page.locator(".found").nth(1)).to_have_css("text-decoration-line", "underline")
    assert page.locator("img, script").count() == 0


@pytest.mark.parametrize("options", [{}, {"color_scheme": "dark", **PHONE}], ids=["light", "dark"])
def test_the_accessibility_checker_finds_nothing_serious(visit, write, options):
    page = visit(write(WALL, TIDES), **options)
    assert accessibility_faults(page) == []
    open_article(page, "Wall vote")
    if options:
        page.get_by_role("button", name="Filters and techniques").click()
    page.get_by_role("button", name=LOADED, exact=True).click()
    assert accessibility_faults(page) == []
