import re

from playwright.sync_api import expect

DARK = "rgb(22, 23, 26)"


def button(page, name):
    return page.get_by_role("button", name=name)


def kinds(archive):
    return [change.kind for change in archive.history() if not change.undone]


def test_a_draft_is_checked_against_a_storyline_found_by_typing(page, site):
    page.goto(f"{site}check")
    page.get_by_label("Draft").fill("The tram strike in Tessmoor lasted 987 days.")
    page.get_by_label("Find by words or id").fill("tram")
    expect(page.locator(".picker select")).not_to_contain_text("Marigold")
    page.get_by_role("button", name="Check it").click()
    expect(page.locator(".findings h3").first).to_contain_text("987")
    page.get_by_text("Open the source").first.click()
    expect(page.locator("dialog mark").first).to_be_visible()


def test_a_draft_and_its_result_outlive_changes_of_theme_and_language(page, site):
    page.goto(f"{site}check")
    page.locator("#draft").fill("The tram strike lasted 987 days.")
    page.get_by_label("Find by words or id").fill("e7")
    expect(page.locator(".picker select")).to_have_value("e7")
    button(page, "Dark").press("Enter")
    expect(page.locator("body")).to_have_css("background-color", DARK)
    button(page, "中文").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh")
    expect(page.locator("#draft")).to_have_value("The tram strike lasted 987 days.")
    expect(page.locator(".picker select")).to_have_value("e7")
    button(page, "开始核查").click()
    expect(page.locator("#result")).to_contain_text("987")
    page.locator("#draft").fill("It lasted nine days.")
    button(page, "English").click()
    expect(button(page, "Check it")).to_be_visible()
    expect(page.locator("#result")).to_contain_text("987")
    expect(page.locator("#draft")).to_have_value("It lasted nine days.")
    expect(page.locator("body")).to_have_css("background-color", DARK)


def test_a_move_and_its_undo_by_the_keyboard_alone(page, serve, archive, ferry):
    tram = archive.rename(archive.storylines(query="tram")[0], "Operation Xylophone")
    event = archive.members(ferry)[0].item
    page.goto(f"{serve(archive.path)}correct/{ferry.id}")
    page.get_by_role("checkbox").first.press("Enter")
    page.locator("#members").get_by_label("Find by words or id").focus()
    page.keyboard.type("xylophone\n")
    expect(page.locator("#members select")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Moved here")
    assert archive.event(event).storyline == tram.id
    button(page, f"Undo the move of {event.id} to {tram.id}").press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Undone")
    assert archive.event(event).storyline == ferry.id


def test_clearing_the_search_chooses_nothing_and_the_filter_keeps_ticked_rows(page, site, archive):
    event = archive.events(sort="size")[0]
    page.goto(f"{site}correct/{event.id}")
    search, choice = page.locator("#merge input"), page.locator("#merge select")
    search.fill("tram")
    expect(choice).not_to_have_value("")
    search.fill("")
    expect(choice.locator("option")).to_have_count(15)
    expect(choice).to_have_value("")
    page.get_by_label("Filter this list").fill(archive.articles_of(event)[-1].id)
    button(page, "Tick all").click()
    page.get_by_label("Filter this list").fill("no such words")
    expect(page.get_by_role("checkbox")).to_have_count(1)
    button(page, "中文").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh")
    expect(page.get_by_role("checkbox")).to_have_count(1)
    expect(page.get_by_role("checkbox")).to_be_checked()


def test_double_clicks_and_back_make_one_merge_and_one_undo(page, serve, archive):
    page.goto(f"{serve(archive.path)}correct/s1")
    page.locator("#merge input").fill("s2")
    expect(page.locator("#merge select")).to_have_value("s2")
    page.locator("#merge select").press("Enter")
    expect(page.get_by_role("link", name="Cancel")).to_be_focused()
    page.keyboard.press("Enter")
    page.locator("#merge input").fill("s2")
    expect(page.locator("#merge select")).to_have_value("s2")
    button(page, "Merge").click()
    expect(page.locator("h1")).to_have_text("Merge these two storylines?")
    button(page, "Merge").dblclick()
    expect(page.get_by_role("status")).to_contain_text("Merged")
    assert kinds(archive) == ["merge", "import"]
    button(page, "Undo").dblclick()
    expect(page.get_by_role("status")).to_contain_text("Undone")
    page.go_back()
    assert kinds(archive) == ["import"]


def test_rename_then_remove_by_the_keyboard(page, serve, archive, ferry):
    page.goto(f"{serve(archive.path)}storylines/{ferry.id}")
    page.get_by_role("link", name="Correct").press("Enter")
    page.get_by_label("Title").fill("The sinking")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("The sinking")
    page.get_by_role("link", name="Correct").press("Enter")
    page.get_by_role("link", name="Remove").press("Enter")
    expect(page.get_by_role("link", name="Cancel")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text(f"Removed {ferry.articles} articles")


def test_a_watchlist_is_saved_read_and_deleted_by_the_keyboard(page, serve, archive):
    page.goto(f"{serve(archive.path)}?query=tram")
    page.get_by_text("Watch this", exact=True).press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.type("Trams\n")
    button(page, "Mark as read").dblclick()
    page.get_by_role("link", name="Trams 0 unread").press("Enter")
    page.get_by_role("link", name="Stop watching").press("Enter")
    button(page, "Stop watching").dblclick()
    expect(page.locator("#watchlists")).to_contain_text("Search for something")


def test_an_empty_archive_is_filled_from_a_file(page, serve, tmp_path):
    table = "headline,alt,body\nWrong,Otter escapes,An otter left Wendle Zoo on Monday.\n"
    page.goto(serve(tmp_path / "new.db"))
    expect(page.locator("h1")).to_have_text("Your archive is empty")
    upload = {"name": "zoo.csv", "mimeType": "text/csv", "buffer": table.encode()}
    page.locator("[type=file]").set_input_files(upload)
    expect(page.locator("#first-articles")).to_contain_text("Wrong")
    page.get_by_label("Title").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#first-articles")).to_contain_text("Otter escapes")
    expect(page.get_by_label("Title")).to_be_focused()
    button(page, "中文").click()
    expect(page.get_by_label("标题")).to_have_value("alt")
    button(page, "导入 1 篇报道").dblclick()
    expect(page.locator(".receipt dd").first).to_have_text("1", timeout=120_000)
    expect(button(page, "撤销：导入 zoo.csv")).to_be_visible()
    page.go_back()  # The browser shows its own copy of the mapping, which must not add again.
    button(page, "导入 1 篇报道").click()
    expect(page.locator(".receipt dd").first).to_have_text("1")
    expect(page).to_have_url(re.compile("/imports/"))
    page.get_by_role("link", name="前往头版").click()
    expect(page.locator(".teaser h2")).to_have_text("Otter escapes")
