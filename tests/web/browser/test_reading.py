import re

from playwright.sync_api import expect

import newsloom as nl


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
    expect(page.locator("#export a").first).to_have_attribute("href", re.compile("words=50"))
    page.get_by_role("button", name="中文").click()
    expect(page.locator("#summary [aria-current]")).to_have_text("简短")


def test_on_a_phone_each_page_fits_and_has_a_search_box_and_citations_can_be_hit(page, site, ferry):
    page.set_viewport_size({"width": 340, "height": 700})
    groups = [f"storylines/{ferry.id}", f"correct/{ferry.id}", "events/e1", "articles/a1"]
    for path in [
        "",
        "events",
        "articles",
        "digest",
        "check",
        "add",
        "history",
        "remove/e1",
        *groups,
    ]:
        page.goto(site + path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, path
        expect(page.get_by_role("searchbox", name="Search the archive")).to_be_visible()
    page.goto(site + groups[0])
    number = page.locator(".markers a").first.bounding_box()
    assert min(number["width"], number["height"]) >= 24


def test_the_report_opens_from_disk_and_shows_its_sources(page, archive, hostile, tmp_path):
    archive.add(hostile)
    (tmp_path / "report.html").write_text(nl.report(archive, limit=30), "utf-8")
    page.goto((tmp_path / "report.html").as_uri())
    sentence = page.locator(".cited").first
    sentence.press("Enter")
    expect(page.locator("dialog mark")).to_have_text(sentence.inner_text())
    expect(page).not_to_have_title("owned")


def test_back_closes_a_source_and_closing_leaves_no_step_behind(page, site, ferry):
    page.goto(site)
    page.goto(address := f"{site}storylines/{ferry.id}")
    sentence, panel = page.locator(".cited").first, page.locator("dialog")
    sentence.click()
    expect(panel).to_be_visible()
    page.go_back()
    expect(panel).to_be_hidden()
    assert page.url == address
    page.go_forward()
    expect(panel).to_be_visible()
    expect(panel.locator("mark")).to_have_text(sentence.inner_text())
    page.mouse.click(20, 300)
    expect(panel).to_be_hidden()
    page.wait_for_function("() => !history.state")
    page.go_back()
    expect(page).to_have_url(site)


def test_a_double_click_leaves_the_source_open_and_a_drag_selects_words(page, site, ferry):
    page.goto(f"{site}storylines/{ferry.id}")
    sentence, panel = page.locator(".cited").first, page.locator("dialog")
    line = sentence.evaluate("link => link.getClientRects()[0].toJSON()")
    page.mouse.move(line["x"] + 30, line["y"] + 10)
    page.mouse.down()
    page.mouse.move(line["x"] + 200, line["y"] + 10, steps=3)
    page.mouse.up()
    selected = page.evaluate("String(getSelection())")
    assert len(selected) > 10
    assert selected in sentence.inner_text()
    expect(panel).to_be_hidden()

    page.mouse.click(line["x"] + 250, line["y"] + 10)
    expect(panel).to_be_visible()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(panel).to_be_visible()


def test_a_citations_address_opens_on_its_mark_deep_in_a_long_paragraph(page, serve, archive):
    text = " ".join(f"Lock number {n} on the Wendle canal was drained." for n in range(400))
    archive.add({"title": "Canal locks drained", "text": text})
    start = text.index("Lock number 300")
    (article,) = archive.articles(query="drained canal")
    page.goto(f"{serve(archive.path)}articles/{article.id}?start={start}&end={start + 40}#cited")
    expect(page.locator("mark")).to_be_in_viewport()
