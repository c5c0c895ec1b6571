import io
import json
import shutil
from contextlib import nullcontext

import pytest
from browsing import parsed, press, read, texts
from fastapi.testclient import TestClient
from file_formats import EVERY_FORMAT, GRID, OF_ONE_ARTICLE, TEXTS, TITLES, WITH_COLUMNS, workbook

from newsloom import Archive
from newsloom.web.app import create_app
from newsloom.web.importing import job_process, jobs

ODD = "c1,c2,c3\nOtter escapes,Wendle,4.3.2025 or so\nLamp relit,Skerry,unknown\n"


@pytest.fixture(autouse=True)
def imports_in_this_process(monkeypatch):
    """Starting Python for each import would take most of a minute."""

    class Finished(nullcontext):
        kill = wait = list

        def __init__(self, module, order):
            super().__init__()
            self.stdout = io.BytesIO()
            monkeypatch.setattr(job_process, "pipe_to_server", lambda: self.stdout)
            job_process.main(json.loads(order))
            self.stdout.seek(0)

    monkeypatch.setattr(jobs, "start_subprocess", Finished)


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    with Archive(tmp_path_factory.mktemp("blank") / "blank.db") as archive:
        return archive.path


@pytest.fixture(scope="module")
def served(blank, tmp_path_factory):
    path = shutil.copy(blank, tmp_path_factory.mktemp("served"))
    with TestClient(create_app(path), base_url="http://localhost") as client:
        yield client


@pytest.fixture
def client(served):
    """Each test leaves the archive empty by undoing its imports."""
    yield served
    while served.post("/api/undo").status_code == 200:
        pass
    assert stored(served) == []


def upload(client, name, content):
    return parsed(client.post("/uploads", files={"file": (name, content)}))


def add(client, page, finished, **typed):
    landed = press(client, page, "Add ", **typed)
    assert finished(client, landed.url.path.rpartition("/")[2])["state"] == "done"
    return read(client, landed.url)


def stored(client):
    return sorted(client.get("/api/articles").json()["items"], key=lambda each: each["title"])


def fields(articles):
    names = ("title", "text", "date", "source", "url")
    return sorted(tuple(article[name] for name in names) for article in articles)


@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_a_format_reads_alike_in_the_library_command_api_and_upload_page(
    name, client, cli, finished, blank, tmp_path
):
    content = EVERY_FORMAT[name]()
    (tmp_path / name).write_bytes(content)
    count = 1 if name in OF_ONE_ARTICLE else 2

    with Archive(":memory:") as archive:
        assert archive.add(tmp_path / name, workers=1).added == count
        articles = sorted(archive.articles(), key=lambda article: TITLES.index(article.title))
    for article, text in zip(articles, TEXTS, strict=False):
        assert text in " ".join(article.text.split())
    expected = sorted((a.title, a.text, a.date, a.source, a.url) for a in articles)

    shutil.copy(blank, "news.db")
    assert cli("add", name).code == 0
    assert fields(json.loads(cli("articles", "--format", "json").out)) == expected

    sent = {"file": (name, content)}
    assert fields(client.post("/api/previews", files=sent).json()["first"]) == expected
    job = finished(client, client.post("/api/imports", files=sent).json()["id"])
    assert fields(stored(client)) == expected
    client.post("/api/undo", json={"change": job["receipt"]["change"]})

    page = upload(client, name, content)
    assert not page.xpath("//*[@role='alert']")
    assert bool(page.xpath("//select[@name='title']")) >= (name in WITH_COLUMNS)
    assert texts(page, "//*[@id='first-articles']//li/span") == list(TITLES[:count])
    assert texts(add(client, page, finished), "//*[@class='receipt']//dd")[0] == str(count)
    assert fields(stored(client)) == expected


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("odd.csv", ODD.encode()),
        (
            "odd.xlsx",
            workbook(
                A=[["c1", "c2"], ["Otter escapes", "Wendle"]], B=[["c1", "c3"], ["Lamp relit", "x"]]
            ),
        ),
    ],
    ids=["table", "two sheets"],
)
def test_unknown_columns_are_offered_in_lists_above_the_first_rows(client, finished, name, content):
    page = upload(client, name, content)
    assert texts(page, "//select[@name='title']/option")[1:] == ["c1", "c2", "c3", "None"]
    assert {"Otter escapes", "Lamp relit"} <= set(
        texts(page, "//*[contains(@class, 'sample')]//td")
    )
    assert "--" not in texts(page, "//main")[0]
    add(client, parsed(press(client, page, "Preview again", title="c1")), finished)
    assert [each["title"] for each in stored(client)] == ["Lamp relit", "Otter escapes"]


def test_a_column_named_in_another_case_is_added_as_it_was_previewed(client, finished):
    page = upload(client, "a.csv", f'Head,Copy,When\nBridge shut,"{TEXTS[0]}",2025-03-04\n')
    page = parsed(press(client, page, "Preview again", title="head", text="COPY", date="when"))
    add(client, page, finished)
    assert fields(stored(client)) == [("Bridge shut", TEXTS[0], "2025-03-04", None, None)]


@pytest.mark.parametrize("field", ["source", "url"])
def test_setting_one_field_to_none_leaves_the_others(client, finished, field):
    page = upload(client, "a.xlsx", workbook(News=GRID))
    add(client, parsed(press(client, page, "Preview again", **{field: "-"})), finished)
    bridge = stored(client)[1]
    assert (bridge["title"], bridge["date"], bridge[field]) == (TITLES[0], "2025-03-04", None)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "server.log",
            "".join(f"2025-03-04 09:00:{n:02} INFO worker {n} started\n" for n in range(40)),
        ),
        ("run.sh", '#!/bin/sh\nset -e\nfor f in *.csv; do\n  gzip "$f"\ndone\n'),
        (
            "statement.csv",
            "Date,Description,Amount,Balance\n"
            + "".join(
                f"2025-03-{n},CARD 4471 GROCER {n},-{n}.50,{900 - n}.10\n" for n in range(10, 30)
            ),
        ),
        ("empty.csv", ""),
    ],
    ids=lambda value: value[:13],
)
def test_what_is_not_news_draws_a_warning(client, name, content):
    page = upload(client, name, content)
    assert texts(page, "//*[@role='alert']")[0].startswith(name)
    assert not page.xpath("//button[@class='main']")


def test_the_mapping_outlives_a_change_of_language(client):
    page = parsed(
        press(client, upload(client, "odd.csv", ODD), "Preview", title="c2", timezone="UTC")
    )
    page = parsed(press(client, page, "中文"))
    client.cookies.clear()
    assert page.get("lang") == "zh"
    assert page.xpath("//select[@name='title']/*[@selected]/@value") == ["c2"]
    assert page.xpath("//*[@name='timezone']/@value") == ["UTC"]


def test_dates_that_could_be_read_two_ways_draw_a_question(client, finished):
    page = upload(client, "a.csv", "title,date\nOtter escapes,04/03/2025\n")
    assert texts(page, "//*[@class='notice']") == ["Choose the date order below."]
    add(client, parsed(press(client, page, "Preview again", date_order="dmy")), finished)
    assert stored(client)[0]["date"] == "2025-03-04"


def test_a_bad_zone_is_named_beside_the_mapping_and_nothing_is_added(client):
    page = upload(client, "a.xlsx", workbook(News=GRID))
    page = parsed(press(client, page, "Add ", timezone="Mars/Olympus"))
    assert "Mars/Olympus" in texts(page, "//*[@role='alert']")[0]
    assert page.xpath("//select[@name='title']")
    assert stored(client) == []


def test_adding_twice_leads_to_one_receipt(client, finished):
    page = upload(client, "a.xlsx", workbook(News=GRID))
    first, second = (add(client, page, finished) for _ in range(2))
    assert first.base_url == second.base_url
    assert texts(second, "//*[@class='receipt']//dd") == ["2", "0", "0", "0"]


def test_a_receipt_outlives_the_server_and_undoes_its_import(connect, finished, blank, tmp_path):
    db = shutil.copy(blank, tmp_path)
    before = connect(db)
    receipt = add(before, upload(before, "zoo.csv", "title,text\nOtter escapes,\n,\n"), finished)
    after = connect(db)
    again = read(after, receipt.base_url)
    assert texts(again, "//h1 | //dd") == texts(receipt, "//h1 | //dd")
    assert "zoo.csv:3" in texts(again, "//td")
    undone = parsed(press(after, again, "Undo the import of zoo.csv"))
    assert texts(undone, "//*[@role='status']")[0].startswith("Undone: the import of zoo.csv.")
    assert stored(after) == []
