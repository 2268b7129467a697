"""The page of `propspan serve` in Chromium. The view itself is tested with the report."""

import json

import pytest
from playwright.sync_api import expect
from support.browser import PHONE, accessibility_faults, clipboard, scrolls_sideways
from support.phrases import SENTENCE

from propspan.detector.server.worker import BUSY, CHARACTERS_A_STEP

pytest_plugins = ["support.browser"]


def choose(page, **contents):
    """`a_txt="..."` is the file a.txt."""
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").click()
    chooser.value.set_files(
        [
            {"name": name.replace("_", "."), "mimeType": "text/plain", "buffer": text.encode()}
            for name, text in contents.items()
        ]
    )


def find(page):
    page.get_by_role("button", name="Find techniques").click()


def test_paste_read_copy_print_and_go_back_by_keyboard(visit, server):
    page = visit(server.address)
    text = f"שלום he began. {SENTENCE}\n\nהבוגדים הפחדנים האלה, אמר ל-BBC."
    page.keyboard.press("Tab")
    page.keyboard.insert_text(text)
    for _ in range(4):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#summary")).to_have_text("4 spans")
    expect(page.locator("#view h1")).to_be_focused()
    assert page.locator("article .text").text_content() == text
    assert page.locator("article .text p").evaluate_all("all => all.map(x => x.dir)") == [
        "ltr",
        "rtl",
    ]

    page.get_by_role("button", name="Flag-waving", exact=True).press("Enter")
    page.get_by_role("button", name="Copy passage").press("Enter")
    expect(page.locator("#notice")).to_have_text("Passage copied")
    assert "“our great nation”: Flag-waving" in clipboard(page)
    expect(page.get_by_role("button", name="Copy link")).to_have_count(0)
    page.emulate_media(media="print")
    paper = page.locator("body").inner_text()
    assert "he began" in paper and "Download" not in paper and "Paste" not in paper
    page.emulate_media(media="screen")

    page.get_by_role("checkbox", name="Repetition").uncheck()
    page.go_back()
    expect(page.get_by_label("Paste a text")).to_be_visible()
    expect(page.get_by_label("Paste a text")).to_have_value(text)
    page.go_forward()
    expect(page.locator("article .tag:visible")).to_have_count(3)
    expect(page.get_by_role("checkbox", name="Repetition")).not_to_be_checked()

    page.get_by_role("button", name="New text").click()
    expect(page.get_by_label("Paste a text")).to_have_value("")
    page.get_by_label("Paste a text").fill("Hail our great nation.")
    find(page)
    expect(page.locator("#summary")).to_have_text("1 span")


def test_dropped_files_are_listed_and_download_with_their_ids_exact(visit, server):
    page = visit(server.address)
    posts = "\n".join(json.dumps({"id": 2**60 + n, "text": SENTENCE}) for n in (1, 2))
    dropped = page.evaluate_handle(
        """posts => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([posts], "posts.jsonl"));
          transfer.items.add(new File(["no document"], "<img src=x>.docx"));
          return transfer;
        }""",
        posts,
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": dropped})
    find(page)
    expect(page.locator("#summary")).to_have_text("8 spans in 2 of 2 articles")
    expect(page.locator("#view .faults")).to_contain_text("<img src=x>.docx: ")
    page.locator(".headline").last.click()
    expect(page.locator("article.open h2")).to_have_text(str(2**60 + 2))

    page.get_by_label("Format of the download").select_option(label="JSON Lines")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download all").click()
    assert download.value.suggested_filename == "propspan.jsonl"
    lines = download.value.path().read_text().splitlines()
    assert [json.loads(line)["id"] for line in lines] == [2**60 + 1, 2**60 + 2]


def test_a_fault_leads_to_the_option_that_mends_it(visit, server):
    page = visit(server.address)
    faults = page.locator("#request .faults")
    find(page)
    expect(faults).to_contain_text("Paste a text or choose a file")
    choose(page, posts_csv=f"body,site\n{SENTENCE},Courier\n")
    find(page)
    faults.get_by_role("button", name="Text column").click()
    page.keyboard.type("body")
    page.get_by_role("radio", name="damaged").check()
    find(page)
    expect(faults).to_have_text("The weights are damaged.")
    page.get_by_role("radio", name="phrases").check()
    find(page)
    expect(page.locator("article .byline")).to_contain_text("Courier")


def test_progress_shows_and_stopping_keeps_what_is_done(visit, server):
    page = visit(server.address)
    choose(page, a_txt=SENTENCE.ljust(CHARACTERS_A_STEP), b_txt="WAIT".ljust(CHARACTERS_A_STEP))
    find(page)
    expect(page.locator("#stage")).to_have_text("Marking: 1 of 2 articles done")
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "0.5")

    other = visit(server.address)
    other.get_by_label("Paste a text").fill(SENTENCE)
    find(other)
    expect(other.locator("#request .faults")).to_have_text(BUSY)

    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#view .faults")).to_contain_text(
        "Stopped. These are the results for 1 of 2"
    )
    expect(page.locator("#summary")).to_have_text("4 spans")


def test_a_file_that_changed_and_a_server_that_left_are_named(visit, server, tmp_path):
    page = visit(server.address)
    (tmp_path / "a.txt").write_text(SENTENCE)
    page.locator("#picker").set_input_files(tmp_path / "a.txt")
    (tmp_path / "a.txt").unlink()
    find(page)
    expect(page.locator("#request .faults")).to_contain_text("a.txt has changed or moved")
    page.route("**/api/detect", lambda route: route.abort())
    page.get_by_label("Paste a text").fill(SENTENCE)
    find(page)
    expect(page.locator("#request .faults")).to_contain_text("still running?")


@pytest.mark.parametrize("options", [{}, {"color_scheme": "dark", **PHONE}], ids=["light", "dark"])
def test_form_and_results_fit_the_screen_and_are_accessible(visit, server, options):
    page = visit(server.address, **options)
    choose(page, a_txt=SENTENCE, b_txt="Verräter")
    page.get_by_text("More options").click()
    assert (accessibility_faults(page), scrolls_sideways(page)) == ([], False)
    find(page)
    expect(page.locator("article .text p")).to_be_in_viewport()
    assert (accessibility_faults(page), scrolls_sideways(page)) == ([], False)
