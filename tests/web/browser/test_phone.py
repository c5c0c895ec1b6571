import pytest


@pytest.mark.parametrize("width", [340, 390])
def test_the_navigation_is_two_even_rows_and_the_search_menus_stay_on_screen(page, site, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(site + "articles")
    tops = [link.bounding_box()["y"] for link in page.locator(".navigation nav a").all()]
    assert [tops.count(top) for top in sorted(set(tops))] == [4, 4]
    assert page.locator(".filters [type=search]").first.bounding_box()["width"] > width / 2
    menus = page.locator(".filters .menu").all()
    assert menus
    for menu in menus:
        menu.locator("summary").first.click()
        box = menu.locator("> :not(summary)").bounding_box()
        assert 0 <= box["x"] <= width - box["width"]
        page.keyboard.press("Escape")
