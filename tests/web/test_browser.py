"""The main flows in headless Chromium, against a real server on loopback."""

import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

import newsloom as nl

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH: install it to run these")
playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)


@contextmanager
def serving(db):
    command = [sys.executable, "-m", "newsloom", "serve", "--db", db, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(m[0] for line in server.stderr if (m := re.search(r"http://\S+/", line)))
        finally:
            server.send_signal(signal.SIGINT)
            assert "Traceback" not in server.communicate(timeout=30)[1]


@pytest.fixture(scope="module")
def site(sample_template, tmp_path_factory):
    with serving(shutil.copy(sample_template, tmp_path_factory.mktemp("served"))) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser):
    """Any script error, policy violation or request to another host fails the test."""
    context = browser.new_context(locale="en-GB")
    faults = []

    def only_local(route):
        faults.append(route.request.url)
        route.abort()

    context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), only_local)
    opened = context.new_page()
    opened.on("pageerror", faults.append)
    opened.on("console", lambda message: message.type == "error" and faults.append(message.text))
    yield opened
    context.close()
    assert faults == []


def test_search_to_storyline_to_source_by_keyboard(page, site):
    page.goto(site)
    page.keyboard.press("/")
    page.keyboard.type("Marigold\n")
    expect(page).to_have_url(f"{site}?query=Marigold")
    page.locator(".teaser h2 a").first.press("Enter")
    sentence = page.locator("#summary .cited").first
    sentence.press("Enter")
    expect(page.locator("dialog mark")).to_have_text(sentence.inner_text())
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_be_hidden()
    expect(sentence).to_be_focused()


def test_filters_live_in_the_address(page, site):
    page.goto(site)
    page.get_by_text("Filters").click()
    page.get_by_label("Language").select_option("zh")
    page.get_by_role("button", name="Apply").click()
    expect(page).to_have_url(f"{site}?lang=zh")
    expect(page.locator(".teaser h2 [lang=en]")).to_have_count(0)
    page.locator(".lane circle").first.click()
    expect(page.locator(".heading .kicker")).to_have_text("Event")


def test_the_length_control_works_in_place(page, site, ferry):
    page.goto(f"{site}storylines/{ferry.id}")
    before = page.locator("#summary .cited").count()
    page.get_by_role("link", name="Short", exact=True).click()
    expect(page.locator("#summary [aria-current]")).to_have_text("Short")
    expect(page).to_have_url(re.compile("words=50"))
    assert 0 < page.locator("#summary .cited").count() < before


def test_a_draft_is_checked_against_a_storyline_found_by_typing(page, site):
    page.goto(f"{site}check")
    page.get_by_label("Draft").fill("The tram strike in Tessmoor lasted 987 days.")
    page.get_by_label("Find by words or id").fill("tram")
    expect(page.locator(".picker select")).not_to_contain_text("Marigold")
    page.get_by_role("button", name="Check it").click()
    expect(page.locator(".findings h3").first).to_contain_text("987")
    page.get_by_text("Open the source").first.click()
    expect(page.locator("dialog mark").first).to_be_visible()


def test_rename_and_split(page, site, archive):
    page.goto(f"{site}storylines/{archive.storylines(query='Quillon')[0].id}")
    page.get_by_role("link", name="Correct").click()
    page.get_by_label("Title").fill("The milk deal")
    page.get_by_label("Title").press("Enter")
    expect(page.locator("h1")).to_have_text("The milk deal")
    page.get_by_role("link", name="Correct").click()
    page.get_by_role("checkbox").last.check()
    page.get_by_role("button", name="Split").click()
    expect(page.get_by_role("status")).to_contain_text("Split")


def test_language_and_theme_are_kept(page, site):
    page.goto(f"{site}events")
    page.get_by_role("button", name="Dark").click()
    page.get_by_role("button", name="中文").click()
    page.get_by_role("link", name="头版").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 23, 26)")


def test_no_page_scrolls_sideways_on_a_phone(page, site, ferry):
    page.set_viewport_size({"width": 340, "height": 700})
    groups = [f"storylines/{ferry.id}", f"correct/{ferry.id}", "events/e1", "articles/a1"]
    for path in ["", "events", "articles", "digest", "check", "add", "docs", *groups]:
        page.goto(site + path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, path


def test_an_empty_archive_is_filled_from_a_file(page, tmp_path):
    table = "headline,alt,body\nWrong,Otter escapes,An otter left Wendle Zoo on Monday.\n"
    with serving(tmp_path / "new.db") as address:
        page.goto(address)
        expect(page.locator("h1")).to_have_text("Your archive is empty")
        upload = {"name": "zoo.csv", "mimeType": "text/csv", "buffer": table.encode()}
        page.locator("[type=file]").set_input_files(upload)
        expect(page.locator("#first-articles")).to_contain_text("Wrong")
        page.get_by_label("Title").select_option("alt")
        expect(page.locator("#first-articles")).to_contain_text("Otter escapes")
        page.get_by_role("button", name="Add 1 article").click()
        expect(page.locator(".receipt dd").first).to_have_text("1", timeout=120_000)
        page.get_by_role("link", name="Go to the front page").click()
        expect(page.locator(".teaser h2")).to_have_text("Otter escapes")
        page.close()


def test_the_report_opens_from_disk_and_shows_its_sources(page, archive, hostile, tmp_path):
    archive.add(hostile)
    (tmp_path / "report.html").write_text(nl.report(archive, limit=30), "utf-8")
    page.goto((tmp_path / "report.html").as_uri())
    sentence = page.locator(".cited").first
    sentence.press("Enter")
    expect(page.locator("dialog mark")).to_have_text(sentence.inner_text())
    expect(page).not_to_have_title("owned")
