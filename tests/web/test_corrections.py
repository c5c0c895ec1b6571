import pytest
from browsing import follow, parsed, press, read, texts

from newsloom.render.changes import _PHRASES, _UNNAMED
from newsloom.render.interface import interface


def grouping(archive):
    return archive.storylines(), archive.events(), archive.articles()


def correct(client, ferry, action):
    page = read(client, f"/correct/{ferry.id}")
    member, other = page.xpath("//*[@name='members']/@value")[0], page.xpath("//option/@value")[0]
    if action == "Merge":
        return press(client, parsed(press(client, page, "Merge", target=other)), "Merge")
    return press(client, page, action, title="The sinking", members=member, target=other)


@pytest.mark.parametrize(
    ("action", "named"),
    [("Rename", "renaming"), ("Merge", "merge"), ("Split", "split"), ("Move", "move")],
)
def test_a_correction_ends_with_a_button_that_names_and_undoes_it(
    client, archive, ferry, action, named
):
    before = grouping(archive)
    page = parsed(correct(client, ferry, action))
    assert grouping(archive) != before
    page = parsed(press(client, page, f"Undo the {named} of"))
    assert texts(page, "//*[@role='status']")[0].startswith(f"Undone: the {named} of")
    assert grouping(archive) == before


def test_an_undo_button_refuses_once_another_change_has_come(client, archive, ferry):
    page = parsed(correct(client, ferry, "Rename"))
    archive.rename("e1", "Later")
    before = grouping(archive)
    refusal = parsed(press(client, page, "Undo"), 409)
    assert "no longer the last" in texts(refusal, "//*[@role='alert']")[0]
    assert texts(refusal, "//*[@class='undo']") == ["Undo the renaming of e1 to “Later”"]
    assert grouping(archive) == before
    assert not read(client, page.base_url).xpath("//*[@class='undo']")


def test_pressing_undo_twice_takes_back_one_change(client, archive, ferry):
    archive.rename("e1", "Earlier")
    page = parsed(correct(client, ferry, "Rename"))
    assert [press(client, page, "Undo").status_code for _ in range(2)] == [200, 200]
    assert (archive.event("e1").title, archive.storyline(ferry)) == ("Earlier", ferry)


def test_a_form_sent_twice_succeeds_once_but_can_be_sent_again_after_its_undo(client, archive):
    question = read(client, "/correct/s1/merge?target=s2")
    first, second = (parsed(press(client, question, "Merge")) for _ in range(2))
    assert first.base_url == second.base_url
    assert [change.kind for change in archive.history()] == ["merge", "import"]
    press(client, second, "Undo")
    press(client, question, "Merge")
    assert archive.storyline("s2").id == "s1"


def test_merging_asks_first_and_shows_both(client, archive):
    before = grouping(archive)
    question = parsed(press(client, read(client, "/correct/s1"), "Merge", target="s2"))
    assert texts(question, "//main//li/a") == [archive.get(each).title for each in ("s1", "s2")]
    assert grouping(archive) == before


def test_removing_asks_first_and_offers_no_undo(client, archive):
    title = archive.article("a1").title
    question = parsed(follow(client, read(client, "/articles/a1"), "Remove"))
    assert "cannot be undone" in texts(question, "//*[@class='standfirst']")[0]
    assert client.get("/articles/a1").status_code == 200
    landed = parsed(press(client, question, "Remove 1 article"))
    assert texts(landed, "//*[@role='status']")[0].startswith("Removed 1 article for good.")
    assert not landed.xpath("//*[@class='undo']")
    assert client.get("/articles/a1").status_code == 404
    assert title not in client.get("/history").text + client.get("/api/history").text


def test_removing_leaves_no_trace_in_the_files_of_a_running_server(client, db):
    row = {"title": "Witness Quorvald Ithmere speaks", "text": "Quorvald Ithmere saw the fire."}
    client.post("/api/articles", json=[row])
    (article,) = client.get("/api/articles?query=Quorvald").json()["items"]
    read(client, f"/events/{article['event']}")
    press(client, read(client, f"/remove/{article['id']}"), "Remove")
    for file in db.parent.glob(f"{db.name}*"):
        assert b"quorvald" not in file.read_bytes().lower()


def test_going_back_to_a_merge_that_is_done_is_no_error(client, archive):
    question = read(client, "/correct/s2/merge?target=s1")
    archive.merge("s1", "s2")
    for again in (client.get(question.base_url), press(client, question, "Merge")):
        assert (again.status_code, again.url.path) == (200, "/storylines/s1")


def test_a_group_that_grew_since_the_question_is_not_removed(client, archive):
    question = read(client, "/remove/e1")
    stranger = next(each for each in archive.articles() if each.event != "e1")
    archive.move(stranger, "e1")
    assert press(client, question, "Remove").status_code == 409
    assert archive.article(stranger).event == "e1"


def test_one_reprint_can_be_moved_from_its_own_page(client, archive):
    copy = next(each for each in archive.articles() if each.copy_of)
    page = parsed(follow(client, read(client, f"/articles/{copy.id}"), "Move"))
    target = page.xpath("//option/@value")[0]
    press(client, page, "Move", target=target)
    assert archive.article(copy).event == target
    assert archive.article(copy.copy_of).event == copy.event


def test_a_mistake_on_the_corrections_page_keeps_the_ticks(client, ferry):
    page = read(client, f"/correct/{ferry.id}")
    everything = page.xpath("//*[@name='members']/@value")
    page = parsed(press(client, page, "Split", members=everything), 400)
    assert "not all" in texts(page, "//*[@role='alert']")[0]
    assert page.xpath("//*[@name='members'][@checked]/@value") == everything


def test_a_search_for_a_destination_finds_given_names_and_never_the_group_itself(
    client, archive, ferry
):
    def found(words):
        asked = {"kind": "storylines", "words": words, "besides": ferry.id}
        return [each["id"] for each in client.get("/choices", params=asked).json()]

    other = archive.storylines(query="tram")[0]
    archive.rename(other, "Operation Xylophone 專案")
    assert found("xylo") == found("专案")[:1] == found(other.id.upper()) == [other.id]
    assert ferry.id not in found("Marigold") + found(ferry.id)
    assert found("") == found("s999") == found("e1") == []


def test_the_history_lists_changes_newest_first_in_both_languages(client, archive):
    archive.merge("s1", "s2")
    archive.rename("s1", "Both")
    archive.undo()
    page = read(client, "/history")
    assert texts(page, "//*[@class='history']//h2")[:2] == [
        "renaming of s1 to “Both”",
        "merge of s1, s2",
    ]
    assert texts(page, "//*[@class='undo']") == ["Undo the merge of s1, s2"]
    assert texts(parsed(follow(client, page, "Receipt")), "//*[@class='receipt']//dd")[0] == "75"
    chinese = read(client, "/history", headers={"Accept-Language": "zh"})
    assert texts(chinese, "//*[@class='undo']") == ["撤销：合并 s1、s2"]
    assert {*_PHRASES.values(), *_UNNAMED.values()} <= interface("zh").translations.keys()


def test_the_api_names_each_change_and_undoes_only_the_last(client, archive):
    first, second = (
        client.post("/api/rename", json={"id": "s1", "title": title}).headers["Newsloom-Change"]
        for title in ("One", "Two")
    )
    listed = client.get("/api/history?limit=2").json()
    assert [(each["id"], each["undoable"]) for each in listed] == [(second, True), (first, False)]
    assert client.post("/api/undo", json={"change": first}).status_code == 409
    assert client.post("/api/undo", json={"change": second}).json()["undone"]
    assert archive.storyline("s1").title == "One"
    assert client.post("/api/undo").json()["id"] == first
    assert client.get(f"/api/history/{first}").json()["undone"]
    assert client.get("/api/history/c999").status_code == 404


def test_marking_a_watchlist_as_read_can_be_undone_until_it_is_marked_again(client, archive):
    archive.watch("Trams - 电车", query="tram")

    def mark():
        page = read(client, "/digest", params={"watchlist": "Trams - 电车"})
        return parsed(press(client, page, "Mark as read"))

    first = mark()
    archive.add({"title": "A tram museum opens in Wendle", "date": "2025-09-21"})
    second = mark()
    assert press(client, first, "Undo").status_code == 409
    assert archive.unread("Trams - 电车") == 0
    press(client, second, "Undo the marking of “Trams - 电车” as read")
    assert archive.unread("Trams - 电车") == 1


def test_unfollowing_asks_first(client, archive):
    archive.follow("http://127.0.0.1:9/feed.xml")
    question = parsed(press(client, read(client, "/add"), "Unfollow"))
    assert archive.feeds()
    press(client, question, "Unfollow")
    assert archive.feeds() == []
