import docx


def test_an_export_follows_the_items_dropped_and_moved_on_the_page(site, browser, tmp_path):
    page = browser.new_page()
    page.goto(f"{site}digest?since=2025-01-01")
    titles = page.locator("article.brief h2")
    first, second, third, *rest = titles.all_inner_texts()
    for label in (f"Drop: {first}", f"Move up: {third}"):
        with page.expect_navigation():
            page.get_by_label(label, exact=True).click()
    assert titles.all_inner_texts() == [third, second, *rest]
    with page.expect_download() as download:
        page.get_by_role("link", name="Word", exact=True).click()
    download.value.save_as(path := tmp_path / "brief.docx")
    headings = [p.text for p in docx.Document(path).paragraphs if p.style.name == "Heading 1"]
    assert headings[: 2 + len(rest)] == [third, second, *rest]
    page.close()
