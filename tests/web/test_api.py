import json

import pytest

TABLE = "Col A,Col B,when\n青鹭大桥通车,青鹭大桥今天上午正式通车。,2025-09-21\n,,2025-09-21\n"


@pytest.mark.parametrize("kind", ["articles", "events", "storylines"])
def test_following_next_gives_what_the_command_line_lists(client, cli, db, kind):
    listed, address = [], f"/api/{kind}?lang=en&limit=4"
    while address:
        page = client.get(address).json()
        listed, address = listed + page["items"], page["next"]
    assert page["total"] == len(listed) > 4
    assert listed == json.loads(cli(kind, "--lang", "en", "--db", db, "--format", "json").out)


@pytest.mark.parametrize(
    ("command", "part"), [("summarize", "/summary"), ("timeline", "/timeline"), ("show", "")]
)
def test_results_have_the_command_lines_shape(client, cli, db, ferry, command, part):
    served = client.get(f"/api/storylines/{ferry.id}{part}").json()
    printed = json.loads(cli(command, ferry.id, "--db", db, "--format", "json").out)
    assert served == {name: printed[name] for name in served}


def test_a_summary_of_posted_documents_cites_their_positions(client):
    documents = [{"title": "Bridge opens", "text": "The Heron Bridge opened to traffic on Monday."}]
    summary = client.post("/api/summarize", json={"id": 1, "documents": documents}).json()
    citation = summary["sentences"][0]["citations"][0]
    cited = documents[citation["article"]][citation["field"]]
    assert cited[citation["start"] : citation["end"]] == summary["sentences"][0]["text"]


def test_a_draft_is_checked_against_an_id(client, ferry):
    asked = {"summary": "The Marigold sank with 4,321 people aboard.", "target": ferry.id}
    assert client.post("/api/check", json=asked).json()["verdict"] in ("not_found", "contradicted")


def test_the_names_in_a_posted_text_come_with_their_places(client):
    text = "The ferry left Paris on Monday."
    found = client.post("/api/elements", json={"text": text}).json()["entities"]
    assert [text[name["start"] : name["end"]] for name in found] == ["Paris"]


@pytest.mark.parametrize("body", ["{bad", "[]", '{"id": "s1"}', r'{"id": "s1", "title": "\ud800"}'])
def test_a_bad_body_gets_one_line(client, body):
    response = client.post(
        "/api/rename", content=body, headers={"Content-Type": "application/json"}
    )
    assert response.status_code == 422
    assert list(response.json()) == ["error"]


def test_posted_rows_are_accounted_for(client):
    rows = [{"title": "Otter escapes from Wendle Zoo"}, {"date": "2025-09-21"}]
    receipt = client.post("/api/articles", json=rows).json()
    assert (receipt["added"], len(receipt["skipped"])) == (1, 1)
    assert client.get("/api/archive").json()["articles"] == 76


def test_an_upload_is_previewed_then_imported_with_its_mapping(client, finished):
    upload = {
        "files": {"file": ("../../桥.csv", TABLE.encode("gbk"))},
        "data": {"column": ["title=Col A", "text=Col B", "date=when"], "encoding": "gbk"},
    }
    preview = client.post("/api/previews", **upload).json()
    assert preview["files"][0]["name"] == "桥.csv"
    assert preview["first"][0]["title"] == "青鹭大桥通车"
    assert client.get("/api/articles?query=青鹭").json()["total"] == 0

    started = client.post("/api/imports", **upload)
    assert started.status_code == 202
    assert client.post("/api/imports", **upload).status_code == 409
    receipt = finished(client, started.json()["id"])["receipt"]
    assert receipt["added"] == 1
    assert [skip["where"] for skip in receipt["skipped"]] == ["桥.csv:3"]
    assert client.get("/api/articles?query=青鹭").json()["total"] == 1


def test_an_unreadable_upload_fails_with_its_own_name_and_the_cause(client, finished):
    started = client.post("/api/imports", files={"file": ("nothing.csv", b"")})
    job = finished(client, started.json()["id"])
    assert (job["state"], job["error"]) == ("failed", "nothing.csv: the file is empty")


def test_a_followed_feed_is_fetched_and_its_secret_never_shown(client, finished, feed_url):
    landed = client.post("/feeds", data={"url": f"{feed_url}?token=hunter2hunter2"})
    assert finished(client, landed.url.path.rpartition("/")[2])["receipt"]["added"] == 1
    for address in ("/add", "/api/feeds"):
        assert "Harbour Notes" in client.get(address).text
        assert "hunter2" not in client.get(address).text
    client.delete("/api/feeds/f1")
    assert client.get("/api/feeds").json() == []


def test_corrections_return_the_groups_that_they_leave(client, archive, ferry):
    event = archive.members(ferry)[0].item
    part, rest = client.post("/api/split", json={"id": ferry.id, "members": [event.id]}).json()
    assert (part["events"], rest["events"]) == (1, ferry.events - 1)
    assert (
        client.post("/api/merge", json={"ids": [part["id"], rest["id"]]}).json()["id"] == ferry.id
    )
    assert (
        client.post("/api/rename", json={"id": event.id, "title": "沉船"}).json()["title"] == "沉船"
    )
    assert client.post("/api/remove", json={"ids": [event.id]}).json() == {
        "removed": event.articles
    }


def test_a_watchlists_digest_empties_once_it_is_read(client):
    client.put("/api/watchlists/a/b", json={"query": "tram"})
    digest = client.get("/api/digest?watchlist=a/b").json()
    assert digest["items"]
    client.post("/api/watchlists/a/b/read", json={"arrival": digest["arrival"]})
    assert client.get("/api/digest?watchlist=a/b").json()["items"] == []


def test_pages_are_served_and_changes_refused_while_another_process_writes(client, archive):
    with archive.snapshot() as db:
        db.execute("UPDATE archive SET imports = imports")
        assert client.get("/").status_code == 200
        refused = client.post("/api/rename", json={"id": "s1", "title": "Later"})
    assert refused.status_code == 409
    assert "import is running" in refused.json()["error"]


def test_the_reference_describes_every_operation_without_the_network(client):
    page = client.get("/docs").text
    assert "://" not in page
    for path, operations in client.get("/openapi.json").json()["paths"].items():
        assert path in page
        assert all(operation["description"] for operation in operations.values())
