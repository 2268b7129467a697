import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect
from support.browser import PHONE, accessibility_faults, clipboard, scrolls_sideways
from support.summaries import marked, newspapers, result

from propspan.detector.summary import html
from propspan.detector.summary.api import summarise

pytest_plugins = ["support.browser"]

MARKUP = "</script><img src=x onerror=alert(1)>&amp;\uffff"
HEBREW = "חדשות 24"


@pytest.fixture
def open_summary(visit, tmp_path):
    def open_page(results, **options):
        summary = summarise(results, "outlet", date_column="published", passages=True)
        with (tmp_path / "page.html").open("w", encoding="utf-8") as out:
            html.write_page(summary, out)
        return visit(tmp_path / "page.html", **options)

    return open_page


def ranking(page):
    """Each row's name and rate, from the top."""
    rows = page.locator("#ranking a").evaluate_all(
        "rows => rows.map(row => [...row.querySelectorAll('text')].map(text => text.textContent))"
    )
    return [(name, numbers.split()[0]) for name, numbers, *_ in rows]


def saved_chart(page, section):
    with page.expect_download() as download:
        page.locator(f"#{section}").get_by_role("button", name="Save as SVG").click()
    return download.value.path().read_text("utf-8")


def test_choices_redraw_everything_and_back_and_reload_restore_them(open_summary):
    page = open_summary(newspapers())
    first = [("Bugle", "30.0"), ("Ledger", "20.0"), ("Leaflet", "50.0")]
    assert ranking(page) == first
    expect(page.locator("#ranking svg")).to_contain_text(re.compile("Too small to rank.*Leaflet"))
    expect(page.locator("#trends a")).to_have_count(6)

    page.get_by_role("combobox").select_option(label="Loaded language")
    page.get_by_label("Leave out quotations").check()
    page.reload()
    assert ranking(page)[:2] == [("Bugle", "20.0"), ("Ledger", "0.0")]
    expect(page.get_by_label("Leave out quotations")).to_be_checked()
    expect(page.locator("tbody tr").first.locator("td")).to_have_text(["20.0", "20.0", "0.0"])

    page.go_back()
    page.go_back()
    expect(page.get_by_role("combobox")).to_have_value("all")
    expect(page.get_by_label("Leave out quotations")).not_to_be_checked()
    assert ranking(page) == first


def test_the_keyboard_reaches_each_figure_s_passages_and_copies_one(open_summary):
    page = open_summary(newspapers())
    title, keys = page.locator("dialog h2"), page.keyboard
    page.locator("#ranking button").focus()
    for key in ("Tab", "ArrowDown", "Enter"):
        keys.press(key)
    expect(title).to_have_text("All techniques: Ledger")
    keys.press("Escape")
    expect(page.locator("#ranking a").nth(1)).to_be_focused()

    for key in ("Tab", "Tab", "ArrowRight", "Enter"):
        keys.press(key)
    expect(title).to_have_text("All techniques: Bugle, 2024-02")
    page.go_back()
    expect(title).to_be_hidden()

    for key in ("Tab", "ArrowRight", "Enter"):
        keys.press(key)
    expect(title).to_have_text("Loaded language: Bugle")
    expect(page.locator("mark")).to_have_text([f"vile {number}" for number in range(11, 6, -1)])
    keys.press("Tab")
    keys.press("Enter")
    expect(page.locator("#copied")).to_contain_text("Copied")
    assert clipboard(page).splitlines() == [
        "So [vile 11].",
        "Loaded language (61% sure of the span, 100% of the technique)",
        "Bugle · 2024-03 · Story 11 · bugle-11",
        "Spans found by propspan with the model fast (0123456789ab) at threshold 0.3.",
    ]
    page.reload()
    expect(title).to_have_text("Loaded language: Bugle")


def test_passages_follow_the_choice_of_quotations(open_summary):
    page = open_summary(newspapers())
    page.locator("#ranking a").first.click()
    expect(page.locator("dialog li").first).to_contain_text("Doubt, in a quotation")
    page.get_by_role("button", name="Close").click()
    page.get_by_label("Leave out quotations").check()
    page.locator("#ranking a").first.click()
    expect(page.locator("mark").first).to_have_text("vile 11")


def test_a_saved_chart_stands_alone_and_is_light_even_from_a_dark_page(open_summary):
    russian = result("ru", language="ru", outlet="Leaflet", published="2024-01-01")
    page = open_summary([*newspapers(), russian], color_scheme="dark")
    page.get_by_label("Leave out quotations").check()
    for section in ("ranking", "trends"):
        text = saved_chart(page, section)
        chart = ElementTree.fromstring(text)
        words = " ".join(each.text for each in chart.findall(".//{*}text"))
        for needed in ("Bugle", "leaving out quoted", "fast", "threshold 0.3", "(en, ru)"):
            assert needed in words
        assert chart.find("{*}rect").get("fill") == "#ffffff"
        assert not re.search(r"var\(|href|NaN|undefined", text)


def test_a_dot_lies_at_its_value_on_the_axis(open_summary):
    chart = ElementTree.fromstring(saved_chart(open_summary(newspapers()), "ranking"))
    ticks = {each.text: float(each.get("x")) for each in chart.findall("{*}text")}
    dots = [float(each.get("cx")) for each in chart.findall(".//{*}circle")]
    assert dots == pytest.approx([ticks["30"], ticks["20"], ticks["50"]])


@pytest.mark.parametrize("options", [{}, {"color_scheme": "dark", **PHONE}], ids=["wide", "phone"])
def test_it_is_accessible_and_fits_the_screen(open_summary, options):
    endless = result(1, marked("x" * 300), outlet="y" * 200, published="2024-02-01")
    page = open_summary([*newspapers(), endless], **options)
    assert not scrolls_sideways(page)
    assert accessibility_faults(page) == []
    page.locator("#ranking a").last.click()
    expect(page.locator("dialog")).to_be_visible()
    assert page.locator("dialog").evaluate("node => node.scrollWidth <= node.clientWidth")
    assert accessibility_faults(page) == []


def test_print_has_the_figures_or_the_open_passages_and_no_controls(open_summary):
    page = open_summary(newspapers())
    page.emulate_media(media="print")
    expect(page.locator("#controls")).to_be_hidden()
    expect(page.locator("#ranking button")).to_be_hidden()
    expect(page.locator("#ranking svg")).to_be_visible()
    page.locator("#ranking a").first.click()
    expect(page.locator("main")).to_be_hidden()
    expect(page.locator("mark").first).to_be_visible()


def test_users_text_stays_text_in_its_own_direction(open_summary):
    english = marked(MARKUP, around=("שלום is how the letter began: ", "."), confidence=0.9)
    hebrew = marked("בוגדים", around=("BBC אמר שהם כולם ", "."))
    page = open_summary(
        [
            result(MARKUP, marked(technique=MARKUP), outlet=MARKUP, published="2024-01-01"),
            result(2, english, hebrew, outlet=HEBREW, published="2024-01-01", title=MARKUP),
        ]
    )
    expect(page.locator("tbody th").first).to_contain_text(MARKUP)
    assert "<img" in "".join(ElementTree.fromstring(saved_chart(page, "ranking")).itertext())
    page.locator("#trends a").last.click()
    expect(page.locator("dialog h2")).to_have_text(f"All techniques: \u2068{HEBREW}\u2069, 2024-01")
    expect(page.locator("mark")).to_have_text([MARKUP, "בוגדים"])
    expect(page.locator("blockquote").first).to_have_css("direction", "ltr")
    expect(page.locator("blockquote").last).to_have_css("direction", "rtl")
    expect(page.locator("img")).to_have_count(0)


def test_among_many_groups_the_largest_show_and_others_can_be_named(open_summary, monkeypatch):
    monkeypatch.setattr(html, "MOST_GROUPS", 30)
    monkeypatch.setattr(html, "MOST_POINTS", 6)
    blogs = [result(n, words=0, outlet=f"Blog {n:02}", published="2024-01-01") for n in range(40)]
    page = open_summary([*blogs, *newspapers()])
    expect(page.locator("#notes")).to_contain_text("the 30 largest groups")
    expect(page.locator("#notes")).to_contain_text("trends for 2 groups")
    assert len(ranking(page)) == 24
    page.get_by_label("Show every group").check()
    assert len(ranking(page)) == 30
    page.get_by_label("Only").press_sequentially("ledger, blog 27")
    assert ranking(page) == [("Ledger", "20.0"), ("Blog 27", "–")]
    page.get_by_label("Only").fill("nobody")
    expect(page.locator("#showing")).to_have_text("No group has such a name.")
    page.go_back()
    expect(page.get_by_label("Only")).to_have_value("")


def test_a_page_without_groups_dates_or_spans(visit, tmp_path):
    with (tmp_path / "page.html").open("w", encoding="utf-8") as out:
        html.write_page(summarise(result(1), passages=True), out)
    page = visit(tmp_path / "page.html")
    assert ranking(page) == [("All articles", "0.0")]
    expect(page.locator("#trends")).to_contain_text("--period")
    page.locator("#ranking a").click()
    expect(page.locator("#figure")).to_contain_text("0 spans in 1 article of 100 words")
